import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onearm import OnearmError
from onearm.floor import Date, Floor, Name, NotEnoughMoney, NotFound
from tests.floor.support import CHARLIE, add_player


@pytest.mark.parametrize(
    ("parts", "shown"),
    [
        (("cHARLIE", "q.", "BROWN"), "Charlie Q. Brown"),
        (("  charlie ", " ", "brown"), "Charlie Brown"),
        (("JOSE\u0301", "e\u0301", "NÚÑEZ"), "José É. Núñez"),
        (("MARY-JANE", "", "O'BRIEN"), "Mary-jane O'brien"),
        (("ΟΔΥΣΣΕΥΣ", "λ", "ЧЕХОВ"), "Οδυσσευς Λ. Чехов"),
        (("ALİ", "", "İNCE"), "Ali İnce"),
        (("太郎", "", "山田"), "太郎 山田"),
        (("राम", "कु", "शर्मा"), "राम कु. शर्मा"),
        (("<b>x</b>", "", "'); drop table players;--"), "<b>x</b> '); drop table players;--"),
    ],
)
def test_a_name_is_kept_in_sentence_case(floor, parts, shown):
    player = floor.add_player(Name(*parts), Date(1, 1, 2000))
    assert str(floor.player(player.id).name) == shown


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (("", "", "x"), "first name is empty"),
        (("x", "", "42"), "has no letter"),
        (("x", "Quincy", "x"), "not an initial"),
        (("x", ".", "x"), "not an initial"),
        (("x\x1b[2J", "", "x"), "control code"),
        (("Jos\ufffd", "", "x"), "unreadable"),
        (("x" * 101, "", "x"), "too long"),
    ],
)
def test_a_bad_name_is_refused(parts, cause):
    with pytest.raises(OnearmError, match=cause):
        Name(*parts)


@given(st.text(min_size=1, max_size=3), st.text(max_size=1), st.sampled_from([1, 33, 100]))
def test_a_name_that_is_accepted_reads_back_the_same(part, initial, times):
    try:
        name = Name(part * times, initial, "ß" * times)
    except OnearmError:
        return
    assert Name(name.first, name.initial, name.last) == name


@pytest.mark.parametrize(
    "text",
    [
        *("3/4/1950", "03-04-1950", "1950-03-04", "March 4, 1950", " mar. 4th 1950 "),
        *("4 MARCH 1950", "4-Mar-1950", "1950/3/4", "3 4 1950", "March\xa04,1950"),
    ],
)
def test_a_date_as_people_type_it(text):
    assert Date.parse(text) == Date(month=3, day=4, year=1950)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("25/12/1950", "no month 25. The month comes first: did you mean 12/25/1950"),
        ("3/4/50", "two-digit year"),
        ("March 4, 50", "two-digit year"),
        ("2/29/1900", "1900 is not a leap year"),
        ("4/31/1950", "April 1950 has no day 31"),
        ("0/1/1950", "no month 0"),
        ("3/4/19500", "year 19500 is out of range"),
        ("Marsh 4, 1950", 'Did you mean "March"'),
        ("1/1/9999", "in the future"),
        ("yesterday", "not a date"),
        ("", "not a date"),
    ],
)
def test_a_bad_date_is_told_its_cause(text, message):
    with pytest.raises(OnearmError, match=message):
        Date.parse(text)


def test_the_edges_of_the_calendar(floor):
    assert str(Date.parse("29 February 2000")) == "February 29, 2000"
    today = datetime.date.today()
    assert Date.parse(today.isoformat()).isoformat() == today.isoformat()
    with pytest.raises(OnearmError, match="future"):
        floor.add_player(Name("a", "", "b"), Date(1, 1, today.year + 2))


def test_a_new_floor_has_uncle_charlie(floor):
    [charlie] = floor.players()
    assert (str(charlie.name), str(charlie.born)) == ("Uncle Charlie", "March 4, 1950")
    assert charlie.balance_cents == 100_00


def test_fifty_more_may_join_and_share_a_name(floor):
    assert len({add_player(floor).id for _ in range(50)}) == 50
    with pytest.raises(OnearmError, match="already has 51 players"):
        add_player(floor)


def test_funds_go_in_and_out_and_last(floor, path):
    assert floor.add_funds(CHARLIE, 2_50).balance_cents == 102_50
    assert floor.cash_out(CHARLIE, 50) == 50
    with pytest.raises(NotEnoughMoney):
        floor.cash_out(CHARLIE, 102_01)
    with Floor.open(path) as again:
        assert (again.cash_out(CHARLIE), again.cash_out(CHARLIE)) == (102_00, 0)
        assert again.report().outside_cents == 0
        assert again.audit().passed


@pytest.mark.parametrize("cents", [0, -1, 1.5, True, "5", 10**15])
def test_an_amount_is_whole_cents_above_zero(floor, cents):
    for move in floor.add_funds, floor.cash_out, floor.refill:
        with pytest.raises(OnearmError, match=r"whole number|out of range"):
            move(1, cents)


@pytest.mark.parametrize("number", [0, 99, -1, 2**70, "1"])
def test_an_unknown_id_is_not_found(floor, number):
    for call in floor.player, floor.machine, floor.game, floor.cash_out:
        with pytest.raises(NotFound):
            call(number)
