"""Games to tune, and a designer's checks on the result, written apart from the tuner's own."""

from collections import Counter
from itertools import combinations, groupby, pairwise, permutations

from onearm.game import Source
from onearm.sheet import load_source

LINES = '''\
# A comment at the top.
format = 1
name = "Orchard"
rows = 3
reels = [
  # The first reel has no wild.
  "A J*3 Q K T S J Q T K*2 J T A Q T*3 K Q S T J Q T J",
  """
  T Q W J K T A J*3 Q T S K Q
  T J A K*2 T Q J T*3 Q
  """, # Two lines.
  'J T K Q A T*3 S J Q W K T J*3 Q T A K*2 Q S T Q J',
  "Q T J K W T Q J*3 A T K*2 Q T*3 J S Q K T A J",
  "T J Q A K T*3 Q J S T K*2 Q J*3 T W Q A T K J",
]

[wilds.W]

[scatters.S]
pays = { 3 = 2, 4 = 10 }
free_spins = { 3 = 3 } # Not many.

[free]
multiplier = 2

[lines]
paths = [[2, 2, 2, 2, 2], [1, 1, 1, 1, 1], [3, 3, 3, 3, 3]]

[lines.runs]
A = { 3 = 61, 4 = 250, 5 = 1000 }
K = { 3 = 20, 4 = 73, 5 = 200 }
Q = { 3 = 11, 4 = 30, 5 = 100 }
J = { 3 = 5, 4 = 15, 5 = 47 }
T = { 3 = 3, 4 = 7, 5 = 20 }
'''

WAYS = """\
format = 1
name = "Ways"
rows = 2
cost = 9
reels = [
  "A Q K J Q S J K Q J A J Q K J Q J",
  "K J Q W J A Q K J S Q J K J Q A J",
  "Q J A K J Q S J K Q J W Q J K J A",
  "J K Q J A Q J K S J Q A J K J Q",
]
[wilds.W]
multiplier = 2
[scatters.S]
free_spins = { 3 = 4 }
[ways]
A = { 3 = 31, 4 = 100 }
K = { 3 = 11, 4 = 29 }
Q = { 3 = 3, 4 = 7 }
J = { 4 = 2 }
[free]
reels = ["A K Q J S K Q J Q J", "K W Q J A Q J S J", "Q J A K W J Q J", "J K Q A J Q J"]
[free.wilds.W]
expands = true
"""

STEPPER = """\
format = 1
name = "Stepper"
reels = [
  "7:2 blank:9 bar:7 blank:12 cherry:5 blank:11 bar:8 blank:10",
  "7:3 blank:9 bar:8 blank:11 cherry:4 blank:12 bar:7 blank:10",
  "7 blank:10 bar:9 blank:12 cherry:5 blank:11 bar:6 blank:10",
]
[lines.runs]
7 = { 3 = 1000 }
bar = { 3 = 35 }
[lines.anywhere]
cherry = { 1 = 2, 2 = 5, 3 = 50 }
"""

CASCADE = """\
format = 1
name = "Cascade"
rows = 2
reels = [
  "A Q K J Q J K Q J A J Q K J",
  "K J Q W J A Q K J Q J K J Q",
  "Q J A K J Q J K Q J Q J K",
]
[wilds.W]
[lines]
paths = [[1, 1, 1], [2, 2, 2]]
[lines.runs]
A = { 3 = 53 }
K = { 3 = 13 }
Q = { 3 = 5 }
J = { 3 = 2 }
[cascade]
multipliers = [1, 2]
"""


def counts(reel):
    found = Counter()
    for symbol, weight in zip(reel.symbols, reel.weights, strict=True):
        found[symbol] += weight
    return found


def closest(reel, symbol):
    """The least distance between two of a symbol's stops, or None if it has fewer than two."""
    stops = [stop for stop, each in enumerate(reel.symbols) if each == symbol]
    return min((min(b - a, len(reel) - b + a) for a, b in combinations(stops, 2)), default=None)


def assert_keeps_character(before, after):
    for old, new in zip(before.modes, after.modes, strict=True):
        for was, now in zip(old.reels, new.reels, strict=True):
            assert (len(now), now.weight) == (len(was), was.weight)
            assert set(now.symbols) == set(was.symbols)
            for scatter in old.scatters:
                gap = closest(now, scatter.symbol)
                assert gap is None or gap >= (closest(was, scatter.symbol) or old.rows)
            _assert_keeps_stacks(was, now)
        had, has = (sum(map(counts, mode.reels), Counter()) for mode in (old, new))
        for one, other in permutations(had, 2):
            assert had[one] >= had[other] or has[one] < has[other], (one, other)
        wilds = [wild.symbol for wild in old.wilds]
        had_wilds = sum(had[wild] for wild in wilds)
        assert sum(has[wild] for wild in wilds) <= max(1.5 * had_wilds, had_wilds + 1)


def _assert_keeps_stacks(was, now):
    for symbol, run in groupby(range(len(was)), was.symbols.__getitem__):
        if len(stops := list(run)) > 1:
            around = [now.symbols[stop % len(now)] for stop in range(stops[0] - 1, stops[-1] + 2)]
            assert (symbol, symbol) in pairwise(around), stops


def load(text):
    return load_source(Source("test.toml", text))
