"""Games with features: each kind of change, each kind of target, bet modes and advice."""

import json
import shlex
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import onearm as library
from onearm import OnearmError, par, rtp, tune
from onearm.game.starter.spacing import strips_from
from onearm.tuning.knobs import Knobs
from tests.tuning.designs import counts, load

MODERN = """\
format = 1
name = "Modern"
max_win = 60
reels = ["A:30 B:60 M:20 coin:25 x:165", "A:30 B:70 M:20 coin:30 x:150"]

[mystery]
M = { A = 10, B = 30 }  # Mostly B.

[values]
coin = { 1 = 30, 5 = 10 }

[lines.runs]
A = { 1 = 1, 2 = 20 }
B = { 2 = 4 }

[counts.coin]
awards.wheel = { 2 = 1 }

[features.wheel]
prizes = [5, { pays = 50, weight = 2 }, { awards.free = 8, weight = 9 }]

[features.free]
reels = ["A:40 B:60 coin:20 x:80", "A:40 B:60 coin:20 x:80"]
counts.coin = { by = "values", pays = "count", awards.wheel = false }

[bets.buy]
price = 10
awards.free = 8

[bets.ante]
price = 1.25
reels = ["A:30 B:60 M:20 coin:45 x:145", "A:30 B:70 M:20 coin:40 x:140"]
"""
UNCAPPED = MODERN.replace("max_win = 60\n", "")
PLAIN = UNCAPPED.partition("[bets.buy]")[0]


def tuned(text, factor, **brief):
    game = load(text)
    target = float(rtp(game)) * factor
    result = tune(game, target, **brief)
    assert result.reached
    assert abs(rtp(load(result.text)) - target) <= brief.get("tolerance", 0.00005)
    assert "# Mostly B." in result.text
    assert len(result.text.splitlines()) == len(text.splitlines())
    return result


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("pays", {"lines.runs.A.1", "lines.runs.A.2", "lines.runs.B.2", "0.pays", "1.pays"}),
        ("weights", {"M.A", "M.B", "coin.1", "coin.5", "0.weight", "1.weight", "2.weight"}),
        ("spins", {"awards.free"}),
    ],
)
def test_the_knobs_are_found_by_walking_the_file(kind, keys):
    game = load(MODERN)
    tables = Knobs(game, game.bet(), [kind]).tables
    found = [key for table in tables for cells in table.cells for key in cells]
    assert {".".join(map(str, key if key[0] == "lines" else key[-2:])) for key in found} == keys
    assert not any(key[0] == "bets" for key in found)


def test_the_strips_of_any_layer_are_tuned():
    result = tuned(PLAIN, 1.01, lock_reels=["base"])
    assert list(result.changes_by_layer) == [("features", "free")]
    assert {each.key[-2] for each in result.differences} == {"reels"}


def test_pays_move_to_round_figures_on_the_grid_and_keep_their_order():
    result = tuned(PLAIN, 1.2, change=["pays"], pay_grid=2, tolerance=0.002)
    data = result.game.to_dict()
    assert all(now % 2 == 0 and (now < 20 or now % 5 == 0) for _, _, now in result.differences)
    runs = data["lines"]["runs"]
    assert runs["A"]["1"] < runs["A"]["2"] > runs["B"]["2"]
    assert not result.changes


def test_weights_are_tuned_alone():
    result = tuned(PLAIN, 0.97, change=["weights"])
    assert {each.key[0] for each in result.differences} <= {"mystery", "values", "features"}
    assert result.game.base.reels == result.before.game.base.reels


def test_the_weights_of_drawn_heights_are_tuned():
    text = """format = 1\nname = "T"\ncost = 1\nrows = [{ 1 = 300, 2 = 100 }, 1]
reels = ["A x x x", "A x"]\nways.A = { 2 = 6 }"""
    result = tune(load(text), 0.97, change="weights")
    low, high = result.game.to_dict()["rows"][0].values()
    assert 6 * (low + 2 * high) / (low + high) / 8 == pytest.approx(0.97, abs=0.00005)


def test_a_game_of_features_keeps_its_hit_rate_by_a_second_search(monkeypatch):
    game, brief = load(PLAIN), {"tolerance": 0.002, "lock_reels": "free"}
    result = tune(game, 1.25 * rtp(game), **brief)
    assert (result.reached, result.drifted) == (True, ())
    monkeypatch.setattr("onearm.tuning.tuner.KEEPING_CANDIDATES", 0)
    assert "hit_rate" in tune(game, 1.25 * rtp(game), **brief).drifted


def test_odds_between_a_short_reels_steps_are_met_by_repeating_it(onearm, tmp_path):
    strip = "S A x x B x A x B x x B x x x x x x x x"
    text = f'format = 1\nname = "T"\nreels = {[strip] * 2}\nlines.runs.A = {{ 1 = 3, 2 = 20 }}\n'
    (game := tmp_path / "game.toml").write_text(text + "scatters.S.free_spins = { 2 = 40 }")
    command = "tune", game, "--rtp", "52%", "--trigger-rate", "1/500", "--tolerance", "1"
    command += "-o", tmp_path / "tuned.toml"
    missed = onearm(*command)
    assert (missed.code, "The same with --change reels,length" in missed.out) == (1, True)
    assert "repeated 5 times" in onearm(*command, "--change", "reels,length").out
    sheet = par(library.load(tmp_path / "tuned.toml"))
    assert (sheet.trigger_rate, sheet.rtp) == (Fraction(1, 500), pytest.approx(0.52, abs=0.01))


def test_the_spins_awarded_are_tuned_alone():
    target = rtp(load(PLAIN.replace("free = 8", "free = 11")))
    result = tune(load(PLAIN), target, change=["spins"])
    assert result.text == PLAIN.replace("free = 8", "free = 11")


def test_a_features_odds_and_share_and_the_maximum_wins_are_met():
    def figures(text):
        sheet = par(load(text))
        share = sheet.split["free_spins"] / sum(sheet.split.values())
        return float(sheet.rtp), sheet.features["wheel"].rate, share, sheet.cap.chance

    text = MODERN.partition("[bets.buy]")[0]
    by_hand = text.replace("coin:25 x:165", "coin:29 x:161").replace("5 = 10", "5 = 15")
    target, rate, share, top = figures(by_hand)
    brief = {"feature_rates": {"Wheel": rate}, "feature_shares": {"free": share}}
    brief |= {"max_win_rate": top, "tolerances": {"share.free": 0.012}, "tolerance": 0.002}
    result = tune(load(text), target, change=["reels", "weights"], **brief)
    assert not any(each.is_met(result.before) for each in result.targets)
    assert figures(result.text) == (
        pytest.approx(target, abs=0.002),
        pytest.approx(rate, rel=0.05),
        pytest.approx(share, abs=0.012),
        pytest.approx(top, rel=0.1),
    )


def test_prices_are_set_so_that_every_bet_returns_the_same():
    result = tuned(UNCAPPED, 1, change=["prices"])
    assert {each.key[-1] for each in result.differences} == {"price"}
    for mode in "buy", "ante":
        assert abs(rtp(result.game, bet_mode=mode) - result.after.rtp) <= 0.00005


def test_one_bet_is_tuned_by_its_own_reels_and_the_plain_bet_stays():
    game = load(UNCAPPED)
    result = tune(game, rtp(game), bet_mode="ante", tolerance=0.001)
    assert abs(rtp(result.game, bet_mode="ante") - rtp(game)) <= 0.001
    assert (list(result.changes_by_layer), rtp(result.game)) == ([("bets", "ante")], rtp(game))


def test_raising_in_progress_cancels():
    def cancel(_):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        tune(load(PLAIN), 0.9, progress=cancel)


@pytest.mark.parametrize(
    ("brief", "words"),
    [
        ({"change": ["wheights"]}, 'Did you mean "weights"?'),
        ({"change": ["prices"]}, "no prices that can be changed"),
        ({"feature_rates": {"whee": 0.1}}, 'Did you mean "wheel"?'),
        ({"max_win_rate": 0.001}, "has no max_win"),
        ({"tolerances": {"sd": 1}}, "is no target"),
        ({"hit_rate": "30%"}, "Give a number"),
        ({"pay_grid": 0}, "the grid of pays cannot be 0"),
    ],
)
def test_a_bad_brief_is_refused(brief, words):
    with pytest.raises(OnearmError) as refusal:
        tune(load(PLAIN), 0.9, **brief)
    assert words in str(refusal.value)


def test_a_symbol_that_pays_more_does_not_needlessly_become_the_commoner():
    text = 'format = 1\nname = "T"\nreels = ["A:100 B:100 x:800"]\n[lines.runs]\n'
    game = load(text + "A = { 1 = 5 }\nB = { 1 = 1 }")
    found = counts(tune(game, 0.61).game.base.reels[0])  # Two more of A alone would do.
    assert 5 * found["A"] + found["B"] == 610
    assert found["A"] <= found["B"]


def test_every_piece_of_advice_lands_when_it_is_followed(onearm, tmp_path):
    text = 'format = 1\nname = "T"\nreels = ["A:10 B:12 x:78"]\nlines.runs.A = { 1 = 3 }'
    (game := tmp_path / "game.toml").write_text(text)
    command = "tune", game, "--rtp", "75%", "-o", tmp_path / "tuned.toml", "--json"
    run = onearm(*command)
    advice = json.loads(run.out)["versions"][0]["advice"]
    assert (run.code, len(advice)) == (1, 2)
    for each in advice:
        assert onearm(*command, *shlex.split(each.removeprefix("The same with"))).code == 0


def test_strips_from_counts_are_well_spaced():
    strips = strips_from("wild=0/2/2 S=3 A=4 K=7 x=14", None)
    assert len({tuple(strip) for strip in strips}) == 3
    for strip, wilds in zip(strips, (0, 2, 2), strict=True):
        assert Counter(strip) == Counter(wild=wilds, S=3, A=4, K=7, x=14)
        assert all(symbol != strip[stop - 1] for stop, symbol in enumerate(strip))
        twice = strip + strip[:5]
        assert all(twice[stop : stop + 5].count("S") < 2 for stop in range(len(strip)))


def test_new_starts_from_counts_alone_or_with_a_design_and_a_brief(onearm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert onearm("new", "a.toml", "--counts", "wild=0/1/1 A=3 K=4").code == 0
    assert [len(reel) for reel in library.load("a.toml").base.reels] == [7, 8, 8]
    assert onearm("new", "b.toml", "--from", "lucky-7", "--rtp", "96%").code == 0
    assert float(rtp(library.load("b.toml"))) == 0.96
    digits = " ".join(f"{digit}=2" for digit in library.load("digits").symbols)
    assert onearm("new", "c.toml", "--from", "digits", "--counts", digits).code == 0
    assert rtp(library.load("c.toml")) == rtp(library.load("digits")) == Fraction(265, 400)
    for bad in ("--counts", "A=1/2 K=1/2/3"), ("--counts", "A"), ("--hit-rate", "30%"):
        assert onearm("new", "d.toml", *bad).code == 2
    assert not list(Path().glob("d*"))
