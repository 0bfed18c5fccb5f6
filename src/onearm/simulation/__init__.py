"""Measures a game by playing it: whole rounds, in compiled kernels, on many cores or machines."""

from onearm.simulation.cluster import ClusterFailed
from onearm.simulation.result import Simulation
from onearm.simulation.running import Interrupted, simulate

__all__ = ["ClusterFailed", "Interrupted", "Simulation", "simulate"]
