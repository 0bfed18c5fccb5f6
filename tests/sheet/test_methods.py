"""Which method a sheet uses, and that it says so."""

import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest

import onearm
from onearm.errors import BeyondReach
from onearm.exact.by_rules import earnings, every_way
from onearm.exact.cycle.enumeration import enumerate_spins
from onearm.reports.par.as_json import sheet_json
from onearm.reports.par.as_text import show_sheet
from onearm.reports.par.wording import warnings
from onearm.reports.terminal import console
from onearm.rules import Judge
from onearm.sheet import ending, load_source, quick_par, sampling, solving
from onearm.tables import automaton
from tests.support.brute_force import as_chances, spin_chances
from tests.support.games import game, source

CASCADE = game("""
    cost = 4
    rows = 2
    reels = ["A B x S A y B z", "B A y A x S z B", "A x B B y z A S"]
    scatters.S.free_spins = { 3 = 4 }
    anywhere = { A = { 3 = 2, 4 = 5 }, B = { 3 = 1 } }
    cascade.multipliers = [1, 3]
    free.multiplier = 2
""")
PLAIN = replace(CASCADE, base=replace(CASCADE.base, cascade=(), scatters=()), free=None)


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_ROUNDS", 200_000)
    monkeypatch.setattr(sampling, "SECONDS", 1e9)


def text_of(sheet, capsys):
    show_sheet(console(), sheet)
    return capsys.readouterr().out


def test_a_chain_worked_by_hand():
    # From stop 2 the chain is A A x; from 1, A x; from 0, x.
    sheet = onearm.par(
        game("reels = ['x A A']\nlines.runs.A = {1 = 3}\ncascade.multipliers = [1, 5]")
    )
    steps = [(step.multiplier, step.chance, step.rtp) for step in sheet.cascades]
    assert steps == [(1, Fraction(2, 3), 2), (5, Fraction(1, 3), 5)]
    assert (sheet.method, sheet.rtp) == ("exact", 7)


def test_the_steps_of_a_cascade_add_up_to_the_return():
    sheet = onearm.par(CASCADE)
    assert sum(step.rtp for step in sheet.cascades) == sheet.rtp == onearm.rtp(CASCADE)
    assert {step.free for step in sheet.cascades} == {False, True}
    assert "rounds" not in sheet_json(sheet)


@pytest.mark.parametrize("max_win", [None, 5])
def test_slow_exact_work_is_simulated_and_says_so(max_win, monkeypatch, capsys):
    machine = replace(CASCADE, max_win=max_win)
    monkeypatch.setattr(solving, "USUAL", (0, 1))
    monkeypatch.setattr(solving, "QUICK", (0, 1))
    sampled, solved = onearm.par(machine), onearm.par(machine, exact=True)
    assert (sampled.method, sampled.rounds, sampled.rtp_fraction) == ("simulated", 200_000, None)
    assert solved.method == ("numerical" if max_win else "exact")
    assert quick_par(machine) is None
    assert any("--exact" in warning for warning in warnings(sampled))
    assert not re.search(r"\bexact\b", text_of(sampled, capsys))

    data = json.loads(json.dumps(sheet_json(sampled)))
    assert "rtp_fraction" not in data
    for name in "rtp", "sd", "hit_rate", "trigger_rate":
        low, high = data[f"{name}_low"], data[f"{name}_high"]
        assert low < data[name] < high
        assert abs(data[name] - getattr(solved, name)) < high - low
    for name in "hold", "volatility_index":
        assert data[f"{name}_low"] < data[name] < data[f"{name}_high"]
    assert data["free_spins"]["length_low"] < data["free_spins"]["length_high"]
    assert data["cascades"][0]["rtp_low"] < data["cascades"][0]["rtp_high"]


def test_beyond_the_sweep_the_return_is_still_exact(monkeypatch, capsys):
    solved = onearm.par(PLAIN)
    monkeypatch.setattr("onearm.exact.sweeping.FEW_READINGS", -1)
    monkeypatch.setattr("onearm.exact.sweeping.MOST_EDGES", 1)
    sampled, insisted = onearm.par(PLAIN), onearm.par(PLAIN, exact=True)
    assert (sampled.method, sampled.rtp, sampled.awards) == ("exact", solved.rtp, solved.awards)
    assert sampled.sd.low < sampled.sd < sampled.sd.high
    assert f"exact: {solved.rtp_fraction}" in text_of(sampled, capsys)

    assert (insisted.method, insisted.rtp, insisted.sd) == ("exact", solved.rtp, None)
    assert any("only the return" in warning for warning in warnings(insisted))
    assert "Hit rate" not in text_of(insisted, capsys)
    with pytest.raises(BeyondReach, match=r"^test.toml: .* Without --exact"):
        onearm.par(replace(PLAIN, max_win=1), exact=True)


def test_a_sweep_stops_at_its_budget_of_bytes(monkeypatch):
    monkeypatch.setattr("onearm.exact.sweeping.FEW_READINGS", -1)
    monkeypatch.setattr("onearm.tables.states.BYTES_AN_EDGE", 0)
    assert "too many ways" in onearm.par(PLAIN, exact=True).unsolved


def test_a_sweep_that_is_refused_memory_is_sampled(monkeypatch):
    solved = onearm.par(PLAIN)
    monkeypatch.setattr("onearm.exact.swept.sweep", lambda *_: bytearray(2**62))
    sampled = onearm.par(PLAIN)
    assert (sampled.method, sampled.rtp) == ("exact", solved.rtp)
    assert sampled.rounds == 200_000
    assert "not enough memory" in sampled.unsolved
    assert quick_par(PLAIN) is None


def falling_scatters(spins):
    """The first window awards one time in ten, and the whole chain one time in two."""
    return f"""
        reels = ["x*5 S A*4"]
        scatters.S.free_spins = {{ 1 = {spins} }}
        lines.runs.A = {{ 1 = 1 }}
        [cascade]
    """


@pytest.mark.parametrize("few", [0, 500], ids=["sampled first", "solved"])
def test_scatters_that_fall_in_can_make_free_spins_endless(few, monkeypatch):
    monkeypatch.setattr(ending, "FEW_STOP_SETS", few)
    assert onearm.par(load_source(source(falling_scatters(1)))).free_spins.length == 2
    for spins in 2, 9:
        with pytest.raises(onearm.OnearmError, match="never end"):
            load_source(source(falling_scatters(spins)))


def test_a_game_too_large_to_solve_and_too_close_to_call_is_refused(monkeypatch):
    monkeypatch.setattr(ending, "FEW_STOP_SETS", 0)
    monkeypatch.setattr(ending, "MOST_SECONDS", 0)
    with pytest.raises(onearm.OnearmError, match="sample's range"):
        load_source(source(falling_scatters(2)))


def test_line_rules_too_many_to_tabulate_are_simulated(monkeypatch):
    machine = game("reels = ['A B x', 'A B']\nlines.anywhere = { A = { 2 = 3 }, B = { 2 = 1 } }")
    monkeypatch.setattr(automaton, "MOST_STEPS", 1)
    monkeypatch.setattr(sampling, "MOST_ROUNDS", 2_000)
    rtp = onearm.rtp(machine)
    assert rtp.low < 2 / 3 < rtp.high


def test_a_rare_large_award_does_not_make_a_large_game_look_endless(monkeypatch):
    monkeypatch.setattr(ending, "MOST_SECONDS", 0)
    machine = load_source(
        source(f"""
            reels = {["S A*4 x*25"] * 4}
            scatters.S.free_spins = {{ 2 = 5, 4 = 2000 }}
            lines.runs.A = {{ 2 = 1 }}
            [cascade]
        """)
    )
    assert machine.free.scatters[0].free_spins.at(4) == 2000


def test_a_vast_game_gets_its_exact_return_at_once(monkeypatch):
    solved = onearm.par(PLAIN)
    monkeypatch.setattr(solving, "MOST_READINGS", 1)
    vast = onearm.par(PLAIN)
    assert (vast.method, vast.rtp, vast.sd) == ("exact", solved.rtp, None)
    assert "onearm simulate" in vast.unsolved
    assert onearm.par(PLAIN, exact=True).sd == solved.sd


def test_a_small_game_too_fine_for_the_kernels_is_solved_by_the_rules():
    machine = game(f"""
        cost = 1
        rows = 3
        wild_multipliers = "product"
        reels = {["A W W W"] * 4}
        wilds.W.multiplier = 1.3331
        clusters.A = {{ 3 = 1 }}
    """)
    with pytest.raises(BeyondReach):
        enumerate_spins(machine.base, machine.bet())
    chances = spin_chances(machine.base, machine.bet())
    assert onearm.par(machine).rtp == sum(win * chance for (win, _), chance in chances.items())


def test_the_rules_and_the_kernels_count_a_cycle_alike():
    mode = replace(CASCADE.base, ways=CASCADE.base.anywhere, clusters=CASCADE.base.anywhere)
    bet = CASCADE.bet()
    fast = enumerate_spins(mode, bet)
    awards, steps = earnings(every_way(Judge(mode, bet)), mode.cycle)
    assert as_chances(fast.outcomes, bet) == spin_chances(mode, bet)
    assert (set(awards), steps) == (set(fast.awards), fast.steps)


def test_a_time_limit_stops_a_sample_where_a_count_could_have():
    timed = onearm.simulate(PLAIN, 10**12, seed=1, seconds=1e-9)
    assert timed.rounds < 10**7
    assert timed.rtp == onearm.simulate(PLAIN, timed.rounds, seed=1).rtp
