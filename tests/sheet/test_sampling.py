"""Sampled sheets, which narrow as they are played."""

from itertools import pairwise

import pytest

import onearm
from onearm.sheet.sampling import narrowing
from onearm.sheet.solving import attempt


def test_sheets_narrow_until_the_last_is_the_one_that_par_gives():
    game = onearm.load("patisserie")
    known, reason = attempt(game, game.bet())
    sheets = list(narrowing(game, game.bet(), known, reason.cause, rounds=2**17))
    assert len(sheets) > 3
    assert all(one.rounds < other.rounds for one, other in pairwise(sheets))
    assert sheets[-1].rtp.margin < sheets[0].rtp.margin / 2
    assert sheets[-1].rtp == onearm.par(game, rounds=2**17).rtp


def test_an_exception_from_progress_stops_a_sample():
    def cancel(_):
        raise TimeoutError

    game = onearm.load("patisserie")
    with pytest.raises(TimeoutError):
        list(narrowing(game, game.bet(), None, "", cancel))
