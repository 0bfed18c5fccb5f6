"""Line rules, on cases small enough to work by hand. A one-stop reel always shows its symbol."""

import pytest

from tests.support.games import game, play


def wins(line, tables, top="", **bet):
    """What a one-row window of these symbols wins. Stop 1 only puts every name on a reel."""
    reels = [f"{symbol} A B C W V S x" for symbol in line.split()]
    played = play(game(f"{top}\nreels = {reels}\n{tables}"), *[0] * len(reels), **bet)
    return [(win.award.name, win.size, win.credits) for win in played.spins[0].windows[0].wins]


RUNS = "[wilds.W]\n[lines.runs]\nW = { 2 = 10, 3 = 20 }\nA = { 3 = 3, 5 = 50 }\nB = { 2 = 10 }"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("A A A x A", [("A", 3, 3)]),
        ("A A A A x", [("A", 4, 3)]),  # 4 earns the entry for 3
        ("x A A A A", []),
        ("W A W A A", [("A", 5, 50)]),
        ("W W A x x", [("W", 2, 10)]),  # the wilds' own run beats the one they stand in for
        ("W W B x x", [("B", 3, 10)]),  # a tie goes to the win with more cells
        ("W W W W W", [("W", 5, 20)]),  # wilds alone are not five of A
    ],
)
def test_a_line_pays_its_best_run(line, expected):
    assert wins(line, RUNS) == expected


def test_all_wins_are_paid_when_asked():
    assert wins("W W A", f"[lines]\nwins = 'all'\n{RUNS}") == [("W", 2, 10), ("A", 3, 3)]


def test_a_full_tie_goes_to_runs_before_patterns():
    tables = "[lines.patterns]\n'A A *' = 5\n[lines.runs]\nA = { 2 = 5 }"
    assert wins("A A x", tables) == [("A", 2, 5)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("x x A A A", [("A", 3, 3)]),
        ("B B A A A", [("B", 2, 10), ("A", 3, 3)]),
        ("A A A A A", [("A", 5, 50)]),  # not paid twice
        ("B B W A A", [("B", 3, 10), ("A", 3, 3)]),
    ],
)
def test_both_directions(line, expected):
    assert wins(line, f"[lines]\ndirection = 'both'\n{RUNS}") == expected


@pytest.mark.parametrize(("rule", "credits"), [("highest", 15), ("product", 60)])
def test_multiplying_wilds_combine(rule, credits):
    tables = "wilds.W.multiplier = 2\nwilds.V.multiplier = 3\nlines.runs.A = { 4 = 5 }"
    assert wins("W A V W", tables, f"wild_multipliers = '{rule}'") == [("A", 4, credits)]


def test_a_wild_does_not_multiply_where_it_is_natural_or_no_part_of_the_win():
    wild = "wilds.W.multiplier = 2\n"
    assert wins("W W x", wild + "lines.runs.W = { 2 = 7 }") == [("W", 2, 7)]
    assert wins("A W A", wild + "lines.patterns.'A * A' = 7") == [("A * A", 2, 7)]
    assert wins("A W A", wild + "lines.patterns.'A B|W A' = 7") == [("A B|W A", 3, 7)]


@pytest.mark.parametrize(
    ("wild", "paid"),
    [("", "AB"), ("only = ['A']", "A"), ("except = ['A']", "B"), ("only = ['S']", "S")],
)
def test_what_a_wild_stands_for(wild, paid):
    tables = f"[wilds.W]\n{wild}\n[scatters.S]\n[lines.runs]\n"
    tables += "\n".join(f"{symbol} = {{ 2 = 1 }}" for symbol in "ABS")
    assert "".join(symbol for symbol in "ABS" if wins(f"{symbol} W", tables)) == paid


def test_a_wild_for_one_member_stands_for_the_group():
    tables = "groups.g = ['A', 'B']\nwilds.W.only = ['A']\nlines.runs.g = { 3 = 4 }"
    assert wins("B W B", tables) == [("g", 3, 4)]


def test_anywhere_on_a_line_needs_a_natural():
    tables = "[wilds.W]\n[lines.anywhere]\nC = { 1 = 2, 2 = 5 }"
    assert wins("W x C", tables) == [("C", 2, 5)]
    assert wins("W x W", tables) == []


@pytest.mark.parametrize(("coins", "credits"), [(1, 2400), (2, 4800), (3, 10000)])
def test_a_pattern_may_pay_more_at_some_coins(coins, credits):
    tables = "lines.patterns.'A A' = { pays = 2400, at_coins = { 3 = 10000 } }"
    assert wins("A A", tables, "coins = 3", coins=coins) == [("A A", 2, credits)]


def test_an_expanding_wild_fills_its_reel_but_hides_no_scatter():
    machine = game("""
        rows = 3
        reels = ["A A A", "V S W"]
        wilds = { W = { expands = true }, V = { expands = true, multiplier = 3 } }
        scatters.S.pays = { 1 = 2 }
        lines = { paths = [[1, 1], [2, 2], [3, 3]], runs.A = { 2 = 1 } }
    """)
    (window,) = play(machine, 1, 1).spins[0].windows
    assert window.shown[1] == ("V", "S", "W")
    assert window.judged[1] == ("V", "V", "V")
    assert [win.credits for win in window.wins] == [3, 3, 3, 6]
