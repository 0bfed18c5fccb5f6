from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import onearm
from onearm import OnearmError
from onearm.errors import BeyondReach
from onearm.floor import Floor, Odds, Offer, Prize
from onearm.floor.odds import JACKPOT, WIN, ScheduledStops
from tests.floor.support import play
from tests.support.games import game

STARTERS = [
    ("lucky-7", "Lucky 7", 5_000_00, Odds(5_000_00, 10_000, 5_00, 10), 1),
    ("lucky-lotto", "Lucky Lotto", 55_000_00, Odds(75_000_00, 100_000, 25_00, 50), Fraction(5, 4)),
    (
        "purple-people-eater",
        "Purple People Eater",
        1_000_00,
        Odds(40_00, 50, 2_00, 5),
        Fraction(6, 5),
    ),
]
THREE_LINES = """
    rows = 3
    coins = 2
    reels = ["A B C"]
    lines = { paths = [[1], [2], [3]], patterns = { A = 2 } }
"""


def test_a_new_floor_has_the_three_bundled_machines(floor):
    for machine, (file, name, hopper, odds, rtp) in zip(floor.machines(), STARTERS, strict=True):
        assert (machine.name, machine.hopper_cents, machine.odds) == (name, hopper, odds)
        assert (machine.rtp, machine.figures.method) == (rtp, "exact")
        assert machine.jackpot == Prize(odds.jackpot_cents, odds.jackpot_one_in, paid=0)
        assert machine.regular == Prize(odds.regular_cents, odds.regular_one_in, paid=0)
        bundled, kept = onearm.load(file), floor.game(machine.id)
        assert replace(odds.game(name), description=kept.description, looks=kept.looks) == bundled
        assert kept == bundled
        assert kept.source.files == {each: bundled.source.read(each) for each in kept.looks.images}


@settings(max_examples=30)
@given(st.integers(2, 10**6), st.integers(2, 10**6), st.integers(1, 10**6), st.integers(1, 10**6))
def test_each_win_has_exactly_its_stated_chance(rare, often, regular, more):
    odds = Odds(regular + more, rare, regular, often)
    made = odds.game('A "name" \\ with 💰')
    [reel] = made.base.reels
    assert Fraction(reel.weights[JACKPOT], reel.weight) == Fraction(1, rare)
    assert Fraction(reel.weights[WIN], reel.weight) == Fraction(1, often)
    assert onearm.rtp(made) == Fraction(regular + more, 100 * rare) + Fraction(regular, 100 * often)
    assert (made.name, Odds.of(made)) == ('A "name" \\ with 💰', odds)


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        ((0, 10, 100, 5), "above zero"),
        ((500, 1, 100, 5), "once in 1"),
        ((500, 10, 100, 0), "once in 0"),
        ((500, 10, 500, 5), "less than the jackpot"),
        ((10**12, 10, 100, 5), "out of range"),
        ((500, 10**7, 100, 10**7 - 1), "reel of more than"),
    ],
)
def test_impossible_odds_are_refused(figures, cause):
    with pytest.raises(OnearmError, match=cause):
        Odds(*figures)


def test_a_game_that_only_looks_like_odds_has_none():
    pays = "\nlines.patterns = { jackpot = 9, win = 2 }"
    assert Odds.of(game('reels = ["jackpot win:2 miss:7"]' + pays)) == Odds(900, 10, 200, 5)
    assert Odds.of(game('reels = ["jackpot win:3 miss:6"]' + pays)) is None
    assert Odds.of(game('max_win = 5\nreels = ["jackpot win:2 miss:7"]' + pays)) is None


def test_on_a_schedule_a_regular_win_due_with_the_jackpot_comes_next(floor, path):
    machine = floor.install(Odds(9_00, 6, 2_00, 3).game("Clock"), scheduled=True)
    first = play(floor, machine.id, 5)
    with Floor.open(path) as later:
        wins = [each.win_cents // 100 for each in first + play(later, machine.id, 8)]
    assert wins == [0, 0, 2, 0, 0, 9, 2, 0, 2, 0, 0, 9, 2]
    machine = floor.machine(machine.id)
    assert (machine.jackpot.paid, machine.regular.paid) == (2, 4)
    assert floor.audit().passed


@given(st.integers(2, 12), st.integers(2, 12))
def test_a_schedule_loses_no_win(rare, often):
    odds, cycle = Odds(9_00, rare, 2_00, often), rare * often
    stops = Counter(ScheduledStops(odds, n).draw((), 0)[0] for n in range(2, cycle + 2))
    assert (stops[JACKPOT], stops[WIN]) == (often, rare)


def test_a_schedule_needs_odds_and_a_miss(floor):
    for each in onearm.load("bertha"), Odds(9_00, 2, 2_00, 2).game("Sure thing"):
        with pytest.raises(OnearmError, match="on a schedule"):
            floor.install(each, scheduled=True)


def test_forty_seven_more_machines_fit(floor):
    spare = Odds(9_00, 100, 2_00, 3).game("Spare")
    for _ in range(47):
        floor.install(spare)
    with pytest.raises(OnearmError, match="already has 50 machines"):
        floor.install(spare)


def test_bertha_costs_twenty_cents_a_coin(floor):
    bertha = floor.install(onearm.load("bertha"))
    assert floor.bets(bertha.id) == [Offer(lines, 1, 20 * lines) for lines in range(1, 6)]
    assert (bertha.rtp, bertha.jackpot) == (Fraction(989, 1000), Prize(400_00, 8000, paid=0))
    assert play(floor, bertha.id, lines=2)[0].stake_cents == 40


def test_a_bet_that_splits_a_cent_is_not_offered(floor):
    machine = floor.install(game(THREE_LINES))
    assert floor.bets(machine.id) == [Offer(3, 1, 50), Offer(3, 2, 100)]
    with pytest.raises(OnearmError, match="whole cents"):
        play(floor, machine.id, lines=2)


def test_a_guest_is_offered_every_bet():
    guest = Floor.guest(10_00)
    machine = guest.install(game(THREE_LINES))
    assert [each.stake_cents for each in guest.bets(machine.id)] == [17, 34, 34, 68, 51, 102]
    ways = guest.install(game('cost = 2.5\ncoins = 3\nreels = ["A B"]\nways.A = { 1 = 4 }'))
    assert guest.bets(ways.id) == [Offer(0, 1, 34), Offer(0, 2, 68), Offer(0, 3, 102)]
    assert machine.figures is None
    assert guest.figures(machine.id).rtp == guest.machine(machine.id).rtp == Fraction(2, 3)


def test_the_floor_keeps_its_own_copy(floor, path, tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    (folder / "reels.csv").write_bytes(b"Reel 1,Reel 2\nA,A\nB,B\n")
    (folder / "a.svg").write_bytes(b"<svg/>")
    (folder / "pair.toml").write_text(
        'format = 1\nname = "Pair"\nreels = "reels.csv"\nlines.runs.A = { 2 = 3 }\n'
        'looks.symbols = { A = { image = "a.svg" }, B = { image = "missing.svg" } }',
        "utf-8",
    )
    loaded = onearm.load(folder / "pair.toml")
    machine = floor.install(loaded)
    history = play(floor, machine.id, 8)

    (folder / "reels.csv").write_bytes(b"Reel 1,Reel 2\nA,A\nA,B\nB,B\n")
    with pytest.raises(OnearmError, match="no longer what its files say"):
        floor.install(loaded)
    for file in folder.iterdir():
        file.unlink()
    with Floor.open(path) as later:
        assert later.game(machine.id) == loaded
        assert later.game(machine.id).source.read("a.svg") == b"<svg/>"
        assert later.recent_plays(8) == history[::-1]
        assert later.audit().passed


def test_figures_are_stored_with_their_method(floor, path, monkeypatch):
    bertha = onearm.load("bertha")
    sampled = replace(onearm.par(bertha), method="simulated", rtp=0.9871, sd=None)
    monkeypatch.setattr("onearm.sheet.par", lambda *_, **__: sampled)
    machine = floor.install(bertha)
    monkeypatch.setattr("onearm.sheet.par", None)
    play(floor, machine.id)
    with Floor.open(path) as later:
        figures, hold = later.figures(machine.id), later.report().holds[-1]
    assert (figures.method, figures.rtp, figures.sd) == ("simulated", 0.9871, None)
    assert (hold.theoretical, hold.method, hold.band) == (pytest.approx(0.0129), "simulated", None)


def test_a_game_beyond_measuring_can_still_be_played(floor, monkeypatch):
    def too_large(*_, **__):
        raise BeyondReach("too large")

    monkeypatch.setattr("onearm.sheet.par", too_large)
    machine = floor.install(onearm.load("digits"))
    play(floor, machine.id)
    assert (machine.rtp, floor.report().holds[-1].theoretical) == (None, None)


def test_fewer_coins_are_measured_only_where_they_pay_otherwise(floor, monkeypatch):
    bonus = 'coins = 2\nreels = ["A B"]\nlines.patterns.A = { pays = 1, at_coins = { 2 = 3 } }'
    stepped, plain = floor.install(game(bonus)), floor.install(game(THREE_LINES))
    assert (floor.figures(stepped.id, coins=1).rtp, stepped.rtp) == (0.5, 0.75)
    monkeypatch.setattr("onearm.sheet.par", None)
    assert floor.figures(stepped.id, coins=1).rtp == 0.5
    assert floor.figures(plain.id, coins=1) == plain.figures
