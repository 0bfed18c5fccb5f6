"""What the cells show: how tiles land, fall and are held, and how wilds spread over them.

A tile is one number: its symbol in the lowest byte, then the symbol that it is judged as where
wilds multiply by their values, then its value as a reading. An empty cell is 0. A window keeps
each cell's symbol, as `tables.window.board` lays them out, and the tiles of those that have values.
"""

from typing import NamedTuple

import numpy as np

from onearm.jit import inlined, words_of
from onearm.simulation.runs.shelves import NONE, each
from onearm.simulation.runs.stream import Dealer, draw, option
from onearm.tables import Ints
from onearm.tables.window.board import (
    BAND,
    WORD,
    Geometry,
    clear_bands,
    copy_window,
    count,
    drop,
    first_of,
    mark,
    past_reel,
    showing,
    top_of,
    upper,
)

SYMBOL, FORM_SHIFT, VALUE_SHIFT = 0xFF, 8, 16
UNSETTLED = 0xFF  # lands in place of a symbol that is yet to be drawn, revealed or given a value


class Traits(NamedTuple):
    """Of one symbol, in one mode."""

    values: int = NONE  # the urn of its tiles
    is_mystery: bool = False
    is_wild: bool = False
    multiplies_by_value: bool = False
    expands: bool = False
    covers: range = range(0)  # of numbers, in pairs: reels to the right, and rows down
    spares: int = 0  # the first of a flag for each symbol


class Landing(NamedTuple):
    """Of one mode. `strips` and `heights` are the first of an urn for each reel.

    A strip's options are words, each of the cells that land from one stop down. Its symbols follow.
    """

    strips: int
    heights: int  # `NONE` where every reel is as tall as can be
    mysteries: range  # of numbers, in pairs: the symbol, and the urn of what it becomes
    independent: bool
    unsettled: bool  # whether any cell can land so
    traits: int  # the first of one for each symbol
    spreading: range  # of numbers: the wilds that make a cell be judged as other than it shows


class TileTables(NamedTuple):
    layout: Geometry
    numbers: Ints
    urns: Ints
    traits: Ints
    valued: Ints  # [symbol] -> whether it has values in any mode


class Window(NamedTuple):
    shown: Ints  # [cell] -> symbol
    tiles: Ints  # [cell] -> tile, where that symbol is valued


class Reels(NamedTuple):
    """How they stand during a spin."""

    heights: Ints  # [reel]
    tops: Ints  # [reel] -> the stop that came down last
    settled: Ints  # [reel] -> whether any tile has been, and so must fall with its symbol
    revealed: Ints  # [mystery symbol] -> what it lands as
    held: Ints  # [cell] -> tile, where it is held
    held_bits: Ints  # [band] -> bitboard


@inlined
def tile_at(table: TileTables, window: Window, cell: int) -> int:
    tile: int = window.tiles[cell] if table.valued[window.shown[cell]] else window.shown[cell]
    return tile


@inlined
def showing_any(table: TileTables, symbols: range, shown: Ints, band: int) -> int:
    bits = 0
    for at in each(symbols):
        bits |= showing(shown, band, table.numbers[at])
    return bits


@inlined
def stop_reels(
    table: TileTables, landing: Landing, reels: Reels, dealer: Dealer, shown: Ints
) -> None:
    """Draw the heights, the mysteries and the stops."""
    layout, numbers, urns, words = table.layout, table.numbers, table.urns, words_of(shown)
    for reel in range(layout.reels):
        reels.heights[reel], reels.settled[reel] = layout.rows, False
        if landing.heights != NONE:
            reels.heights[reel] = option(dealer, numbers, urns[landing.heights + reel])
    for at in range(landing.mysteries.start, landing.mysteries.stop, 2):
        reels.revealed[numbers[at]] = option(dealer, numbers, urns[numbers[at + 1]])
    for reel in range(layout.reels):
        strip, rows = urns[landing.strips + reel], reels.heights[reel]
        top = 0 if landing.independent else draw(dealer, numbers, strip) - (rows - 1 >> 1)
        while top < 0:
            top += strip.size
        reels.tops[reel], word = top, reel << layout.shift >> 3
        words[word] = upper(numbers[strip.options + top], min(rows, WORD))
        if layout.rows >= WORD:
            words[word + 1] = upper(numbers[strip.options + top + WORD], max(rows - WORD, 0))


@inlined
def settle_cells(
    table: TileTables, landing: Landing, reels: Reels, dealer: Dealer, window: Window
) -> None:
    """Each that has just landed unsettled takes its symbol, and then its value."""
    layout, numbers = table.layout, table.numbers
    for band in range(layout.bands):
        cells = showing(window.shown, band, UNSETTLED)
        while cells:
            cell, cells = band * BAND + first_of(cells), cells & cells - 1
            reel = cell >> layout.shift
            strip, stop = (
                table.urns[landing.strips + reel],
                reels.tops[reel] + cell - top_of(layout, cell),
            )
            if landing.independent:
                stop = draw(dealer, numbers, strip)
            tile = numbers[strip.options + strip.size + WORD + stop]
            if table.traits[landing.traits + tile].is_mystery:
                tile = reels.revealed[tile]
            window.shown[cell], values = tile, table.traits[landing.traits + tile].values
            if values != NONE:
                tile = option(dealer, numbers, table.urns[values])
            window.tiles[cell], reels.settled[reel] = tile, True


@inlined
def fall(table: TileTables, landing: Landing, reels: Reels, gone: Ints, window: Window) -> None:
    """The cells that are gone vanish, the rest fall, and the strips come down after them."""
    layout = table.layout
    for band in range(layout.bands):
        cells = gone[band]
        while cells:
            cell, cells = band * BAND + first_of(cells), cells & cells - 1
            reel = cell >> layout.shift
            strip = table.urns[landing.strips + reel]
            reels.tops[reel] = top = (reels.tops[reel] or np.int64(strip.size)) - 1
            drop(layout, window.shown, cell, table.numbers[strip.options + top] & SYMBOL)
            if reels.settled[reel]:
                for lower in range(cell, top_of(layout, cell), -1):
                    window.tiles[lower] = window.tiles[lower - 1]


@inlined
def inherit(table: TileTables, hold: range, outer: Window, window: Window, inherits: bool) -> None:
    """Make the window a copy of the outer one, as far as it can be held from; or else empty."""
    layout = table.layout
    for word in range(layout.reels << layout.shift >> 3):
        words_of(window.shown)[word] = words_of(outer.shown)[word] * inherits
    for band in range(layout.bands):
        cells = showing_any(table, hold, outer.shown, band)
        while cells:
            cell, cells = band * BAND + first_of(cells), cells & cells - 1
            window.tiles[cell] = outer.tiles[cell]


@inlined
def keep(
    table: TileTables, landing: Landing, hold: range, moves: int, reels: Reels, window: Window
) -> int:
    """Note in `reels` what a window of that landing leaves held, once it has moved. Counts them."""
    layout, kept = table.layout, 0
    clear_bands(reels.held_bits)
    for band in range(layout.bands):
        cells = showing_any(table, hold, window.shown, band)
        while cells:
            cell, cells = band * BAND + first_of(cells), cells & cells - 1
            tile, first, end = tile_at(table, window, cell), cell, cell + 1
            if table.traits[landing.traits + window.shown[cell]].expands:
                first, cells = top_of(layout, cell), past_reel(layout, cells, cell)
                end = first + layout.rows
            if 0 <= (cell >> layout.shift) + moves < layout.reels:
                for source in range(first, end):
                    moved = source + (moves << layout.shift)
                    reels.held[moved] = tile
                    mark(reels.held_bits, moved, int(window.shown[source] != 0))
    for band in range(layout.bands):
        kept += count(reels.held_bits[band])
    return kept


@inlined
def lay_held(layout: Geometry, reels: Reels, window: Window) -> None:
    """Held cells cover whatever has landed there. Those below a short reel are lost."""
    for band in range(layout.bands):
        reels.held_bits[band] = cells = reels.held_bits[band] & ~showing(window.shown, band, 0)
        while cells:
            cell, cells = band * BAND + first_of(cells), cells & cells - 1
            window.shown[cell], window.tiles[cell] = reels.held[cell] & SYMBOL, reels.held[cell]


@inlined
def spread(table: TileTables, landing: Landing, reels: Reels, window: Window, judged: Ints) -> None:
    """Fill in what each cell is judged as. Of two wilds, the later gives way."""
    layout, expanded = table.layout, 0  # a bit for each reel
    copy_window(layout, window.shown, judged)
    for band in range(layout.bands):
        cells = showing_any(table, landing.spreading, window.shown, band)
        while cells:
            cell, cells = band * BAND + first_of(cells), cells & cells - 1
            reel, wild = cell >> layout.shift, table.traits[landing.traits + window.shown[cell]]
            form = _form(wild, tile_at(table, window, cell))
            if not expanded >> reel & 1:
                judged[cell] = form
                expanded |= wild.expands << reel
                for row in range(reels.heights[reel] if wild.expands else 0):
                    judged[top_of(layout, cell) + row] = form
            for at in range(wild.covers.start, wild.covers.stop, 2):
                onto, row = (
                    reel + table.numbers[at],
                    cell - top_of(layout, cell) + table.numbers[at + 1],
                )
                if 0 <= onto < layout.reels and 0 <= row < reels.heights[onto]:
                    symbol, covered = (
                        window.shown[(onto << layout.shift) + row],
                        (onto << layout.shift) + row,
                    )
                    spared = table.numbers[wild.spares + symbol] or judged[covered] != symbol
                    if not spared and not table.traits[landing.traits + symbol].is_wild:
                        judged[covered] = form


@inlined
def _form(wild: Traits, tile: int) -> int:
    form = tile >> FORM_SHIFT & SYMBOL
    return form if form and wild.multiplies_by_value else tile & SYMBOL
