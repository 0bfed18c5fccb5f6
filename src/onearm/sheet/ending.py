"""Free spins must end: each must award fewer than one more, on average."""

from dataclasses import replace
from fractions import Fraction

from onearm.errors import GameError
from onearm.exact import Outcomes, sweep
from onearm.game import Game, Lines, Mode, limits
from onearm.game.places import place
from onearm.tables import Trackers


def check_ends(game: Game) -> None:
    """Refuse a game whose free spins never end, or run too long."""
    if game.free:
        base, free = (sweep(Trackers(_scatters_alone(mode), game.bet())) for mode in game.modes)
        check_outcomes(game, base, free)


def check_outcomes(game: Game, base: Outcomes, free: Outcomes) -> None:
    if trigger_rate := base.mean(lambda _, spins: spins > 0):
        awarded = base.mean(lambda _, spins: spins) / trigger_rate
        _check(game, awarded, again=free.mean(lambda _, spins: spins))


def _check(game: Game, awarded: Fraction, again: Fraction) -> None:
    fix = "Award fewer spins, make the scatter rarer, or set retrigger = false under [free]."
    if again >= 1:
        cause = f"free spins never end: each awards {float(again):.3g} more on average"
    elif (length := awarded / (1 - again)) > limits.MEAN_FREE_SPINS:
        cause = (
            f"free spins average {float(length):,.1f} a trigger, "
            f"over the limit of {limits.MEAN_FREE_SPINS:,}"
        )
    else:
        return
    scatter = next(each for each in game.base.scatters if each.free_spins.counts)
    raise GameError(cause, fix, place(game.source, ("scatters", scatter.symbol, "free_spins")))


def _scatters_alone(mode: Mode) -> Mode:
    awarding = tuple(scatter for scatter in mode.scatters if scatter.free_spins.counts)
    return replace(mode, scatters=awarding, wilds=(), lines=Lines(), ways=(), anywhere=())
