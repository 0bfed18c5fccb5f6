"""The slow twin of the solver: `play_round` itself, on every way that a round's draws can fall.

A run is played a spin at a time. Paths that have come to the same state of play are merged, by what
the rules' own record says of it, and only one of them is taken further. Each run that it starts is
played out once, and convolved in.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache

from onearm.rules import JackpotWin, Opening, Pick, Spin, Start
from onearm.rules.draws import Dealer
from onearm.rules.rounds import RoundInPlay


class TooMuch(Exception):
    pass


class _Fork(Exception):
    def __init__(self, table):
        self.table = table


class _Prefix:
    def __init__(self, draws):
        self.draws = iter(draws)

    def draw(self, reels, spin):
        return tuple(map(self.choose, reels))

    def choose(self, table):
        if (drawn := next(self.draws, None)) is None:
            raise _Fork(table)
        return drawn


class PlayedOut:
    """Before any cap. Counters of means are for one round."""

    def __init__(self, game, bet, most_plays):
        self._game, self._bet, self._left = replace(game, max_win=None), bet, most_plays
        self._run = cache(self._run)
        self._open = set()
        self.hit_rate = self.trigger_rate = 0
        self.wins, means = self._run(None)
        self.runs, self.spins, self.credits = Counter(), Counter(), Counter()
        self.meters, self.held = defaultdict(Counter), defaultdict(Counter)
        for (kind, name, *at), mean in means.items():
            if at:
                getattr(self, kind)[name][at[0]] += mean
            else:
                getattr(self, kind)[name] += mean

    def _play(self, start, draws):
        """The events up to the first draw past these, and the table of that draw."""
        self._left -= 1
        if self._left < 0:
            raise TooMuch
        table, events = RoundInPlay(self._game, self._bet, Dealer(_Prefix(draws))), []
        try:
            for event in table.run(start) if start else table.first():
                events.append(event)
        except _Fork as fork:
            return events, fork.table
        return events, None

    def _run(self, start):
        if start in self._open:
            raise TooMuch
        self._open.add(start)
        name = start.feature if start else ""
        ended, means = Counter(), Counter({("runs", name): 1})
        states = {None: ((), 0, Counter({0: Fraction(1)}))}  # draws, events seen, and wins so far
        while states:
            later = {}
            for draws, seen, wins in states.values():
                for chance, more, events, goes_on in self._next_steps(start, draws, seen):
                    weight, new = chance * wins.total(), events[seen:]
                    self._note(name, new, events, goes_on, weight, means)
                    won = Counter({sum(getattr(each, "credits", 0) for each in new): chance})
                    for each in (event for event in new if isinstance(event, Start)):
                        child, child_means = self._run(each)
                        won = self._added(won, child)
                        means.update({key: mean * weight for key, mean in child_means.items()})
                    onward = ended
                    if goes_on:
                        onward = later.setdefault(_state(events), (more, len(events), Counter()))[2]
                    onward.update(self._added(wins, won))
            states = later
        self._open.remove(start)
        return ended, means

    def _next_steps(self, start, draws, seen):
        waiting = [(Fraction(1), draws)]
        for chance, draws in waiting:
            events, table = self._play(start, draws)
            if table is None or len(events) > seen:
                yield chance, draws, events, table is not None
            else:
                shares = (Fraction(weight, table.weight) for weight in table.weights)
                waiting += [(chance * share, (*draws, at)) for at, share in enumerate(shares)]

    def _note(self, name, new, events, goes_on, weight, means):
        steps = [each for each in new if not isinstance(each, Start)]
        means["credits", name] += weight * sum(each.credits for each in steps)
        means["spins", name] += weight * sum(isinstance(e, Spin | Pick | JackpotWin) for e in steps)
        spins = [each for each in events if isinstance(each, Spin)]
        if not name:
            self.hit_rate += weight * any(spin.credits for spin in spins)
            self.trigger_rate += weight * (len(steps) < len(new))
        elif spins and not goes_on:
            means["held", name, sum(bool(t) for column in spins[-1].kept for t in column)] += weight
            means.update({("meters", (name, meter), at): weight for meter, at in spins[-1].meters})

    def _added(self, one, other):
        self._left -= len(one) * len(other) // 30
        total = Counter()
        for win, chance in one.items():
            for more, odds in other.items():
                total[win + more] += chance * odds
        return total


def _state(events):
    steps = [each for each in events if isinstance(each, Spin | Pick)]
    opening = next((each for each in events if isinstance(each, Opening)), None)
    picked = tuple(sorted(each.prize for each in steps if isinstance(each, Pick)))
    last = steps[-1] if steps else None
    remembered = (last.kept, last.meters) if isinstance(last, Spin) else ()
    return opening, len(steps), last and last.left, picked, remembered
