"""The wins of many windows at once, by the rules' own machines, and their `winInfo`."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from msgspec import Raw

from onearm.export.stake.books.arrays import (
    Numbering,
    Objects,
    filled,
    mapped,
    packed,
    remembering,
    unpacked,
    unpacked_rows,
)
from onearm.export.stake.books.boards import BLANK, NO_CELL, Face
from onearm.export.stake.books.events import Amounts, array, encoded, event, position, positions
from onearm.game import Bet, Column, Entry, Mode, Number
from onearm.rules import Award, Grid, Judge, Kind, Win
from onearm.rules.across import Choices, WaysMachine
from onearm.rules.lines import LineMachine, State
from onearm.rules.matching import plain
from onearm.simulation.runs.diary import BITS
from onearm.tables import Ints

Wins = tuple[Win, ...]  # of one window
Rule = Callable[[Grid], list[Win]]
UNKNOWN = -1


class BatchJudge:
    """The diary has a bit for each award that a window earned, so no rule is asked in vain.

    A rule is shown only the cells that matter to it, so that it is often asked the same again.
    """

    def __init__(self, mode: Mode, bet: Bet, awards: Sequence[Award]) -> None:
        judge = Judge(mode, bet)
        self._matcher, self._reels = judge.matcher, len(mode.reels)
        self._forms = Numbering(" ", "")  # as `NO_CELL` and `BLANK`
        self._spreading = {wild.symbol for wild in mode.wilds if wild.expands or wild.covers}
        self._lines = _Lines(judge, self._forms)
        self._across = [
            *(_Ways(mode, it, bet) for it in mode.ways),
            *judge.clusters,
            *judge.anywhere,
        ]
        self._scatters, self._ask = judge.scatters, remembering(self._answer)
        self._bits: dict[tuple[str, str], int] = {}
        for bit, (kind, name, *_) in enumerate(awards):
            rule = kind.feature, name * (kind.feature != "lines")
            self._bits[rule] = self._bits.get(rule, 0) | 1 << bit % BITS

    def judge(self, faces: Numbering[Face], cells: Ints, earned: Ints) -> tuple[Objects, Objects]:
        """The `Wins` of each window, and its `spreadWilds` or None."""
        forms, wins = self._forms, filled(len(cells), ())
        table = faces.table(lambda face: forms[self._matcher.form(face.tile)], int)
        table[NO_CELL] = NO_CELL
        judged = table[cells]
        spreads = self._spread(judged)

        def earning(feature: str, name: str = "") -> Ints:
            return np.flatnonzero(earned & self._bits.get((feature, name), 0))

        if len(at := earning("lines")):
            wins[at] = self._lines.judge(judged[at])
        for rule in self._across:
            if len(at := earning(rule.kind.feature, rule.entry.name)):
                seen = np.array([forms[it] if it in rule.matches else BLANK for it in forms])
                wins[at] += self._asked(rule.judge, seen[judged[at]])
        for each in self._scatters:  # These read the window as it is shown.
            if len(at := earning(Kind.SCATTER.feature, symbol := each.scatter.symbol)):
                seen = np.where([it.tile.symbol == symbol for it in faces], forms[symbol], BLANK)
                wins[at] += self._asked(each.judge, seen[cells[at]])
        return wins, spreads

    def _asked(self, rule: Rule, cells: Ints) -> Objects:
        return mapped(partial(self._ask, rule), packed(cells))

    def _answer(self, rule: Rule, key: bytes) -> Wins:
        form, columns = self._forms.things.__getitem__, unpacked_rows(key, self._reels)
        return tuple(rule(tuple([tuple(map(form, column)) for column in columns])))

    def _spread(self, cells: Ints) -> Objects:
        """Lets the wilds of these windows expand and cover. Gives the event of each, or None."""
        forms, events = self._forms, filled(len(cells), None)
        spreading = forms.table(lambda form: plain(form) in self._spreading, bool)
        for at in np.flatnonzero(spreading[cells].any((1, 2))) if spreading.any() else ():
            before = [tuple([forms.things[it] for it in its if it]) for its in cells[at].tolist()]
            changed = []
            for reel, column in enumerate(self._matcher.judged(tuple(before))):
                for row, form in enumerate(column) if column != before[reel] else ():
                    if form != before[reel][row]:
                        cells[at, reel, row] = forms[form]
                        changed.append({"reel": reel, "row": row + 1, "name": plain(form)})
            events[at] = event("spreadWilds", positions=changed) if changed else None
        return events


class _Lines:
    """Reads every line of every window together, a reel at a time."""

    def __init__(self, judge: Judge, forms: Numbering[str]) -> None:
        self._lines, self._forms = judge.lines, forms
        self._states = Numbering[tuple[LineMachine, int, State]]()  # with the reels read so far
        self._starts = [self._states[machine, 0, machine.start] for machine, _ in self._lines]
        self._after = np.zeros((0, 0), int)  # [state, form] -> the next state, once it is met
        self._pays: list[bool] = []  # of each state, whether a line that ends in it wins
        self._wins = remembering(self._wins_of)
        # The cells of a run follow from its length. Those of other wins depend on the symbols.
        self._runs_only = not (judge.mode.lines.patterns or judge.mode.lines.anywhere)

    def judge(self, cells: Ints) -> Objects:
        paths = np.array([path for _, path in self._lines])
        forms = np.stack([cells[:, reel, paths[:, reel]] for reel in range(cells.shape[1])])
        states = np.broadcast_to(self._starts, forms.shape[1:])
        for on_reel in forms:
            states = self._step(states, on_reel)
        for machine, reels, state in self._states.things[len(self._pays) :]:
            self._pays.append(reels == len(forms) and bool(machine.awards(state)))

        windows, lines = np.nonzero(np.array(self._pays)[states])
        shown = packed(forms[:, windows, lines].T * (not self._runs_only))
        wins = filled(len(cells), ())
        np.add.at(wins, windows, mapped(self._wins, lines, states[windows, lines], shown))
        return wins

    def _step(self, states: Ints, forms: Ints) -> Ints:
        more = np.subtract((len(self._states), len(self._forms)), self._after.shape)
        if more.any():
            self._after = np.pad(self._after, [(0, each) for each in more], constant_values=UNKNOWN)
        moves = states * len(self._forms) + forms
        for move in set(moves[self._after.take(moves) == UNKNOWN].tolist()):
            number, form = divmod(move, len(self._forms))
            machine, reel, state = self._states.things[number]
            after = machine.step(state, reel, self._forms.things[form])
            self._after[number, form] = self._states[machine, reel + 1, after]
        return np.asarray(self._after.take(moves))

    def _wins_of(self, line: int, end: int, shown: bytes) -> Wins:
        (machine, path), (*_, state) = self._lines[line], self._states.things[end]
        forms = [self._forms.things[each] for each in unpacked(shown)]
        wins = machine.awards(state)
        cells = (tuple([(r, path[r]) for r in machine.reels_in(win, forms)]) for win in wins)
        return tuple(win._replace(line=line + 1, cells=next(cells)) for win in wins)


class _Ways(WaysMachine):
    """It remembers, since finding the cells of a win reads the reels many times over."""

    def __init__(self, mode: Mode, entry: Entry, bet: Bet) -> None:
        super().__init__(mode, entry, bet)
        self._seen, self._won = remembering(super().sees), remembering(super()._read)

    def sees(self, column: Column) -> Choices:
        return self._seen(column)

    def _read(self, seen: Sequence[Choices]) -> list[Win]:
        return self._won(tuple(seen))


class WinInfo:
    """`event` is that of a window's wins, with all that multiplies the window."""

    def __init__(self, amounts: Amounts) -> None:
        self._amounts = amounts
        self.event, self._text = remembering(self._event), remembering(self._text_of)

    def _event(self, wins: Wins, factor: Number) -> bytes:
        total = self._amounts.of(credits_of(wins) * factor)
        texts = [self._text(win, factor) for win in wins if win.award.pay]
        return event("winInfo", totalWin=total, wins=array(texts))

    def _text_of(self, win: Win, factor: Number) -> bytes:
        award, amount, size = win.award, self._amounts.of, "kind"
        meta: dict[str, object] = {"winWithoutMult": amount(award.pay * win.ways)}
        meta["globalMult"] = factor
        if win.line:
            meta |= {"lineIndex": win.line, "multiplier": win.multiplier * factor}
            meta["lineMultiplier"] = win.multiplier
        elif award.kind is Kind.WAYS:
            meta |= {"ways": win.ways, "symbolMult": win.multiplier}
        elif award.kind is not Kind.SCATTER:
            size, middle = "clusterSize", win.cells[len(win.cells) // 2]
            meta |= {"clusterMult": win.multiplier, "overlay": Raw(position(middle))}
        head = {"symbol": award.name, size: win.size, "win": amount(win.credits * factor)}
        return encoded(head | {"positions": positions(win.cells), "meta": meta})


def credits_of(wins: Wins) -> Number:
    return sum([win.credits for win in wins])
