"""The windows of one spin: what lands, what it wins, and what cascades from it."""

from onearm.game import Bet, Mode, Number, limits
from onearm.game.model import top_of
from onearm.rules.across import AnywhereMachine, ClusterRule, ScatterMachine, WaysMachine
from onearm.rules.draws import Dealer, ScriptedDraws
from onearm.rules.lines import line_machines
from onearm.rules.matching import Matcher, plain
from onearm.rules.records import Grid, Held, Spin, Stops, Tile, Tiles, Win, Window


class Judge:
    """Every rule of one mode's window, at one bet."""

    def __init__(self, mode: Mode, bet: Bet) -> None:
        self.mode, self.bet = mode, bet
        self.matcher = Matcher(mode)
        machines = line_machines(mode, bet.lines, bet.coins)
        self.lines = list(zip(machines, mode.lines.paths, strict=False))
        self.ways = [WaysMachine(mode, entry, bet) for entry in mode.ways]
        self.clusters = [ClusterRule(mode, entry, bet) for entry in mode.clusters]
        self.anywhere = [AnywhereMachine(mode, entry, bet) for entry in mode.anywhere]
        self.scatters = [ScatterMachine(scatter, bet) for scatter in mode.scatters]
        self._has_forms = any(wild.values for wild in mode.wilds)

    def spin(self, stops: Stops) -> Spin:
        """Of a mode in which the stops decide everything, and nothing is counted."""
        _, windows = self.windows(Dealer(ScriptedDraws(stops)))
        awards = tuple(award for window in windows for award in window.awards)
        return Spin(stops, windows, sum(window.credits for window in windows), awards)

    def windows(self, dealer: Dealer, held: Held = ()) -> tuple[Stops, tuple[Window, ...]]:
        """The stops, and each window. Meters and counts have not yet had their say."""
        mode, reels = self.mode, _Reels(self.mode, dealer)
        tiles = [reels.land(reel, rows) for reel, rows in enumerate(reels.heights)]
        if held:
            tiles = [tuple(map(under, *both)) for both in zip(held, tiles, strict=True)]
        ladder = mode.cascade or (1,)
        windows: list[Window] = []
        while True:
            rung = ladder[min(len(windows), len(ladder) - 1)]
            windows.append(window := self.judge(tuple(tiles), rung * mode.multiplier))
            if not mode.cascade or not window.wins or len(windows) == limits.WINDOWS:
                return reels.stops, tuple(windows)
            gone = window.winning_cells
            for reel, column in enumerate(window.tiles):
                kept = [tile for row, tile in enumerate(column) if (reel, row) not in gone]
                tiles[reel] = (*reels.land(reel, len(column) - len(kept)), *kept)

    def window(self, shown: Grid) -> Window:
        """Of these symbols, with no values."""
        return self.judge(tuple(tuple(map(Tile, column)) for column in shown))

    def judge(self, tiles: Tiles, multiplier: Number = 1) -> Window:
        forms = shown = tuple([tuple([tile.symbol for tile in column]) for column in tiles])
        if self._has_forms:
            forms = tuple(tuple(map(self.matcher.form, column)) for column in tiles)
        judged = self.matcher.judged(forms)
        wins = self._line_wins(judged)
        for rule in (*self.ways, *self.clusters, *self.anywhere):
            wins += rule.judge(judged)
        for scatter in self.scatters:
            wins += scatter.judge(shown)
        if self._has_forms:
            judged = tuple(tuple(map(plain, column)) for column in judged)
        return times(Window(tiles, shown, judged, 1, tuple(wins)), multiplier)

    def _line_wins(self, grid: Grid) -> list[Win]:
        return [
            win._replace(line=line, cells=tuple((reel, path[reel]) for reel in reels))
            for line, (machine, path) in enumerate(self.lines, 1)
            for win, reels in machine.judge([grid[reel][row] for reel, row in enumerate(path)])
        ]


def under(held: Tile | None, landed: Tile) -> Tile:
    """A held cell covers whatever lands there."""
    return held or landed


def times(window: Window, factor: Number) -> Window:
    if factor == 1:
        return window
    wins = tuple(win._replace(multiplier=win.multiplier * factor) for win in window.wins)
    return Window(window.tiles, window.shown, window.judged, window.multiplier * factor, wins)


class _Reels:
    """Draws a spin's heights, mysteries and stops, in that order, and then each cell's value."""

    def __init__(self, mode: Mode, dealer: Dealer) -> None:
        self._mode, self._dealer, self._values = mode, dealer, dict(mode.values)
        self.heights = [dealer.option(each) for each in mode.heights] or [mode.rows] * len(
            mode.reels
        )
        self._revealed = {symbol: dealer.option(table) for symbol, table in mode.mystery}
        self.stops = () if mode.independent else dealer.stops(mode.reels)
        # Of each strip, the stop below the last that has come down.
        self._tops = [
            top_of(stop, rows) + rows for stop, rows in zip(self.stops, self.heights, strict=False)
        ]

    def land(self, index: int, cells: int) -> tuple[Tile, ...]:
        """So many cells come down onto a reel."""
        reel = self._mode.reels[index]
        if self._mode.independent:
            return tuple(
                self._tile(reel.symbols[self._dealer.place_in(reel)]) for _ in range(cells)
            )
        self._tops[index] -= cells
        return tuple(map(self._tile, reel.section(self._tops[index], cells)))

    def _tile(self, landed: str) -> Tile:
        symbol = self._revealed.get(landed, landed)
        value = self._dealer.option(self._values[symbol]) if symbol in self._values else 0
        return Tile(symbol, value, landed if landed in self._revealed else "")
