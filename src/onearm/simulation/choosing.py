"""The fastest way to play a game."""

from contextlib import suppress
from dataclasses import replace

from onearm.errors import BeyondReach
from onearm.game import Bet, Game
from onearm.simulation.by_rules import RulesSimulator
from onearm.simulation.classic.rounds import ClassicSimulator
from onearm.simulation.simulator import Simulator, played_slowly


def simulator_for(game: Game, bet: Bet, *, screened: bool = True) -> Simulator:
    """Screens take a while to build, and `play_from` has no use for them."""
    if paid := game.bet_mode(bet).spin:
        features = {each.name: each for each in game.features_at(bet)}
        at_this_bet = replace(game, paid=paid, features=features, bet_modes={})
        if at_this_bet.is_classic:
            return ClassicSimulator(at_this_bet, replace(bet, mode=None))

    # A classic game is spared these.
    from onearm.simulation.runs.playing import KernelSimulator
    from onearm.simulation.screening import ScreenedSimulator

    if screened:
        with suppress(BeyondReach):
            return ScreenedSimulator(game, bet)
    try:
        return KernelSimulator(game, bet)
    except BeyondReach as reason:
        played_slowly(reason)
        return RulesSimulator(game, bet)
