import pytest

from onearm.sheet.advice import advise
from tests.support.games import game

PAYS = "lines.runs = { cherry = { 2 = 5 }, H1 = { 2 = 9 } }\n"
REELS = "reels = ['cherry H1 x', 'cherry H1 x']\n"
WILD_REELS = "reels = ['cherry H1 W', 'cherry H1 W']\n"
WILD_PAYS = "lines.runs = { cherry = { 2 = 5 }, W = { 2 = 9 } }\n"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (REELS + "lines.runs.cherry = { 2 = 1, 3 = 5 }", '3 of "cherry" is never paid'),
        (REELS + PAYS + "lines.patterns.'H1 H1' = 2", "this pattern is never paid"),
        (REELS + "cost = 1\nclusters.x = { 2 = 1, 3 = 5 }", '3 of "x" is never paid'),
        (REELS + "lines.runs = { H1 = { 2 = 0 }, x = { 2 = 1 } }", 'every pay of "H1" is 0'),
        (REELS, "nothing in this game pays"),
        ("reels = ['cherry H1', 'cherry H1 chery']\n" + PAYS, '(reel 2): "chery" is a blank'),
        ("reels = ['cherry H1 Hl', 'cherry H1']\n" + PAYS, 'looks like "H1"'),
        ("reels = ['cherry H1 H1H1', 'cherry H1']\n" + PAYS, 'looks like "H1 H1"'),
        (WILD_REELS + PAYS + "wilds.W = {}", "a full line of wilds"),
        ("rows = 3\nreels = ['cherry H1:3', 'cherry H1']\n" + PAYS, "write H1*3"),
        (WILD_REELS + WILD_PAYS + "wilds.W.multiplier = 2", "wild_multipliers"),
        (REELS + PAYS + "free.multiplier = 2", "no scatter awards free spins"),
        (REELS + PAYS + "looks.symbols.x.image = 'x.png'", "x.png"),
    ],
)
def test_warned(text, warning):
    (advice,) = advise(game(text))
    assert str(advice).startswith("test.toml")
    assert warning in str(advice)


@pytest.mark.parametrize(
    "text",
    [
        REELS + PAYS,
        "reels = ['cherry H1:3 blank:9 H5', 'cherry H1']\n" + PAYS,
        "wild_multipliers = 'highest'\n" + WILD_REELS + WILD_PAYS + "wilds.W.multiplier = 2",
        "reels = ['cherry H1', 'cherry H1 W']\n" + PAYS + "wilds.W.multiplier = 2",
    ],
)
def test_not_warned(text):
    assert advise(game(text)) == []
