from fractions import Fraction

import pytest

import onearm
from onearm.game import Reel
from tests.support.games import game

CAFE = """format = 1
name = "Café"
reels = ['''
  crème £ x
  x''', "crème £"]
[lines.runs]
"crème" = { 2 = 2.5 }
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "clean.toml").write_bytes(CAFE.encode())
    (tmp_path / "saved.toml").write_bytes(CAFE.replace("\n", newline).encode(encoding))
    saved = onearm.load(tmp_path / "saved.toml")
    assert saved == onearm.load(tmp_path / "clean.toml")
    assert (saved.name, onearm.rtp(saved)) == ("Café", Fraction(5, 16))


def test_stacks_and_weights():
    (reel,) = game("reels = ['A*2 B:3 C*2:5']").base.reels
    assert reel == Reel(tuple("AABCC"), (1, 1, 3, 5, 5))


def test_names_ignore_letter_case_and_how_accents_are_composed():
    machine = game("reels = ['Été x', 'e\u0301TÉ x']\nlines.runs.'ÉTÉ' = { 2 = 4 }")
    assert machine.symbols == ("Été", "x")
    assert onearm.rtp(machine) == 1


def test_a_title_cannot_drive_the_terminal():
    machine = game('description = "a\\u001b[2Jb"\nreels = ["a"]')
    assert machine.description == "a\\x1b[2Jb"


def test_free_spins_are_laid_over_the_base_game():
    machine = game("""
        coins = 2
        reels = ["A B W S x:20"]
        wilds.W = { only = ["A"], multiplier = 2 }
        scatters.S = { pays = { 1 = 2 }, free_spins = { 1 = 3 } }
        lines.runs = { A = { 1 = 5, 2 = 9 }, B = { 1 = 1 } }
        lines.patterns.'A|B' = { pays = 1, at_coins = { 2 = 7 } }
        [free]
        wilds.w.except = ["A"]
        scatters.s.free_spins = { 1 = 1 }
        lines.runs.a = { 1 = 6 }
        lines.patterns.'a | b' = 3
    """)
    (wild,), (scatter,), lines = machine.free.wilds, machine.free.scatters, machine.free.lines
    assert (wild.stands_for, wild.multiplier) == ({"B", "x"}, 2)
    assert (scatter.pays.items(), scatter.free_spins.items()) == ([(1, 2)], [(1, 1)])
    assert [(run.name, run.pays.items()) for run in lines.runs] == [
        ("A", [(1, 6)]),
        ("B", [(1, 1)]),
    ]
    assert [pattern.pay(line=1, coins=2) for pattern in lines.patterns] == [6]


def test_a_wild_may_be_on_the_free_reels_alone():
    machine = game("""
        reels = ["A S x", "A x"]
        wilds.W = {}
        scatters.S.free_spins = { 1 = 1 }
        lines.runs.A = { 2 = 6 }
        free.reels = ["A", "W"]
    """)
    assert onearm.rtp(machine) == 1 + Fraction(6, 3)


def test_bets():
    lines = "rows = 2\ncoins = 3\nreels = ['A']\nlines.paths = [[1], [2]]\n"
    assert game(lines).bet().total == 6
    assert game(lines).bet(lines=1, coins=2).total == 2
    assert game(lines + "cost = 2.5").bet(coins=2).total == 5
    assert game("reels = ['S']\nscatters.S.pays = { 1 = 1 }").bet().total == 1
    for text, bet, fix in [
        (lines, {"lines": 3}, "from 1 to 2 lines"),
        (lines, {"lines": 0}, "from 1 to 2 lines"),
        (lines, {"coins": 1.0}, "from 1 to 3 coins"),
        (lines + "cost = 5", {"lines": 1}, "always plays 2 lines"),
        ("reels = ['A']", {"lines": 1}, "no lines"),
    ]:
        with pytest.raises(onearm.OnearmError, match=fix):
            game(text).bet(**bet)
