"""Each fast method against the rules themselves, on random games that mix every key."""

from collections import Counter
from fractions import Fraction
from itertools import islice, starmap

import pytest

import onearm
from onearm.chain import RoundOdds, SpinLibrary
from onearm.chain.held import patterns
from onearm.errors import BeyondReach
from onearm.exact.budget import Budget
from onearm.histogram import LABELS, bin_of
from onearm.sheet import shares, solving
from tests.chain.held_games import held_game
from tests.support.feature_games import feature_game
from tests.support.played_out import PlayedOut, TooMuch

CLOSE = {"rel": 1e-9, "abs": 1e-9}


def assert_plays_out(game, bet, most_spins=2_000):
    """False if the game is too much for the rules to play in every way."""
    try:
        truth = PlayedOut(game, bet, most_spins)
    except TooMuch:
        return False
    if not (sheet := solving.quick_par(game, bet.lines, bet.coins, bet.mode)):
        return False
    cap = game.max_win * bet.total if game.max_win else None
    wins = Counter()
    for win, chance in truth.wins.items():
        wins[Fraction(min(win, cap or win), bet.cost)] += chance
    mean = sum(win * chance for win, chance in wins.items())
    square = sum(win * win * chance for win, chance in wins.items())
    pots = sum(each.grows for each in game.pots(bet) if truth.runs[each.name])
    assert sheet.rtp == (
        mean + pots if sheet.method == "exact" else pytest.approx(mean + pots, **CLOSE)
    )
    assert sheet.sd**2 == pytest.approx(square - mean**2, rel=1e-8, abs=1e-8)
    assert (sheet.hit_rate, sheet.trigger_rate) == (truth.hit_rate, truth.trigger_rate)
    assert onearm.rtp(game, bet.lines, bet.coins, bet.mode) == pytest.approx(sheet.rtp, **CLOSE)

    bins = [0] * len(LABELS)
    for win, chance in wins.items():
        bins[bin_of(win)] += chance
    histogram = sheet.round_histogram
    assert list(histogram.chances) == pytest.approx(bins, abs=histogram.error_bound + 1e-14)
    most = max(truth.wins)
    if not cap:
        assert sheet.top_round == (Fraction(most, bet.total), truth.wins[most])

    uncapped = sum(win * chance for win, chance in truth.wins.items()) / Fraction(bet.cost)
    assert sum(sheet.split.values()) == pytest.approx(uncapped + pots, **CLOSE)
    assert sheet.features.keys() == {name for name, runs in truth.runs.items() if name and runs}
    for name, figures in sheet.features.items():
        runs = truth.runs[name]
        found = figures.rate, figures.length, figures.win * bet.total
        assert found == pytest.approx((runs, truth.spins[name] / runs, truth.credits[name] / runs))
        for (meter, step), chance in figures.reached.items():
            ends = truth.meters[name, meter].items()
            assert chance == pytest.approx(sum(p for at, p in ends if at >= step) / runs)
        for cells, chance in figures.held.items():
            assert chance == pytest.approx(truth.held[name][cells] / runs)
    return True


NO_CASCADES = {"cascades": False, "clusters": False}
# Each with the first four seeds whose games can be played out. Giving up on one takes seconds.
MIXES = {
    "any": (NO_CASCADES, [0, 4, 5, 7]),
    "cascades": (
        {"cascades": True, "independent": False, "variants": False, "hold": False},
        [0, 2, 3, 6],
    ),
    "held values": (NO_CASCADES | {"hold": True, "values": True, "variants": False}, [1, 5, 7, 8]),
    "meters": (NO_CASCADES | {"meters": True, "counts": True, "variants": False}, [0, 1, 3, 4]),
    "independent": (
        NO_CASCADES | {"independent": True, "hold": True, "most_rows": 1},
        [0, 1, 2, 3],
    ),
}


@pytest.mark.parametrize("mix", MIXES)
def test_whole_rounds_match_the_rules(mix):
    """Other seeds stand in for any that a change to the random games has made too large."""
    keys, first = MIXES[mix]
    seeds = dict.fromkeys([*first, *range(40)])
    cases = (feature_game(seed, most_stops=3, loops=False, **keys) for seed in seeds)
    assert len(list(islice(filter(None, starmap(assert_plays_out, cases)), 4))) == 4


def means(game, bet, monkeypatch, seconds):
    monkeypatch.setattr(patterns, "MEAN_SECONDS", seconds)
    return RoundOdds(SpinLibrary(game, bet, Budget(2)), bet, "mean")


def assert_arrays_match_the_graph(game, bet, monkeypatch):
    try:
        arrays, graph = (means(game, bet, monkeypatch, seconds) for seconds in (-1, 1e9))
    except BeyondReach:
        return False
    assert arrays.mean == pytest.approx(graph.mean, **CLOSE)
    expected = shares.features(graph)
    for name, found in shares.features(arrays).items():
        for field, figure in vars(found).items():
            assert figure == pytest.approx(getattr(expected[name], field), **CLOSE), field
    return any(arrays.totals[name].spins for name in arrays.graph.closed)


def test_held_cells_as_arrays_match_the_graph(monkeypatch):
    cases = map(held_game, range(8))
    assert sum(assert_arrays_match_the_graph(*case, monkeypatch) for case in cases) >= 7
