"""The smallest case of each mistake that other engines have been reported to make."""

from fractions import Fraction

import pytest

import onearm
from onearm.sheet import load_source
from tests.support.games import game, source

SCATTER_STAKE = """
    rows = 3
    reels = ["S x*7", "x x"]
    scatters.S.pays = { 1 = 2 }
    lines = { paths = [[2, 2], [1, 1], [3, 3]], runs.x = { 2 = 0.2 } }
"""
FAULTS = {
    "two scatters can show on one reel": (
        "rows = 3\nreels = ['S S x*6', 'S S x*6', 'S S x*6']\nscatters.S.pays = { 3 = 1 }",
        (None, "13/32", 0.4911323014219285),
    ),
    "a line pays the better of its wild run and its substituted run": (
        """
        reels = ["W A x x", "W A x x", "W A x x"]
        wilds.W = {}
        lines.runs = { W = { 2 = 10, 3 = 20 }, A = { 3 = 3 } }
        """,
        (None, "17/16", 3.263792847286727),
    ),
    "retriggers retrigger": (
        "reels = ['S A:9']\nscatters.S.free_spins = { 1 = 5 }\nlines.runs.A = { 1 = 0.5 }",
        (None, "9/10", 1.697056274847714),
    ),
    "a scatter pays on the total bet: one line": (SCATTER_STAKE, (1, "37/40", 0.9377499666755525)),
    "a scatter pays on the total bet: all": (SCATTER_STAKE, (3, "37/40", 0.9359709753334591)),
    "ways of wilds alone pay for nothing else": (
        """
        rows = 2
        cost = 1
        reels = ["W A x B", "W A A x", "A W B x"]
        wilds.W = {}
        ways = { A = { 3 = 1 }, B = { 3 = 2 } }
        """,
        (None, "17/8", 1.956559480312316),
    ),
    "the cap is on the whole round": (
        """
        max_win = 10
        reels = ["S A:2 x:7"]
        scatters.S.free_spins = { 1 = 3 }
        lines.runs.A = { 1 = 2 }
        free = { multiplier = 3, retrigger = false }
        """,
        (None, "459/625", 1.6380038583593142),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_fault(fault):
    text, (lines, rtp, sd) = FAULTS[fault]
    sheet = onearm.par(game(text), lines=lines)
    assert (sheet.method, sheet.rtp) == ("exact", Fraction(rtp))
    assert sheet.sd == pytest.approx(sd, rel=1e-12)
    assert onearm.rtp(game(text), lines=lines) == sheet.rtp


def test_free_spins_that_award_one_more_on_average_never_end():
    endless = "reels = ['S A:9']\nscatters.S.free_spins = { 1 = 10 }\nlines.runs.A = { 1 = 1 }"
    with pytest.raises(onearm.OnearmError, match="never end"):
        load_source(source(endless))


def test_endless_free_spins_that_cannot_be_won_are_no_fault():
    text = """
        reels = ["A x"]
        scatters.S.free_spins = { 1 = 1 }
        lines.runs.A = { 1 = 1 }
        free.reels = ["S"]
    """
    sheet = onearm.par(load_source(source(text)))
    assert (sheet.rtp, sheet.sd, sheet.free_spins) == (Fraction(1, 2), 0.5, None)
