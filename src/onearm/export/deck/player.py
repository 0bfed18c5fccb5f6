"""Plays given rounds in the simulator's kernel. A round is known by its stream of draws."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from onearm.errors import BeyondReach
from onearm.game import Bet, Game
from onearm.rules import StopSource
from onearm.simulation.runs.diary import Diary
from onearm.simulation.runs.kernel import PLAYED, TOO_DEEP, play_rounds
from onearm.simulation.runs.playing import DEEPEST, USUAL_DEPTH
from onearm.simulation.runs.scratch import Scratch
from onearm.simulation.runs.stack import SUMS
from onearm.simulation.runs.stream import AT, TAPE, StreamStops, no_firsts
from onearm.simulation.runs.tables import CompiledGame
from onearm.tables import Ints
from onearm.tables.window.amounts import OVERFLOW


class Outcomes(NamedTuple):
    wins: Ints  # in the player's units, after any cap
    hits: Ints  # whether the paid spin paid
    features: Ints  # a bit for each that was played

    def at(self, places: Ints | slice) -> "Outcomes":
        return Outcomes(*(each[places] for each in self))


def joined(parts: list[Outcomes]) -> Outcomes:
    return Outcomes(*map(np.concatenate, zip(*parts, strict=True)))


def streams_of(seeds: Ints) -> Ints:
    """Four words from each seed, by SplitMix64, so that a round is kept in eight bytes."""
    words: Ints = (seeds[:, None] * 4 + np.arange(4, dtype=np.uint64)) * 0x9E3779B97F4A7C15
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        words ^= words >> shift
        words *= factor
    return words


class Player:
    """Raises `BeyondReach` for a game that the kernel cannot play."""

    def __init__(self, game: Game, bet: Bet) -> None:
        self.game, self.bet = game, bet
        self.compiled = CompiledGame(game, bet)
        self.unit = self.compiled.unit
        self.cap = int(game.max_win * bet.total / self.unit) if game.max_win else None
        self._sums = np.zeros((len(self.compiled.keys), SUMS), np.int64)
        self._depth = USUAL_DEPTH

    @cached_property
    def work(self) -> float:
        """Diary entries a round. They follow the time that it takes, but are the same each run."""
        streams = streams_of(np.arange(2**10, dtype=np.uint64))
        return int(self._play(streams, 1)[1].size[0]) / len(streams)

    def play(self, streams: Ints) -> Outcomes:
        """The streams are used up, and any tapes are filled in."""
        return self._play(streams, 0)[0]

    def diary(self, streams: Ints, entries: int) -> tuple[Outcomes, Diary]:
        """Of rounds that have been played before. `entries` is a guess at how many they make."""
        outcomes, diary = self._play(streams.copy(), entries)
        return self.diary(streams, diary.size[0]) if diary.size[0] > entries else (outcomes, diary)

    @staticmethod
    def source(stream: Ints) -> StopSource:
        """For the rules to play the same round. They turn no pages, so a tape is closed up."""
        return StreamStops(np.concatenate([stream[:TAPE], stream[TAPE:][stream[TAPE:] != 0]]))

    def _play(self, streams: Ints, entries: int) -> tuple[Outcomes, Diary]:
        tables, scratch = self.compiled.tables, Scratch.of(self.compiled, self._depth)
        layout, rounds = tables.tiles.layout, len(streams)
        diary = Diary.of(streams, entries, layout.reels, layout.rows, scratch.readings.shape[1])
        wins, hits = np.zeros(rounds, np.int64), np.zeros(rounds, np.bool_)
        won, began, done = np.empty((3, rounds), np.int64), np.empty(AT, np.uint64), 0
        while done < rounds:
            rest = diary._replace(streams=streams[done:], features=diary.features[done:])
            played, found, ending = play_rounds.compiled(
                tables,
                scratch._replace(diary=rest),
                began,
                began,
                no_firsts(rounds - done),
                won,
                self._sums,
            )
            places = done + won[0, :found]
            wins[places], hits[places] = won[1, :found], won[2, :found] > 0
            done += played
            if ending == TOO_DEEP and self._depth < DEEPEST:
                self._depth *= 2**4
                streams[done, :AT], streams[done, AT : AT + 1] = began, 0
                scratch = Scratch.of(self.compiled, self._depth)
            elif ending != PLAYED:
                cause = "a round is too long, or its win too large or too finely divided, to export"
                fix = "Lower the multipliers or make them whole, or give the features most_spins."
                raise BeyondReach(cause, fix, self.game.source.name)
        return Outcomes(np.minimum(wins, self.cap or OVERFLOW), hits, diary.features), diary
