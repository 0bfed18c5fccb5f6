"""The exact odds of one spin."""

from onearm.exact.awards import award_odds
from onearm.exact.odds import AwardOdds, Enumeration, Means, Outcomes, StepOdds
from onearm.exact.sweeping import sweep

__all__ = ["AwardOdds", "Enumeration", "Means", "Outcomes", "StepOdds", "award_odds", "sweep"]
