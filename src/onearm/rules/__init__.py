"""The plain statement of the game file's rules: (game, bet, source of stops) -> Round."""

from onearm.rules.awards import pay_table
from onearm.rules.judge import Judge
from onearm.rules.records import Award, Cell, Grid, Kind, Round, Spin, Stops, Win, Window
from onearm.rules.rounds import play_round
from onearm.rules.stops import RandomStops, ScriptedStops, StopSource

__all__ = [
    "Award",
    "Cell",
    "Grid",
    "Judge",
    "Kind",
    "RandomStops",
    "Round",
    "ScriptedStops",
    "Spin",
    "StopSource",
    "Stops",
    "Win",
    "Window",
    "pay_table",
    "play_round",
]
