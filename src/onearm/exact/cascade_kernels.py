"""The loop that plays through a cycle. `cascades` explains the method and owns the arrays.

Counts can pass 64 bits, so they are kept as digits of `DIGIT_BITS`, the least first. The last digit
takes whatever is left, which for most games is the whole count.
"""

from typing import NamedTuple

from onearm.jit import Kernel
from onearm.tables import Ints
from onearm.tables.spin import OVERFLOW, Scratch, SpinResult, SpinTables, play_spin
from onearm.tables.window.units import inlined

DIGIT_BITS = 22  # A digit times a reel's weight still fits in a word.
DONE, PAUSED, FULL, OVERFLOWED = range(4)

# A row of the tally is a key of three numbers, and then the combinations that gave it:
# (SPIN, free spins, units), (STEP, window, units) or (FIRST_AWARD + award, hits, units).
EMPTY, SPIN, STEP, FIRST_AWARD = range(4)
KEY = 3


class Tally(NamedTuple):
    rows: Ints  # a hash table
    room: Ints  # one number: the rows that may still be filled
    combinations: Ints  # the digits of the count in hand


@Kernel
def visit(
    tables: SpinTables,
    scratch: Scratch,
    weights: Ints,
    stops: Ints,
    fixed: int,
    spins: int,
    tally: Tally,
) -> int:
    """Turn `stops` like an odometer, all but the first `fixed`, for at most so many spins.

    `weights[reel]` ends with the weight of the whole reel.
    """
    for _ in range(spins):
        if tally.room[0] <= 0:
            return FULL
        result = play_spin(tables, scratch, stops)
        reach = max(result.reach, fixed)
        if result.win == OVERFLOW:
            return OVERFLOWED
        if result.windows:
            _weigh(weights, stops, reach, tally.combinations)
            _record(result, scratch, tally)

        reel = reach - 1
        while reel >= fixed and stops[reel] + 1 == tables.layout.lengths[reel]:
            stops[reel] = 0
            reel -= 1
        if reel < fixed:
            return DONE
        stops[reel] += 1
    return PAUSED


@inlined
def _weigh(weights: Ints, stops: Ints, reach: int, digits: Ints) -> None:
    """The combinations that agree with `stops` on the first `reach` reels."""
    last = len(digits) - 1
    for place in range(last + 1):
        digits[place] = place == 0
    for reel in range(len(stops)):
        weight, carry = weights[reel, stops[reel] if reel < reach else -1], 0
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
    ledger = scratch.ledger
    for index in range(ledger.size[0]):
        award = ledger.earned[index]
        _count(tally, FIRST_AWARD + award, ledger.hits[award], ledger.units[award])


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
