"""The hash of a game's rules."""

import pytest

from onearm.game import Source, read
from onearm.reports.fingerprint import rules_hash
from tests.par_reports.games import GAMES
from tests.support.games import HEAD, game

TEXT = GAMES["free strips"]
HASH = "1e1426789b19506645e1c73b1a8bcaf4339616550952a91649a2af537bacb7a5"


def test_it_never_changes():
    """Reports that people keep carry it. If this fails, mend the code and not the value."""
    assert rules_hash(game(TEXT)) == HASH


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rows = 3", '# A comment\n\nrows=3\ncoins = 1\ndescription = "Words"'),
        ("[wilds.W]", '[looks]\ncolor = "#123456"\n[wilds.w]\nmultiplier = 1.0'),
        ('"A K W Q S', '"a:1   k W*1 Q S'),
        ("S K K", "S K*2"),
        ("K = { 3 = 4 }\nQ = { 3 = 2 }", "Q = { 3 = 2.00 }\nK = { 3 = 4 }"),
    ],
)
def test_it_ignores_how_the_rules_are_written(old, new):
    assert old in TEXT
    text = HEAD.replace("Test", "Other") + TEXT.replace(old, new)
    assert rules_hash(read(Source("other.toml", text))) == HASH


CHANGES = [
    ("A K W Q", "K A W Q"),
    ("A K W Q", "A:2 K W Q"),
    ("A W Q S K K", "A W Q S K Q"),
    ("3 = 9", "3 = 9.0001"),
    ("[3, 2, 1]", "[3, 3, 3]"),
    ("[[2, 2, 2], [1, 1, 1]", "[[1, 1, 1], [2, 2, 2]"),
    ("{ 3 = 5 }", "{ 3 = 6 }"),
    ("2 = 0.5", "2 = 1"),
    ("multiplier = 2", "multiplier = 3"),
    ("multiplier = 2", "multiplier = 2\nretrigger = false"),
    *(("rows = 3", f"rows = 3\n{key} = 4") for key in ("coins", "cost", "max_win")),
    ("rows = 3", "rows = 4"),
    ("rows = 3", 'rows = 3\nwild_multipliers = "product"'),
    *(("[wilds.W]", f"[wilds.W]\n{key}") for key in ("expands = true", 'only = ["A"]')),
    ("[wilds.W]", "[wilds.W]\nmultiplier = 2"),
    ("[wilds.W]", "[cascade]\n[wilds.W]"),
    *(("[lines]", f"[lines]\n{key}") for key in ('wins = "all"', 'direction = "both"')),
    ("[lines.runs]", "[lines.anywhere]"),
    ("[lines.runs]", '[lines.patterns]\n"A * A" = 1\n[lines.runs]'),
    *(
        ("[wilds.W]", f"cost = 4\n[{table}]\nA = {{ 3 = 1 }}\n[wilds.W]")
        for table in ("ways", "clusters", "anywhere")
    ),
]


def test_every_change_of_the_rules_changes_it():
    hashes = {rules_hash(game(TEXT.replace(old, new, 1))) for old, new in CHANGES}
    assert len(hashes - {HASH}) == len(CHANGES)


def test_it_covers_the_strips_in_a_spreadsheet():
    def with_file(rows):
        text = HEAD + 'reels = "r.csv"\n[lines.runs]\nA = { 2 = 1 }'
        return rules_hash(read(Source("t.toml", text, files={"r.csv": rows})))

    inline = rules_hash(game('reels = ["A K", "K A"]\n[lines.runs]\nA = { 2 = 1 }'))
    assert with_file(b"R1;R2\nA;K\nK;A") == inline != with_file(b"R1;R2\nA;A\nK;K")
