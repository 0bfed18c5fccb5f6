"""A game compiled to tables, all derived from `rules`."""

from onearm.tables.network import Ints, weave
from onearm.tables.trackers import Tracker, Trackers, has_closed_form
from onearm.tables.units import common_unit, in_units

__all__ = ["Ints", "Tracker", "Trackers", "common_unit", "has_closed_form", "in_units", "weave"]
