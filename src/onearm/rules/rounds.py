"""One round: the paid spin, and the tree of runs that follows from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from onearm.errors import GameError
from onearm.game import (
    Awards,
    Bet,
    Game,
    Jackpot,
    Mode,
    Number,
    Prizes,
    Spins,
    Variants,
    WeightTable,
    limits,
)
from onearm.game.features import Choices
from onearm.game.places import place
from onearm.rules import steps
from onearm.rules.counts import cells_counted, measure
from onearm.rules.draws import Dealer, StopSource
from onearm.rules.holding import held_from, moved, nothing_held
from onearm.rules.judge import Judge, times
from onearm.rules.records import (
    Closing,
    Counted,
    Ending,
    Event,
    Held,
    JackpotWin,
    Layers,
    Opening,
    Pick,
    Readings,
    Round,
    Spin,
    Tiles,
)
from onearm.text import quoted


class Start(NamedTuple):
    """A run that has been awarded."""

    feature: str
    spins: int
    held: Held = ()


Run = Iterator[Event | Start]  # It goes on once each run that it starts has been played.


def play_round(game: Game, bet: Bet, source: StopSource) -> Round:
    playing = RoundInPlay(game, bet, Dealer(source))
    return playing.play(playing.first())


def play_run(
    game: Game, bet: Bet, source: StopSource, start: Start, most: int = limits.ROUND_SPINS
) -> Round:
    """A round that goes straight to a feature."""
    return RoundInPlay(game, bet, Dealer(source)).play(iter([start]), most)


def trigger_held(feature: object, tiles: Tiles, mode: Mode) -> Held:
    """What a run starts by holding, when a spin with this last window awards it."""
    if isinstance(feature, Spins) and feature.from_trigger:
        return held_from(tiles, feature.hold, mode)
    return ()


@dataclass(frozen=True)
class RoundInPlay:
    """Plays the runs of one round, with the draws that its dealer gives."""

    game: Game
    bet: Bet
    dealer: Dealer

    def play(self, first: Run, most: int = limits.ROUND_SPINS) -> Round:
        """Runs wait on a stack, so that they can nest to any depth."""
        game, events = self.game, list[Event]()
        cap = None if game.max_win is None else game.max_win * self.bet.total
        credits: Number = 0
        running: list[tuple[Run, str, Number]] = [(first, "", 0)]  # and the credits before each
        while running:
            run, feature, before = running[-1]
            event = None if cap is not None and credits >= cap else next(run, None)
            if event is None:
                running.pop()
                events += [Closing(feature, credits - before)] if feature else []
            elif isinstance(event, Start):
                running.append((self.run(event), event.feature, credits))
            else:
                events.append(event)
                credits += event.credits
            if len(events) > most:
                cause = f"{quoted(feature)} has not ended after {most:,} spins"
                where = place(game.source, game.features[feature].place if feature else ())
                raise GameError(cause, "Award fewer spins, or give it most_spins.", where)
        capped = cap is not None and credits >= cap
        won = credits if cap is None else min(credits, cap)
        return Round(self.bet, tuple(events), won, capped, tuple(self.dealer.draws))

    def _starts(self, awards: Awards, running: str = "") -> Iterator[Start]:
        return (Start(*run) for run in steps.runs_started(self.game, awards, running))

    def first(self) -> Run:
        """What the bet buys."""
        mode = self.game.bet_mode(self.bet)
        return self._spins(mode.spin, 1) if mode.spin else self._starts(mode.bought)

    def run(self, start: Start) -> Run:
        feature = self.game.features[start.feature]
        if isinstance(feature, Spins):
            return self._spins(feature, start.spins, start.held)
        if isinstance(feature, Prizes):
            return self._prizes(feature, start.spins)
        return self._jackpots(feature, start.spins)

    def _spins(self, feature: Spins, left: int, held: Held = ()) -> Run:
        name, dealer, judges = feature.name, self.dealer, _judges(self.game, self.bet)
        chosen = tuple(dealer.place_in(each.options) for each in feature.start_variants)
        meters = tuple(meter.start for meter in feature.meters)
        held, played = held or nothing_held(feature), 0
        if name:
            layers = _options(feature.start_variants, chosen)
            yield Opening(name, left, layers, held, _readings(feature, meters))
        while left:
            levels = steps.levels(feature, meters)
            drawn = tuple(dealer.place_in(each.options) for each in feature.variants)
            mode = feature.stacks[stack := chosen + levels + drawn]
            if (judge := judges.get((name, stack))) is None:
                judge = judges[name, stack] = Judge(mode, self.bet)
            held = moved(held, feature.moves)
            stops, windows = judge.windows(dealer, held)
            last = windows[-1].tiles
            numbers = {count.name: measure(count.gauge, last, held) for count in mode.counts}
            paid = [window.credits for window in windows]
            awards = tuple(award for window in windows for award in window.awards)
            step = steps.settle(feature, mode, self.bet, meters, paid, awards, numbers)
            played += 1
            left = steps.left_after(feature, step, left, played)
            yield Spin(
                stops,
                tuple(map(times, windows, step.factors)),
                step.credits,
                step.awards,
                name,
                _layers(feature, chosen, levels, drawn),
                _noted(step.counts, mode, last, held),
                held,
                kept := held_from(last, feature.hold, mode),
                _readings(feature, step.meters),
                left,
                bool(mode.cascade),
            )
            yield from self._triggered(step.awards, name, last, mode)
            if not left and (
                counts := _noted(steps.end_counts(mode, self.bet, numbers), mode, last, held)
            ):
                yield Ending(name, counts)
                awards = tuple(award for count in counts for award in count.awards)
                yield from self._triggered(awards, name, last, mode)
            held, meters = kept, step.meters

    def _triggered(self, awards: Awards, running: str, tiles: Tiles, mode: Mode) -> Iterator[Start]:
        for start in self._starts(awards, running):
            yield start._replace(held=trigger_held(self.game.features[start.feature], tiles, mode))

    def _prizes(self, feature: Prizes, left: int) -> Run:
        yield Opening(feature.name, left)
        table = WeightTable(tuple(range(len(feature.prizes))), feature.prizes.weights)
        while left:
            drawn = self.dealer.option(table)
            if feature.once:
                rest = tuple(each for each in table.options if each != drawn)
                table = WeightTable(rest, tuple(feature.prizes.weights[each] for each in rest))
            step = steps.prize_step(feature, feature.prizes.options[drawn], self.bet, len(table))
            left = steps.left_after(feature, step, left, 0)
            yield Pick(feature.name, drawn, step.credits, step.awards, left)
            yield from self._starts(step.awards, feature.name)

    def _jackpots(self, feature: Jackpot, times: int) -> Run:
        yield Opening(feature.name, times)
        for _ in range(times):
            yield JackpotWin(feature.name, feature.pays * self.bet.total)


@lru_cache(maxsize=64)
def _judges(game: Game, bet: Bet) -> dict[tuple[str, Choices], Judge]:
    """Each is made when its layers are first laid."""
    return {}


def _options(sets: tuple[Variants, ...], drawn: tuple[int, ...]) -> Layers:
    return tuple(
        (each.name, each.options.options[at]) for each, at in zip(sets, drawn, strict=True)
    )


def _layers(
    feature: Spins, chosen: tuple[int, ...], levels: tuple[int, ...], drawn: tuple[int, ...]
) -> Layers:
    reached = zip(feature.meters, levels, strict=True)
    laid = tuple((meter.name, str(meter.levels[level - 1])) for meter, level in reached if level)
    return _options(feature.start_variants, chosen) + laid + _options(feature.variants, drawn)


def _readings(feature: Spins, meters: steps.Meters) -> Readings:
    return tuple(zip((meter.name for meter in feature.meters), meters, strict=True))


def _noted(counts: Iterable[Counted], mode: Mode, tiles: Tiles, held: Held) -> tuple[Counted, ...]:
    """Those that did something, with the cells that they counted."""
    gauges = {count.name: count.gauge for count in mode.counts}
    return tuple(
        count._replace(cells=cells_counted(gauges[count.name], tiles, held))
        for count in counts
        if count != Counted(count.name, count.number)
    )
