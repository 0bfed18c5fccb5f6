"""Counts and pays past 64 bits, and games past the sweep's reach."""

import pytest

import onearm
from onearm.errors import BeyondReach
from onearm.exact import sweep
from onearm.jit import Kernel
from onearm.tables import Trackers
from onearm.tables.states import States
from tests.support.brute_force import as_chances, spin_chances
from tests.support.games import game


@pytest.fixture(autouse=True)
def through_states(monkeypatch):
    monkeypatch.setattr("onearm.exact.sweeping.FEW_READINGS", -1)


def assert_matches_rules(machine):
    bet = machine.bet()
    found = sweep(Trackers(machine.base, bet))
    assert as_chances(found, bet) == spin_chances(machine.base, bet)


@pytest.mark.parametrize("form", ["plain", "compiled"])
def test_a_cycle_past_64_bits(form, monkeypatch):
    monkeypatch.setattr(Kernel, "fit_for", lambda kernel, heavy: getattr(kernel, form))
    machine = game(f"""
        rows = 2
        reels = {[f"A:{10**11 + reel} B:999999937 W:{3**20}" for reel in range(6)]}
        wilds.W.multiplier = 2
        lines = {{ paths = {[[1] * 6, [2] * 6]}, runs.A = {{ 2 = 1, 4 = 7, 6 = 100 }} }}
    """)
    assert machine.base.cycle > 2**200
    assert_matches_rules(machine)


def test_pays_too_fine_for_64_bits():
    machine = game(f"""
        wild_multipliers = "product"
        reels = {["A W x"] * 6}
        wilds.W.multiplier = 1.0001
        lines.runs.A = {{ 2 = 0.0001, 6 = 999.9999 }}
    """)
    assert_matches_rules(machine)


def test_more_wins_than_a_hash_table_first_holds():
    strip = " ".join(f"s{number}" for number in range(40))
    runs = "\n".join(f"s{n} = {{ 1 = {n**3 + 1} }}" for n in range(40))
    assert_matches_rules(
        game(f"reels = {[strip] * 2}\n[lines]\ndirection = 'both'\n[lines.runs]\n{runs}")
    )


def test_a_sweep_that_will_not_fit_is_refused_from_a_sample_of_its_states(monkeypatch):
    machine, crossed, cross = onearm.load("windlass"), [], States._cross

    def noted(self, reel, old, by_face):
        crossed.append((reel, len(old.starts) - 1))
        return cross(self, reel, old, by_face)

    monkeypatch.setattr(States, "_cross", noted)
    monkeypatch.setattr("onearm.tables.states.PROBED_STATES", 10)
    monkeypatch.setattr("onearm.exact.sweeping.MOST_EDGES", 5_000)
    with pytest.raises(BeyondReach):
        sweep(Trackers(machine.base, machine.bet()))
    reel, states = crossed[-1]
    assert reel == 2
    assert states < 20


@pytest.mark.parametrize(
    "limit",
    [
        "exact.sweeping.MOST_EDGES",
        "exact.sweeping.MOST_BARS",
        "exact.sweeping.MOST_OUTCOMES",
        "tables.states.NODES_AN_EDGE",
        "tables.states.WORK_AN_EDGE",
    ],
)
def test_a_sweep_stops_at_each_of_its_limits(limit, monkeypatch):
    machine = game(f"reels = {['A B C'] * 3}\nlines.runs = {{ A = {{ 3 = 1 }}, B = {{ 2 = 2 }} }}")
    monkeypatch.setattr(f"onearm.{limit}", 1 if "MOST" in limit else 0)
    with pytest.raises(BeyondReach):
        sweep(Trackers(machine.base, machine.bet()))
