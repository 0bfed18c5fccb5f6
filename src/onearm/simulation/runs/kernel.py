"""Round after round, each as a stack of runs: the twin of `rules.rounds`."""

import numpy as np

from onearm.game.limits import ROUND_SPINS
from onearm.jit import Kernel, callee, inlined, pointed
from onearm.simulation.runs.diary import BITS, CLOSED, ENDED, OPENED, PICKED, SPUN, write_step
from onearm.simulation.runs.scratch import Scratch, window_of
from onearm.simulation.runs.shelves import NONE, each, size
from onearm.simulation.runs.spins import (
    begin_spin,
    play_windows,
    settle,
    take_counts,
    with_variants,
)
from onearm.simulation.runs.stack import SPINS, SPINS_BITS, add_up, award, note, note_any
from onearm.simulation.runs.stream import Dealer, draw, ticket, turn_page
from onearm.simulation.runs.tables import (
    AWARDED,
    BINS,
    LENGTH,
    OTHER_STEPS,
    RETRIGGERS,
    RUNS,
    SHARE,
    TRIGGERS,
    WIN,
    Tables,
)
from onearm.simulation.runs.tiles import inherit, keep
from onearm.tables import Ints
from onearm.tables.window.amounts import OVERFLOW, plus

STEPS = 2**18  # in one call, give or take a round: few enough to heed Ctrl-C
PLAYED, TOO_LARGE, TOO_DEEP, TOO_LONG = range(4)  # how the last round of a call ended
ITS_RUNS, ITS_STEPS, ITS_WIN = range(3)  # of a feature, in `Scratch.totals`


@Kernel
@callee(_nrt=False)
def play_rounds(
    tables: Tables,
    scratch: Scratch,
    stream: Ints,
    began: Ints,
    firsts: Ints,
    hits: Ints,
    sums: Ints,
) -> tuple[int, int, int]:
    """Gives the rounds played, the number of `hits`, and why the next round was given up, if so.

    Each row of `firsts` is a round's first draws. Each round that wins fills a column of `hits`:
    its place, its win before any cap, and its paid spin's. A round that is given up leaves no mark
    there or in `sums`, and `began` has the stream as it was before it.
    """
    tables, scratch, stream = pointed(tables), pointed(scratch), pointed(stream)
    began, firsts, hits, sums = pointed(began), pointed(firsts), pointed(hits), pointed(sums)
    found = steps = 0  # Steps are counted as `rules` counts a round's events.
    first, notes, diary = len(tables.features) - 1, scratch.notes, scratch.diary
    for played in range(len(firsts)):
        if steps >= STEPS:
            return played, found, PLAYED
        if len(diary.streams):
            stream = diary.streams[played]
        for word in range(len(began)):
            began[word] = stream[word]
        dealer = Dealer(stream, firsts[played], scratch.dealt)
        dealer.dealt[0] = notes.size[0] = win = depth = 0
        starting, before = first << SPINS_BITS | 1, steps

        while True:
            run = scratch.runs[depth]
            if starting:
                _open(tables, scratch, depth, starting, dealer)
                starting = 0
                write_step(diary, OPENED, run.chosen, run, scratch.readings[depth])
                if depth and len(diary.features):
                    diary.features[played] |= 1 << np.int64(run.feature) % BITS
            if run.top > run.floor:
                if run.top > len(scratch.queue) or depth + 1 == len(scratch.runs):
                    return played, found, TOO_DEEP
                run.top, depth, steps = run.top - 1, depth + 1, steps + 2
                starting = scratch.queue[run.top]
            elif run.left:
                run.again = run.ends = 0
                turn_page(stream)
                if size(tables.features[run.feature].prizes):
                    won = _pick(tables, scratch, depth, dealer)
                else:
                    begin_spin(tables, scratch, depth, dealer)
                    won, factor = play_windows(tables, scratch, depth, dealer)
                    won = settle(tables, scratch, depth, won, factor)
                _count_down(tables, scratch, depth, won)
                write_step(diary, SPUN, 0, run, scratch.readings[depth])
                steps += 1
                if steps - before > ROUND_SPINS:
                    return played, found, TOO_LONG
            elif run.closing:
                run.win = plus(run.win, take_counts(tables, scratch, depth, True, True))
                run.closing, steps = False, steps + 1
                write_step(diary, ENDED, 0, run, scratch.readings[depth])
            else:
                win = plus(win, run.win)
                write_step(diary, CLOSED, 0, run, scratch.readings[depth])
                if not depth:
                    break
                _close(tables, scratch, depth)
                depth -= 1

        if steps - before > 1:
            _note_features(tables, scratch)
        if win == OVERFLOW:
            return played, found, TOO_LARGE
        if notes.size[0] >= len(notes.slots):
            return played, found, TOO_DEEP
        add_up(notes, sums)
        hits[0, found], hits[1, found], hits[2, found] = played, win, scratch.runs[0].win
        found += win != 0
    return len(firsts), found, PLAYED


@inlined
def _open(tables: Tables, scratch: Scratch, depth: int, starting: int, dealer: Dealer) -> None:
    run, outer = scratch.runs[depth], scratch.runs[max(depth - 1, 0)]
    run.feature = starting >> SPINS_BITS
    feature = tables.features[run.feature]
    run.awarded = run.left = min(starting & SPINS, feature.most_spins)
    run.floor = run.top = outer.top if depth else 0
    run.played = run.win = run.retriggers = run.closing = 0
    run.chosen = with_variants(tables.tiles, feature.start_variants, 0, dealer)
    for meter in range(size(feature.meters)):
        scratch.meters[depth, meter] = tables.counts.meters[feature.meters.start + meter].start
    if size(feature.hold):  # Its first spin holds from this window, as later ones from the last.
        inherits = feature.from_trigger and not size(tables.features[outer.feature].prizes)
        run.mode = outer.mode if inherits else feature.modes
        outers = window_of(scratch, depth - 1)
        inherit(tables.tiles, feature.hold, outers, window_of(scratch, depth), inherits)
    if feature.once:
        run.weight = tables.tiles.urns[feature.urn].weight
        for prize in range(size(feature.prizes)):
            scratch.taken[depth, prize] = False


@inlined
def _pick(tables: Tables, scratch: Scratch, depth: int, dealer: Dealer) -> int:
    run, taken = scratch.runs[depth], scratch.taken[depth]
    feature = tables.features[run.feature]
    if feature.once:
        remaining, place = size(feature.prizes) - run.played, -1
        drawn = ticket(dealer.stream, run.weight) if remaining > 1 else 0
        while drawn >= 0:
            place += 1
            drawn -= 0 if taken[place] else tables.prizes[feature.prizes.start + place].weight
        taken[place], run.ends = True, remaining == 1
    else:
        place = draw(dealer, tables.tiles.numbers, tables.tiles.urns[feature.urn])
    prize = tables.prizes[feature.prizes.start + place]
    write_step(scratch.diary, PICKED, place, run, scratch.readings[depth])
    run.weight -= prize.weight
    run.ends |= prize.ends
    award(tables.awards, prize.awards, run, scratch.queue)
    units: int = prize.units
    return units


@inlined
def _count_down(tables: Tables, scratch: Scratch, depth: int, won: int) -> None:
    """Take a step from those that its run has left."""
    run = scratch.runs[depth]
    feature = tables.features[run.feature]
    run.win, run.played = plus(run.win, won), run.played + 1
    run.retriggers += run.again != 0
    left = run.again if feature.resets and run.again else run.left - 1 + run.again
    run.left = 0 if run.ends else min(left, feature.most_spins - run.played)
    if depth:
        scratch.totals[run.feature, ITS_STEPS] += 1
    elif run.top:
        note(scratch.notes, TRIGGERS, 1)


@inlined
def _close(tables: Tables, scratch: Scratch, depth: int) -> None:
    run, notes, table = scratch.runs[depth], scratch.notes, tables.counts
    feature, totals = tables.features[run.feature], scratch.totals[run.feature]
    totals[ITS_RUNS] += 1
    totals[ITS_WIN] = plus(totals[ITS_WIN], run.win)
    note(notes, feature.slots + AWARDED, run.awarded)
    note(notes, feature.slots + LENGTH, run.played)
    note_any(notes, feature.slots + WIN, run.win)
    note_any(notes, feature.slots + RETRIGGERS, run.retriggers)
    note_any(notes, feature.slots + OTHER_STEPS, run.played - run.retriggers)
    size_of_win = int(run.win > 0) + int(run.win >= tables.edges[0])
    for edge in range(len(tables.edges)):
        size_of_win += run.win > tables.edges[edge]
    note(notes, feature.slots + BINS + size_of_win, 1)
    for meter in range(size(feature.meters)):
        for at in each(table.meters[feature.meters.start + meter].marks):
            if table.marks[at].reading <= scratch.meters[depth, meter]:
                note(notes, table.marks[at].slot, 1)
    if feature.held_slots != NONE:
        landing = tables.landings[tables.modes[run.mode].landing]
        window = window_of(scratch, depth)
        held = keep(tables.tiles, landing, feature.hold, 0, scratch.reels, window)
        note(notes, feature.held_slots + held, 1)


@inlined
def _note_features(tables: Tables, scratch: Scratch) -> None:
    for feature in range(len(tables.features) - 1):
        totals, slots = scratch.totals[feature], tables.features[feature].slots
        note_any(scratch.notes, slots + RUNS, totals[ITS_RUNS])
        note_any(scratch.notes, slots + SHARE, totals[ITS_WIN])
        totals[ITS_RUNS] = totals[ITS_STEPS] = totals[ITS_WIN] = 0
