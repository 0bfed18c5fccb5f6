"""The exact odds of one spin."""

from onearm.exact.awards import award_odds
from onearm.exact.odds import AwardOdds, Means, Outcomes
from onearm.exact.sweeping import sweep

__all__ = ["AwardOdds", "Means", "Outcomes", "award_odds", "sweep"]
