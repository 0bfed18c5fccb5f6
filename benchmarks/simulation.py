"""Simulated rounds on one core, against plain compiled spins and peers; and a second worker."""

import time
from argparse import Namespace
from pathlib import Path
from statistics import fmean

import onearm
from benchmarks import timing
from benchmarks.games import modern, reference, written
from benchmarks.peers import require_same
from benchmarks.table import Table, duration, ratio
from benchmarks.timing import cpu_seconds
from onearm.simulation.classic.whole_spins import CompiledSpinner
from onearm.simulation.drawing import ReelSet, generator

GAMES = "problab-lines", "long-reels", "twenty-lines", "ways-free"
PROBLAB = {"problab-lines": "demo_normal"}  # its own name for the same game
TURNS = 5  # The contenders take turns, so that a slow spell of the machine slows them alike.
ROUNDS, PEER_ROUNDS = 50_000_000, 2_000_000  # in a turn; a fifth as many with cascades
FEATURE_ROUNDS, PEER_SECONDS = 20_000_000, 0.5  # in a turn


def measure(options: Namespace) -> None:
    headings = "million rounds a second", "baseline", "ratio", "problab", "ratio"
    table = Table("Simulation on one core", "game", *headings)
    paths = reference(*GAMES) or [written(options.scratch, "lines")]
    for path in paths:
        table.row(path.stem, *_race(path, PROBLAB.get(path.stem), options))
    clusters = written(options.scratch, "clusters")
    table.row("5×5 clusters, cascading", *_race(clusters, "demo_cascade", options))

    _with_features(options)

    table = Table("By the clock", "game", "rounds", "one worker", "two", "ratio")
    cascading = [path for path, _ in modern() if onearm.load(path).base.cascade]
    for path, rounds in (paths[0], 5 * ROUNDS), ((cascading or [clusters])[0], ROUNDS):
        one, two = (_clock(onearm.load(path), rounds, workers) for workers in (1, 2))
        table.row(path.stem, f"{rounds:,}", duration(one), duration(two), ratio(one, two))

    empty = {"NUMBA_CACHE_DIR": str(options.scratch / "cache-features")}
    first = timing.onearm("simulate", "nautilus", "--rounds", "1M", "--no-compare", env=empty)
    print(f"\nA computer's first simulation of features takes {duration(first.seconds)}.")


def _with_features(options: Namespace) -> None:
    headings = "million rounds a second", "by hand", "ratio"
    table = Table("Simulation of features on one core", "game", *headings)
    for path, known in modern():
        game, ours, theirs = onearm.load(path), [], []
        onearm.simulate(game, 1000)
        for seed in range(1, TURNS + 1):
            start = time.process_time()
            onearm.simulate(game, FEATURE_ROUNDS, seed, workers=1)
            ours.append((time.process_time() - start) / FEATURE_ROUNDS)
            if sample := options.by_hand and options.by_hand.sample(path, PEER_SECONDS, seed):
                theirs.append(1 / sample.rate)
                require_same("by hand", path, sample.rtp, known["rtp"], 3 * sample.margin)
        rate, other = (1e-6 / fmean(each) if each else None for each in (ours, theirs))
        table.row(path.stem, f"{rate:.3g}", f"{other:.3g}" if other else "", ratio(rate, other))


def _race(path: Path, peer_name: str | None, options: Namespace) -> list[str]:
    game, peer = onearm.load(path), options.problab
    share = 5 if game.base.cascade else 1
    onearm.simulate(game, 1000)
    ours, baseline, theirs = [], [], []
    for seed in range(1, TURNS + 1):
        start = time.process_time()
        onearm.simulate(game, ROUNDS // share, seed, workers=1)
        ours.append((time.process_time() - start) / (ROUNDS // share))
        baseline += [] if game.base.cascade else [_plain_seconds(game, seed)]
        if peer and peer_name in peer.games:
            sample = peer.sample(peer_name, PEER_ROUNDS // share, seed)
            theirs.append(1 / sample.rate)
            if path.stem in PROBLAB:
                require_same(
                    "problab", path, sample.rtp, float(onearm.rtp(game)), 2 * sample.margin
                )
    rate, *others = (1e-6 / fmean(each) if each else None for each in (ours, baseline, theirs))
    cells = [(f"{each:.3g}" if each else "", ratio(rate, each)) for each in others]
    return [f"{rate:.3g}", *cells[0], *cells[1]]


def _plain_seconds(game: onearm.Game, seed: int) -> float:
    """For the compiled spin to judge one paid spin, at stops that are already drawn."""
    spinner = CompiledSpinner(game.base, game.bet())
    stops = ReelSet(game.base.reels).draw(generator(seed), spinner.batch)
    return cpu_seconds(lambda: spinner.judge(stops), runs=5) / spinner.batch


def _clock(game: onearm.Game, rounds: int, workers: int) -> float:
    start = time.perf_counter()
    onearm.simulate(game, rounds, seed=1, workers=workers)
    return time.perf_counter() - start
