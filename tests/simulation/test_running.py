import tracemalloc

import pytest

import onearm
from onearm.errors import BeyondReach, GameError, OnearmError
from onearm.rules import ScriptedStops, play_round
from onearm.sheet import load_source
from onearm.simulation import Interrupted, simulate, tracking
from onearm.tables import automaton
from tests.support.games import game, source

RETRIGGERING = """
    reels = ["A:2 S x:7"]
    [scatters.S]
    free_spins = { 1 = 5 }
    [lines.runs]
    A = { 1 = 2 }
"""


@pytest.mark.parametrize("name", ["bertha", "windlass", "toadstool"])
def test_a_seed_gives_the_same_totals_on_any_number_of_workers(name):
    one, three = (simulate(onearm.load(name), 600_001, 5, workers) for workers in (1, 3))
    assert one.rounds == 600_001
    assert one.tally == three.tally
    assert one.tally != simulate(onearm.load(name), 600_001, 6).tally


def test_a_seed_is_drawn_and_kept():
    first, second = (simulate(onearm.load("bertha"), 1e4) for _ in range(2))
    assert first.seed != second.seed
    assert simulate(onearm.load("bertha"), 1e4, first.seed).tally == first.tally


def test_free_spins_are_not_counted_as_paid_bets():
    # Each round pays 1 and then plays three free spins that pay 1 each.
    result = simulate(
        game("""
            reels = ["S"]
            [scatters.S]
            pays = { 1 = 1 }
            free_spins = { 1 = 3 }
            [free]
            retrigger = false
        """),
        50_000,
    )
    assert (result.rounds, result.rtp, result.sd) == (50_000, 4, 0)
    assert result.split == {"scatters": 1, "free_spins": 3}


def test_spins_owed_at_the_cap_do_not_leak_into_the_next_round():
    result = simulate(
        game("""
            max_win = 2.5
            reels = ["S x"]
            [scatters.S]
            free_spins = { 1 = 10 }
            [free]
            reels = ["A"]
            lines.runs.A = { 1 = 1 }
        """),
        50_000,
        seed=1,
    )
    assert result.cap.chance == result.trigger_rate == pytest.approx(0.5, abs=0.01)
    assert result.rtp == pytest.approx(2.5 * result.trigger_rate)
    assert result.cap.removed == pytest.approx(7.5 * result.trigger_rate)
    assert len(result.largest_win.stops) == 4


@pytest.mark.parametrize("text", [RETRIGGERING, "max_win = 9\n" + RETRIGGERING])
def test_the_largest_win_replays(text):
    played = game(text.replace("\n    ", "\n"))
    largest = simulate(played, 100_000, seed=2).largest_win
    script = ScriptedStops(played, [stop for spin in largest.stops for stop in spin])
    again = play_round(played, played.bet(), script)
    assert (again.credits, again.stops) == (largest.win, largest.stops)
    assert largest.win >= 9


def test_a_precision_is_reached_and_not_overshot():
    results = [simulate(onearm.load("digits"), None, 1, n, precision=0.001) for n in (1, 2)]
    assert results[0].tally == results[1].tally
    assert 0.0009 < results[0].rtp.margin <= 0.001


def test_a_precision_waits_for_a_rare_top_award():
    # Without the jackpot, the return would seem known to 1% within 10,000 rounds.
    lottery = game("""
        reels = ["J A:999999 x:1000000"]
        lines.runs = { J = { 1 = 100_000 }, A = { 1 = 1 } }
    """)
    early = simulate(lottery, 20_000, seed=1)
    assert early.largest_win.win == 1
    assert early.rtp_high > 0.55
    assert simulate(lottery, 3_000_000, seed=1, precision=0.01).rounds == 3_000_000


def test_a_hopeless_precision_is_refused():
    with pytest.raises(OnearmError, match="would take over"):
        simulate(onearm.load("bertha"), precision=1e-12)


@pytest.mark.parametrize("strip", ["S S x x x x x", "S x x x x x"])
def test_free_spins_that_cascade_without_end_are_refused(strip):
    # A first window awards under 1 spin on average. With what falls in, they come to 1 or more.
    text = f"""
        reels = ["S x"]
        [scatters.S]
        free_spins = {{ 1 = 3 }}
        [free]
        reels = ["{strip}"]
        lines.runs.x = {{ 1 = 1 }}
        [free.cascade]
    """
    with pytest.raises(GameError, match="never end"):
        simulate(load_source(source(text)), 10**9, seed=1)


def test_a_game_that_pays_nothing():
    result = simulate(game('reels = ["A B"]\nlines.runs.A = { 1 = 0 }'), 100)
    assert (result.rtp.interval, result.largest_win, result.split) == ((0, 0), None, {})


def test_a_game_too_large_to_tabulate_is_played_by_the_rules(monkeypatch):
    played = game(RETRIGGERING)
    monkeypatch.setattr(automaton, "MOST_STEPS", 0)
    with pytest.raises(BeyondReach):
        onearm.par(played, exact=True)
    result = simulate(played, 3000, seed=1)
    assert result.rtp_low < 0.8 < result.rtp_high < 1


def test_ways_too_many_to_tabulate_give_the_same_totals(monkeypatch):
    tabulated = simulate(onearm.load("alembic"), 5000, seed=1)
    monkeypatch.setattr(tracking, "WAYS_EFFORT", 1e-9)
    counted = simulate(onearm.load("alembic"), 5000, seed=1)
    assert type(counted.machine.spinners[0]) is not type(tabulated.machine.spinners[0])
    assert (counted.rtp, counted.split) == (tabulated.rtp, tabulated.split)


def test_ctrl_c_gives_the_result_so_far():
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        simulate(onearm.load("bertha"), 1e12, seed=1, progress=interrupt)
    so_far = stopped.value.result
    assert so_far.partial
    assert so_far.tally == simulate(onearm.load("bertha"), so_far.rounds, seed=1).tally


def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        simulate(onearm.load("digits"), rounds, seed=1, workers=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    simulate(onearm.load("digits"), 1)
    assert peak(4e7) < 1.2 * peak(1.5e7)


@pytest.mark.parametrize(
    "options",
    [
        *({"rounds": each} for each in (0, -1, 2.5, 1e16, float("nan"), "10", True)),
        *({"seed": each} for each in (-1, 1.5)),
        *({"workers": each} for each in (0, 10**6)),
        *({"precision": each} for each in (0, 1, "1%")),
        {"workers": 2, "scheduler": "unused"},
    ],
    ids=str,
)
def test_bad_options_are_refused(options):
    with pytest.raises(OnearmError):
        simulate(onearm.load("digits"), **options)
