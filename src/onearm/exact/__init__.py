"""The exact odds of one spin."""

from onearm.exact.awards import award_odds
from onearm.exact.odds import AwardOdds, Outcomes
from onearm.exact.sweep import sweep

__all__ = ["AwardOdds", "Outcomes", "award_odds", "sweep"]
