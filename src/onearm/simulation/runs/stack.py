"""What a round in play keeps: its stack of runs, the runs that wait, and its notes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from onearm.jit import inlined
from onearm.simulation.runs.shelves import Wide, each
from onearm.simulation.sums import LIMB, Sums
from onearm.tables import Ints

SPINS_BITS = 48  # A run that waits is one number: its feature, and then its spins.
SPINS = 2**SPINS_BITS - 1
PARTS = 3  # limbs in an amount
# A slot's sums. Its total and its squares are in limbs, which 2**21 notes cannot overflow.
COUNT, MOST, TOTAL = range(3)
SQUARES = TOTAL + PARTS
SUMS = SQUARES + PARTS**2


class AwardRow(NamedTuple):
    feature: int
    spins: Wide
    adds_up: bool  # whether a step's awards of this feature make one run


@dataclass
class Run:
    feature: int
    awarded: Wide
    left: Wide
    played: Wide
    win: Wide  # of its own steps
    again: Wide  # the spins of itself that this step has awarded
    ends: bool  # whether this step ends it
    retriggers: Wide  # the steps that awarded any
    chosen: int  # its start variants, as one number
    mode: int  # of its last window
    closing: bool  # whether counts are yet to act as it ends
    weight: Wide  # of the prizes that it can still draw
    floor: Wide  # The runs that it has awarded wait in the queue from here
    top: Wide  # to here, the first to be played last.


@inlined
def award(table: Ints, awards: range, run: Run, queue: Ints) -> None:
    """`run.top` passes the end of a queue that is full."""
    for at in each(awards):
        own = table[at]
        if own.feature == run.feature:
            run.again += own.spins
        elif not (own.adds_up and _added(own, run, queue)):
            place, waiting = run.top, int(own.feature) << SPINS_BITS | own.spins
            run.top += 1
            if place < len(queue):
                while place > run.floor and queue[place - 1] < waiting:
                    queue[place] = queue[place - 1]
                    place -= 1
                queue[place] = waiting


@inlined
def _added(own: AwardRow, run: Run, queue: Ints) -> bool:
    for place in range(run.floor, min(run.top, len(queue))):
        if queue[place] >> SPINS_BITS == own.feature:
            queue[place] += own.spins
            return True
    return False


class Notes(NamedTuple):
    """A round's notes are added to `sums` only once it has been played to its end."""

    size: Ints  # one number, which passes the end of a list that is full
    slots: Ints
    amounts: Ints


@inlined
def note(notes: Notes, slot: int, amount: int) -> None:
    at = min(notes.size[0], len(notes.slots) - 1)
    notes.slots[at], notes.amounts[at] = slot, amount
    notes.size[0] += 1


@inlined
def note_any(notes: Notes, slot: int, amount: int) -> None:
    """Unless it is 0."""
    if amount:
        note(notes, slot, amount)


@inlined
def add_up(notes: Notes, sums: Ints) -> None:
    for at in range(notes.size[0]):
        own, amount = sums[notes.slots[at]], notes.amounts[at]
        own[COUNT] += 1
        own[MOST] = max(own[MOST], amount)
        if amount < 2**LIMB:
            own[TOTAL] += amount
            own[SQUARES] += amount * amount
            continue
        for one in range(PARTS):
            own[TOTAL + one] += _limb(amount, one)
            for other in range(PARTS):
                own[SQUARES + one * PARTS + other] += _limb(amount, one) * _limb(amount, other)


@inlined
def _limb(amount: int, part: int) -> int:
    return amount >> part * LIMB & (1 << LIMB) - 1


def sums_in(row: Ints) -> Sums:
    """From a row that `add_up` has filled."""
    own = row.tolist()
    if own[MOST] < 2**LIMB:
        return Sums(own[COUNT], own[MOST], own[TOTAL], own[SQUARES])
    total = sum(own[TOTAL + one] << one * LIMB for one in range(PARTS))
    places = enumerate(np.ndindex(PARTS, PARTS), SQUARES)
    squares = sum(own[at] << (one + other) * LIMB for at, (one, other) in places)
    return Sums(own[COUNT], own[MOST], total, squares)
