"""A game compiled to tables, all derived from `rules`."""

from onearm.tables.network import Ints, weave
from onearm.tables.trackers import Tracker, Trackers
from onearm.tables.units import common_unit, in_units

__all__ = ["Ints", "Tracker", "Trackers", "common_unit", "in_units", "weave"]
