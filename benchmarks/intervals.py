"""How often the 95% interval of a sampled return holds the known one, and what a narrow one costs.

It takes about four minutes.
"""

import time
from argparse import Namespace

import onearm
from benchmarks.games import modern
from benchmarks.table import Table, duration, ratio
from onearm.game import Game
from onearm.simulation import Simulation
from onearm.simulation.choosing import simulator_for
from onearm.simulation.chunks import Chunk, play_chunk
from onearm.simulation.importance.sampler import Sampler
from onearm.simulation.tally import Tally

SAMPLES = 200  # of each size, but for the largest: that joins the last size's, ten at a time
SIZES = 10**3, 10**4, 10**5
WEIGHTED_SAMPLES, WEIGHTED_SIZE, PLAIN_ROUNDS = 64, 2**18, 2**23


def measure(_: Namespace) -> None:
    _plain()
    _weighted()


def _plain() -> None:
    title = "Samples whose interval holds the return (and those that are marked as too small)"
    table = Table(title, "game", *(f"{size:,} rounds" for size in (*SIZES, 10 * SIZES[-1])))
    for path, known in modern():
        game = onearm.load(path)
        simulator, by_size = simulator_for(game, game.bet()), []
        for size in SIZES:
            chunks = (Chunk(number, size) for number in range(SAMPLES))
            by_size.append([play_chunk(simulator, size, each, lambda: None) for each in chunks])
        by_size.append([sum(by_size[-1][at : at + 10], Tally()) for at in range(0, SAMPLES, 10)])
        results = ([Simulation(game, game.bet(), 0, t, simulator) for t in ts] for ts in by_size)
        table.row(path.stem, *(_shares(each, known["rtp"]) for each in results))


def _shares(results: list[Simulation], rtp: float) -> str:
    held = sum(each.rtp_low <= rtp <= each.rtp_high for each in results) / len(results)
    return f"{held:.1%} ({sum(each.is_small for each in results) / len(results):.0%})"


def _weighted() -> None:
    """A game with no known return is held to that of all its samples together."""
    title = "Importance sampling: CPU time to one interval, with its trial, and plain play's"
    headings = "interval, points", "trial", "weighted", "plain", "ratio", "small samples held"
    table = Table(title, "game", *headings)
    games = [(path, known["rtp"]) for path, known in modern() if known.get("method") == "simulated"]
    for path, rtp in [*games, ("patisserie", None), ("dynamo", None), ("orrery", None)]:
        game = onearm.load(path)
        table.row(getattr(path, "stem", path), *_against_plain(game, rtp))


def _against_plain(game: Game, rtp: float | None) -> list[str]:
    """Plain play is timed on fewer rounds, and is given the normal law's interval."""
    plain = Sampler(game, game.bet())
    plain.play(0, 2**16)
    plain.improved(lambda: None).play(0, 2**10)  # These compile.
    start = time.process_time()
    plain.play(0, PLAIN_ROUNDS)
    a_round, start = (time.process_time() - start) / PLAIN_ROUNDS, time.process_time()
    sampler = plain.improved(lambda: None)
    trial = time.process_time() - start
    tallies = [sampler.play(seed, WEIGHTED_SIZE) for seed in range(WEIGHTED_SAMPLES)]
    seconds, whole = time.process_time() - start, sampler.result(0, sum(tallies, Tally()))

    reach = (whole.rtp.high - whole.rtp.low) / 2
    slower = a_round * (1.96 * whole.sd / reach) ** 2
    returns = (sampler.result(0, each).rtp for each in tallies)
    held = sum(each.low <= (rtp or whole.rtp) <= each.high for each in returns)
    times = map(duration, (trial, seconds, slower))
    return [f"±{reach * 100:.2f}", *times, ratio(slower, seconds), f"{held} of {len(tallies)}"]
