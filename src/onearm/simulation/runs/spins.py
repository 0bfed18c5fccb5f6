"""One spin of a run, in the order of `rules.judge` and `rules.steps.settle`."""

from onearm.game.limits import WINDOWS
from onearm.jit import inlined
from onearm.simulation.runs.amounts import scaled
from onearm.simulation.runs.counts import (
    AT_END,
    ITSELF,
    CountTables,
    bracket_of,
    holds,
    measure,
    multiplied,
    pay_of,
    read,
    rise,
)
from onearm.simulation.runs.diary import write_window
from onearm.simulation.runs.scratch import Scratch, window_of
from onearm.simulation.runs.shelves import NONE, each, size
from onearm.simulation.runs.stack import Notes, award, note, note_any
from onearm.simulation.runs.stream import Dealer, draw
from onearm.simulation.runs.tables import ADDED, COUNTED, CUT, ModeRow, Tables
from onearm.simulation.runs.tiles import (
    TileTables,
    fall,
    keep,
    lay_held,
    settle_cells,
    spread,
    stop_reels,
)
from onearm.simulation.runs.windows import entries_of, lines_of, scatters_of
from onearm.tables import Ints
from onearm.tables.spin import ANYWHERE, CLUSTERS, LINES, SCATTERS, WAYS, add_share
from onearm.tables.window.amounts import OVERFLOW, plus
from onearm.tables.window.board import clear_bands
from onearm.tables.window.clusters import judge_clusters
from onearm.tables.window.entries import draw_members, judge_anywhere
from onearm.tables.window.lines import judge_lines
from onearm.tables.window.scatters import judge_scatters
from onearm.tables.window.scorecard import clear
from onearm.tables.window.ways import judge_ways

NOTHING = -1  # for a count to multiply by


@inlined
def with_variants(table: TileTables, sets: range, stack: int, dealer: Dealer) -> int:
    """A stack of layers is a number, with a digit for each set of variants and each meter."""
    for at in each(sets):
        stack = stack * table.urns[at].size + draw(dealer, table.numbers, table.urns[at])
    return stack


@inlined
def begin_spin(tables: Tables, scratch: Scratch, depth: int, dealer: Dealer) -> None:
    """Move the held cells, lay the layers and stop the reels."""
    run, window, table = scratch.runs[depth], window_of(scratch, depth), tables.tiles
    feature, stack = tables.features[run.feature], run.chosen
    if size(feature.hold):
        last = tables.landings[tables.modes[run.mode].landing]
        keep(table, last, feature.hold, feature.moves, scratch.reels, window)
    for meter in range(size(feature.meters)):
        levels = tables.counts.meters[feature.meters.start + meter].levels
        scratch.began[meter] = reading = scratch.meters[depth, meter]
        stack *= size(levels) + 1
        for at in each(levels):
            stack += table.numbers[at] <= reading
    run.mode = feature.modes + with_variants(table, feature.variants, stack, dealer)
    landing = tables.landings[tables.modes[run.mode].landing]
    stop_reels(table, landing, scratch.reels, dealer, window.shown)


@inlined
def play_windows(tables: Tables, scratch: Scratch, depth: int, dealer: Dealer) -> tuple[int, int]:
    """What they pay, and what the meters multiplied the last by."""
    run, window, meters = scratch.runs[depth], window_of(scratch, depth), scratch.meters[depth]
    feature, mode = tables.features[run.feature], tables.modes[run.mode]
    table, landing, card, reels = (
        tables.tiles,
        tables.landings[mode.landing],
        scratch.card,
        scratch.reels,
    )
    won = place = 0

    while True:
        if landing.unsettled:
            settle_cells(table, landing, reels, dealer, window)
        if size(feature.hold):
            lay_held(table.layout, reels, window)
        judged = window.shown
        if size(landing.spreading):
            judged = scratch.judged
            spread(table, landing, reels, window, judged)
        factor = multiplied(tables.counts, feature.meters, meters)
        rung = table.numbers[min(mode.ladder.start + place, mode.ladder.stop - 1)]
        paid = _judge(tables, scratch, mode, window.shown, judged, rung)
        if len(scratch.diary.entries):
            earned, has_held = card.earned[: card.size[0]], size(feature.hold) > 0
            write_window(scratch.diary, run, earned, table, reels, window, has_held)
        if not card.size[0]:
            break

        paid = scaled(paid, factor, feature.scale)
        won = plus(won, paid)
        for meter in range(size(feature.meters) if paid else 0):
            by = tables.counts.meters[feature.meters.start + meter].per_win
            rise(tables.counts, feature.meters, meters, meter, by)
        for at in range(card.size[0]):
            row = card.earned[at]
            awards = tables.earned[row]
            for _ in range(card.hits[row] if size(awards) else 0):
                award(tables.awards, awards, run, scratch.queue)
        clear(card)
        if mode.cascades:
            note(scratch.notes, feature.window_slots + place, paid)
        place += 1
        if place == WINDOWS or not mode.cascades:
            break
        fall(table, landing, reels, scratch.board.gone, window)
    return won, factor


@inlined
def _judge(
    tables: Tables, scratch: Scratch, mode: ModeRow, shown: Ints, judged: Ints, rung: int
) -> int:
    """What one window pays, before any meter."""
    layout, pays, own = tables.tiles.layout, tables.pays, tables.pays.each[mode.pays]
    board, card, shares, paid = scratch.board, scratch.card, scratch.shares, 0
    clear_bands(board.gone)
    if size(own.scatters):
        won, _ = judge_scatters(scatters_of(pays.scatters, own), layout, board, shown, card, rung)
        paid = add_share(shares, SCATTERS, won, paid)
    if own.trunk > 1:
        won = judge_lines(lines_of(pays.lines, own), board, judged, card, rung, mode.cascades != 0)
        paid = add_share(shares, LINES, won, paid)
    if size(own.entries):
        entries = entries_of(pays.entries, own)
        draw_members(entries, layout, board, judged)
        if own.first_ways:
            paid = add_share(
                shares, CLUSTERS, judge_clusters(entries, layout, board, card, rung), paid
            )
        if own.first_ways < own.first_anywhere:
            paid = add_share(shares, WAYS, judge_ways(entries, layout, board, card, rung), paid)
        paid = add_share(shares, ANYWHERE, judge_anywhere(entries, layout, board, card, rung), paid)
    return paid


@inlined
def take_counts(tables: Tables, scratch: Scratch, depth: int, paid: bool, at_end: bool) -> int:
    """Those of the spin act, or else those of the run's end. Gives their pays, before any meter."""
    run, readings, table = scratch.runs[depth], scratch.readings[depth], tables.counts
    counts, meters = tables.modes[run.mode].counts, tables.features[run.feature].meters
    numbers, pays = tables.tiles.numbers, 0
    for place in range(size(counts)):
        own, number = table.counts[counts.start + place], readings[place]
        scratch.factors[place] = NOTHING
        if (own.when == AT_END) != at_end or not holds(own, numbers, readings, paid):
            continue
        bracket = bracket_of(table, own, number)
        if bracket.pays:
            pays = plus(pays, pay_of(own, bracket, table.scale, number, readings))
        if number or bracket.multiplies != ITSELF:
            scratch.factors[place] = read(bracket.multiplies, number)
        for at in range(bracket.adds.start, bracket.adds.stop, 2):
            rise(table, meters, scratch.meters[depth], numbers[at], read(numbers[at + 1], number))
        award(tables.awards, bracket.awards, run, scratch.queue)
        run.ends |= number >= own.ends
    return pays


@inlined
def settle(tables: Tables, scratch: Scratch, depth: int, won: int, factor: int) -> int:
    """The spin's win, from that of its windows. Counts act, and meters rise and give awards."""
    run, meters, table = scratch.runs[depth], scratch.meters[depth], tables.counts
    feature, mode = tables.features[run.feature], tables.modes[run.mode]
    window = window_of(scratch, depth)
    for place in range(size(mode.counts)):
        own = table.counts[mode.counts.start + place]
        scratch.readings[depth, place] = measure(
            own, table.scale, tables.tiles, scratch.reels, window, scratch.board.region
        )
    counted = take_counts(tables, scratch, depth, won != 0, False)
    win = gross = plus(won, scaled(counted, factor, feature.scale) if counted else 0)

    if 0 < gross < OVERFLOW:
        win = _by_counts(table, mode.counts, scratch.factors, meters, gross)
        if not depth:
            _note_shares(scratch.notes, scratch.shares, counted, win - gross)
        for heading in range(len(scratch.shares)):
            scratch.shares[heading] = 0

    for meter in range(size(feature.meters)):
        row = table.meters[feature.meters.start + meter]
        rise(table, feature.meters, meters, meter, row.per_spin)
        for at in each(row.marks):
            if scratch.began[meter] < table.marks[at].reading <= meters[meter]:
                award(tables.awards, table.marks[at].awards, run, scratch.queue)
    run.closing = mode.has_ending
    return win


@inlined
def _by_counts(table: CountTables, counts: range, factors: Ints, meters: Ints, win: int) -> int:
    """The win, times what each count multiplies it by."""
    for place in range(size(counts)):
        by, meter = factors[place], table.counts[counts.start + place].by_meter
        if by != NOTHING and meter != NONE:
            by = meters[meter] if meters[meter] else NOTHING
        if by != NOTHING and by != table.scale:
            win = scaled(win, by, table.scale)
    return win


@inlined
def _note_shares(notes: Notes, shares: Ints, counted: int, added: int) -> None:
    """Of the paid spin's win: its tables', its counts', and what these add by multiplying it."""
    for heading in range(len(shares)):
        note_any(notes, heading, shares[heading])
    note_any(notes, COUNTED, counted)
    note_any(notes, ADDED if added > 0 else CUT, abs(added))
