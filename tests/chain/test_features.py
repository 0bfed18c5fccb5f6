"""Features whose odds can be worked by hand, and the method that each figure gets."""

from dataclasses import dataclass, fields, replace
from fractions import Fraction
from math import comb

import pytest

import onearm
from onearm.chain import graph
from onearm.chain.held import patterns
from onearm.figures import Estimate
from onearm.game import Mode, mechanics
from onearm.sheet import load_source, sampling
from onearm.tables import landings
from tests.support.games import source


def load(text):
    return load_source(source(text))


BOUGHT = "bets.buy = { price = 1, awards.bonus = %d }\n"


def bought(text, spins=1):
    return onearm.par(load(BOUGHT % spins + text), bet_mode="buy")


def test_a_pick_until_a_stop_wins_each_prize_half_the_time():
    sheet = bought(
        "reels = ['x']\nfeatures.bonus = { once = true, prizes = [2, 4, 10, { ends = true }] }", 4
    )
    assert (sheet.rtp, sheet.features["bonus"].length) == (8, Fraction(5, 2))
    assert (sheet.hit_rate, sheet.trigger_rate) == (0, 1)
    assert sheet.top_round == (16, Fraction(1, 4))
    assert sheet.feature_histograms["bonus"].chances[0] == Fraction(1, 4)


def test_a_pick_of_many_different_prizes_is_exact():
    """Half of 1 to 30, as in a rank-sum test: 155 million sets of prizes."""
    board = f"features.bonus = {{ once = true, prizes = {list(range(1, 31))} }}"
    sheet = bought(f"reels = ['x']\n{board}", 15)
    assert sheet.rtp == Fraction(15 * 31, 2)
    assert sheet.sd**2 == pytest.approx(15 * 15 * 31 / 12, rel=1e-12)
    assert sheet.top_round == (sum(range(16, 31)), Fraction(1, comb(30, 15)))


@pytest.mark.parametrize("awards", ["A", "S"])
def test_retriggers_under_a_multiplier_with_a_top(awards):
    """With A they raise the multiplier, and have few states. With S they have endlessly many."""
    sheet = bought(f"""
        reels = ["A S x x"]
        lines.runs.A = {{ 1 = 1 }}
        features.bonus.counts.again = {{ of = ["{awards}"], awards.bonus = {{ 1 = 2 }} }}
        features.bonus.meters.boost = {{ start = 1, most = 2, per_win = 1, multiplies = true }}
    """)
    # A run has 2 spins, so 1/2 a win. All pay 2 but its first, whose chance is p.
    p = {"A": Fraction(1, 4), "S": 2**0.5 - 1}[awards]  # With S, 1 - p = 1/2 + (1 - p)²/4.
    assert float(sheet.rtp) == pytest.approx(float(1 - p), abs=1e-11)
    assert sheet.method == {"A": "exact", "S": "numerical"}[awards]
    histogram = sheet.round_histogram
    assert histogram.error_bound < 1e-8
    assert histogram.chances[0] == pytest.approx(float(1 - p), abs=histogram.error_bound)


def test_free_spins_that_come_again_through_a_wheel():
    # A spin pays 1/2, and one in four leads to a wheel that gives two more: V = 1/2 + V/2.
    sheet = bought("""
        reels = ["A A S x"]
        lines.runs.A = { 1 = 1 }
        features.bonus.scatters.S.awards.wheel = { 1 = 1 }
        features.wheel.prizes = [{ awards.bonus = 2 }]
    """)
    assert (sheet.rtp, sheet.features["wheel"].rate) == (1, Fraction(1, 2))
    assert sheet.top_round is None


CLIMB = """
    reels = ["A x x"]
    lines.runs.A = { 1 = 1 }
    [features.bonus]
    counts.A.awards.bonus = { 1 = 1 }
    meters.climb = { start = 1, per_win = 1, multiplies = true, levels.3 = {} }
"""


def test_a_run_with_no_last_spin_is_numerical_within_its_bound():
    # The k-th win comes with chance 3^-k and pays k.
    sheet = bought(CLIMB)
    assert sheet.method == "numerical"
    assert abs(sheet.rtp - 3 / 4) <= sheet.error_bound < 1e-9
    assert sheet.features["bonus"].reached["climb", 3] == pytest.approx(1 / 9)


HOLD_AND_WIN = """
    rows = 2
    reels = ["C x:3", "C x:3"]
    values.C = { 1 = 1, 5 = 1 }
    [features.bonus]
    independent = true
    hold = ["C"]
    counts.total = { of = ["C"], by = "values", pays = "count", when = "end" }
    counts.full = { of = ["C"], ends = 4, awards.grand = { 4 = 1 } }
    [features.grand]
    jackpot = 100
    grows = 0.01
"""


def test_held_cells_and_a_progressive_jackpot():
    held = 1 - Fraction(3, 4) ** 3
    sheet = bought(HOLD_AND_WIN, 3)
    assert sheet.features["bonus"].held[1] == 4 * held * (1 - held) ** 3
    assert sheet.features["grand"].rate == held**4
    assert sheet.rtp == 4 * held * 3 + 100 * held**4 + Fraction(1, 100)


def test_a_pot_that_cannot_be_won_returns_nothing():
    assert bought(HOLD_AND_WIN.replace("{ 4 = 1 }", "{ 5 = 1 }")).rtp == 3


STICKY = """
    rows = 2
    reels = ["A W x:6 S", "A W x:6 x"]
    wilds.W.multiplier = 2
    scatters.S.free_spins = { 1 = 4 }
    lines = { paths = [[1, 1], [2, 2]], runs.A = { 2 = 5 } }
    free = { hold = ["W"], retrigger = false }
"""


@pytest.mark.parametrize("cap", ["", "max_win = 30"])
def test_each_figure_has_the_best_method_that_it_can(cap, monkeypatch):
    game = load(cap + STICKY)
    solved = onearm.par(game)
    monkeypatch.setattr(patterns, "SWEEP_SECONDS", 1e3)
    monkeypatch.setattr(sampling, "MOST_ROUNDS", 200_000)
    sheet = onearm.par(game)
    assert (sheet.hit_rate, sheet.trigger_rate) == (solved.hit_rate, solved.trigger_rate)
    assert isinstance(sheet.sd, Estimate)
    assert sheet.method == ("simulated" if cap else "numerical")
    if not cap:
        assert abs(sheet.rtp - solved.rtp) <= sheet.error_bound < 1e-9
        return
    plain = onearm.simulate(game, sheet.rounds, sampling.SEED).rtp
    assert abs(sheet.rtp - solved.rtp) < 2 * sheet.rtp.margin < plain.margin
    assert sheet.cap.base + sheet.cap.free_spins == pytest.approx(sheet.rtp)


@pytest.mark.parametrize(("method", "mechanic"), [(landings, "Mode.hold"), (graph, "Spins.moves")])
def test_a_mechanic_that_the_solver_does_not_know_is_declined(method, mechanic, monkeypatch):
    game = load(STICKY.replace("retrigger", "moves = 1, retrigger"))
    monkeypatch.setattr(method, "KNOWN", method.KNOWN - {mechanic})
    with pytest.raises(onearm.OnearmError, match=f"no fast method knows {mechanic}"):
        onearm.par(game, exact=True)


def test_a_new_field_of_the_model_is_a_mechanic():
    @dataclass(frozen=True)
    class Nudging(Mode):
        nudges: int = 0

    mode = Nudging(**{f.name: getattr(load("reels = ['A']").base, f.name) for f in fields(Mode)})
    assert mechanics.mechanics(mode) == set()
    assert mechanics.mechanics(replace(mode, nudges=1)) == {"Nudging.nudges"}


@pytest.mark.parametrize(
    ("feature", "words"),
    [
        ("counts.A.awards.bonus = { 0 = 1 }", "never end"),
        ("counts.A.awards.bonus = { 0 = 1 }\nmeters.m = { per_spin = 1, levels.9 = {} }", "never"),
        ("hold = ['A']\ncounts.A.awards.bonus = { 2 = 1 }", "never end"),
        ("resets = true\ncounts.A.awards.bonus = { 1 = 900 }", "limit of 1,000|never end"),
        ("counts.A.awards.bonus = { 0 = 1 }\nmost_spins = 1001", "1,001.0 spins"),
        (
            "counts.A.awards.bonus = { 1 = 9 }\nmeters.m = { per_spin = 1, levels.9 = {} }",
            "1,000|never",
        ),
        ("counts.A.awards.wheel = { 1 = 9 }", "never end"),
    ],
)
def test_a_feature_that_runs_too_long_is_refused_by_name(feature, words):
    text = BOUGHT % 2 + "reels = ['A x:9', 'A x:9']\nmax_win = 5\n"
    text += "features.wheel.prizes = [{ awards.bonus = 1 }]\n[features.bonus]\n" + feature
    with pytest.raises(onearm.OnearmError, match=words) as refusal:
        load(text)
    assert refusal.value.place.endswith(("features.bonus", "features.wheel"))


def test_a_run_of_just_the_limit_is_allowed():
    text = "reels = ['A']\n[features.bonus]\ncounts.A.awards.bonus = { 0 = 1 }\nmost_spins = 1000"
    assert bought(text).features["bonus"].length == 1000
