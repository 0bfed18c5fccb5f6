from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import sqrt

import pytest
from hypothesis import given, settings

import onearm
from onearm import OnearmError, RandomStops, ScriptedStops, play_round
from onearm.floor import Floor, Meters, NotEnoughMoney, NotFound, Odds, RequestConflict
from onearm.sheet import load_source
from tests.floor.support import CHARLIE, LUCKY_7, PURPLE, add_player, play, query
from tests.support.games import game
from tests.support.random_games import games_and_bets

EVERYTHING = """
    rows = 2
    cost = 3
    max_win = 4
    reels = ["A A B S C", "A B B S C", "A C B B C"]
    scatters.S.free_spins = { 2 = 3 }
    anywhere = { A = { 3 = 2 }, B = { 4 = 5 } }
    cascade.multipliers = [1, 2]
    free = { retrigger = false, multiplier = 2 }
"""


def scripted(name, *stops, hopper_cents=1_000_00):
    guest, loaded = Floor.guest(10_00), onearm.load(name)
    return guest, guest.install(loaded, hopper_cents, stops=ScriptedStops(loaded, stops)).id


def test_a_dollar_goes_into_the_hopper_and_wins_come_out():
    guest, machine = scripted("purple-people-eater", 2, 1, 0)
    plays = play(guest, machine, 3)
    assert [(each.win_cents, each.balance_cents, each.hopper_cents) for each in plays] == [
        (0, 9_00, 1_001_00),
        (2_00, 10_00, 1_000_00),
        (40_00, 49_00, 961_00),
    ]
    assert [each.jackpot for each in plays] == [False, False, True]
    assert guest.machine(machine).meters == Meters(3, 3_00, 42_00, 0, 1, 1)


def test_the_house_pays_by_hand_what_the_hopper_cannot():
    guest, machine = scripted("lucky-lotto", 0, hopper_cents=55_000_00)
    first, second = play(guest, machine, 2)
    assert (first.balance_cents, first.hand_pay_cents, first.hopper_cents) == (
        75_009_00,
        19_999_00,
        0,
    )
    assert (second.win_cents, second.hand_pay_cents) == (75_000_00, 74_999_00)
    assert guest.machine(machine).meters == Meters(2, 2_00, 55_002_00, 94_998_00, 2, 0)
    assert guest.report().house_cents == -55_000_00 - 94_998_00
    assert guest.refill(machine, 5_00).hopper_cents == 5_00
    assert guest.audit().passed


def test_berthas_jackpot_is_on_line_five_alone():
    guest, machine = scripted("bertha", 19, 0, 1, 1, 0, 19)
    on_five, on_four = play(guest, machine, 2)
    assert (on_five.jackpot, on_four.jackpot) == (True, False)
    assert on_five.win_cents - on_four.win_cents >= 350_00


def test_with_under_a_dollar_there_is_no_playing(floor):
    player = add_player(floor, 99)
    with pytest.raises(NotEnoughMoney, match=r"costs \$1.00, and the balance is \$0.99"):
        floor.play(player.id, LUCKY_7, "first")
    with pytest.raises(NotFound):
        floor.find_play("first")
    floor.add_funds(player.id, 1)
    assert floor.play(player.id, LUCKY_7, "first").stake_cents == 100


def test_a_retry_returns_the_same_play_and_moves_no_money(floor, path):
    bertha = floor.install(onearm.load("bertha"))
    first = floor.play(CHARLIE, bertha.id, "one")
    floor.cash_out(CHARLIE)
    before = path.read_bytes()
    with Floor.open(path) as other:
        assert other.play(CHARLIE, bertha.id, "one", lines=5, coins=1) == first
        assert other.find_play("one") == first
    assert path.read_bytes() == before


def test_a_retry_draws_no_stops():
    guest, machine = scripted("purple-people-eater", 2, 1, 0)
    wins = [guest.play(1, machine, request).win_cents for request in "aab"]
    assert wins == [0, 0, 2_00]


def test_an_id_cannot_be_used_for_anything_else(floor):
    bertha, other = floor.install(onearm.load("bertha")).id, add_player(floor, 5_00).id
    floor.play(CHARLIE, bertha, "one")
    for player, machine, lines in (other, bertha, 5), (CHARLIE, PURPLE, 1), (CHARLIE, bertha, 4):
        with pytest.raises(RequestConflict):
            floor.play(player, machine, "one", lines)
    assert len(floor.recent_plays()) == 1


@pytest.mark.parametrize("request_id", ["", "x" * 201, "a\nb", "\ud800", 7, None])
def test_a_request_id_is_short_plain_text(floor, request_id):
    with pytest.raises(OnearmError, match="cannot be a request id"):
        floor.play(CHARLIE, PURPLE, request_id)


def test_the_reels_of_a_file_floor_cannot_be_scripted(floor):
    bertha = onearm.load("bertha")
    with pytest.raises(OnearmError, match="cannot be scripted"):
        floor.install(bertha, stops=ScriptedStops(bertha, [0, 0, 0]))


def test_recent_plays_of_one_player_or_machine(floor):
    other = add_player(floor, 5_00).id
    plays = play(floor, PURPLE, 2) + play(floor, LUCKY_7) + play(floor, PURPLE, player=other)
    assert floor.recent_plays(2) == [plays[3], plays[2]]
    assert floor.recent_plays(player_id=CHARLIE, machine_id=PURPLE) == [plays[1], plays[0]]


def test_cascades_free_spins_and_caps_are_played_and_replayed():
    guest, loaded = Floor.guest(300_00), game(EVERYTHING)
    machine = guest.install(loaded, 0, stops=RandomStops(seed=1))
    rounds = [each.round for each in play(guest, machine.id, 200)]
    assert any(each.capped and len(each.spins) > 1 for each in rounds)
    assert any(len(each.spins[0].windows) > 2 for each in rounds)
    assert [each.round for each in guest.recent_plays(200)] == rounds[::-1]
    assert guest.audit().passed


@settings(max_examples=25)
@given(games_and_bets())
def test_any_game_pays_what_the_rules_say(game_and_bet):
    loaded, bet = game_and_bet
    try:
        load_source(loaded.source)
    except OnearmError:  # Its free spins never end.
        return
    guest, twin = Floor.guest(100_00), RandomStops(seed=2)
    machine = guest.install(loaded, 1_00, stops=RandomStops(seed=2))
    balance = 100_00
    for made in play(guest, machine.id, 5, lines=bet.lines, coins=bet.coins):
        assert made.stake_cents * loaded.bet().total == machine.price_cents * bet.total
        balance += play_round(loaded, bet, twin).win_cents(made.stake_cents) - made.stake_cents
        assert made.balance_cents == balance
    assert guest.audit().passed


def test_a_total_too_large_to_store_changes_nothing(floor, file):
    huge = game('reels = ["A"]\nlines.runs.A = { 1 = 1e9 }\ncost = 0.001')
    machine = floor.install(huge)
    with file.writing() as db:
        db.execute("UPDATE accounts SET balance_cents = ? WHERE kind = 'player'", (2**63 - 9,))
    with pytest.raises(OnearmError, match="past what the books can hold"):
        play(floor, machine.id)
    assert (floor.recent_plays(), floor.player(1).balance_cents) == ([], 2**63 - 9)


def test_threads_share_a_floor_and_each_request_counts_once(floor, path):
    with ThreadPoolExecutor(8) as pool, Floor.open(path) as other:
        plays = list(
            pool.map(lambda n: (floor, other)[n % 2].play(1, PURPLE, str(n // 3)), range(90))
        )
    assert len(set(plays)) == 30
    assert floor.player(CHARLIE).balance_cents == 70_00 + sum(p.win_cents for p in set(plays))
    assert query(path, "SELECT sum(balance_cents) FROM accounts") == [(0,)]
    assert floor.audit().passed


def test_the_band_is_worked_by_hand():
    guest, machine = scripted("purple-people-eater", 1, 2, 2, 2)
    play(guest, machine, 4)
    [hold] = guest.report().holds
    reach = 1.96 * sqrt(40**2 / 50 + 2**2 / 5 - 1.2**2) / sqrt(4)
    assert (hold.actual, hold.theoretical) == (Fraction(1, 2), Fraction(-1, 5))
    assert hold.band == (pytest.approx(-0.2 - reach), 1)
    assert hold.within_band


def test_a_run_of_jackpots_is_outside_the_band():
    guest, machine = scripted("purple-people-eater", 0)
    play(guest, machine, 3)
    assert guest.report().holds[0].within_band is False


def test_theory_weighs_each_bet_by_the_money_on_it(floor):
    bertha = onearm.load("bertha")
    machine = floor.install(bertha)
    play(floor, machine.id, 3, lines=1)
    play(floor, machine.id, 2)
    one, five = onearm.par(bertha, lines=1), onearm.par(bertha)
    hold = floor.report().holds[-1]
    assert hold.theoretical == 1 - (60 * one.rtp + 200 * five.rtp) / 260
    spread = sqrt(3 * (20 * one.sd) ** 2 + 2 * (100 * five.sd) ** 2) / 260
    assert hold.band[0] == pytest.approx(hold.theoretical - 1.96 * spread)


def test_a_schedule_leaves_nothing_to_chance(floor):
    machine = floor.install(Odds(9_00, 6, 2_00, 3).game("Clock"), scheduled=True)
    play(floor, machine.id)
    assert floor.report().holds[-1].band is None
