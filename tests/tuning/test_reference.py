"""Real games. The benchmark runs every one, at more targets."""

import pytest

from onearm import load, par, rtp
from onearm.tuning import tune
from tests.support.reference import FOLDER, needs_reference
from tests.tuning.designs import assert_keeps_character, counts

pytestmark = needs_reference


@pytest.mark.parametrize(
    ("name", "target", "hit_rate"),
    [
        ("five-lines", 0.98, None),
        ("ways-free", 0.88, None),
        ("expanding-free", 0.92, None),
        ("atkins-diet", 0.94, 0.42),
        ("manitoba", 0.96, None),
    ],
)
def test_a_real_game_lands_with_few_changes(tmp_path, name, target, hit_rate):
    game = load(FOLDER / f"{name}.toml")
    result = tune(game, target, hit_rate=hit_rate)
    result.save(tmp_path / "tuned.toml")
    solved = par(load(tmp_path / "tuned.toml"))
    assert abs(solved.rtp - target) <= 0.00005
    assert hit_rate is None or abs(solved.hit_rate - hit_rate) <= 0.0025
    assert len(result.changes) <= 12
    assert_keeps_character(game, solved.game)


def test_long_reels_rise_from_35_to_96_without_a_flood_of_wilds():
    game = load(FOLDER / "long-reels.toml")
    tuned = tune(game, 0.96).game
    assert abs(rtp(tuned) - 0.96) <= 0.00005
    assert_keeps_character(game, tuned)
    was, now = (sum(counts(r)["W"] for m in each.modes for r in m.reels) for each in (game, tuned))
    assert now - was <= 10
