"""Sampled sheets, which narrow as they are played."""

from itertools import pairwise

import pytest

import onearm
from onearm.reports.par.as_json import sheet_json
from onearm.sheet import sampling
from onearm.sheet.sampling import narrowing
from onearm.simulation.importance import fitting


def test_a_small_sample_is_the_one_that_simulate_plays():
    game = onearm.load("patisserie")
    sheets = list(narrowing(game, game.bet(), None, "", rounds=2**17))
    assert len(sheets) > 2
    assert all(one.rounds < other.rounds for one, other in pairwise(sheets))
    assert (sheets[-1].rounds, sheets[-1].sampling) == (2**17, "plain")
    assert sheets[-1].rtp == onearm.simulate(game, 2**17, sampling.SEED).rtp


def test_a_large_sample_is_weighted_after_a_plain_glimpse_and_repeats(monkeypatch):
    monkeypatch.setattr(sampling, "REPAYS_A_TRIAL", 2**20)
    monkeypatch.setattr(fitting, "TRIAL_ROUNDS", 2**14)
    monkeypatch.setattr(fitting, "MOST_TRIED", 60)
    game = onearm.load("dynamo")
    first, *_, last = narrowing(game, game.bet(), None, "", rounds=2**20)
    assert (first.sampling, sheet_json(last)["sampling"]) == ("plain", "importance")
    assert first.rounds < last.rounds < 2**20 / 4
    assert last.rtp.high - last.rtp.low < 2 * 3.92 * last.sd / 2**10
    assert sum(last.split.values()) - last.cap.removed == pytest.approx(last.rtp)
    assert last.rtp == onearm.par(game, rounds=2**20).rtp


def test_an_exception_from_progress_stops_a_sample():
    def cancel(_):
        raise TimeoutError

    game = onearm.load("patisserie")
    with pytest.raises(TimeoutError):
        list(narrowing(game, game.bet(), None, "", cancel))
