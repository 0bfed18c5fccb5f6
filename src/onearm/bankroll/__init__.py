"""How money fares over many rounds: a player's purse, or a machine's hopper."""

from onearm.bankroll.outlook import Outlook
from onearm.bankroll.plans import Plan, flat, hopper, tip
from onearm.bankroll.visits import Forecast, forecast

__all__ = ["Forecast", "Outlook", "Plan", "flat", "forecast", "hopper", "tip"]
