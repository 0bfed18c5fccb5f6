"""From a game and a brief to a tuned game, confirmed by a PAR sheet of its new text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, get_args

from onearm import sheet
from onearm.errors import BeyondReach, OnearmError
from onearm.figures import Figure
from onearm.game import Game, require_game
from onearm.progress import Progress
from onearm.sheet import ParSheet
from onearm.sheet.headline import figure_words
from onearm.text import fold, quoted, suggest
from onearm.tuning.attempts import Attempts
from onearm.tuning.constraints.rules import Leeway, Terms, make_terms
from onearm.tuning.knobs import Knobs
from onearm.tuning.measuring import Measurer
from onearm.tuning.progress import ProgressMeter
from onearm.tuning.result import Tuning
from onearm.tuning.sampling import tune_by_sampling
from onearm.tuning.search.options import is_too_coarse, obstacles
from onearm.tuning.search.state import Point, Search
from onearm.tuning.tables import FINEST, Kind
from onearm.tuning.targets import (
    RTP_TOLERANCE,
    Aim,
    Target,
    figure,
    interval,
    is_about_features,
    make_targets,
    steady_targets,
)

SHEET_ROUNDS = 2**20  # for the figures that cannot be solved, and are only reported
MOST_COMBINATIONS = 10**10  # of stops, for a standard deviation to be solved for each candidate
KEEPING_CANDIDATES = 60  # for a search that keeps other figures, where effects must be learned


def tune(
    game: Game,
    rtp: Figure,
    *,
    hit_rate: Figure | None = None,
    trigger_rate: Figure | None = None,
    free_share: Figure | None = None,
    sd: float | None = None,
    feature_rates: Mapping[str, Figure] | None = None,
    feature_shares: Mapping[str, Figure] | None = None,
    max_win_rate: Figure | None = None,
    tolerance: Figure = RTP_TOLERANCE,
    tolerances: Mapping[str, Figure] | None = None,
    change: Iterable[str] = ("reels",),
    pay_grid: Figure | None = None,
    match_bets: bool = False,
    lock_reels: Iterable[int | str] = (),
    lock_symbols: Iterable[str] = (),
    relax: Iterable[str] = (),
    lines: int | None = None,
    coins: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    bet_mode: str | None = None,
) -> Tuning:
    """A version of the game with a return of `rtp` (0.96, not 96), and any other figures asked for.

    A target out of reach is no error: see whether the result is `reached`. `progress` is called
    often with the share done, and may cancel the work by raising an exception.
    """
    require_game(game)
    bet = game.bet(lines, coins, bet_mode)
    if type(seed) is not int or seed < 0:
        raise OnearmError(f"the seed cannot be {seed!r}", "Give a whole number from 0.")
    wanted = {"rtp": rtp, "hit_rate": hit_rate, "trigger_rate": trigger_rate}
    wanted |= {"free_share": free_share, "sd": sd, "max_win_rate": max_win_rate}
    wanted |= {f"rate.{name}": each for name, each in (feature_rates or {}).items()}
    wanted |= {f"share.{name}": each for name, each in (feature_shares or {}).items()}
    targets = make_targets(game, bet, wanted, {"rtp": tolerance, **(tolerances or {})})
    kinds, grid = _kinds(_several(change)), _grid(pay_grid)
    terms = make_terms(game, _several(lock_reels), _several(lock_symbols), _several(relax))
    others = [] if bet.mode or not (match_bets or "prices" in kinds) else list(game.bet_modes)
    meter = ProgressMeter(progress, parts=1 + len(others))

    def own_knobs(game: Game, mode: str) -> Knobs:
        """What changes one bet mode, and no other bet."""
        own: Sequence[Kind] = ["prices"] if "prices" in kinds else kinds
        return Knobs(game, game.bet(lines, coins, mode), own, grid, ("bets", mode))

    knobs = own_knobs(game, bet.mode) if bet.mode else None
    if not (knobs and knobs.all):
        knobs = Knobs(game, bet, kinds, grid)
    if not (knobs.all or others):
        cause = f"this game has no {' or '.join(kinds)} that can be changed"
        raise OnearmError(cause, "Let it change its reels or its pays.", game.source.name)
    result = _tuned(knobs, bet.mode, targets, terms, (lines, coins), seed, meter)
    for mode in others if result.reached else ():
        meter.next_part()
        knobs = own_knobs(result.game, mode)
        matched = _tuned(knobs, mode, targets[:1], terms, (lines, coins), seed, meter)
        after = replace(result.after, game=matched.game)
        result = replace(result, after=after, bets=(*result.bets, matched))
    return result


def _tuned(
    knobs: Knobs,
    mode: str | None,
    targets: tuple[Target, ...],
    terms: Terms,
    stake: tuple[int | None, int | None],
    seed: int,
    meter: ProgressMeter,
) -> Tuning:
    def solved(game: Game) -> ParSheet:
        return sheet.par(game, *stake, bet_mode=mode, progress=meter.tick, rounds=SHEET_ROUNDS)

    def confirmed(found: Point) -> Tuning:
        if (text := knobs.text_at(found.settings)) == knobs.game.source.text:
            return Tuning(targets, before, before)
        after = solved(sheet.load_source(replace(knobs.game.source, text=text)))
        return Tuning(targets, before, after)

    def attempts(aim: Aim) -> tuple[Attempts, Point]:
        measurer = Measurer(knobs, before.bet, aim.names, meter)
        start = Point.at(knobs.original, measurer.read(before), aim)
        return Attempts.of(measurer, terms, seed), start

    before, aim = solved(knobs.game), Aim(targets)
    if unknown := next((name for name in aim.names if figure(before, name) is None), None):
        cause = f"the {figure_words(unknown)} cannot be tuned: {before.unsolved}"
        raise BeyondReach(cause, "Leave that target out.", knobs.game.source.name)
    if not knobs.all:
        return Tuning(targets, before, before)
    if any(map(is_about_features, aim.names)):  # That is to ask for more scatters, or fewer.
        terms = replace(terms, unranked=knobs.scatters)
    first, start = attempts(aim)
    if sampled := frozenset(name for name in aim.names if interval(before, name)):
        targets, after, best, search = tune_by_sampling(
            first.measurer, targets, sampled, terms, seed
        )
        return _explained(Tuning(targets, before, after), best, search)

    best, search = first.nearest(aim, start)
    result = _explained(confirmed(best), best, search)
    if result.reached and knobs.is_counted:
        leeways = _leeways_to_keep(result, search.constraints.leeway)
        for kept in _worth_keeping(result):
            again, start = attempts(wider := Aim([*targets, *kept]))
            found, _ = again.within(wider, start, leeways, KEEPING_CANDIDATES / len(leeways))
            if not found.miss and (steadier := confirmed(found)).reached:
                return steadier
    return result


def _explained(result: Tuning, best: Point, search: Search) -> Tuning:
    if result.reached or not best.miss:
        return result
    options, aim = search.informed(search.options(best)), search.aim
    return replace(
        result, obstacles=obstacles(options, aim), too_coarse=is_too_coarse(options, aim)
    )


def _several(given: Any) -> list[Any]:
    """One name is not its letters."""
    return [given] if isinstance(given, str | int) else list(given)


def _kinds(change: Iterable[str]) -> list[Kind]:
    known: tuple[Kind, ...] = get_args(Kind)
    names = [fold(name) for name in change]
    for name in names or [""]:
        if name not in known:
            raise OnearmError(f"{quoted(name)} is nothing that can change", suggest(name, known))
    return [kind for kind in known if kind in names]


def _grid(pay_grid: Figure | None) -> Fraction | None:
    if pay_grid is None:
        return None
    if not FINEST <= pay_grid <= 10**9 or (grid := Fraction(str(pay_grid))) % FINEST:
        raise OnearmError(f"the grid of pays cannot be {pay_grid}", "Give one such as 5 or 0.1.")
    return grid


def _leeways_to_keep(result: Tuning, needed: Leeway) -> list[Leeway]:
    """A rate is worth a looser shape. No figure is worth other numbers of wilds and scatters."""
    if needed.shape or result.drifted == ("sd",):
        return [needed]
    return [needed, replace(needed, shape=True)]


def _worth_keeping(result: Tuning) -> Iterator[list[Target]]:
    """Figures to aim at in a further search, while any of them has drifted: fewer each time."""
    before = result.before
    kept = [x for x in steady_targets(before, result.targets) if not interval(before, x.name)]
    # A standard deviation takes a whole sheet for each candidate, where the others take means.
    game, mode = before.game, before.bet.mode
    is_worth_it = game.is_classic or (
        "sd" in result.drifted and sheet.quick_par(game, bet_mode=mode)
    )
    if not is_worth_it or any(each.stop_sets > MOST_COMBINATIONS for each in game.modes):
        kept = [each for each in kept if each.name != "sd"]
    while any(each.name in result.drifted for each in kept):
        yield kept
        kept = kept[:-1]
