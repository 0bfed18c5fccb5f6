"""The short cut for lines gives the automaton that stepping through every input would."""

import os
import subprocess
import sys
from itertools import product

from hypothesis import given, settings

from onearm.rules.lines import LineMachine, RightHalf
from onearm.tables.automaton import derive, derive_line
from tests.support.random_games import games_and_bets


def wins_of(automaton, inputs):
    state = 0
    for rows, seen in zip(automaton.moves, inputs, strict=True):
        state = rows[state][seen]
    return automaton.wins[state]


@settings(max_examples=100)
@given(games_and_bets())
def test_a_line_has_the_same_states_and_wins_either_way(case):
    game, bet = case
    symbols = [sorted(set(reel.symbols)) for reel in game.base.reels]
    for make in (LineMachine, RightHalf)[: 1 + (game.base.lines.direction == "both")]:
        machine = make(game.base, 1, bet.coins)
        plain, quick = derive(machine, symbols), derive_line(machine, symbols)
        assert [*map(len, quick.moves), len(quick.wins)] == [
            *map(len, plain.moves),
            len(plain.wins),
        ]
        for inputs in product(*(range(len(each)) for each in symbols)):
            assert wins_of(quick, inputs) == wins_of(plain, inputs)


def test_every_process_numbers_the_states_alike():
    """Or the tuner's sums would round differently, and a seed would not repeat its reels."""
    script = """
import onearm
from onearm.tables import Trackers
game = onearm.load("windlass")
print(Trackers(game.base, game.bet()).lines[0].automaton.moves)
"""
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert one == other
