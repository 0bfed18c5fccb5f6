"""Modes with cascades or clusters, which have no closed form: their cycle is played through."""

from onearm.errors import BeyondReach
from onearm.exact.cycle.by_rules import MOST_STOP_SETS, play_cycle
from onearm.exact.cycle.cost import estimate_seconds
from onearm.exact.cycle.enumeration import enumerate_spins
from onearm.exact.odds import Enumeration
from onearm.game import Bet, Mode
from onearm.progress import Progress

__all__ = ["enumerate_spins", "estimate_seconds", "play_through"]


def play_through(mode: Mode, bet: Bet, progress: Progress | None) -> Enumeration:
    """In compiled code or, if that cannot count the wins and the cycle is small, by the rules."""
    try:
        return enumerate_spins(mode, bet, progress)
    except BeyondReach:
        if mode.stop_sets > MOST_STOP_SETS:
            raise
        return play_cycle(mode, bet, progress)
