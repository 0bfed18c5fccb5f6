"""An award's hits as a formula on the counts, as a PAR sheet made by hand would have them.

These are only the usual formulas, not the rules. Each is used if it gives the very figure that the
solver found; if none does, as where a better award takes some hits, the figure is given instead.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations
from math import comb

from onearm.game import Mode
from onearm.reports.par.workbook.reels import ReelTabs
from onearm.reports.par.workbook.terms import Term, literal, product, total
from onearm.reports.words import Real
from onearm.rules import Kind
from onearm.rules.awards import entry_tables
from onearm.rules.matching import Matcher, Matches
from onearm.sheet.figures import AwardRow

MOST_PRODUCTS = 40  # added up in one formula

_IN_ORDER = (Kind.RUN, Kind.WAYS, Kind.PATTERN)
_IN_WINDOW = (Kind.WAYS, Kind.SCATTER, Kind.ANYWHERE)


class HitFormulas:
    def __init__(self, row: AwardRow, mode: Mode, reels: ReelTabs) -> None:
        self._row, self._mode, self._reels = row, mode, reels
        award, matcher = row.award, Matcher(mode)
        self._kind = award.kind
        self._serving = reels.showing if award.kind in _IN_WINDOW else reels.count
        order = list(range(len(mode.reels)))[:: -1 if row.from_right else 1]

        steps: tuple[int, ...] = ()
        self._matches: dict[int, Matches]  # for each reel that takes part, in the order read
        if award.kind is Kind.PATTERN:
            terms = next(each.terms for each in mode.lines.patterns if each.name == award.name)
            self._matches = {at: matcher.matches(term) for at, term in enumerate(terms) if term}
        elif award.kind is Kind.SCATTER:
            scatter = next(each for each in mode.scatters if each.symbol == award.name)
            steps = scatter.pays.counts + scatter.free_spins.counts
            natural = matcher.matches(frozenset([award.name]))[award.name]
            self._matches = {reel: {award.name: natural} for reel in order}
        else:
            entry = next(each for each in entry_tables(mode)[award.kind] if each.name == award.name)
            steps = entry.pays.counts
            self._matches = dict.fromkeys(order, matcher.matches(entry.symbols))

        # The award covers the counts from its own up to the table's next.
        self._next = min((step for step in steps if step > award.size), default=len(order) + 1)
        is_run = award.kind in (Kind.RUN, Kind.WAYS)
        self._lead = order[: award.size] if is_run else list(self._matches)
        self._rest = [reel for reel in order if reel not in self._lead]
        self._longer = order[award.size : self._next] if is_run and self._next <= len(order) else []

    def factors(self) -> list[Term]:
        """For each reel, the stops that serve the award."""
        factors = list(self._reels.totals)
        for reel in self._lead:
            factors[reel] = self._serving(self._matches[reel], reel)
        if len(self._longer) == 1:  # The next reel must break the run.
            reel = self._longer[0]
            factors[reel] -= self._serving(self._matches[reel], reel)
        return factors

    def hits(self, factors: list[Term]) -> Term | Real:
        if self._kind not in _IN_ORDER:
            return _first_equal(self._in_any_positions(factors), self._row.hits)

        def wilds(reel: int) -> Term:
            if self._kind is Kind.WAYS:
                return factors[reel] - self._serving(self._symbols(reel, natural=True), reel)
            return self._reels.count(self._symbols(reel, natural=False), reel)

        return _first_equal(self._in_order(factors, factors.__getitem__, wilds), self._row.hits)

    def multiplied(self, factors: list[Term], hits: Term) -> Term | Real:
        """The hits, each counted once for each way and each time that it is multiplied."""
        multiplier = literal(self._mode.multiplier)
        formulas = (each * multiplier for each in self._boosted(factors, hits))
        wanted = self._row.total / self._row.award.pay if self._row.award.pay else None
        return next(formulas) if wanted is None else _first_equal(formulas, wanted)

    def _boosted(self, factors: list[Term], hits: Term) -> Iterator[Term]:
        yield hits
        if self._kind not in _IN_ORDER:
            return

        def worth(value: Callable[[Real], Real]) -> Iterator[Term]:
            """Each cell counts for some value of its own multiplier."""
            cells = partial(self._cells, value)
            return self._in_order(factors, cells, partial(cells, wilds_only=True))

        yield from worth(lambda multiplier: multiplier)
        tallies = [each for matches in self._matches.values() for each in matches.values()]
        top = max(each.multiplier for each in tallies)
        # Where the highest counts, every hit is multiplied but those with no multiplying wild.
        for every, plain in zip(worth(lambda _: 1), worth(lambda m: int(m == 1)), strict=True):
            yield literal(top) * every - literal(top - 1) * plain

    def _cells(self, value: Callable[[Real], Real], reel: int, wilds_only: bool = False) -> Term:
        parts = [
            literal(value(tally.multiplier)) * self._reels.count([symbol], reel)
            for symbol, tally in sorted(self._matches[reel].items())
            if value(tally.multiplier) and not (wilds_only and tally.natural)
        ]
        return literal(self._mode.rows if self._kind is Kind.WAYS else 1) * total(parts)

    def _symbols(self, reel: int, natural: bool) -> list[str]:
        return [symbol for symbol, tally in self._matches[reel].items() if tally.natural == natural]

    def _in_order(
        self, factors: list[Term], cells: Callable[[int], Term], wilds: Callable[[int], Term]
    ) -> Iterator[Term]:
        """The product; then the product less the hits that start with one wild, or two, ..."""
        lead, rest = [cells(reel) for reel in self._lead], [factors[reel] for reel in self._rest]
        if len(self._longer) > 1:
            longer = [self._serving(self._matches[reel], reel) for reel in self._longer]
            rest = [product(rest) - product(longer + rest[len(longer) :])]
        yield product(lead + rest)
        starts: list[Term] = []
        for reel in self._lead:
            starts.append(wilds(reel))
            yield (product(lead) - product(starts + lead[len(starts) :])) * product(rest)

    def _in_any_positions(self, factors: list[Term]) -> Iterator[Term]:
        """A product for each choice of reels. It holds where no reel can show two."""
        reels = range(len(factors))
        sizes = range(self._row.award.size, min(self._next, len(factors) + 1))
        if 0 < sum(comb(len(factors), size) for size in sizes) <= MOST_PRODUCTS:
            misses = [whole - each for whole, each in zip(self._reels.totals, factors, strict=True)]
            yield total(
                product((factors if reel in chosen else misses)[reel] for reel in reels)
                for size in sizes
                for chosen in combinations(reels, size)
            )


def _first_equal(formulas: Iterable[Term], figure: Real) -> Term | Real:
    return next((formula for formula in formulas if formula.value == figure), figure)
