import pytest

from onearm.reports.rule_words import game_rules
from onearm.sheet import load
from tests.support.games import game


@pytest.mark.parametrize(
    ("wilds", "words"),
    [
        ("W = {}", "W stands in for all."),
        ("W = { only = ['C', 'A'] }", "W stands in for A and C."),
        ("W = { except = ['B', 'A'] }", "W stands in for all but A and B."),
        ("W = { except = ['A'] }\nV = {}", "W stands in for all but A and other wilds."),
    ],
)
def test_a_wild_is_told_by_the_shorter_list(wilds, words):
    made = game(f"reels = ['A B C D E V W']\n[wilds]\n{wilds}")
    assert words in game_rules(made)


def test_free_spins_repeat_no_rule_of_the_base_game():
    said = " ".join(game_rules(load("alembic")))
    assert [said.count(f"wild{times} stands in") for times in (2, 3, 5)] == [1, 1, 1]
