"""A round must end, and no feature may run too long on average. This is proved as a game loads."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any

from onearm.chain import RoundOdds, SpinLibrary
from onearm.chain.totals import TooLong, refuse
from onearm.errors import BeyondReach, GameError
from onearm.exact import award_odds
from onearm.exact.budget import Budget
from onearm.game import Bet, BetMode, Count, Feature, Game, Lines, Mode, Prizes, Spins, limits
from onearm.game.game import led_to
from onearm.game.mechanics import mechanics
from onearm.game.model import awards_at, spins_of
from onearm.rules import RandomStops, Start, play_run
from onearm.rules.steps import within_most
from onearm.tables import Trackers, has_closed_form

_NOT_ADDITIVE = {"Mode.counts", "Spins.meters", "Spins.resets"}  # More windows may award less.
FEW_STOP_SETS = 500  # Up to here, solving a cascade is as quick as sampling it.
SAMPLES = (250, 1_000, 4_000)
QUICK_SECONDS, MOST_SECONDS = 3, 60
RUNS, RUN_SPINS = 12, 12 * limits.MEAN_FREE_SPINS  # played where nothing else can tell


def check_ends(game: Game) -> None:
    """Raises `TooLong`, with the feature's name."""
    bets = [game.bet(bet_mode=name) for name in (None, *game.bet_modes)]
    bets = [bet for bet in bets if not _is_plainly_short(game, bet)]
    is_small = all(has_closed_form(m) or m.stop_sets <= FEW_STOP_SETS for m in game.modes)
    if not bets or (is_small and _solved(game, bets, QUICK_SECONDS)):
        return
    if not is_small and not mechanics(*game.spins) & _NOT_ADDITIVE:
        # Clusters award nothing, and what falls in only adds to what the first window awards.
        first_windows = _with_modes(game, lambda mode: replace(mode, cascade=(), clusters=()))
        if _solved(first_windows, bets, QUICK_SECONDS) and not any(m.cascade for m in game.modes):
            return
    if not all(map(has_closed_form, game.modes)):
        with suppress(BeyondReach):
            if (doubt := _doubt(game, bets)) and not _solved(game, bets, MOST_SECONDS):
                cause = f"{doubt.cause}, at the top of a sample's range"
                raise TooLong(cause, doubt.fix, doubt.place)
            return
    _play_some(game)


def _is_plainly_short(game: Game, bet: Bet) -> bool:
    """Whether no run can lead to another of its own feature, or can pass the limit."""
    features, mode = game.features_at(bet), game.bet_mode(bet)
    awarding: list[Feature] = [*filter(None, [mode.spin]), *features]
    for feature in features:
        others = tuple(each for each in feature.awards if each[0] != feature.name)
        if any(each is feature for each in led_to(others, game.features)):
            return False
        bought = spins_of(mode.bought, feature.name)
        first = max(bought, *(_most_awarded(each, feature.name, game) for each in awarding))
        if _most_spins(feature, first, game) > limits.MEAN_FREE_SPINS:
            return False
    return True


def _most_spins(feature: Feature, first: int, game: Game) -> float:
    """No fewer than a run plays on average, if it starts with no more than `first`."""
    if feature.name not in dict(feature.awards):
        return first
    if not isinstance(feature, Spins):
        return len(feature.prizes) if isinstance(feature, Prizes) and feature.once else inf
    marks = sum(n for meter in feature.meters for _, name, n in meter.marks if name == feature.name)
    if (more := max(_mean_retrigger(mode, feature.name, game) for mode in feature.modes)) < 1:
        return min((first + marks) / (1 - more), feature.most_spins or inf)
    again: float = 0
    for mode in feature.modes:
        others = tuple(count for count in mode.counts if not _needs_a_new_cell(count, feature))
        if feature.name in dict(replace(mode, counts=others).awards):
            again = inf
        again = max(again, spins_of(mode.awards, feature.name) * mode.rows * len(mode.reels))
    return min(first + again + marks, feature.most_spins or inf)


def _mean_retrigger(mode: Mode, name: str, game: Game) -> float:
    """The spins of its own feature that a spin awards, if only scatters on plain strips do."""
    bare = replace(mode, wilds=(), lines=Lines(), ways=(), anywhere=(), counts=(), values=())
    bare = replace(bare, mystery=(), wild_multipliers="highest")
    hidden = {symbol for each, table in mode.mystery for symbol in (each, *table.options)}
    is_plain = has_closed_form(mode) and not mechanics(bare)
    by_others = name in dict(replace(mode, scatters=()).awards)
    if by_others or not is_plain or any(each.symbol in hidden for each in mode.scatters):
        return inf
    awards = award_odds(Trackers(bare, game.bet()))
    spins = sum(each.hits * spins_of(each.award.features, name) for each in awards)
    return float(spins / mode.cycle)


def _needs_a_new_cell(count: Count, feature: Spins) -> bool:
    """Whether it awards the feature only as one more cell is held for good."""
    is_held = count.gauge.new and count.gauge.of <= feature.hold and not feature.moves
    return is_held and not spins_of(awards_at(count.awards, 0), feature.name)


def _leads_back(feature: Feature, game: Game) -> bool:
    return any(each is feature for each in led_to(feature.awards, game.features))


def _most_awarded(feature: Feature, name: str, game: Game) -> int:
    """No fewer than the spins of the named feature that one step of this one can award."""
    if not isinstance(feature, Spins):
        return spins_of(feature.awards, name)
    most = sum(spins for meter in feature.meters for _, each, spins in meter.marks if each == name)
    return most + max(
        spins_of(mode.awards, name)
        * (2 * game.lines if spins_of(mode.lines.awards, name) else 1)
        * (limits.WINDOWS if mode.cascade and (mode.scatters or mode.lines.awards) else 1)
        for mode in feature.modes
    )


def _with_modes(game: Game, change: Callable[[Mode], Mode]) -> Game:
    def changed(each: Any) -> Any:
        return (
            replace(each, modes=tuple(map(change, each.modes))) if isinstance(each, Spins) else each
        )

    return replace(
        game,
        paid=changed(game.paid),
        features={name: changed(each) for name, each in game.features.items()},
        bet_modes={n: replace(each, spin=changed(each.spin)) for n, each in game.bet_modes.items()},
    )


def _solved(game: Game, bets: list[Bet], seconds: float) -> bool:
    try:
        _follow(SpinLibrary(game, game.bet(), Budget(seconds)), bets)
    except BeyondReach:
        return False
    return True


def _follow(library: SpinLibrary, bets: list[Bet]) -> None:
    for bet in bets:
        RoundOdds(library, bet, "none")


def _doubt(game: Game, bets: list[Bet]) -> TooLong | None:
    """A short sample clears nearly every game at once, even with its awards made likelier."""
    from onearm.chain.sampled import SampledLibrary

    for spins in SAMPLES:
        sample = partial(SampledLibrary, game, game.bet(), spins=spins)
        try:
            _follow(sample(Budget(QUICK_SECONDS), lean=1), bets)
        except TooLong as error:
            doubt = error
        else:
            return None
        try:
            _follow(sample(Budget(QUICK_SECONDS), lean=-1), bets)
        except TooLong as error:
            raise TooLong(f"{error.cause}, in a sample", error.fix, error.place) from None
    return doubt


def _play_some(game: Game) -> None:
    """The last resort: a few runs of each feature, played by the rules."""
    uncapped, source = replace(game, max_win=None), RandomStops(seed=0)
    parts: list[Feature | BetMode] = [game.paid, *game.bet_modes.values(), *game.features.values()]
    awards = [each for part in parts for each in part.awards]
    for name, spins in dict(sorted(awards, reverse=True)).items():
        left = RUN_SPINS
        for _ in range(RUNS if _leads_back(game.features[name], game) else 0):
            start = Start(name, within_most(game.features[name], spins))
            try:
                left -= len(play_run(uncapped, game.bet(), source, start, left).events)
            except GameError:
                refuse(game, name, how=", in a sample of its runs")
