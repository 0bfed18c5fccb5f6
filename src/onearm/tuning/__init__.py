"""The search for reels that meet a target, and keep the game's character."""

from onearm.tuning.result import Change, Tuning
from onearm.tuning.rules import Rule
from onearm.tuning.saving import check_destination
from onearm.tuning.targets import Target
from onearm.tuning.tuner import tune

__all__ = ["Change", "Rule", "Target", "Tuning", "check_destination", "tune"]
