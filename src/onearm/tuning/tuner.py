"""From a game and its targets to a tuned game, confirmed by a PAR sheet of its new text."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import log

from onearm import sheet
from onearm.errors import BeyondReach
from onearm.game import Game
from onearm.sheet import ParSheet
from onearm.sheet.figures import Figure
from onearm.tuning.character import Character
from onearm.tuning.forecast import Forecast
from onearm.tuning.gauge import Gauge
from onearm.tuning.result import Tuning
from onearm.tuning.rewriting import rewrite
from onearm.tuning.rules import LEEWAYS, Rule, Terms, make_terms
from onearm.tuning.search import Point, Search
from onearm.tuning.survey import Survey
from onearm.tuning.targets import RTP_TOLERANCE, WORDS, Aim, Name, Target, figure, make_targets

Progress = Callable[[float], None]
MOST_OBSTACLES = 3


def tune(
    game: Game,
    rtp: Figure,
    *,
    hit_rate: Figure | None = None,
    trigger_rate: Figure | None = None,
    free_share: Figure | None = None,
    sd: float | None = None,
    tolerance: Figure = RTP_TOLERANCE,
    lock_reels: Iterable[int | str] = (),
    lock_symbols: Iterable[str] = (),
    relax: Iterable[str] = (),
    lines: int | None = None,
    coins: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Tuning:
    """New reels for a return of `rtp` (0.96, not 96), within `tolerance`. The pays stay.

    A target out of reach is no error: see whether the result is `reached`.
    """
    wanted: dict[Name, Figure | None] = {
        "rtp": rtp,
        "hit_rate": hit_rate,
        "trigger_rate": trigger_rate,
        "free_share": free_share,
        "sd": sd,
    }
    targets = make_targets(game, wanted, tolerance)
    terms = make_terms(game, lock_reels, lock_symbols, relax)
    meter = _Meter(progress)
    before = sheet.par(game, lines, coins, progress=meter.tick)
    aim = Aim([_within_sight(target, before) for target in targets])

    best, search = _search(before, aim, terms, seed, meter)
    tuned = sheet.load_source(replace(game.source, text=rewrite(game, best.strips)))
    result = Tuning(targets, before, sheet.par(tuned, lines, coins, progress=meter.tick), seed)
    if result.reached:
        return result
    return replace(result, obstacles=_obstacles(search.survey(best), aim))


def _within_sight(target: Target, before: ParSheet) -> Target:
    """No search can aim closer than a sample can see."""
    if figure(before, target.name) is None:
        cause = f"the {WORDS[target.name]} cannot be tuned: {before.unsolved}"
        raise BeyondReach(cause, "Leave that target out.", before.game.source.name)
    low, high = before.intervals.get(target.name, (0, 0))
    return replace(target, tolerance=max(target.tolerance, (high - low) / 3))


def _search(
    before: ParSheet, aim: Aim, terms: Terms, seed: int, meter: "_Meter"
) -> tuple[Point, Search]:
    """Try each leeway in turn, each from the original reels."""
    game = before.game
    gauge = Gauge(before, aim.names, meter.tick)
    forecast = Forecast(game, before.bet, aim.names, seed)
    figures = gauge.read(before)
    found: list[Point] = []
    for leeway in LEEWAYS:
        character = Character(game, terms, leeway)
        start = Point(character.original, figures, float(aim.miss(figures)))
        search = Search(aim, gauge, forecast, character, seed, meter.reporter(start, aim))
        found.append(search.run(start, last_chance=leeway is LEEWAYS[-1]))
        if found[-1].miss == 0:
            break
    return min(found, key=lambda each: each.miss), search


def _obstacles(view: Survey, aim: Aim) -> tuple[Rule, ...]:
    """The rules that forbid the most headway: a stop counts for its best move alone."""
    gains = aim.miss(view.figures) - aim.miss(view.figures + view.effects)
    best: dict[tuple[Rule, int, int], float] = {}
    for move, rule, gain in zip(view.moves, view.broken, gains, strict=True):
        if rule and gain > 0:
            key = rule, move.strip, move.edits[0].stop
            best[key] = max(best.get(key, 0), gain)
    totals: dict[Rule, float] = {}
    for (rule, _, _), gain in best.items():
        totals[rule] = totals.get(rule, 0) + gain
    return tuple(sorted(totals, key=lambda rule: -totals[rule])[:MOST_OBSTACLES])


class _Meter:
    """Progress is the share of the miss's orders of magnitude that have been closed."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress, self._done = progress, 0.0

    def tick(self, _: float = 0) -> None:
        if self._progress:
            self._progress(self._done)

    def reporter(self, start: Point, aim: Aim) -> Progress:
        grain = float(aim.tolerances[0] * aim.weights[0])

        def report(miss: float) -> None:
            left = log(1 + miss / grain) / log(2 + start.miss / grain)
            self._done = max(self._done, 0.95 * (1 - left))
            self.tick()

        return report
