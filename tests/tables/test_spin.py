"""The compiled spin against `rules`, on the same stops."""

import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

import onearm
from onearm.game.limits import WINDOWS
from onearm.jit import Kernel
from onearm.rules import Judge
from onearm.tables.spin import FEATURES, OVERFLOW, compile_spin, play_spin
from tests.support.games import game
from tests.support.random_games import games_and_bets
from tests.support.reference import FOLDER, cases, needs_reference

both_forms = pytest.mark.parametrize("form", ["plain", "compiled"])


@Kernel
def play(tables, scratch, stops):
    return play_spin(tables, scratch, stops)


def some_stops(mode, count):
    draw = random.Random(1)
    return sorted({tuple(draw.randrange(len(reel)) for reel in mode.reels) for _ in range(count)})


def assert_plays_by_the_rules(mode, bet, all_stops, form="compiled"):
    """Returns the spins, as the rules played them."""
    judge, spin = Judge(mode, bet), compile_spin(mode, bet)
    scratch, truths = spin.scratch(), [judge.spin(stops) for stops in all_stops]
    for truth in truths:
        result = getattr(play, form)(spin.tables, scratch, np.array(truth.stops))
        assert (int(result.win) * spin.unit, result.free_spins) == (truth.credits, truth.free_spins)
        paid = [units * spin.unit for units in scratch.paid[: result.windows].tolist()]
        assert paid == [window.credits for window in truth.windows if window.wins]
        features = Counter()
        for win in wins_of([truth]):
            features[win.award.kind.feature] += win.credits
        split = [units * spin.unit for units in scratch.features.tolist()]
        assert split == [features[name] for name in FEATURES]
    return truths


def wins_of(spins):
    return [win for spin in spins for window in spin.windows for win in window.wins]


def first_spin(text, form):
    """The win in credits, or None if it overflows; and the windows that won."""
    machine = game(text)
    spin = compile_spin(machine.base, machine.bet())
    stops = np.zeros(len(machine.base.reels), np.int64)
    result = getattr(play, form)(spin.tables, spin.scratch(), stops)
    return None if result.win == OVERFLOW else int(result.win) * spin.unit, result.windows


@pytest.mark.parametrize(("form", "examples"), [("compiled", 80), ("plain", 20)])
def test_random_games(form, examples):
    @settings(max_examples=examples)
    @given(games_and_bets(cascades=True, clusters=True))
    def check(case):
        machine, bet = case
        for mode in machine.modes:
            assert_plays_by_the_rules(mode, bet, some_stops(mode, 3), form)

    check()


def large_game(reels, rows, wild_multipliers):
    """Every kind of win at once, with stacks enough for clusters to wander."""
    draw = random.Random(reels * rows)
    stops = [*"ABCDEFGH" * 4, "A*3", "B*3", "C*2", "D*2", "W", "V", "S"]
    strips = [" ".join(draw.sample(stops * 2, 70) + ["X"] * (reel == 1)) for reel in range(reels)]
    paths = [[draw.randint(1, rows) for _ in range(reels)] for _ in range(6)]
    cells = reels * rows
    return game(f"""
        rows = {rows}
        cost = 1000000000
        wild_multipliers = "{wild_multipliers}"
        reels = {strips}
        groups.low = ["G", "H"]
        wilds.W = {{}}
        wilds.V = {{ multiplier = 1.5, only = ["A", "B", "C"] }}
        wilds.X = {{ expands = true, only = ["B", "D"] }}
        scatters.S = {{ free_spins = {{ {2 + cells // 40} = 1 }} }}
        free.retrigger = false
        lines = {{ paths = {paths}, direction = "both", runs = {{ A = {{ 2 = 1, 4 = 5 }} }} }}
        ways.E = {{ {reels - 1} = 1 }}
        anywhere.F = {{ {4 + cells // 9} = 3 }}
        cascade.multipliers = [1, 2.5]

        [clusters]
        A = {{ 5 = 1, 8 = 2, 12 = 7 }}
        B = {{ 6 = 2 }}
        C = {{ 4 = 1, 7 = 0, 9 = 3 }}
        D = {{ 2 = 0, 5 = 4 }}
        low = {{ 9 = 1 }}
    """)


@pytest.mark.parametrize("wild_multipliers", ["highest", "product"])
@pytest.mark.parametrize(("reels", "rows"), [(7, 7), (7, 8), (8, 8), (12, 5), (5, 12), (12, 12)])
def test_large_windows(reels, rows, wild_multipliers):
    machine = large_game(reels, rows, wild_multipliers)
    mode, bet = machine.base, machine.bet()
    spins = assert_plays_by_the_rules(mode, bet, some_stops(mode, 2500 // (reels * rows)))
    assert_plays_by_the_rules(mode, bet, some_stops(mode, 2), "plain")
    assert {win.award.kind.feature for win in wins_of(spins)} >= set(FEATURES) - {"ways"}
    assert max(len(spin.windows) for spin in spins) > 3


@both_forms
def test_a_cluster_that_winds_through_every_band_and_back(form):
    """A snake along rows 1, 3, 5 and so on, joined at alternate ends: 6 × 12 + 5 cells."""
    strips = []
    for reel in range(12):
        joins = {0: (3, 7), 11: (1, 5, 9)}.get(reel, ())
        column = ["A" if row % 2 == 0 or row in joins else "x" for row in range(12)]
        strips.append(" ".join(column[5:] + column[:5]))
    text = f"rows = 12\ncost = 1\nreels = {strips}\nclusters.A = {{ 5 = 1, 77 = 500, 78 = 2 }}"
    assert first_spin(text, form) == (500, 1)


def test_a_thousand_lines():
    draw = random.Random(2)
    strips = [" ".join(draw.choices("AAABBBCCDEFGHIJW", k=60)) for _ in range(12)]
    paths = [[draw.randint(1, 12) for _ in range(12)] for _ in range(1000)]
    machine = game(f"""
        rows = 12
        reels = {strips}
        wilds.W.multiplier = 2
        lines = {{ paths = {paths}, runs = {{ A = {{ 5 = 1, 7 = 9 }}, B = {{ 5 = 2 }} }} }}
        cascade = {{}}
    """)
    spins = assert_plays_by_the_rules(machine.base, machine.bet(), some_stops(machine.base, 3))
    assert max(win.line for win in wins_of(spins)) > 500


@needs_reference
@pytest.mark.parametrize("name", sorted({c["game"] for c in cases() if not c.get("refused")}))
def test_reference_games(name):
    machine = onearm.load(FOLDER / name)
    for mode in machine.modes:
        assert_plays_by_the_rules(mode, machine.bet(), some_stops(mode, 60))


@both_forms
def test_a_chain_that_would_never_end_stops_at_the_limit(form):
    text = 'reels = ["A", "A"]\nlines.runs.A = { 2 = 1 }\ncascade.multipliers = [1, 2, 3]'
    assert first_spin(text, form) == (1 + 2 + 3 * (WINDOWS - 2), WINDOWS)


@both_forms
def test_a_win_of_free_spins_alone_cascades(form):
    text = """
        reels = ["S x A", "S x A"]
        scatters.S.free_spins = { 2 = 5 }
        lines.runs.A = { 2 = 7 }
        free.retrigger = false
        cascade.multipliers = [1, 2]
    """
    assert first_spin(text, form) == (14, 2)


def wilds_in_a_row(wilds, multiplier, table):
    return f"""
        cost = 1000000000
        wild_multipliers = "product"
        reels = {["A x"] + ["W x"] * wilds}
        wilds.W.multiplier = {multiplier}
        {table}.A = {{ 2 = 1 }}
    """


@both_forms
@pytest.mark.parametrize("table", ["lines.runs", "ways", "clusters", "anywhere"])
@pytest.mark.parametrize(
    ("wilds", "multiplier", "credits"),
    [
        (3, 10**6, 10**18),
        (4, 2**16, None),  # In 64 bits it would wrap to exactly 0.
        (11, 1.5, Fraction(3, 2) ** 11),
        (3, 1.0001, Fraction(10_001, 10_000) ** 3),
        (5, 1.0001, None),
    ],
)
def test_multipliers_are_exact_or_overflow(form, table, wilds, multiplier, credits):
    assert first_spin(wilds_in_a_row(wilds, multiplier, table), form) == (credits, 1)


@both_forms
def test_windows_that_fit_may_overflow_together(form):
    text = wilds_in_a_row(3, 10**6, "clusters").replace(" x", "") + "cascade = {}"
    assert first_spin(text, form) == (None, WINDOWS)
