"""A game compiled to tables, all derived from `rules`."""

from onearm.tables.network import Ints, Layer, Network, common_unit, weave
from onearm.tables.trackers import Tracker, Trackers

__all__ = ["Ints", "Layer", "Network", "Tracker", "Trackers", "common_unit", "weave"]
