"""One spin: the window that the stops show, what it wins, and what cascades from it."""

from onearm.game import Bet, Mode, Number, limits
from onearm.rules.across import AnywhereMachine, ScatterMachine, WaysMachine
from onearm.rules.clusters import ClusterRule
from onearm.rules.lines import line_machines
from onearm.rules.matching import Matcher
from onearm.rules.records import Grid, Spin, Stops, Win, Window


class Judge:
    """Every rule of one mode, at one bet."""

    def __init__(self, mode: Mode, bet: Bet) -> None:
        self.mode, self.bet = mode, bet
        self.matcher = Matcher(mode)
        machines = line_machines(mode, bet.lines, bet.coins)
        self.lines = list(zip(machines, mode.lines.paths, strict=False))
        self.ways = [WaysMachine(mode, entry, bet) for entry in mode.ways]
        self.clusters = [ClusterRule(mode, entry, bet) for entry in mode.clusters]
        self.anywhere = [AnywhereMachine(mode, entry, bet) for entry in mode.anywhere]
        self.scatters = [ScatterMachine(scatter, bet) for scatter in mode.scatters]

    def spin(self, stops: Stops) -> Spin:
        mode = self.mode
        tops = [mode.top(stop) for stop in stops]
        grid = [reel.section(top, mode.rows) for reel, top in zip(mode.reels, tops, strict=True)]
        ladder = mode.cascade or (1,)
        windows: list[Window] = []
        while True:
            rung = ladder[min(len(windows), len(ladder) - 1)]
            windows.append(window := self.window(tuple(grid), rung * mode.multiplier))
            if not mode.cascade or not window.wins or len(windows) == limits.WINDOWS:
                return Spin(stops, tuple(windows))
            gone = window.winning_cells
            for index, reel in enumerate(mode.reels):
                kept = [
                    symbol for row, symbol in enumerate(grid[index]) if (index, row) not in gone
                ]
                gaps = mode.rows - len(kept)
                tops[index] -= gaps
                grid[index] = (*reel.section(tops[index], gaps), *kept)

    def window(self, shown: Grid, multiplier: Number = 1) -> Window:
        judged = tuple(map(self.matcher.expand, shown))
        wins = self._line_wins(judged)
        for rule in (*self.ways, *self.clusters, *self.anywhere):
            wins += rule.judge(judged)
        for scatter in self.scatters:
            wins += scatter.judge(shown)
        multiplied = (win._replace(multiplier=win.multiplier * multiplier) for win in wins)
        return Window(shown, judged, multiplier, tuple(multiplied))

    def _line_wins(self, grid: Grid) -> list[Win]:
        return [
            win._replace(line=line, cells=tuple((reel, path[reel]) for reel in reels))
            for line, (machine, path) in enumerate(self.lines, 1)
            for win, reels in machine.judge([grid[reel][row] for reel, row in enumerate(path)])
        ]
