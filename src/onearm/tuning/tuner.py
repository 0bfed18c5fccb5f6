"""From a game and its targets to a tuned game, confirmed by a PAR sheet of its new text."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from onearm import sheet
from onearm.errors import OnearmError
from onearm.game import Game
from onearm.sheet import ParSheet
from onearm.tables.figures import Figure
from onearm.tuning.character import Character
from onearm.tuning.character.rules import LEEWAYS, Terms, make_terms
from onearm.tuning.forecast import Forecast
from onearm.tuning.measuring import Measurer
from onearm.tuning.moves import strips_of
from onearm.tuning.progress import Progress, ProgressMeter
from onearm.tuning.result import Tuning
from onearm.tuning.rewriting import rewrite
from onearm.tuning.search import NEAR, find
from onearm.tuning.search.obstacles import is_too_coarse, obstacles
from onearm.tuning.search.state import Point, Search
from onearm.tuning.targets import RTP_TOLERANCE, Aim, Name, make_targets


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
    if type(seed) is not int or seed < 0:
        raise OnearmError(f"the seed cannot be {seed!r}", "Give a whole number from 0.")
    targets = make_targets(game, wanted, tolerance)
    terms = make_terms(game, lock_reels, lock_symbols, relax)
    if trigger_rate or free_share:  # That is to ask for more scatters, or fewer.
        awarding = (each.symbol for each in game.base.scatters if each.free_spins.counts)
        terms = replace(terms, unranked=frozenset(awarding))
    meter = ProgressMeter(progress)
    before = sheet.par(game, lines, coins, progress=meter.tick)
    measurer = Measurer(before, targets, meter)

    best, search = _search(before, measurer, terms, seed, meter)
    tuned = sheet.load_source(replace(game.source, text=rewrite(game, best.strips)))
    after = sheet.par(tuned, lines, coins, progress=meter.tick)
    result = Tuning(tuple(measurer.targets), before, after)
    if result.reached:
        return result
    options, aim = search.options(best), search.aim
    return replace(
        result, obstacles=obstacles(options, aim), too_coarse=is_too_coarse(options, aim)
    )


def _search(
    before: ParSheet, measurer: Measurer, terms: Terms, seed: int, meter: ProgressMeter
) -> tuple[Point, Search]:
    """Try each leeway in turn, each from the original reels unless measuring is slow."""
    game, targets, aim = before.game, measurer.targets, measurer.aim
    forecast = Forecast(game, before.bet, aim.names, seed)
    best = start = Point.at(strips_of(game), measurer.first, aim)
    report, random = meter.reporter(start.miss, aim), Random(seed)
    for leeway in LEEWAYS:
        character = Character(game, terms, leeway)
        search = Search(aim, measurer, forecast, character, random, report)
        carry_on = not measurer.is_quick and best.miss < NEAR
        found = find(search, best if carry_on else start, last_chance=leeway is LEEWAYS[-1])
        if (best := min(best, found, key=lambda each: each.miss)).miss == 0:
            return best, search
    if len(targets) > 1:  # Settle for what the others have come to, and land the return.
        others = zip(targets[1:], best.figures[1:], strict=True)
        lesser = Aim(
            [targets[0], *(replace(each, value=got or each.value) for each, got in others)]
        )
        settling = Search(lesser, measurer, forecast, character, random, meter.tick)
        found = find(settling, Point.at(best.strips, best.figures, lesser), last_chance=True)
        best = best if found.miss else found
    return best, search
