"""Importance sampling, held to the rules and to exact answers."""

import json
from dataclasses import replace
from itertools import product
from math import prod

import numpy as np
import pytest
from scipy.stats import chisquare

import onearm
from onearm.errors import BeyondReach
from onearm.game import Source, read
from onearm.rules import RandomStops, play_round
from onearm.simulation.importance import fitting, landings
from onearm.simulation.importance.landings import NOTHING, Landings
from onearm.simulation.importance.mixture import Mixture
from onearm.simulation.importance.sampler import PlannedSampler, Sampler
from onearm.simulation.importance.tilts import Tilts
from onearm.simulation.runs.stream import UNDRAWN
from tests.support.feature_games import feature_game
from tests.support.games import game
from tests.support.reference import FOLDER, needs_reference

# Values that fall in multiply, the scatters that fall in award, and the cap often bites.
TUMBLE = """
    rows = 2
    cost = 1
    max_win = 30
    reels = ["A B x S A y O B x y", "B A y x O A S x B y", "x A S B y A x y B"]
    values.O = { 2 = 9, 25 = 1 }
    anywhere = { A = { 3 = 1, 4 = 4 }, B = { 3 = 2 } }
    [cascade]
    [counts]
    O = { by = "values", when = "win", multiplies = "count" }
    S.awards.free = { 2 = 2, 3 = 4 }
    [features.free]
    counts.S.awards.free = { 3 = 1 }
    multiplier = 2
"""
CLASSIC = """
    rows = 2
    cost = 1
    max_win = 6
    reels = ["A B x S A y z B x y", "A", "B A y x z A S x B y", "x A S B y A x y B"]
    ways = { B = { 1 = 0.5 } }
    scatters.S.free_spins = { 2 = 2, 3 = 6 }
    free.multiplier = 5
    [cascade]
"""


def every_tilt(played, bet):
    """A plan that is no good, but tries them all."""
    level, *others = Tilts(Landings(played, bet)).names
    return {level: len(others) / 4 + 1, **dict.fromkeys(others, 1)}


def sample(played, bet, rounds, seed=1, confidence=1 - 1e-5):
    sampler = PlannedSampler(played, bet, every_tilt(played, bet))
    return replace(sampler.result(seed, sampler.play(seed, rounds)), confidence=confidence)


def holds(estimate, figure):
    return estimate.low - 1e-9 <= figure <= estimate.high + 1e-9


class Given(RandomStops):
    """Takes a round's first draws, and notes the chance of each in the table that took it."""

    def __init__(self, firsts):
        super().__init__(0)
        self.firsts, self.chances = iter(firsts.tolist()), []

    def choose(self, table):
        if len(table) == 1 or (given := next(self.firsts, UNDRAWN)) == UNDRAWN:
            return super().choose(table)
        self.chances.append(table.weights[given] / table.weight)
        return given


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 5, 7, 8, 9, 11])
def test_the_rules_take_the_first_draws_as_they_were_meant(seed):
    played, _ = feature_game(seed, load=read, values=True, variants=seed % 2 == 0, mysteries=True)
    every = Landings(played, bet := played.bet())
    mixture = Mixture(every, Tilts(every), every_tilt(played, bet))
    drawn = mixture.draw(np.random.default_rng(seed), np.ones(len(mixture.names), int))[:40]
    assert mixture.weights(drawn) == pytest.approx(
        1 / (mixture.ratios(drawn) @ mixture.shares), 1e-5
    )
    for own, firsts in zip(drawn, mixture.firsts(drawn), strict=True):
        spin = play_round(every.game, bet, source := Given(firsts)).events[0]
        shown = [every.symbols[cell] for cell in every.shown[own].flat if cell != NOTHING]
        assert shown == [symbol for reel in spin.windows[0].shown for symbol in reel]
        window = own[every.places[own] != every.spare]
        taken = np.isin(every.draws[window], [NOTHING, UNDRAWN], invert=True).sum()
        assert prod(source.chances[:taken]) == pytest.approx(every.chances[window].prod())


def test_each_tilt_deals_windows_at_the_odds_that_weigh_them():
    text = TUMBLE.replace("[cascade]", "variants.v = { a = {}, b = { multiplier = 3 } }\n[cascade]")
    every = Landings(played := game(text), played.bet())
    mixture = Mixture(every, Tilts(every), every_tilt(played, played.bet()))
    choices = [np.flatnonzero(every.choices == each) for each in range(1, every.choices[-1] + 1)]
    windows = np.array(
        [
            (case, *rest)
            for case, own in enumerate((choices[:4], choices[4:]))
            for rest in product(*own)
        ],
        np.uint32,
    )
    odds = mixture.ratios(windows) * every.chances[windows].prod(axis=1)[:, None]
    assert odds.sum(axis=0) == pytest.approx(1, abs=1e-5)

    rounds, shape = 4000, [len(every.chances)] * every.width
    drawn = mixture.draw(np.random.default_rng(1), np.full(len(mixture.names), rounds))
    places = np.searchsorted(*(np.ravel_multi_index(each.T, shape) for each in (windows, drawn)))
    for own, due in zip(places.reshape(-1, rounds), odds.T, strict=True):
        assert due[own].min() > 0
        lots = np.minimum(np.cumsum(due) * 20, 19).astype(int)
        seen, expected = np.bincount(lots[own], minlength=20), np.bincount(lots, due / due.sum())
        assert chisquare(seen[expected > 0], rounds * expected[expected > 0]).pvalue > 1e-6


@pytest.mark.parametrize("text", [TUMBLE, CLASSIC], ids=["tumble", "classic"])
def test_every_figure_holds_the_exact_one_and_the_parts_add_up(text):
    played = game(text)
    exact, found = onearm.par(played, exact=True), sample(played, played.bet(), 2**19)
    free, exact_free = found.features["free"], exact.features["free"]
    assert exact.cap.removed > 0.02
    assert found.rtp.margin < exact.cap.removed / 2
    pairs = [
        *(
            (getattr(found, it), getattr(exact, it))
            for it in ("rtp", "sd", "hit_rate", "trigger_rate")
        ),
        *((each, getattr(exact.cap, name)) for name, each in vars(found.cap).items()),
        *((found.split[name], each) for name, each in exact.split.items()),
        *(
            (getattr(free, it), getattr(exact_free, it))
            for it in ("rate", "awarded", "length", "win", "retrigger_rate")
        ),
        *zip(found.histogram, exact.round_histogram.chances, strict=True),
        *zip(
            found.feature_histograms["free"], exact.feature_histograms["free"].chances, strict=True
        ),
    ]
    steps = {(each.feature, each.window): each for each in exact.cascades}
    for each in found.cascades:
        step = steps[each.feature, each.window]
        pairs += [(each.chance, step.chance), (each.rtp, step.rtp)]
    assert [pair for pair in pairs if not holds(*pair)] == []

    assert sum(found.split.values()) - found.cap.removed == pytest.approx(found.rtp)
    assert found.cap.base + found.cap.free_spins == pytest.approx(found.rtp)
    assert free.rate * free.win == pytest.approx(free.rtp)
    assert sum(found.histogram) == pytest.approx(1)


@needs_reference
@pytest.mark.parametrize("name", ["small-layers.jsonl", "small-memory.jsonl"])
def test_the_small_reference_games(name):
    for case in map(json.loads, (FOLDER / name).read_text().splitlines()[::8]):
        played = read(Source("small.toml", case["toml"]))
        bet = played.bet(case.get("lines"), case.get("coins"), case.get("bet_mode"))
        if not played.bet_mode(bet).spin:
            continue
        found = sample(played, bet, 2**14)
        for figure in "rtp", "hit_rate", "trigger_rate":
            assert holds(getattr(found, figure), case[figure]), case["toml"]


def test_a_trial_finds_a_plan_of_far_less_variance(monkeypatch):
    monkeypatch.setattr(fitting, "TRIAL_ROUNDS", 2**15)
    played = onearm.load("dynamo")
    plain = Sampler(played, played.bet())
    planned = plain.improved(lambda: None)
    one, other = (it.result(1, it.play(1, 2**17)) for it in (plain, planned))
    assert (one.sampling, other.sampling) == ("plain", "importance")
    assert other.rtp.high - other.rtp.low < (one.rtp.high - one.rtp.low) / 2.5
    assert one.rtp == onearm.simulate(played, 2**17, 1).rtp


@pytest.mark.parametrize(
    ("text", "bet_mode"),
    [
        (TUMBLE + "[bets.buy]\nprice = 9\nawards.free = 3", "buy"),
        (TUMBLE.replace("rows = 2", "rows = { 1 = 1, 2 = 1 }\nindependent = true"), None),
        (TUMBLE.replace("3 = 4 }", "3 = 1500 }"), None),
        ('reels = ["A B", "A B"]\nlines.runs.A = { 1 = 1 }', None),
    ],
    ids=["no paid spin", "cells that vary", "a rare long run", "no gain"],
)
def test_what_a_plan_cannot_help_is_played_plainly(text, bet_mode, monkeypatch):
    monkeypatch.setattr(fitting, "TRIAL_ROUNDS", 2**10)
    plain = Sampler(played := game(text), played.bet(bet_mode=bet_mode))
    assert plain.improved(lambda: None) is plain


def test_a_mechanic_that_is_not_known_is_declined(monkeypatch):
    monkeypatch.setattr(landings, "KNOWN", landings.KNOWN - {"Mode.values"})
    with pytest.raises(BeyondReach, match=r"Mode\.values"):
        Landings(played := game(TUMBLE), played.bet())
