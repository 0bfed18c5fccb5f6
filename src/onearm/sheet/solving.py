"""Picks the method for each figure of a game, and fills in its sheet."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import inf, sqrt

from onearm.chain import RoundOdds, SpinLibrary
from onearm.chain.cap import apply_cap, cap_figures
from onearm.chain.moves import paid_spin
from onearm.chain.wins import Wins
from onearm.errors import BeyondReach
from onearm.exact.amounts import Mixture
from onearm.exact.budget import Budget
from onearm.figures import Figure
from onearm.game import Bet, Game, require_game
from onearm.progress import Progress
from onearm.sheet import shares
from onearm.sheet.figures import Method
from onearm.sheet.par_sheet import ParSheet
from onearm.sheet.sampling import sampled_sheet
from onearm.tables import has_closed_form

# The seconds allowed, and the multiple of the usual limits on memory.
QUICK, USUAL, INSISTENT = (6, 0.25), (60, 1), (inf, 3)
SIDE_SAMPLES = 0.3  # of a full sample, for all the other bet modes together
MOST_READINGS = 3_000_000  # lines and entries, times stops


def rtp(
    game: Game, lines: int | None = None, coins: int | None = None, bet_mode: str | None = None
) -> Figure:
    """The return alone, by the fastest route. It is a `Fraction` when it is exact."""
    require_game(game)
    bet = game.bet(lines, coins, bet_mode)
    if not game.max_win and (odds := _means(SpinLibrary(game, bet, Budget(*USUAL)))):
        return _return(odds, odds.mean / bet.cost)
    return par(game, lines, coins, bet_mode=bet_mode).rtp


def par(
    game: Game,
    lines: int | None = None,
    coins: int | None = None,
    *,
    bet_mode: str | None = None,
    exact: bool = False,
    progress: Progress | None = None,
    rounds: int | None = None,
) -> ParSheet:
    """The PAR sheet, at the full bet by default.

    What would take over a minute to solve is simulated, unless `exact` insists: for some
    seconds, or until the return is as well known as from so many plain `rounds`. `progress` is
    called with the share done.
    """
    require_game(game)
    bet = game.bet(lines, coins, bet_mode)
    if exact:
        return replace(_insisted(game, bet, progress), _insists=True)
    known, reason = attempt(game, bet, progress, USUAL)
    if reason:
        return sampled_sheet(game, bet, known, reason.cause, progress, rounds=rounds)
    assert known
    return known


def other_bet_modes(
    sheet: ParSheet, exact: bool, progress: Progress | None
) -> dict[str | None, ParSheet | None]:
    """Between them, they sample for a part of the time that one whole sheet does."""
    game, bet = sheet.game, sheet.bet
    names = [name for name in (None, *game.bet_modes) if name != bet.mode]
    limits = QUICK if sheet.method == "simulated" else USUAL
    sheets: dict[str | None, ParSheet | None] = dict.fromkeys(names)

    def report(index: int, done: float) -> None:
        if progress:
            progress((index + done) / len(names))

    for index, name in enumerate(names):
        other, report_one = game.bet(bet.lines, bet.coins, name), partial(report, index)
        with suppress(BeyondReach):
            if exact:
                sheets[name] = _insisted(game, other, report_one)
                continue
            known, reason = attempt(game, other, report_one, limits)
            if reason:
                share = SIDE_SAMPLES / len(names)
                known = sampled_sheet(game, other, known, reason.cause, report_one, share)
            sheets[name] = known
    return sheets


def _insisted(game: Game, bet: Bet, progress: Progress | None) -> ParSheet:
    """With no sample, however long it takes. It may have little but the return."""
    known, reason = attempt(game, bet, progress, INSISTENT)
    if reason and (game.max_win or not known):
        fix = f"{reason.fix} Without --exact it is simulated.".strip()
        raise BeyondReach(reason.cause, fix, game.source.name)
    assert known
    return replace(known, unsolved=reason.cause if reason else None)


def attempt(
    game: Game, bet: Bet, progress: Progress | None = None, limits: tuple[float, float] = USUAL
) -> tuple[ParSheet | None, BeyondReach | None]:
    """All that can be solved; and if the rest needs a sample, why. The sheet then has no cap."""
    if limits != INSISTENT and _is_vast(game) and (known := counted_return(game, bet)):
        unsolved = 'the game is vast; "onearm simulate" samples the rest'
        return replace(known, unsolved=unsolved), None
    library = SpinLibrary(game, bet, Budget(*limits, progress))
    try:
        return _solve(library), None
    except BeyondReach as reason:
        cause, fix = reason.cause, reason.fix
    except MemoryError:
        cause, fix = "there is not enough memory here to solve it", ""
    # Only past the handlers is the memory of the attempt given back.
    odds = _means(library)
    return _with_paid_spin(_of_means(odds), library) if odds else None, BeyondReach(cause, fix)


def quick_par(
    game: Game, lines: int | None = None, coins: int | None = None, bet_mode: str | None = None
) -> ParSheet | None:
    """The whole sheet, if a few seconds give it without sampling."""
    library = SpinLibrary(game, game.bet(lines, coins, bet_mode), Budget(*QUICK))
    try:
        return None if _is_vast(game) else _solve(library)
    except (BeyondReach, MemoryError):
        return None


def _is_vast(game: Game) -> bool:
    """Whether even making the tables, for a sweep or for a sample, would be a long wait."""
    return any(
        (game.lines + len(mode.ways + mode.anywhere)) * sum(map(len, mode.reels)) > MOST_READINGS
        for mode in game.modes
    )


def from_counts(game: Game, bet: Bet) -> ParSheet | None:
    """The awards, the features and their return before any cap, if per-reel counts give them."""
    if not all(map(has_closed_form, game.modes)):
        return None
    odds = _means(SpinLibrary(game, bet, Budget(*QUICK)))
    return _of_means(odds) if odds else None


def counted_return(game: Game, bet: Bet) -> ParSheet | None:
    """As `from_counts`, where no cap stands between that and the game's true return."""
    return None if game.max_win else from_counts(game, bet)


def mean_sheet(game: Game, bet: Bet, names: Collection[str], progress: Progress) -> ParSheet:
    """Before any cap, and with little more than these figures. It is never sampled."""
    library = SpinLibrary(game, bet, Budget(*INSISTENT, progress))
    odds = RoundOdds(library, bet, "mean")
    if set(names) == {"rtp"}:
        method: Method = "exact" if odds.is_exact else "numerical"
        return ParSheet(game, bet, method, _return(odds, odds.mean / bet.cost))
    if "hit_rate" in names:
        return _with_wins(_of_means(odds), paid_spin(library))
    return replace(_of_means(odds), trigger_rate=odds.trigger_rate)


def _means(library: SpinLibrary) -> RoundOdds | None:
    library.budget.spent = 0
    try:
        return RoundOdds(library, library.bet, "mean")
    except (BeyondReach, MemoryError):
        return None


def _return(odds: RoundOdds, mean: Figure) -> Figure:
    return mean + shares.pots(odds)


def _of_means(odds: RoundOdds) -> ParSheet:
    """Before any cap."""
    cost, error = odds.bet.cost, odds.error
    return ParSheet(
        odds.game,
        odds.bet,
        "exact" if error is None else "numerical",
        _return(odds, odds.mean / cost),
        error_bound=None if error is None else error / cost,
        split=shares.split(odds),
        features=shares.features(odds),
        cascades=shares.cascade_steps(odds),
        _odds=odds,
    )


def _with_paid_spin(sheet: ParSheet, library: SpinLibrary) -> ParSheet:
    """The paid spin may be within reach where what follows it is not."""
    assert sheet._odds
    library.budget.spent = 0
    try:
        return _with_wins(sheet, paid_spin(library))
    except (BeyondReach, MemoryError):
        return replace(sheet, trigger_rate=sheet._odds.trigger_rate)


def _with_wins(sheet: ParSheet, paid: Mixture) -> ParSheet:
    assert sheet._odds
    hit_rate = Fraction(1 - paid.nothing)
    return replace(sheet, hit_rate=hit_rate, trigger_rate=sheet._odds.trigger_rate, _paid=paid)


def _solve(library: SpinLibrary) -> ParSheet:
    game, bet = library.game, library.bet
    wins = Wins.of_round(odds := RoundOdds(library, bet))
    sheet = replace(_with_wins(_of_means(odds), odds.paid_wins), _wins=wins)
    if not game.max_win:
        return replace(sheet, sd=_deviation(odds.mean / bet.cost, odds.square / bet.cost**2))
    capped = apply_cap(wins, cap := game.max_win * bet.total)
    return replace(
        sheet,
        method="exact" if capped.error_bound is None else "numerical",
        rtp=_return(odds, capped.mean),
        sd=_deviation(capped.mean, capped.square),
        error_bound=capped.error_bound,
        cap=cap_figures(odds, cap, capped, shares.pots(odds)),
    )


def _deviation(mean: Figure, square: Figure) -> float:
    return sqrt(max(square - mean**2, 0))
