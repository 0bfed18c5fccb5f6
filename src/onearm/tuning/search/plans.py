"""Which moves to make together, if their effects added up.

For a long step toward the targets, a linear program picks many moves at the least cost. For the
last step onto them, every pair of moves is looked up in a k-d tree of single ones, so millions of
sums are tried at once.
"""

import numpy as np
from scipy import sparse
from scipy.optimize import linprog
from scipy.spatial import KDTree

from onearm.tables import Ints
from onearm.tuning.constraints import Constraints
from onearm.tuning.search.options import Options
from onearm.tuning.targets import Aim, Floats

MISS_PRICE = 2_000  # A relative miss of one in this many is worth one changed stop.
LEAST_COST = 0.05  # Undoing a change is cheap here, but no goal in itself.
MIXED_PRICE = 0.5  # Moves on one knob add up exactly. Those on different knobs may not.
MOST_IN_POOL, MOST_PLANS = 160, 300


def shares(options: Options, constraints: Constraints, aim: Aim, reach: float) -> Floats:
    """How much to take of each open move, if moves could be split and their effects added up.

    Effects add up only for small changes, so no count moves by more than the share `reach`.
    """
    limits, chosen = constraints.limits, options.open
    counts, shifts = limits.amounts.count(options.settings), options.shifts[chosen].T
    effects = (options.effects[chosen] * aim.weights).T
    gaps, play = (aim.values - options.figures) * aim.weights, aim.tolerances * aim.weights / 2
    room, misses = np.maximum(1, reach * counts), -sparse.eye_array(len(gaps))

    # A stop is replaced once at most.
    stops: dict[tuple[int, int], int] = {}
    uses = [
        (stops.setdefault((options.moves[move].knob, edit.stop), len(stops)), column)
        for column, move in enumerate(chosen)
        for edit in options.moves[move].edits
        if not edit.gain
    ]
    once = sparse.coo_array(
        (np.ones(len(uses)), np.array(uses, int).reshape(-1, 2).T), (len(stops), len(chosen))
    )
    blocks, bounds = zip(
        ([sparse.coo_array(effects), misses], gaps + play),
        ([sparse.coo_array(-effects), misses], play - gaps),
        ([limits.sums @ shifts, None], limits.slack(counts)),
        ([shifts, None], room),
        ([-shifts, None], room),
        ([once, None], np.ones(len(stops))),
        strict=True,
    )
    solved = linprog(
        np.append(np.maximum(options.costs[chosen], LEAST_COST), [MISS_PRICE] * len(gaps)),
        A_ub=sparse.block_array(blocks),
        b_ub=np.concatenate(bounds),
        bounds=[(0, 1)] * len(chosen) + [(0, None)] * len(gaps),
        method="highs-ds",
    )
    return np.zeros(len(chosen)) if solved.x is None else solved.x[: len(chosen)]


def long_step(options: Options, constraints: Constraints, aim: Aim, reach: float) -> list[int]:
    """The shares rounded to whole moves, each of which keeps the rules."""
    taken = shares(options, constraints, aim, reach)
    order = np.argsort(-taken.round(6), kind="stable")[: np.count_nonzero(taken > 0.01)]
    waiting = [(int(options.open[each]), taken[each] > 0.99) for each in order]
    settings, figures, used = options.settings, options.figures, set[tuple[int, int]]()
    plan: list[int] = []
    # One move may make room for another, so go round until none is taken.
    while True:
        before, refused = settings, []
        for index, whole in waiting:
            move, then = options.moves[index], figures + options.effects[index]
            stops = {(move.knob, edit.stop) for edit in move.edits if not edit.gain}
            helps = whole or aim.miss(then) < aim.miss(figures)
            if helps and not stops & used and (after := constraints.after(settings, [move])):
                settings, figures, used = after, then, used | stops
                plan.append(index)
            else:
                refused.append((index, whole))
        if settings is before:
            return plan
        waiting = refused


def landings(options: Options, aim: Aim, allowed: Ints) -> list[list[int]]:
    """Sets of these moves: the cheapest of those that should land, then the nearest."""
    if not len(allowed):
        return []
    knobs = np.array([move.knob for move in options.moves], int)
    # One more move, which does nothing, lets a set of three stand for a set of one or two.
    effects = np.vstack([options.effects, 0 * options.figures])
    costs, nothing = np.append(options.costs, 0), len(options.moves)
    gap = (aim.values - options.figures) / aim.tolerances
    pools = [allowed[knobs[allowed] == knob] for knob in np.unique(knobs[allowed])]
    sets = np.vstack(
        [
            _nearest(effects / aim.tolerances, costs, pool, gap, nothing)
            for pool in [*pools, allowed]
        ]
    )
    sets = np.unique(np.sort(sets, axis=1), axis=0)
    sets = sets[(sets[:, 0] != nothing) & ((np.diff(sets) > 0) | (sets[:, 1:] == nothing)).all(1)]
    on = np.where(sets == nothing, knobs[sets[:, :1]], np.append(knobs, 0)[sets])
    prices = costs[sets].sum(axis=1) + MIXED_PRICE * (np.diff(on) != 0).sum(axis=1)
    misses = aim.miss(options.figures + effects[sets].sum(axis=1))
    best = sets[np.lexsort((prices.round(6), misses.round(12)))[:MOST_PLANS]]
    return [[move for move in each if move != nothing] for each in best.tolist()]


def _nearest(effects: Floats, costs: Floats, pool: Ints, gap: Floats, nothing: int) -> Ints:
    """For each pair from the pool, the third move that brings it nearest, in tolerances."""
    # Of moves that do the same, the cheapest will do.
    pool = pool[np.argsort(costs[pool].round(6), kind="stable")]
    pool = pool[np.sort(np.unique(effects[pool].round(1), axis=0, return_index=True)[1])]
    thirds = np.append(pool, nothing)
    few = np.append(pool[:MOST_IN_POOL], [nothing, nothing])
    pairs = few[np.column_stack(np.triu_indices(len(few), 1))]
    pairs = np.vstack([pairs, np.column_stack([thirds, np.full_like(thirds, nothing)])])
    nearest, found = KDTree(effects[thirds]).query(gap - effects[pairs].sum(axis=1), p=np.inf)
    sets, distances = np.column_stack([pairs, thirds[found]]), np.asarray(nearest)
    rank = np.lexsort((costs[sets].sum(axis=1).round(6), np.maximum(distances, 1).round(6)))
    # Of sets that miss by just as much, one will do.
    _, firsts = np.unique(distances[rank].round(3), return_index=True)
    keep = distances[rank] <= 1
    keep[firsts] = True
    return sets[rank[keep][:MOST_PLANS]]
