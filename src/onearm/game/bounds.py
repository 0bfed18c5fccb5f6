"""Upper bounds on what a window can show, and a spin or a round can pay, from the file alone.

They refuse a game that is past the limit, and find rules that can never act. A mechanic that puts
more symbols in view, or raises a win, must be allowed for here.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import inf, prod

from onearm.game import limits
from onearm.game.features import Feature, Jackpot, Prizes, Spins
from onearm.game.game import Bet, Game
from onearm.game.model import Awards, Column, Count, CountTable, Entry, Gauge, Mode, Number, Reel
from onearm.game.places import Fault


def landing_as(mode: Mode, symbols: frozenset[str]) -> frozenset[str]:
    """The symbols of the strips that can show as one of these."""
    mysteries = dict(mode.mystery)
    becoming = {name for name, table in mysteries.items() if not symbols.isdisjoint(table.options)}
    return frozenset(symbols - mysteries.keys() | becoming)


def most_cells(mode: Mode, reel: int, symbols: frozenset[str], new: bool = False) -> dict[int, int]:
    """The most of them on a reel, at each of its heights. `new` leaves out those that are held."""
    heights = mode.height(reel).options
    if not new and not symbols.isdisjoint(mode.hold):
        return {rows: rows for rows in heights}
    strip, landing = mode.reels[reel], landing_as(mode, symbols)
    if mode.independent or mode.cascade:  # Cells from all over the strip can meet.
        return {rows: rows * _most_in_view(strip, landing, 1) for rows in heights}
    return {rows: _most_in_view(strip, landing, rows) for rows in heights}


def most_counted(game: Game, mode: Mode, gauge: Gauge) -> Number:
    """No count of this gauge has a larger number."""
    shares = []
    for reel in gauge.on:
        cells = most_cells(mode, reel, gauge.of, gauge.new).items()
        shares.append(max(n if n == rows or not gauge.full else 0 for rows, n in cells))
    if gauge.by == "values":
        return sum(shares) * most_value(game, mode, gauge.of)
    if gauge.by == "run":
        return [*shares, 0].index(0)
    return sum(shares if gauge.by == "cells" else map(bool, shares))


def most_value(game: Game, mode: Mode, symbols: frozenset[str]) -> Number:
    """A held cell may have drawn its value under any other rules."""
    tables = (each.values for each in (game.modes if symbols & mode.hold else [mode]))
    values = (max(table.options) for each in tables for name, table in each if name in symbols)
    return max(values, default=0)


@lru_cache(maxsize=1024)
def _most_in_view(reel: Reel, symbols: frozenset[str], rows: int) -> int:
    strip = reel.section(0, len(reel) + rows)
    so_far = [0, *accumulate(symbol in symbols for symbol in strip)]
    return max(so_far[top + rows] - so_far[top] for top in range(len(reel)))


def check_largest_win(game: Game) -> None:
    bet = game.bet(lines=game.line_choices[0], coins=1)
    for spins in game.spins:
        meters = {meter.name: max(meter.most or 1, 1) for meter in spins.meters}
        metered = prod(meters[meter.name] for meter in spins.meters if meter.multiplies)
        for mode in spins.modes:
            pays, boost = _counted(game, mode, meters)
            most = limits.SPIN_WIN * bet.total
            # The quick bound clears nearly every game; the close one reads the strips.
            if all(
                (_ceiling(mode, bet, close) + pays * bet.total) * boost * metered > most
                for close in (False, _shows_its_strips(mode))
            ):
                cause = f"one window could pay over the limit of {limits.SPIN_WIN:,} total bets"
                raise Fault(cause, "Lower the largest pays or the multipliers.", spins.place)


def _shows_its_strips(mode: Mode) -> bool:
    """Whether a reel is always judged as a piece of its strip, expanding wilds aside."""
    covers = any(wild.covers for wild in mode.wilds)
    return not (covers or mode.independent or mode.mystery or mode.hold)


def _counted(game: Game, mode: Mode, meters: dict[str, Number]) -> tuple[Number, Number]:
    """No less than the most that the counts pay, in total bets, and that they multiply by."""
    numbers: dict[str, Number] = {}
    for count in mode.counts:
        gauge = count.gauge
        numbers[count.name] = len(gauge.on) * (mode.rows if gauge.by in ("cells", "values") else 1)
        if gauge.by == "values":
            numbers[count.name] *= most_value(game, mode, gauge.of)

    def top(count: Count, table: CountTable[Number] | None) -> Number:
        return numbers[count.name] if table is None else max(table.values, default=0)

    pays = sum(
        top(count, count.pays) * count.multiplier * numbers.get(count.times or "", 1)
        for count in mode.counts
    )
    boost = prod(
        meters.get(count.multiplies_by_meter or "") or max(top(count, count.multiplies), 1)
        for count in mode.counts
    )
    return pays * mode.multiplier, boost


def round_ceiling(game: Game) -> Fraction | float:
    """No round wins more than this before any cap, in total bets, at any bet."""
    bet = game.bet(lines=game.line_choices[0], coins=1)
    each_one: dict[str, Fraction | float] = {}  # of the spins, picks or jackpots that are awarded

    def worth(awards: Awards, running: Feature | None = None) -> Fraction | float:
        is_limited = isinstance(running, Spins) and running.most_spins
        awards = tuple(
            it for it in awards if not (is_limited and running and it[0] == running.name)
        )
        for name, _ in awards:
            if name not in each_one:
                each_one[name] = inf  # So it stays, if the feature leads back to itself.
                each_one[name] = step(game.features[name])
        return sum((times * each_one[name] for name, times in awards), Fraction(0))

    def step(feature: Feature) -> Fraction | float:
        if isinstance(feature, Jackpot):
            return Fraction(feature.pays)
        if isinstance(feature, Prizes):
            unit = Fraction(1, bet.total if feature.in_credits else 1)
            return max(each.pays * unit + worth(each.awards) for each in feature.prizes.options)
        marks = tuple((name, n) for meter in feature.meters for _, name, n in meter.marks)
        spin = max(
            _spin_ceiling(game, feature, mode, bet) + worth(marks + _most_awards(mode), feature)
            for mode in feature.modes
        )
        return spin * (feature.most_spins or 1 if feature.name in dict(feature.awards) else 1)

    others = (step(it.spin) if it.spin else worth(it.bought) for it in game.bet_modes.values())
    return max([step(game.paid), *others])


def _spin_ceiling(game: Game, spins: Spins, mode: Mode, bet: Bet) -> Fraction | float:
    named = {count.multiplies_by_meter for count in mode.counts}
    boosting = [meter for meter in spins.meters if meter.multiplies or meter.name in named]
    if any(meter.most is None for meter in boosting):
        return inf
    meters = {meter.name: max(meter.most or 1, 1) for meter in boosting}
    pays, boost = _counted(game, mode, meters)
    window = _ceiling(mode, bet, close=_shows_its_strips(mode) and not mode.cascade)
    metered = prod(meters[meter.name] for meter in boosting if meter.multiplies)
    return (Fraction(window * _windows(mode), bet.total) + pays) * boost * metered


def _most_awards(mode: Mode) -> Awards:
    """No fewer than the tables of one spin can award."""
    lines = 2 * len(mode.lines.paths) * _windows(mode)  # Each may be read both ways.
    tables = [(each.awards, _windows(mode)) for each in mode.scatters]
    tables += [(each.awards, 1) for each in mode.counts]
    by_count = [(name, max(it.values) * times) for each, times in tables for name, it in each]
    on_lines = [(name, spins * lines) for name, spins in mode.lines.awards]
    return tuple(award for award in by_count + on_lines if award[1])


def _windows(mode: Mode) -> int:
    return limits.WINDOWS if mode.cascade else 1


def _ceiling(mode: Mode, bet: Bet, close: bool) -> Number:
    """No less than the most that one window pays, with every multiplier at its highest."""
    wilds = {wild.symbol: wild for wild in mode.wilds}
    boosting = {wild.symbol for wild in mode.wilds if wild.strongest > 1}
    expanding = {wild.symbol for wild in mode.wilds if wild.expands}
    strongest = max((wild.strongest for wild in mode.wilds), default=1)
    columns = [set(mode.columns(reel)) for reel in mode.reels] if close else []

    def most_cells(symbols: set[str]) -> list[int]:
        if not close:
            return [mode.rows] * len(mode.reels)
        return [
            max(
                mode.rows
                if symbols & expanding & set(column)
                else sum(s in symbols for s in column)
                for column in reel
            )
            for reel in columns
        ]

    wild_cells = most_cells(set(wilds))
    stacks = [_tallest(reel) for reel in columns]

    def most_matching(entry: Entry) -> list[int]:
        if not close:
            return wild_cells
        return [
            min(mode.rows, wild + sum(tallest[symbol] for symbol in entry.symbols - wilds.keys()))
            for wild, tallest in zip(wild_cells, stacks, strict=True)
        ]

    def boost(cells: int) -> Number:
        if mode.wild_multipliers == "sum" and strongest > 1:
            return strongest * max(cells, 1)
        return strongest ** (cells if mode.wild_multipliers == "product" else 1)

    def top(entry: Entry) -> Number:
        return max(entry.pays.values)

    boosters = most_cells(boosting)
    lines = mode.lines
    line_pays = [top(entry) for entry in lines.runs + lines.anywhere] + [
        max([each.pays, *(pay for _, pay in each.on_line + each.at_coins)])
        for each in lines.patterns
    ]
    line = sum(line_pays) if lines.wins == "all" else max(line_pays, default=0)
    line *= bet.lines * (2 if lines.direction == "both" else 1)
    ways = sum(top(entry) * prod(most_matching(entry)) for entry in mode.ways)
    cells = mode.rows * len(mode.reels)
    across = sum(top(entry) for entry in mode.anywhere) + sum(
        top(entry) * (cells // entry.pays.counts[0]) for entry in mode.clusters
    )
    scatters = sum(max(scatter.pays.values, default=0) for scatter in mode.scatters) * bet.total
    window = (line + ways) * boost(sum(map(bool, boosters))) + across * boost(sum(boosters))
    return (window + scatters) * max(mode.cascade, default=1) * mode.multiplier


def _tallest(columns: set[Column]) -> Counter[str]:
    """The most of each symbol that a reel shows at once."""
    most: Counter[str] = Counter()
    for column in columns:
        for symbol in column:
            most[symbol] = max(most[symbol], column.count(symbol))
    return most
