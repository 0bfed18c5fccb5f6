"""The tuner, on each bundled video slot and each reference game with features.

The targets are 0.005 points in a minute or, where the return is sampled, 0.2 points in five.
"""

import time
from argparse import Namespace
from pathlib import Path

import onearm
from benchmarks.games import REFERENCE
from benchmarks.table import Table, duration
from onearm.game import Game, bundled_names
from onearm.sheet.solving import counted_return, quick_par

RETURNS = 0.94, 0.97


def measure(_: Namespace) -> None:
    folders = [REFERENCE / name for name in ("classic", "modern")] if REFERENCE else []
    names = *bundled_names(), *(path for each in folders for path in sorted(each.glob("*.toml")))
    solved, sampled = {}, {}
    for name in names:
        if len((game := onearm.load(name)).base.reels) >= 5:
            is_solved = counted_return(game, game.bet()) or quick_par(game)
            (solved if is_solved else sampled)[Path(name).stem] = game
    _solved(solved)
    _sampled(sampled)


def _solved(games: dict[str, Game]) -> None:
    headings = [each for rtp in RETURNS for each in (f"to {rtp:.0%}", "miss, points", "stops")]
    table = Table("Tuning", "game", *headings, "not kept")
    for name, game in games.items():
        onearm.par(game, rounds=10_000)  # to compile what the game needs
        cells, drifted = [], set()
        for rtp in RETURNS:
            start = time.process_time()
            result = onearm.tune(game, rtp)
            seconds, miss = time.process_time() - start, 100 * abs(result.after.rtp - rtp)
            verdict = "" if result.reached else "MISSED "
            cells += [duration(seconds), f"{verdict}{miss:.4f}", str(len(result.changes))]
            drifted.update(result.drifted)
        table.row(name, *cells, ", ".join(sorted(drifted)))


def _sampled(games: dict[str, Game]) -> None:
    """Each takes minutes, so it goes only to the return that is further from its own."""
    headings = "from", "to", "CPU time", "by the clock", "95% interval of a fresh sample", "stops"
    table = Table("Tuning sampled games", "game", *headings)
    for name, game in games.items():
        before = onearm.par(game).rtp
        rtp = RETURNS[before < sum(RETURNS) / 2]
        cpu, clock = time.process_time(), time.perf_counter()
        result = onearm.tune(game, rtp)
        times = map(duration, (time.process_time() - cpu, time.perf_counter() - clock))
        low, high = result.after.intervals["rtp"]
        found = f"{'' if result.reached else 'MISSED '}{low:.2%} to {high:.2%}"
        table.row(name, f"{before:.1%}", f"{rtp:.0%}", *times, found, str(len(result.changes)))
