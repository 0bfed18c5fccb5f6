"""Small random games that mix every key of the format."""

import random
from math import prod

import tomlkit
from hypothesis import strategies as st

from onearm.errors import GameError
from onearm.game import Source
from onearm.sheet import load_source

PLAIN = ["A", "B", "C", "x"]
PAYS = [0, 0.25, 1, 1, 2, 2, 3, 5, 7.5, 10, 40]
MULTIPLIERS = [1, 1, 2, 3, 1.5]
MOST_STOP_SETS = 250


def games_and_bets(*, cascades=False, clusters=False, caps=False, most_stop_sets=MOST_STOP_SETS):
    """Each flag lets its key be drawn. A failure prints the game's file."""
    seeds = st.integers(0, 2**32)
    return seeds.map(
        lambda seed: Draw(seed, cascades, clusters, caps, most_stop_sets).game_and_bet()
    )


class Case(tuple):
    def __repr__(self):
        return f"\n{self[0].source.text}\n{self[1]}"

    def _repr_pretty_(self, printer, cycle):
        printer.text(repr(self))


class Draw(random.Random):
    def __init__(self, seed, cascades=False, clusters=False, caps=False, most=MOST_STOP_SETS):
        super().__init__(seed)
        self.most = most
        self.cascades, self.clusters, self.caps = cascades, clusters, caps

    def game_and_bet(self):
        while True:
            try:
                game = load_source(Source("random.toml", tomlkit.dumps(self.file())))
            except GameError as error:
                if "free spins" not in error.cause:
                    raise
            else:
                bet = game.bet(self.choice(game.line_choices), self.randint(1, game.coins))
                return Case((game, bet))

    def maybe(self, chance=0.5):
        return self.random() < chance

    def some(self, items, most=3):
        return self.sample(items, self.randint(1, min(most, len(items))))

    def file(self):
        self.reels, self.rows = self.choice([1, 2, 3, 3, 3, 4, 4, 5]), self.randint(1, 4)
        self.coins, self.paths = self.randint(1, 3), self.randint(1, 4)
        strips = self.strips()
        self.symbols = sorted({word[0].upper() for strip in strips for word in strip.split()})
        self.names = [*self.symbols, "group"]
        self.has_cost = self.maybe(0.6)
        self.has_lines = not self.has_cost or self.maybe(0.6)
        self.both = self.maybe(0.3)

        file = {"format": 1, "name": "Random", "rows": self.rows, "coins": self.coins}
        file |= {"reels": strips, "wild_multipliers": self.choice(["highest", "product"])}
        if self.has_cost:
            file["cost"] = self.choice([1, 5, 2.5])
        if self.caps and self.maybe():
            file["max_win"] = self.choice([1, 2.5, 6, 20, 100])
        file |= self.sections()
        if self.maybe(0.8):
            restated = {key: value for key, value in self.sections().items() if self.maybe(0.3)}
            file["free"] = restated | {"multiplier": self.choice(MULTIPLIERS)}
            file["free"]["retrigger"] = self.maybe()
            if self.maybe(0.3):
                file["free"]["reels"] = self.strips()
        return file

    def strips(self):
        while True:
            strips = [[self.stop() for _ in range(self.randint(1, 6))] for _ in range(self.reels)]
            if prod(sum(1 + ("*" in word) for word in each) for each in strips) <= self.most:
                return [" ".join(strip) for strip in strips]

    def stop(self):
        symbol = self.choice([*PLAIN, "A", "a", "B", "W", "W", "V", "S", "T"])
        return symbol + self.choice(["", "", "", "", "*2", ":2", ":7"])

    def sections(self):
        wilds = [symbol for symbol in "WV" if symbol in self.symbols]
        scatters = [each for each in self.symbols if each in "ST" or self.maybe(0.05)]
        sections = {
            "groups": {"group": self.some(self.symbols)},
            "wilds": {symbol: self.wild() for symbol in wilds},
            "scatters": {symbol: self.scatter() for symbol in scatters},
        }
        if self.has_lines:
            sections["lines"] = self.lines()
        cells = self.reels * self.rows
        for key, most, chance in ("ways", self.reels, 0.6), ("anywhere", cells, 0.4):
            if self.has_cost and self.maybe(chance):
                sections[key] = self.entries(most)
        if self.clusters and self.has_cost and self.maybe(0.6):
            sections["clusters"] = self.entries(min(cells, 6))
        if self.cascades and self.maybe(0.7):
            ladder = [self.choice(MULTIPLIERS) for _ in range(self.randint(1, 3))]
            sections["cascade"] = {"multipliers": ladder} if self.maybe() else {}
        return sections

    def wild(self):
        wild = {"multiplier": self.choice(MULTIPLIERS), "expands": self.maybe(0.25)}
        if self.maybe(0.4):
            wild[self.choice(["only", "except"])] = self.some(self.names, 2)
        return wild

    def scatter(self):
        scatter = {"pays": self.counts(self.reels + 1, PAYS)} if self.maybe(0.7) else {}
        if self.maybe(0.7):
            scatter["free_spins"] = self.counts(self.reels + 1, [1, 1, 2, 3])
        return scatter

    def lines(self):
        paths = [[self.randint(1, self.rows) for _ in range(self.reels)] for _ in range(self.paths)]
        lines = {"paths": paths, "wins": self.choice(["best", "best", "all"])}
        if self.both or self.maybe(0.8):
            lines["runs"] = self.entries(self.reels)
        if self.both:
            return lines | {"direction": "both"}
        if self.maybe():
            lines["patterns"] = {self.pattern(): self.pattern_pay() for _ in range(3)}
        if self.maybe(0.4):
            lines["anywhere"] = self.entries(self.reels)
        return lines

    def pattern(self):
        terms = ["|".join(self.some(self.names, 2)) for _ in range(self.reels)]
        for reel in self.sample(range(self.reels), self.randrange(self.reels)):
            terms[reel] = "*"
        return " ".join(terms)

    def pattern_pay(self):
        if self.maybe(0.6):
            return self.choice(PAYS)
        key, most = self.choice([("on_line", self.paths), ("at_coins", self.coins)])
        return {"pays": self.choice(PAYS), key: self.counts(most, PAYS)}

    def entries(self, most):
        return {name: self.counts(most, PAYS) for name in self.some(self.names, 4)}

    def counts(self, most, values):
        return {str(count): self.choice(values) for count in self.some(range(1, most + 1))}
