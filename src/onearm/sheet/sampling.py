"""The sheet of a game that is too large to solve: sampled, and each figure with its interval."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from onearm.game import Bet, Game
from onearm.jit import cores
from onearm.sheet.figures import Histogram
from onearm.sheet.par_sheet import ParSheet
from onearm.sheet.spins import Progress

SEED = 1  # `onearm simulate` with this seed and the sheet's rounds gives the same figures.
SECONDS = 15  # at most, on every core
PILOTS = (1_000, 10_000, 100_000, 1_000_000)
SAMPLE_SIZES: list[int] = [step * 10**power for power in range(3, 9) for step in (1, 2, 5)]


def sampled_sheet(
    game: Game, bet: Bet, known: ParSheet | None, reason: str, progress: Progress | None
) -> ParSheet:
    """`known` has the exact awards and their return before any cap, where those can be had."""
    from onearm.simulation import simulate

    play = partial(simulate, game, seed=SEED, lines=bet.lines, coins=bet.coins)
    sample = play(_affordable_rounds(play), progress=progress)

    names = "rtp", "sd", "hit_rate", "trigger_rate", "above_stake_rate"
    intervals = {name: getattr(sample, name).interval for name in names}
    bins = tuple(each.interval for each in sample.histogram)
    sheet = ParSheet(
        game,
        bet,
        "simulated",
        sample.rtp,
        sd=sample.sd,
        hit_rate=sample.hit_rate,
        trigger_rate=sample.trigger_rate,
        split=sample.split,
        free_spins=sample.free_spins,
        cap=sample.cap,
        cascades=sample.cascades,
        rounds=sample.rounds,
        intervals=intervals,
        unsolved=reason,
        _sampled_wins=Histogram(sample.histogram, "simulated", intervals=bins),
    )
    if known is None:
        return sheet
    sheet = replace(sheet, split=known.split, _awards=known._awards)
    if game.max_win:
        return sheet
    low, high = intervals["rtp"]
    intervals["rtp"] = min(low, float(known.rtp)), max(high, float(known.rtp))
    return replace(sheet, rtp=known.rtp)


def _affordable_rounds(play: Callable[[int], object]) -> int:
    def seconds(rounds: int) -> float:
        start = time.process_time()
        play(rounds)
        return time.process_time() - start

    _, set_up = seconds(1), seconds(1)  # The first may compile.
    for rounds in PILOTS:
        if (spent := seconds(rounds) - set_up) > max(set_up / 2, 0.2):
            break
    pace = max(spent, 0) / rounds / cores()
    return max((size for size in SAMPLE_SIZES if size * pace <= SECONDS), default=SAMPLE_SIZES[0])
