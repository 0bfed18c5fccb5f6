"""The command that plays a simulation's largest win again."""

from onearm.reports.commands import command_line
from onearm.simulation import Simulation
from onearm.simulation.result import LargestWin


def replay_command(result: Simulation, largest: LargestWin) -> str:
    game, bet = result.game, result.bet
    words = ["play", game.source.name]
    words += ["--lines", str(bet.lines)] if bet.lines != game.lines else []
    words += ["--coins", str(bet.coins)] if bet.coins != game.coins else []
    words += [str(stop) for spin in largest.stops for stop in spin]
    return command_line(*words)
