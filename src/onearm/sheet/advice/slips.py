"""Slips in the strips, the wilds and the pay table."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product, takewhile

from onearm.errors import BeyondReach, GameError
from onearm.exact import award_odds
from onearm.game import Game, Mode
from onearm.game.bounds import most_cells
from onearm.game.doubts import Found
from onearm.game.mechanics import CLASSIC, mechanics
from onearm.game.origins import Laid, Written, reel_sets
from onearm.game.places import Key
from onearm.rules import Award, Judge, Kind, pay_table
from onearm.rules.awards import entry_of, entry_tables, pattern_of
from onearm.tables import Trackers
from onearm.text import quoted

SECONDS = 3  # for each search through the stacks of layers, which may be thousands

TABLES: dict[Kind, Key] = {
    Kind.RUN: ("lines", "runs"),
    Kind.PATTERN: ("lines", "patterns"),
    Kind.LINE_ANYWHERE: ("lines", "anywhere"),
    Kind.WAYS: ("ways",),
    Kind.CLUSTER: ("clusters",),
    Kind.ANYWHERE: ("anywhere",),
    Kind.SCATTER: ("scatters",),
}


def slips(written: Written) -> Found:
    yield from _awards_that_cannot_occur(written)
    yield from _entries_that_pay_nothing(written)
    yield from _wilds_that_pay_nothing(written)
    yield from _weights_for_stacks(written)
    yield from _wilds_that_meet(written)
    yield from _missing_images(written.game)


def _awards_that_cannot_occur(written: Written) -> Found:
    game, deadline = written.game, time.process_time() + SECONDS
    offered: dict[tuple[Kind, str, int], Laid] = {}
    possible: set[tuple[Kind, str, int]] = set()
    for laid in written.stacks:
        if not game.is_classic and time.process_time() > deadline:
            return  # Any stack that is left might pay them.
        awards = pay_table(laid.mode, game.bet())
        offered = {award[:3]: laid for award in awards} | offered
        if doubtful := [award for award in awards if award[:3] not in possible]:
            possible |= {award[:3] for award in _possible(laid.mode, game, doubtful)}
    if not offered and not game.features and not any(mode.counts for mode in game.modes):
        yield (), "nothing in this game pays", "Add a table such as [lines.runs]."
    for (kind, name, size), laid in offered.items():
        if (kind, name, size) not in possible:
            what = "this pattern" if kind is Kind.PATTERN else f"{size} of {quoted(name)}"
            fix = "Either the reels cannot show it, or a better award always takes its place."
            yield written.where(laid, *TABLES[kind], name), f"{what} is never paid", fix


def _possible(mode: Mode, game: Game, awards: list[Award]) -> list[Award]:
    """Exact where per-reel counts decide it. Elsewhere, all that the reels have the cells for."""
    counted: list[Award] = []
    window = replace(mode, counts=(), values=())
    if mechanics(window) <= CLASSIC | {"Entry.awards", "Pattern.awards"}:
        with suppress(BeyondReach):
            counted = [each.award for each in award_odds(Trackers(window, game.bet()))]
            awards = [award for award in awards if mode.cascade or award.kind is Kind.CLUSTER]
    return counted + [award for award in awards if _has_room(mode, award)]


def _has_room(mode: Mode, award: Award) -> bool:
    def cells(reel: int, symbols: frozenset[str]) -> int:
        return max(most_cells(mode, reel, symbols).values())

    reels, wilds = range(len(mode.reels)), frozenset(wild.symbol for wild in mode.wilds)
    if award.kind is Kind.SCATTER:
        return award.size <= sum(cells(reel, frozenset([award.name])) for reel in reels)
    if any(wild.covers for wild in mode.wilds):
        return True
    if award.kind is Kind.PATTERN:
        terms = enumerate(pattern_of(mode, award).terms)
        return all(cells(reel, term | wilds) for reel, term in terms if term)
    showing = sum(bool(cells(reel, entry_of(mode, award).symbols | wilds)) for reel in reels)
    return award.size <= showing * (1 if award.kind.feature in ("lines", "ways") else mode.rows)


def _entries_that_pay_nothing(written: Written) -> Found:
    idle: dict[tuple[Kind, str], Laid] = {}
    paying = set()
    for laid in written.stacks:
        for kind, entries in entry_tables(laid.mode).items():
            for entry in entries:
                if any(entry.pays.values) or entry.awards:
                    paying.add((kind, entry.name))
                elif not laid.spins.name:  # A feature may give 0 to switch an entry off.
                    idle.setdefault((kind, entry.name), laid)
    for (kind, name), laid in idle.items():
        if (kind, name) not in paying:
            cause = f"every pay of {quoted(name)} is 0"
            yield (
                written.where(laid, *TABLES[kind], name),
                cause,
                "Fill them in, or remove the entry.",
            )


def _wilds_that_pay_nothing(written: Written) -> Found:
    deadline = time.process_time() + SECONDS
    for laid in takewhile(lambda _: time.process_time() < deadline, written.stacks):
        mode = laid.mode
        if not mode.lines.paths and not mode.ways:
            continue
        judge = Judge(mode, written.game.bet())
        on_reels = [[w.symbol for w in mode.wilds if w.symbol in r.symbols] for r in mode.reels]
        for line in islice(product(*on_reels), 100):
            if not judge.window(tuple((symbol,) * mode.rows for symbol in line)).wins:
                cause = f"a full line of wilds, {quoted(' '.join(line))}, pays nothing"
                fix = "Wilds alone pay only through an entry that names them: add one."
                yield written.where(laid, "wilds", line[0]), cause, fix
                return


def _weights_for_stacks(written: Written) -> Found:
    """Where each cell draws a stop of its own, a weight is the natural thing."""
    tall = (it for it in written.stacks if it.mode.rows > 1 and not it.mode.independent)
    for laid in reel_sets(tall):
        for index, reel in enumerate(laid.mode.reels):
            for symbol, weight in zip(reel.symbols, reel.weights, strict=True):
                if weight > 1:
                    cause = f"{symbol}:{weight} is a weight: it shows one {symbol}, more often"
                    fix = f"For a stack of {weight}, write {symbol}*{weight}."
                    yield written.where(laid, "reels", index), cause, fix
                    return


def _wilds_that_meet(written: Written) -> Found:
    for laid in () if "wild_multipliers" in written.file.written else written.stacks:
        mode = laid.mode
        boosting = [wild.symbol for wild in mode.wilds if wild.strongest > 1]
        reels = sum(not set(boosting).isdisjoint(r.symbols) for r in mode.reels) if boosting else 0
        if reels > 1 or (reels and mode.rows > 1 and (mode.clusters or mode.anywhere)):
            cause = "multiplying wilds can meet in one win, and only the highest will count"
            fix = 'Say wild_multipliers = "highest", "product" or "sum" at the top of the file.'
            yield written.where(laid, "wilds", boosting[0], "multiplier"), cause, fix
            return


def _missing_images(game: Game) -> Found:
    for image in game.looks.images:
        try:
            game.source.read(image)
        except GameError as error:
            yield ("looks",), f"{quoted(image)}: {error.cause}", "A plain tile is drawn instead."
