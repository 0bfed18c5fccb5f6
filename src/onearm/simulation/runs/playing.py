"""Plays batches in the kernel. It leaves to the rules any round whose win is too large for it."""

from collections.abc import Iterator

import numpy as np

from onearm.game import Bet, Game
from onearm.jit import tell
from onearm.simulation.by_rules import RulesSimulator, Stretch
from onearm.simulation.ending import endless
from onearm.simulation.notes import merged
from onearm.simulation.runs.kernel import ITS_STEPS, TOO_DEEP, TOO_LARGE, TOO_LONG, play_rounds
from onearm.simulation.runs.scratch import Scratch
from onearm.simulation.runs.stack import COUNT, SUMS, sums_in
from onearm.simulation.runs.tables import CompiledGame
from onearm.tables import Ints

USUAL_DEPTH, DEEPEST = 2**7, 2**19  # of runs within runs. No round may have more.


class KernelSimulator(RulesSimulator):
    """May raise `BeyondReach`."""

    batch, first_chunk = 2**17, 2**12

    def __init__(self, game: Game, bet: Bet) -> None:
        self._compiled = CompiledGame(game, bet)
        super().__init__(game, bet, self._compiled.unit)

    def _stretches(self, stream: Ints, firsts: Ints) -> Iterator[Stretch]:
        compiled, depth, began = self._compiled, USUAL_DEPTH, stream.copy()
        while rounds := len(firsts):
            scratch = Scratch.of(compiled, depth)
            hits = np.empty((3, rounds), np.int64)
            sums = np.zeros((len(compiled.keys), SUMS), np.int64)
            played, found, ending = play_rounds.compiled(
                compiled.tables, scratch, stream, began, firsts, hits, sums
            )
            noted = ((compiled.keys[at], sums_in(sums[at])) for at in sums[:, COUNT].nonzero()[0])
            yield Stretch(played, hits[:, :found], merged(noted))
            firsts = firsts[played:]

            if ending == TOO_LONG or (ending == TOO_DEEP and depth == DEEPEST):
                raise endless(self.game, compiled.parts[scratch.totals[:, ITS_STEPS].argmax()])
            if ending == TOO_DEEP:
                stream[:], depth = began, depth * 2**4
            elif ending == TOO_LARGE:
                tell(
                    "Some wins are too large or too finely divided for compiled code, and are slow."
                )
                stream[:] = began
                yield self._by_rules(stream, firsts[0])
                firsts = firsts[1:]
