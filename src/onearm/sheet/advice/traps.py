"""Rules that act, but not as they seem to. docs/features.md explains each."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from typing import NamedTuple

from onearm.game import CountTable, Gauge, Jackpot, Mode, Spins
from onearm.game.bounds import most_counted
from onearm.game.doubts import Found
from onearm.game.game import led_to
from onearm.game.layers import alone, layers
from onearm.game.model import AwardTables
from onearm.game.origins import Laid, Written
from onearm.rules import Win
from onearm.rules.awards import entry_tables
from onearm.rules.lines import LineMachine, State
from onearm.sheet.advice.slips import TABLES
from onearm.text import fold, quoted

MOST_LINE_STEPS = 100_000  # in the search for a line on which a bonus is lost: about a second
MOST_MODES = 20  # among which those are shared


class _Trigger(NamedTuple):
    """A scatter or a count that awards features."""

    table: str
    name: str
    gauge: Gauge
    awards: AwardTables


def traps(written: Written) -> Found:
    # Of the many stacks that may share a rule, the first speaks for all.
    seen = set()
    for laid in written.stacks:
        mode = laid.mode
        for trigger in _triggers(mode):
            if (case := (laid.spins.name, trigger, bool(mode.cascade))) not in seen:
                seen.add(case)
                yield from _held_triggers(written, laid, trigger)
                yield from _awards_that_overlap(written, laid, trigger)
                yield from _scatters_that_vanish(written, laid, trigger)
    yield from _wilds_for_counted_symbols(written)
    yield from _ways_back_in(written)
    yield from _bonuses_outranked(written)


def _triggers(mode: Mode) -> Iterator[_Trigger]:
    every_reel = tuple(range(len(mode.reels)))
    for each in mode.scatters:
        gauge = Gauge(frozenset([each.symbol]), every_reel, "cells", new=False, full=False)
        yield _Trigger("scatters", each.symbol, gauge, each.awards)
    for count in mode.counts:
        if count.when != "end":
            yield _Trigger("counts", count.name, count.gauge, count.awards)


def _held_triggers(written: Written, laid: Laid, trigger: _Trigger) -> Found:
    """Where held cells move, they leave in the end: that is how wilds are made to walk."""
    feature, table, name = laid.spins, trigger.table, trigger.name
    if trigger.gauge.new or feature.moves or trigger.gauge.of.isdisjoint(feature.hold):
        return
    for awarded, _ in trigger.awards:
        if written.where(laid, table, name, "awards", awarded)[0] == table:
            cause = (
                f"it inherits {table}.{name}, so the cells that it holds "
                f"award {quoted(awarded)} again on every spin"
            )
            cure = f"counts.{name}.new = true" if table == "counts" else "retrigger = false"
            fix = f"In this feature, write {cure}, or {table}.{name} = false."
            yield written.of_feature(feature, "hold"), cause, fix


def _awards_that_overlap(written: Written, laid: Laid, trigger: _Trigger) -> Found:
    """A jackpot is usually meant to come on top."""
    game = written.game
    tables = [
        (name, table, min(count for count, spins in table.items() if spins))
        for name, table in trigger.awards
        if any(table.values) and not isinstance(game.features[name], Jackpot)
    ]
    for (lesser, table, low), (greater, _, high) in permutations(tables, 2):
        reaches_up = 0 < low < high and table.at(high) and high not in table.counts
        if reaches_up and high <= most_counted(game, laid.mode, trigger.gauge):
            cause = f"a count of {high} awards {quoted(lesser)} as well as {quoted(greater)}"
            fix = f"Add {high} = 0 to this table, or {high} = {table.at(high)} if both are meant."
            yield written.where(laid, trigger.table, trigger.name, "awards", lesser), cause, fix


def _scatters_that_vanish(written: Written, laid: Laid, trigger: _Trigger) -> Found:
    """A game with nothing but plain free spins is taken to mean it."""
    mode, symbol = laid.mode, trigger.name
    if trigger.table != "scatters" or not mode.cascade or written.game.is_classic:
        return
    if trigger.awards or any(symbol in count.gauge.of for count in mode.counts):
        cause = f"{quoted(symbol)} vanishes as soon as it wins, and is gone when the cascade ends"
        fix = f"If it should stay, move its tables to [counts.{symbol}]."
        yield written.where(laid, "scatters", symbol), cause, fix


def _wilds_for_counted_symbols(written: Written) -> Found:
    """Those that are counted as a scatter would be. A wild with `only` has been thought about."""
    if not any(mode.counts for mode in written.game.modes):
        return
    stated = (alone(layer).wilds.items() for _, layer in layers(written.file))
    told = {fold(name) for wilds in stated for name, wild in wilds if wild.only}
    for laid in written.stacks:
        mode = laid.mode
        counted = {
            symbol
            for count in mode.counts
            if count.awards
            or (count.gauge.by == "cells" and count.pays not in (None, CountTable()))
            for symbol in count.gauge.of
            if len(count.gauge.of) == 1 and not count.gauge.full
        }
        entries = (entry for table in entry_tables(mode).values() for entry in table)
        terms = (term or () for pattern in mode.lines.patterns for term in pattern.terms)
        paying = counted and counted & set().union(*(each.symbols for each in entries), *terms)
        for wild in mode.wilds:
            if fold(wild.symbol) not in told and (both := paying & wild.stands_for):
                told.add(fold(wild.symbol))
                cause = f"it stands in for {quoted(min(both))}, which is counted but is no scatter"
                fix = "Name that in except. If it is meant, list all that it stands for in only."
                yield written.where(laid, "wilds", wild.symbol), cause, fix


def _ways_back_in(written: Written) -> Found:
    features = written.game.features
    for feature in features.values():
        if not isinstance(feature, Spins) or written.section(feature).retrigger:
            continue
        for name in dict(feature.awards):
            if any(each is feature for each in led_to(features[name].awards, features)):
                cause = f"this feature can still come again, by way of {quoted(name)}"
                fix = f"To stop that, remove its awards of {quoted(name)} with false."
                yield written.of_feature(feature, "retrigger"), cause, fix


def _bonuses_outranked(written: Written) -> Found:
    modes = [it for it in written.stacks if it.mode.lines.wins == "best" and it.mode.lines.awards]
    for laid in modes[:MOST_MODES]:
        steps = MOST_LINE_STEPS // min(len(modes), MOST_MODES)
        for line, lost, rival in _lines_of_two_wins(laid.mode, written.game.coins, steps):
            cause = (
                f"on the line {quoted(' '.join(line))}, the pay for {quoted(rival.award.name)} "
                "takes the place of this bonus"
            )
            fix = 'Give the bonus a higher pay, keep wilds out of it, or use wins = "all".'
            yield written.where(laid, *TABLES[lost.award.kind], lost.award.name), cause, fix
            return


def _lines_of_two_wins(
    mode: Mode, coins: int, steps: int
) -> Iterator[tuple[tuple[str, ...], Win, Win]]:
    """Lines on which a bonus with no pay and a paying win meet, as far as so many steps find."""
    machine = LineMachine(replace(mode, lines=replace(mode.lines, wins="all")), 0, coins)
    mysteries = dict(mode.mystery)
    lines: dict[State, tuple[str, ...]] = {machine.start: ()}
    for reel, strip in enumerate(mode.reels):
        landed = dict.fromkeys(strip.symbols)
        shown = [s for it in landed for s in (mysteries[it].options if it in mysteries else [it])]
        some = islice(lines.items(), max(steps // len(mode.reels) // len(shown), 1))
        lines = {machine.step(state, reel, s): (*line, s) for state, line in some for s in shown}
    for state, line in lines.items():
        for lost, rival in permutations(machine.awards(state), 2):
            if not lost.credits and rival.credits and lost.from_right == rival.from_right:
                yield line, lost, rival
