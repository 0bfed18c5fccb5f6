"""Warnings of the traps of features, and of rules that can never act."""

import pytest

from onearm.game import find, read
from onearm.game.bounds import most_counted
from onearm.rules import RandomStops, play_round
from onearm.rules.counts import measure
from onearm.sheet.advice import advise
from tests.support.feature_games import feature_game
from tests.support.games import game
from tests.support.reference import FOLDER, needs_reference

# The first line of each case is line 6 of its file.
HEAD = 'rows = 2\nreels = ["A c c x S x", "A c x S x x"]\nlines.runs.A = { 2 = 5 }\n'
FREE = "scatters.S.free_spins = { 2 = 3 }\n"
METER = FREE + "[free.meters.m]\n"
RESPIN = "counts.c.awards.re = { 3 = 2 }\n[features.re]\nhold = ['c']\nfrom_trigger = true\n"
TIERS = "features = { small = {}, big = {} }\n"
WHEEL = "counts.c.awards.wheel = { 3 = 1 }\nfeatures.wheel.prizes = [{ awards.free = 1 }]\n"
BONUS = "lines.runs.c = { 1 = { awards.free = 1 } }\n"
COUNTED = "counts.c.awards.free = { 3 = 1 }\nlines.runs.c = { 2 = 1 }\nlines.runs.x = { 2 = 1 }\n"

WARNED = [
    # Traps
    (RESPIN, "8, features.re.hold", "counts.c.new = true"),
    (FREE + "free.hold = ['S']", "7, free.hold", "inherits scatters.S"),
    ("counts.c.awards = { small = { 2 = 1 }, big = { 3 = 1 } }\n" + TIERS, "6, counts.c", "3 = 0"),
    (FREE + WHEEL + "free.retrigger = false", "9, free.retrigger", 'by way of "wheel"'),
    (FREE + "free = { retrigger = false, resets = true }", "7, free.resets", "retrigger is false"),
    (BONUS + "lines.anywhere.S = { 1 = 1 }", "6, lines.runs.c", 'line "c S", the pay for "S"'),
    (COUNTED + "wilds.x = {}", "9, wilds.x", 'stands in for "c"'),
    (FREE + WHEEL + "cascade = {}", "6, scatters.S", "vanishes"),
    # Features and bets
    ("features.lost.prizes = [1]", "6, features.lost", "nothing leads"),
    (WHEEL.replace("3 = 1", "3 = 0"), "7, features.wheel", "nothing leads"),
    (FREE + "free = { resets = true, scatters = false }", "7, free.resets", "never resets"),
    (WHEEL + "free = { hold = ['A'], from_trigger = true }", "8, free.from_trigger", "no window"),
    (FREE + "free = { hold = ['c'], reels = ['A', 'A'] }", "7, free.hold", "ever shows"),
    (FREE + "free = { hold = ['c'], mystery.c = { A = 1 } }", "7, free.hold", "ever shows"),
    (
        METER + "per_spin = 1\nmultiplies = true\nstart = 1\n[bets.b]\nprice = 2",
        "11, bets.b",
        "plain",
    ),
    (
        FREE
        + "free.retrigger = false\nfree.counts.c = { pays = 'count', awards.free = { 1 = 1 } }",
        "8, free.counts.c.awards.free",
        "never awarded",
    ),
    (
        "max_win = 9\ncounts.c.awards.j = { 3 = 1 }\nfeatures.j.jackpot = 10",
        "8, features.j",
        "cuts",
    ),
    # Counts
    ("counts.c.pays = { 3 = 1, 4 = 9 }", "6, counts.c.pays", "never reaches 4"),
    ("counts.c = { by = 'reels', multiplies = { 3 = 2 } }", "6, counts.c.multiplies", "give it 2"),
    ("counts.c = { full = true, pays = { 3 = 1 } }", "6, counts.c.pays", "give it 2"),
    ("counts = { S = {}, c = { pays = 'count', needs.S = 3 } }", "6, counts.c.needs", '"S" never'),
    (FREE + "free.counts.c.ends = 4", "7, free.counts.c.ends", "never reaches 4"),
    ("counts.c = { by = 'values', pays = { 1 = 1 } }", "6, counts.c", "always 0"),
    ("counts.c.on = [1]", "6, counts.c", "does nothing"),
    ("counts.c = { multiplier = 2, multiplies = 'count' }", "6, counts.c.multiplier", "has none"),
    (
        "variants.v.a.counts.c.pays = { 3 = 1 }\nvariants.v.b.counts.c.pays = { 4 = 1 }",
        "7, variants.v.b.counts.c.pays",
        "never reaches 4",
    ),
    (
        METER + "per_win = 1\nlevels.'2.50'.counts.c.pays = { 4 = 1 }",
        '9, free.meters.m.levels."2.50".counts.c.pays',
        "never reaches 4",
    ),
    # Meters
    (METER + "per_win = 1", "7, free.meters.m", "nothing depends"),
    (METER + "per_win = 1\nmost = 4\nlevels.5 = {}", "10, free.meters.m.levels.5", "most is 4"),
    (METER + "levels.1 = {}", "8, free.meters.m.levels.1", "nothing raises it"),
    (METER + "start = 2\nlevels = { 1 = {}, 2 = {} }", "9, free.meters.m.levels.1", "higher level"),
    (METER + "per_win = 1\nstart = 2\nawards.free = { 2 = 1 }", "10, free.meters.m", "past 2"),
    (METER + "per_win = 1\nmost = 2\nawards.free = { '2.5' = 1 }", "10, free.meters.m", "2.5"),
    # Symbols
    ("values.c = { 2 = 1 }", "6, values.c", "nothing uses"),
    (FREE + "free = { reels = ['A', 'A'], mystery.c = { A = 1 } }", "7, free.mystery.c", "no reel"),
    ("wilds.x.spares = ['S']\nlines.runs.x = { 2 = 1 }", "6, wilds.x.spares", "covers nothing"),
    ("mystery.c = { S = 1, 'A.' = 1 }", "6, mystery.c", 'looks like "A"'),
    ("variants.v.b.reels = ['A', 'A A.']", "6, variants.v.b.reels (reel 2)", 'looks like "A"'),
    (
        "scatters.S.pays = { 3 = 1 }\nindependent = false\nmystery.c = { A = 1 }",
        "6, sc",
        "never paid",
    ),
]


@pytest.mark.parametrize(("text", "where", "what"), WARNED, ids=[f"{w[1]} {w[2]}" for w in WARNED])
def test_warned(text, where, what):
    (advice,) = advise(game(HEAD + text))
    assert advice.place.startswith(f"test.toml, line {where}")
    assert what in str(advice)


@pytest.mark.parametrize(
    "text",
    [
        RESPIN + "counts.c = { new = true, awards.re = { 1 = 1 } }",
        RESPIN + "moves = -1",
        RESPIN + "counts.c = false",
        "counts.c.awards = { small = { 2 = 1, 3 = 0 }, big = { 3 = 1 } }\n" + TIERS,
        "counts.c.awards = { small = { 2 = 1, 3 = 1 }, big = { 3 = 1 } }\n" + TIERS,
        "counts.c.awards = { free = { 2 = 1 }, j = { 3 = 1 } }\nfeatures.j.jackpot = 9",
        FREE + WHEEL + "free = { retrigger = false, counts = false }",
        BONUS,
        BONUS + "lines.anywhere.S = { 1 = 1 }\nlines.wins = 'all'",
        COUNTED + "wilds.x.except = ['c']",
        COUNTED + "wilds.x.only = ['A', 'c']",
        FREE + "cascade = {}",
        "counts.c.awards.copy = { 3 = 1 }\nfeatures = { model = {}, copy.like = 'model' }",
        # What the strips cannot show at once may yet fall in, be held, or come of a mystery.
        "counts.c.pays = { 4 = 9 }\ncascade = {}",
        "counts.c.pays = { 4 = 9 }\nindependent = true",
        "counts.c.pays = { 4 = 9 }\nmystery.x = { c = 1 }",
        FREE + "counts.c.pays = { 4 = 9 }\nfree.hold = ['c']",
        FREE + "counts.c.pays = { 3 = 9 }\nfree.reels = ['A', 'A']",
        "counts.c.pays = { 3 = 9, 9 = 0 }",
        FREE + "free = { independent = true, reels = ['A x:9', 'A x:9'] }",
    ],
)
def test_not_warned(text):
    assert advise(game(HEAD + text)) == []


def test_no_count_passes_its_bound(monkeypatch):
    monkeypatch.setattr(
        "tests.support.feature_games.load_source", read
    )  # No need to prove it ends.
    at_the_bound = 0
    for seed in range(6):
        machine, bet = feature_game(seed, counts=True, cascades=False, loops=False, variants=False)
        source = RandomStops(seed)
        for spin in (spin for _ in range(8) for spin in play_round(machine, bet, source).spins):
            spins = machine.features[spin.feature] if spin.feature else machine.bet_mode(bet).spin
            for count in spins.modes[0].counts if len(spins.modes) == 1 else ():
                number = measure(count.gauge, spin.windows[-1].tiles, spin.held)
                most = most_counted(machine, spins.modes[0], count.gauge)
                assert number <= most
                at_the_bound += 0 < number == most
    assert at_the_bound > 10


@needs_reference
def test_the_reference_games_have_no_warning_about_features():
    """Three leave it to defaults how wilds combine, or what a line of them pays."""
    files = [*FOLDER.glob("classic/*.toml"), *FOLDER.glob("modern/*.toml")]
    causes = [each.cause for file in files for each in advise(read(find(file)))]
    assert files
    assert [
        cause for cause in causes if "wilds can meet" not in cause and "line of" not in cause
    ] == []
