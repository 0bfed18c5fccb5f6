"""A small cycle played by the rules themselves, for wins that a kernel's 64 bits cannot hold."""

from collections import Counter, defaultdict
from itertools import product
from math import prod

from onearm.exact.odds import AwardOdds, Enumeration, Outcomes, StepOdds
from onearm.game import Bet, Mode, Number
from onearm.progress import Progress
from onearm.rules import Award, Judge, Kind
from onearm.tables import common_unit

MOST_STOP_SETS = 20_000


def play_cycle(mode: Mode, bet: Bet, progress: Progress | None) -> Enumeration:
    judge, total = Judge(mode, bet), mode.stop_sets
    spins: Counter[tuple[Number, int]] = Counter()
    steps: defaultdict[int, list[tuple[int, Number]]] = defaultdict(list)
    awards: defaultdict[tuple[Award, bool], list[tuple[int, Number]]] = defaultdict(list)
    for done, stops in enumerate(product(*(range(len(reel)) for reel in mode.reels))):
        weight = prod(reel.weights[stop] for reel, stop in zip(mode.reels, stops, strict=True))
        spin = judge.spin(stops)
        spins[spin.credits, spin.free_spins] += weight
        for depth, window in enumerate(each for each in spin.windows if each.wins):
            steps[depth].append((weight, window.credits))
            # Ways that differ only in their multiplier are one hit.
            earned: defaultdict[tuple[Award, bool, object], Number] = defaultdict(int)
            for win in window.wins:
                where = None if win.award.kind is Kind.WAYS else (win.line, win.cells)
                earned[win.award, win.from_right, where] += win.credits
            for (award, from_right, _), credits in earned.items():
                awards[award, from_right].append((weight, credits))
        if progress:
            progress(done / total)
    unit = common_unit(credits for credits, _ in spins)
    counts = {(credits // unit, free): count for (credits, free), count in spins.items()}
    return Enumeration(
        Outcomes(mode.cycle, unit, counts),
        [AwardOdds(*key, (), *_totals(hits)) for key, hits in awards.items()],
        [StepOdds(*_totals(hits)) for hits in steps.values()],
    )


def _totals(hits: list[tuple[int, Number]]) -> tuple[int, Number]:
    return sum(weight for weight, _ in hits), sum(weight * credits for weight, credits in hits)
