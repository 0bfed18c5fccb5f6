"""What the cells show: how tiles land, fall and are held, and how wilds spread over them.

A tile is one number: its symbol in the lowest byte, then the symbol that it is judged as where
wilds multiply by their values, then its value as a reading. An empty cell is 0.
"""

from typing import NamedTuple

from onearm.game import Mode, Number, Reel, limits
from onearm.jit import inlined
from onearm.rules.matching import form_of
from onearm.simulation.runs.amounts import Amounts
from onearm.simulation.runs.shelves import NONE, Shelf, each, unsigned
from onearm.simulation.runs.stream import Dealer, Urn, Urns, draw, option
from onearm.tables import Ints
from onearm.tables.window.board import MOST_BANDS, Board, Geometry

SYMBOL, FORM_SHIFT, VALUE_SHIFT = 0xFF, 8, 16
UNSETTLED, MYSTERY = 0x100, 0x200  # on a strip, mark a symbol that draws a value, or is a mystery


class Traits(NamedTuple):
    """Of one symbol, in one mode."""

    values: int  # the urn of its tiles, or `NONE`
    is_wild: bool
    multiplies_by_value: bool
    expands: bool
    covers: range  # of numbers, in pairs: reels to the right, and rows down
    spares: int  # the first of a flag for each symbol


class Landing(NamedTuple):
    """Of one mode. `strips` and `heights` are the first of an urn for each reel."""

    strips: int
    heights: int  # `NONE` where every reel is as tall as can be
    mysteries: range  # of numbers, in pairs: the symbol, and the urn of what it becomes
    independent: bool
    traits: int  # the first of one for each symbol
    spreading: range  # of numbers: the wilds that make a cell be judged as other than it shows


class TileTables(NamedTuple):
    layout: Geometry
    numbers: Ints
    urns: Ints
    traits: Ints


class Reels(NamedTuple):
    """How they stand during a spin."""

    heights: Ints  # [reel]
    gaps: Ints  # [reel] -> the cells that are yet to land
    tops: Ints  # [reel] -> the stop that came down last
    revealed: Ints  # [mystery symbol] -> what it lands as
    held: Ints  # [cell] -> tile
    held_bits: Ints  # [band] -> bitboard


class Tiling:
    """Writes the tables of tiles."""

    def __init__(self, symbols: dict[str, int], layout: Geometry, amounts: Amounts) -> None:
        self.symbols, self._layout, self._amounts = symbols, layout, amounts
        self.numbers, self._traits = Shelf(int), Shelf(Traits)
        self.urns = Urns(self.numbers)
        self._strips: dict[object, Urn] = {}

    def tables(self) -> TileTables:
        shelves = self.numbers, self.urns.shelf, self._traits
        return TileTables(self._layout, *(shelf.array() for shelf in shelves))

    def flags(self, symbols: frozenset[str]) -> int:
        return self.numbers.add(int(each in symbols) for each in self.symbols).start

    def landing(self, mode: Mode) -> Landing:
        urns, number = self.urns, self.symbols.__getitem__
        heights = (
            urns.urn(each, each.options) for each in map(mode.height, range(len(mode.reels)))
        )
        marks = (
            *((symbol, UNSETTLED) for symbol, _ in mode.values),
            *((symbol, MYSTERY) for symbol, _ in mode.mystery),
        )
        spreading = [w.symbol for w in mode.wilds if w.values or w.expands or w.covers]
        mysteries = [
            (number(symbol), urns.add(table, map(number, table.options)))
            for symbol, table in mode.mystery
        ]
        return Landing(
            urns.shelf.add(self._strip(reel, marks) for reel in mode.reels).start,
            NONE
            if mode.shape == (self._layout.rows,) * len(mode.reels)
            else urns.shelf.add(heights).start,
            self.numbers.add(number for pair in mysteries for number in pair),
            mode.independent,
            self._traits.add(self._traits_of(mode)).start,
            self.numbers.add(number for name, number in self.symbols.items() if name in spreading),
        )

    def _strip(self, reel: Reel, marks: tuple[tuple[str, int], ...]) -> Urn:
        if (reel, marks) not in self._strips:
            marked = dict(marks)
            symbols = reel.section(0, len(reel) + limits.ROWS)
            stops = (self.symbols[each] | marked.get(each, 0) for each in symbols)
            self._strips[reel, marks] = self.urns.urn(reel, stops)
        return self._strips[reel, marks]

    def _traits_of(self, mode: Mode) -> list[Traits]:
        traits = dict.fromkeys(self.symbols, Traits(NONE, False, False, False, range(0), 0))
        for wild in mode.wilds:
            if wild.symbol in traits:
                covers = self.numbers.add(number for offset in wild.covers for number in offset)
                spares = self.flags(wild.spares)
                own = Traits(NONE, True, bool(wild.values), wild.expands, covers, spares)
                traits[wild.symbol] = own
        for symbol, table in mode.values:
            if symbol in traits:
                tiles = (self._tile(symbol, value) for value in table.options)
                traits[symbol] = traits[symbol]._replace(values=self.urns.add(table, tiles))
        return list(traits.values())

    def _tile(self, symbol: str, value: Number) -> int:
        form = self.symbols.get(form_of(symbol, value), 0)
        return (
            self.symbols[symbol] | form << FORM_SHIFT | self._amounts.reading(value) << VALUE_SHIFT
        )


@inlined
def stop_reels(
    table: TileTables, landing: Landing, reels: Reels, dealer: Dealer, tiles: Ints
) -> None:
    """Draw the heights, the mysteries and the stops. Every cell is then a gap."""
    layout, numbers, urns = table.layout, table.numbers, table.urns
    for reel in range(layout.reels):
        rows = layout.rows
        if landing.heights != NONE:
            rows = option(dealer, numbers, urns[landing.heights + reel])
        reels.heights[reel] = reels.gaps[reel] = rows
    for at in range(landing.mysteries.start, landing.mysteries.stop, 2):
        reels.revealed[numbers[at]] = option(dealer, numbers, urns[numbers[at + 1]])
    for reel in range(0 if landing.independent else layout.reels):
        stop, rows = draw(dealer, numbers, urns[landing.strips + reel]), reels.heights[reel]
        reels.tops[reel] = stop - (rows - 1 >> 1) + rows
    for cell in range(len(tiles) if landing.heights != NONE else 0):
        tiles[cell] = 0


@inlined
def land(table: TileTables, landing: Landing, reels: Reels, dealer: Dealer, tiles: Ints) -> None:
    """Fill the gaps at the top of each reel."""
    layout, numbers = table.layout, table.numbers
    for reel in range(layout.reels):
        strip, gaps = table.urns[landing.strips + reel], reels.gaps[reel]
        top = reels.tops[reel] - gaps
        while top < 0 and not landing.independent:
            top += strip.size
        reels.tops[reel] = top
        for row in range(gaps):
            stop = draw(dealer, numbers, strip) if landing.independent else top + row
            tile = numbers[unsigned(strip.options + stop)]
            if tile >= UNSETTLED:
                tile = reels.revealed[tile & SYMBOL] if tile & MYSTERY else tile & SYMBOL
                values = table.traits[unsigned(landing.traits + tile)].values
                if values != NONE:
                    tile = option(dealer, numbers, table.urns[values])
            tiles[unsigned(reel * layout.rows + row)] = tile


@inlined
def fall(layout: Geometry, board: Board, reels: Reels, tiles: Ints) -> None:
    """The cells that are gone vanish, and the rest fall."""
    for reel in range(layout.reels):
        column, first, gaps = layout.reel[reel], reel * layout.rows, 0
        gone = (board.gone[column["band"]] & column["bits"]) >> column["shift"]
        for row in range(layout.rows - 1 if gone else -1, -1, -1):
            tiles[unsigned(first + row + gaps)] = tiles[unsigned(first + row)]
            gaps += gone >> row & 1
        reels.gaps[reel] = gaps


@inlined
def show(layout: Geometry, board: Board, tiles: Ints) -> None:
    """Set the board to their symbols, bitboards and all."""
    for band in range(layout.bands):
        for symbol in range(board.showing.shape[1]):
            board.showing[band, symbol] = 0
        for cell in range(layout.band_starts[band], layout.band_starts[band + 1]):
            board.shown[cell] = symbol = tiles[cell] & SYMBOL
            board.showing[band, symbol] |= layout.cell[cell]["bits"]


@inlined
def keep(
    table: TileTables, landing: Landing, hold: int, moves: int, tiles: Ints, held: Ints
) -> int:
    """Note in `held` what a window of that landing leaves held, once it has moved. Counts them."""
    layout, kept = table.layout, 0
    for cell in range(len(held)):
        held[cell] = 0
    for reel in range(max(-moves, 0), layout.reels - max(moves, 0)):
        first, filling = reel * layout.rows, 0
        for cell in range(first + layout.rows - 1, first - 1, -1):
            symbol = tiles[cell] & SYMBOL
            if table.numbers[hold + symbol] & table.traits[landing.traits + symbol].expands:
                filling = tiles[cell]
        for cell in range(first, first + layout.rows):
            tile = filling if filling and tiles[cell] else tiles[cell]
            is_held = table.numbers[hold + (tile & SYMBOL)]
            held[cell + moves * layout.rows] = tile * is_held
            kept += is_held
    return kept


@inlined
def lay_held(layout: Geometry, reels: Reels, tiles: Ints) -> None:
    """Held cells cover whatever has landed there."""
    for band in range(MOST_BANDS):
        reels.held_bits[band] = 0
    for cell in range(len(tiles)):
        covers = (reels.held[cell] != 0) & (tiles[cell] != 0)
        tiles[cell] = reels.held[cell] if covers else tiles[cell]
        reels.held_bits[layout.cell[cell]["band"]] |= layout.cell[cell]["bits"] * covers


@inlined
def any_shows(symbols: range, numbers: Ints, board: Board) -> bool:
    bits = 0
    for at in each(symbols):
        for band in range(len(board.showing)):
            bits |= board.showing[band, numbers[at] & SYMBOL]
    return bits != 0


@inlined
def spread(table: TileTables, landing: Landing, reels: Reels, tiles: Ints, judged: Ints) -> None:
    """Change `judged` from what shows to what is judged. Of two wilds, the later gives way."""
    rows, expanding = table.layout.rows, False
    for cell in range(len(tiles) - 1, -1, -1):
        wild = table.traits[landing.traits + (tiles[cell] & SYMBOL)]
        if not wild.is_wild:
            continue
        judged[cell] = form = _form(wild, tiles[cell])
        expanding |= wild.expands != 0
        for at in range(wild.covers.start, wild.covers.stop, 2):
            reel, row = cell // rows + table.numbers[at], cell % rows + table.numbers[at + 1]
            if 0 <= reel < len(reels.heights) and 0 <= row < reels.heights[reel]:
                symbol = tiles[reel * rows + row] & SYMBOL
                spared = table.numbers[wild.spares + symbol]
                if not spared and not table.traits[landing.traits + symbol].is_wild:
                    judged[reel * rows + row] = form
    for cell in range(len(tiles) - 1 if expanding else -1, -1, -1):
        wild, reel = table.traits[landing.traits + (tiles[cell] & SYMBOL)], cell // rows
        for row in range(reels.heights[reel] if wild.expands else 0):
            judged[reel * rows + row] = _form(wild, tiles[cell])


@inlined
def _form(wild: Traits, tile: int) -> int:
    form = tile >> FORM_SHIFT & SYMBOL
    return form if form and wild.multiplies_by_value else tile & SYMBOL
