"""The large wins that a sample may not have met yet, for which its intervals must leave room."""

from onearm.game import Bet, Game, Mode, Number
from onearm.rules import pay_table

FREE_SPINS = "free_spins"  # their heading in the split


def top_prizes(game: Game, bet: Bet) -> dict[str, Number]:
    """In credits, for each feature that pays, under the headings of the split."""
    prizes = _by_feature(game.base, bet)
    if game.free and (free := _by_feature(game.free, bet)) and (spins := most_spins(game.base)):
        # A long run of free spins is a prize too, even if no one of them is.
        prizes[FREE_SPINS] = max(*free.values(), spins * bet.total * game.free.multiplier)
    return prizes


def most_spins(mode: Mode) -> int:
    """The largest award of free spins."""
    return max((spins for each in mode.scatters for spins in each.free_spins.values), default=0)


def _by_feature(mode: Mode, bet: Bet) -> dict[str, Number]:
    """Each feature's top award, times the strongest one of the mode's multipliers."""
    boost = max([mode.multiplier, *mode.cascade, *(wild.multiplier for wild in mode.wilds)])
    prizes: dict[str, Number] = {}
    for award in pay_table(mode, bet):
        if award.pay:
            prizes[award.kind.feature] = max(prizes.get(award.kind.feature, 0), award.pay * boost)
    return prizes
