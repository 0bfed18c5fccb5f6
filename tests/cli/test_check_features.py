"""`onearm check`, on games with features. The odds were worked out by hand."""

from math import inf

import pytest

from onearm.game import read
from onearm.game.bounds import round_ceiling
from onearm.rules import RandomStops, play_round
from onearm.sheet import standards
from tests.support.feature_games import feature_game
from tests.support.games import game, source


@pytest.fixture
def check(onearm, tmp_path):
    def run(text, *options):
        (tmp_path / "g.toml").write_text(source(text).text, "utf-8")
        return onearm("check", tmp_path / "g.toml", *options)

    return run


# The plain bet returns 0.9: a quarter of 2, and a quarter of 1.6.
BETS = """
    reels = ["A S x x"]
    lines.runs.A = { 1 = 2 }
    scatters.S.awards.wheel = { 1 = 1 }
    features.wheel.prizes = [1, 2.2]
"""


def test_the_return_is_judged_at_every_bet_mode(check):
    run = check(BETS + "bets.buy = { price = 2, awards.wheel = 1 }")
    assert (run.code, run.err) == (0, "")
    assert "met. The lowest is 80% at bet mode buy." in run.out
    assert "1 feature and 2 prizes, at every bet that can win each." in run.out
    out = check(BETS + "bets.ante = { price = 2, multiplier = 2 }").out
    assert "NOT MET. The lowest is 70% at bet mode ante." in out
    err = check(BETS + "bets.buy = { price = 1, awards.wheel = 1 }").err
    assert "the return is 160% at bet mode buy, so the house does not win" in err


@pytest.mark.parametrize(
    ("options", "code"),
    [
        *[("--expect-rtp 90%", 0), ("--expect-rtp 80% --bet-mode buy", 0)],
        *[("--expect-rtp 90% --bet-mode buy", 1), ("--expect-rtp 80% --bet-mode sell", 2)],
        ("--bet-mode buy", 2),
    ],
)
def test_the_return_of_a_bet_mode_is_guarded(check, options, code):
    assert check(BETS + "bets.buy = { price = 2, awards.wheel = 1 }", *options.split()).code == code


def test_bet_modes_that_were_not_reached_are_named(check, monkeypatch):
    solve = standards.from_counts
    monkeypatch.setattr(standards, "from_counts", lambda g, b: None if b.mode else solve(g, b))
    monkeypatch.setattr(standards, "counted_return", lambda *_: None)
    monkeypatch.setattr(standards, "quick_par", lambda *_: None)
    out = check(BETS + "bets.buy = { price = 2, awards.wheel = 1 }").out
    assert "Not checked: 1 other bet (of bet mode buy)" in out
    assert "at all but 1 bet (of bet mode buy)" in out
    assert out.count("met as far as checked") == 2


RARE = "reels = ['S x:99999']\nscatters.S.awards.wheel = { 1 = 2 }\n"
GRAND = "features.grand.jackpot = 5\n"
ONE_IN_10_000 = "features.wheel.prizes = [{ weight = 9999 }, { pays = 7 }]\n"


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        (RARE + ONE_IN_10_000, "a prize of Wheel, for 7 × bet, comes once in 500,000,000 rounds."),
        (
            RARE + GRAND + ONE_IN_10_000.replace("pays = 7", "awards.grand = 1"),
            "the Grand jackpot comes once in 500,000,000 rounds.",
        ),
        (
            "reels = ['S x']\ncounts.S.awards.grand = { 2 = 1 }\n" + GRAND,
            "the Grand jackpot never comes.",
        ),
        (
            BETS + "bets.b = { price = 1, reels = ['A x:999999999 S:1000000000'] }",
            "1 × A, for 2 credits, comes once in 2,000,000,000 rounds at bet mode b.",
        ),
        (
            RARE + "lines.runs.A = { 1 = 3 }\nfeatures.wheel.reels = ['A x:9999']",
            "comes once in 500,000,000 rounds, only in features.",
        ),
    ],
)
def test_an_award_that_is_too_rare(check, text, finding):
    out = check(text).out
    assert "100,000,000: NOT MET." in out
    assert finding in out


def test_an_award_is_judged_at_the_fewest_lines_that_lead_to_it(check):
    text = """
        rows = 2
        reels = ["B x x x"]
        lines = { paths = [[1], [2]], runs.B = { 1 = { awards.wheel = 1 } } }
        features.wheel.prizes = [{ weight = 9 }, 30]
    """
    assert "for 30 × bet, comes once in 40 rounds at 1 line." in check(text).out


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (RARE + ONE_IN_10_000 + "features.wheel.once = true", "a prize of Wheel"),
        (
            RARE + "lines.runs.A = { 1 = 3 }\n[features.wheel]\nreels = ['A x']\nhold = ['A']",
            "1 × A",
        ),
    ],
)
def test_hits_that_are_not_counted_are_neither_passed_nor_failed(check, text, name):
    out = check(text).out
    assert "100,000,000: met as far as checked." in out
    assert f"which would be too rare without those: {name}." in out


def test_what_a_copy_inherits_in_vain_is_no_award_that_never_comes(check):
    text = """
        reels = ["S T x"]
        scatters = { S.awards.one = { 1 = 2 }, T.awards.two = { 1 = 3 } }
        features = { one.reels = ["x"], two.like = "one" }
        counts.x.pays = { 1 = 0.1 }
    """
    out = check(text).out
    assert "100,000,000: met." in out
    assert "Nor each pay or award of a count" in out


def test_a_feature_that_its_held_cells_make_endless_is_refused_with_the_cure(check):
    run = check("""
        reels = ["W x"]
        counts.W.awards.respin = { 1 = 1 }
        features.respin = { hold = ["W"], from_trigger = true }
    """)
    assert run.code == 2
    assert "new = true" in run.err


def test_pays_in_total_bets_that_look_like_credits(check):
    text = "cost = 20\nreels = ['c x x x']\ncounts.c.pays = { 1 = %s }"
    assert "alone return 1,900%. Their pays are in total bets" in check(text % 76).err
    assert "total bets" not in check(text % 3.8).err + check(text % 400).err


@pytest.mark.parametrize(
    ("rules", "most"),
    [
        ("features.f.prizes = [3, { pays = 1, awards.j = 2 }]\nfeatures.j.jackpot = 50", 2 + 303),
        ("features.f = { multiplier = 5, retrigger = false }", 2 + 3 * 10),
        ("features.f = { most_spins = 7 }", 2 + 3 * 7 * 2),
        ("features.f = {}", inf),
        ("features.f = { retrigger = false, meters.m = { start = 1, multiplies = true } }", inf),
        ("features.f.jackpot = 1\nbets.buy = { price = 9, awards.f = 20 }", 20),
    ],
)
def test_the_bound_on_a_round(rules, most):
    text = "reels = ['A S x']\nlines.runs.A = { 1 = 2 }\nscatters.S.awards.f = { 1 = 3 }\n"
    assert round_ceiling(game(text + rules)) == most


def test_no_round_passes_that_bound(monkeypatch):
    monkeypatch.setattr(
        "tests.support.feature_games.load_source", read
    )  # No need to prove it ends.
    cases = [feature_game(seed, loops=False, cascades=False) for seed in range(15)]
    bounded = [case for case in cases if round_ceiling(case[0]) < inf]
    assert len(bounded) >= 5
    for machine, bet in bounded:
        draws = RandomStops(1)
        best = max(play_round(machine, bet, draws).credits for _ in range(25))
        assert best <= round_ceiling(machine) * bet.total
