"""What a run can forget with no change to its odds. The less it remembers, the fewer its states."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from onearm.exact.spins import Depth
from onearm.game import Count, CountTable, Game, Mode, Number, Spins
from onearm.tables import has_closed_form
from onearm.tables.landings import pooled_weights
from onearm.tables.notes import Keeping, Measure


def renews(feature: Spins) -> bool:
    """Whether every spin is like the first, held cells and meters aside: each is worth the same."""
    counts = [count for mode in feature.modes for count in mode.counts]
    if any(count.ends is not None or count.when == "end" for count in counts):
        return False
    return not (retriggers(feature) and (feature.resets or feature.most_spins))


def ties_wins(feature: Spins, mode: Mode, wins: Depth) -> bool:
    """Whether a window's mean win is not enough, for it goes with what else the window shows."""
    boosts = any(count.multiplies is None or count.multiplies.counts for count in mode.counts)
    return tells_paid(feature, mode) or (boosts and wins != "none")


def tells_paid(feature: Spins, mode: Mode) -> bool:
    return any(each.per_win for each in feature.meters) or any(c.when == "win" for c in mode.counts)


def line_awards(mode: Mode) -> set[str]:
    """The features that its lines award, but for those of symbols that cannot show."""
    lines, shown = mode.lines, set(mode.symbols)
    entries = [each.awards for each in lines.runs + lines.anywhere if each.symbols & shown]
    entries += [each.awards for each in lines.patterns if any(t and t & shown for t in each.terms)]
    return {name for entry in entries for _, awards in entry for name, _ in awards}


def retriggers(feature: Spins) -> bool:
    return feature.name in dict(feature.awards)


def multiplying(feature: Spins) -> list[bool]:
    """For each meter, whether wins depend on it."""
    named = {count.multiplies_by_meter for mode in feature.modes for count in mode.counts}
    return [meter.multiplies or meter.name in named for meter in feature.meters]


def measures(mode: Mode) -> tuple[Measure, ...]:
    return tuple(Measure(count.gauge, _steps(count, mode)) for count in mode.counts)


def _steps(count: Count, mode: Mode) -> tuple[Number, ...] | None:
    if _factors(count, mode) or any(table is None for _, table in count.adds):
        return None
    return tuple(sorted({0, *_thresholds(count, mode)}))


def _factors(count: Count, mode: Mode) -> int:
    """How many times its number is multiplied into a win."""
    times = sum(other.times == count.name for other in mode.counts)
    return (count.pays is None) + (count.multiplies is None) + times


def _thresholds(count: Count, mode: Mode) -> Iterator[Number]:
    """All that its number is compared with."""
    tables: list[CountTable[Number] | None] = [count.pays, count.multiplies]
    tables += [table for _, table in (*count.awards, *count.adds)]
    yield from (step for table in tables if table for step in table.counts)
    yield from (n for other in mode.counts for name, n in other.needs if name == count.name)
    if count.ends is not None:
        yield count.ends


def undrawn(game: Game, wins: Depth) -> frozenset[str]:
    """The symbols whose values can be drawn when they are read, and not as they land.

    A value must have no say in what happens next. For a whole distribution it must be read just
    once; a mean is content if no spin multiplies it by itself.
    """
    symbols = {symbol for mode in game.modes for symbol, _ in mode.values}
    worthless = {symbol for mode in game.modes for symbol, each in mode.values if 0 in each.options}
    counts = [count for mode in game.modes for count in mode.counts]
    multiplies = {symbol for each in counts if each.multiplies is None for symbol in each.gauge.of}
    if any(mode.hold and not has_closed_form(mode) for mode in game.modes):
        return frozenset()
    return frozenset(
        symbol
        for symbol in symbols
        if all(_is_a_factor(symbol, mode, wins, game) for mode in game.modes)
        and not (symbol in worthless and symbol in multiplies)  # A number of 0 does not multiply.
        and (wins != "all" or _is_read_once(symbol, game))
    )


def _readers(symbol: str, mode: Mode) -> list[Count]:
    return [each for each in mode.counts if each.gauge.by == "values" and symbol in each.gauge.of]


def _is_a_factor(symbol: str, mode: Mode, wins: Depth, game: Game) -> bool:
    readers = _readers(symbol, mode)
    for count in readers:
        if count.adds or _factors(count, mode) > 1 or any(True for _ in _thresholds(count, mode)):
            return False
    by_reel = Counter(reel for count in readers for reel in count.gauge.on)
    only_pay = all(count.pays is None and not count.times for count in readers)
    if max(by_reel.values(), default=0) > 1 and not (only_pay and wins != "all"):
        return False
    wild = next((each for each in mode.wilds if each.symbol == symbol and each.values), None)
    if wild is None:
        return True
    spreads = wild.covers or (wild.expands and mode.anywhere)
    # Its value can decide which win a line pays, and so whether a run that holds it is awarded.
    steers = any(isinstance(game.features.get(name), Spins) for name in line_awards(mode))
    return wins != "all" and only_pay and not spreads and not steers


def _is_read_once(symbol: str, game: Game) -> bool:
    rereading = [each for each in game.spins if symbol in _reread(each, game)]
    if not rereading:
        return True
    expands = any(w.expands and w.symbol == symbol for mode in game.modes for w in mode.wilds)
    readers = [(s, count) for s in game.spins for m in s.modes for count in _readers(symbol, m)]
    at_its_end = all(spins is rereading[0] and count.when == "end" for spins, count in readers)
    return len(rereading) == 1 and at_its_end and not expands


def _reread(feature: Spins, game: Game) -> frozenset[str]:
    """The symbols whose values matter once they are held, here or in a run that takes them on."""
    if triggered(feature, game):
        takers = [each for each in game.spins if each is feature or each.from_trigger]
    else:
        takers = [feature]
    modes = [mode for each in takers for mode in each.modes]
    gauges = [count.gauge for mode in modes for count in mode.counts]
    read = {symbol for each in gauges if each.by == "values" and not each.new for symbol in each.of}
    read |= {wild.symbol for mode in modes for wild in mode.wilds if wild.values}
    return feature.hold & read


def triggered(feature: Spins, game: Game) -> list[Spins]:
    """The other features that start by holding from this one's windows."""
    awarded = (game.features.get(name) for name in dict(feature.awards) if name != feature.name)
    return [each for each in awarded if isinstance(each, Spins) and each.from_trigger]


def keeping(feature: Spins, game: Game) -> Keeping:
    shape = feature.modes[0].shape
    assert shape
    return Keeping(
        feature.hold, _reread(feature, game), feature.moves, shape, _pools(feature, game)
    )


def _pools(feature: Spins, game: Game) -> tuple[tuple[int, ...], ...]:
    """On independent cells that are only counted, it matters just how many are held."""
    modes = feature.modes
    by_place = any(
        not mode.independent
        or mode.lines.paths
        or mode.clusters
        or any(wild.expands or wild.covers for wild in mode.wilds)
        for mode in modes
    )
    if by_place or feature.moves or triggered(feature, game):
        return ()
    gauges = [count.gauge for mode in modes for count in mode.counts]
    by_reel = any(m.ways for m in modes) or any(g.full or g.by in ("reels", "run") for g in gauges)
    alike: defaultdict[object, list[int]] = defaultdict(list)
    for reel in range(len(modes[0].reels)):
        strips = [_stops(mode, reel) for mode in modes]
        alike[reel if by_reel else (*strips, *(reel in g.on for g in gauges))].append(reel)
    return tuple(map(tuple, alike.values()))


def _stops(mode: Mode, reel: int) -> frozenset[tuple[str, int]]:
    """Independent cells do not care how a strip is ordered."""
    strip = mode.reels[reel]
    return frozenset(pooled_weights(strip.symbols, strip.weights).items())
