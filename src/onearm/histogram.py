"""The bins of every histogram of wins, exact or sampled. Wins are in total bets."""

from bisect import bisect_left
from itertools import pairwise

from onearm.game import Number

# Three bins come first: nothing, under the stake, and the stake exactly. Each later bin runs from
# above one of these up to and including the next, and the last has no end.
TOPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
ABOVE_STAKE = 3  # the first bin of more than the stake
LABELS = (
    "nothing",
    "under 1×",
    "1× exactly",
    *(f"{low}–{high}×" for low, high in pairwise(TOPS)),
    f"over {TOPS[-1]}×",
)


def bin_of(win: Number) -> int:
    return 0 if win == 0 else 1 if win < 1 else 2 + bisect_left(TOPS, win)
