"""The loop that plays through a cycle. `enumeration` explains the method and owns the arrays.

Counts can pass 64 bits, so they are kept as digits of `DIGIT_BITS`, the least first. The last digit
takes whatever is left, which for most games is the whole count.
"""

from typing import NamedTuple

from onearm.jit import Kernel, inlined, pointed
from onearm.tables import Ints
from onearm.tables.spin import OVERFLOW, Scratch, SpinResult, SpinTables, play_spin
from onearm.tables.window.board import Board, Geometry
from onearm.tables.window.sought import forget, is_quiet, last_sought, sought

DIGIT_BITS = 22  # A digit times a reel's weight still fits in a word.
DONE, PAUSED, FULL, OVERFLOWED = range(4)

# A row of the tally is a key of three numbers, and then the combinations that gave it:
# (SPIN, free spins, units), (STEP, window, units) or (FIRST_AWARD + award, hits, units).
EMPTY, SPIN, STEP, FIRST_AWARD = range(4)
KEY = 3


class Odometer(NamedTuple):
    fixed: int  # the number of reels, from the first, that do not turn
    stops: Ints
    covered: Ints  # [reel, stop] -> whether an earlier stop has stood for it
    weights: Ints  # [reel, stop], and last of all the weight of the whole reel
    bits: Ints  # see `symbol_bits`


class Tally(NamedTuple):
    rows: Ints  # a hash table
    room: Ints  # one number: the rows that may still be filled
    combinations: Ints  # the digits of the count in hand


@Kernel
def visit(
    tables: SpinTables, scratch: Scratch, odometer: Odometer, tally: Tally, spins: int
) -> int:
    """Play on from where the odometer stands, for at most so many spins."""
    tables, scratch = pointed(tables), pointed(scratch)
    layout, board, stops = tables.layout, scratch.board, odometer.stops
    for _ in range(spins):
        if tally.room[0] <= 0:
            return FULL
        forget(layout, board)
        result = play_spin(tables, scratch, stops)
        if result.win == OVERFLOW:
            return OVERFLOWED

        reel = max(last_sought(layout, board), odometer.fixed - 1)
        weight = odometer.weights[reel, stops[reel]]
        if reel >= odometer.fixed and is_quiet(layout, board, odometer.bits, reel, stops[reel]):
            weight += _cover_quiet_stops(layout, board, odometer, reel)
        if result.windows:
            _weigh(odometer, reel, weight, tally.combinations)
            _record(result, scratch, tally)
        if not _turn(odometer, layout.lengths, reel):
            return DONE
    return PAUSED


@inlined
def _cover_quiet_stops(layout: Geometry, board: Board, odometer: Odometer, reel: int) -> int:
    """Those later on the reel. Gives their weight."""
    first, end, weight = odometer.stops[reel] + 1, layout.lengths[reel], 0
    covered, weights = odometer.covered[reel, first:end], odometer.weights[reel, first:end]
    for row in range(layout.rows):
        bits, symbols = odometer.bits[reel, row, first:end], sought(layout, board, reel, row)
        for stop in range(len(covered)):
            covered[stop] = (covered[stop] | (row == 0)) & (bits[stop] & symbols == 0)
    for stop in range(len(covered)):
        weight += weights[stop] * covered[stop]
    return weight


@inlined
def _turn(odometer: Odometer, lengths: Ints, last: int) -> bool:
    """Move on to the next stop that is not covered. False if there is none."""
    for reel in range(last, odometer.fixed - 1, -1):
        for stop in range(odometer.stops[reel] + 1, lengths[reel]):
            if not odometer.covered[reel, stop]:
                odometer.stops[reel] = stop
                return True
            odometer.covered[reel, stop] = False
        odometer.stops[reel] = 0
    return False


@inlined
def _weigh(odometer: Odometer, last_reel: int, last_weight: int, digits: Ints) -> None:
    """The combinations that a spin stands for: its own stops, then some of one reel, then all."""
    last = len(digits) - 1
    for place in range(last + 1):
        digits[place] = place == 0
    for reel in range(len(odometer.stops)):
        stop = odometer.stops[reel] if reel < last_reel else -1
        weight, carry = last_weight if reel == last_reel else odometer.weights[reel, stop], 0
        for place in range(last):
            carry += digits[place] * weight
            digits[place] = carry & (1 << DIGIT_BITS) - 1
            carry >>= DIGIT_BITS
        digits[last] = digits[last] * weight + carry


@inlined
def _record(result: SpinResult, scratch: Scratch, tally: Tally) -> None:
    _count(tally, SPIN, result.free_spins, result.win)
    for window in range(result.windows):
        _count(tally, STEP, window, scratch.paid[window])
    card = scratch.card
    for index in range(card.size[0]):
        award = card.earned[index]
        _count(tally, FIRST_AWARD + award, card.hits[award], card.units[award])


@inlined
def _count(tally: Tally, kind: int, number: int, units: int) -> None:
    rows, mask = tally.rows, len(tally.rows) - 1
    digest = (units ^ units >> 31) + kind * 1_000_003 + number * 7_919 & 0x7FFFFFFF
    slot = digest * 2_654_435_761 >> 20 & mask
    while rows[slot, 0] != kind or rows[slot, 1] != number or rows[slot, 2] != units:
        if rows[slot, 0] == EMPTY:
            rows[slot, 0], rows[slot, 1], rows[slot, 2] = kind, number, units
            tally.room[0] -= 1
        else:
            slot = slot + 1 & mask
    for place in range(len(tally.combinations)):
        rows[slot, KEY + place] += tally.combinations[place]
