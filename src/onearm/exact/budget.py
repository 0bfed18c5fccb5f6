"""How much work a solution may take. It is reckoned, not timed, so every run decides alike."""

import logging
from dataclasses import dataclass
from math import inf

from onearm.errors import BeyondReach
from onearm.progress import Progress, checkpoint

log = logging.getLogger("onearm")

LONG_SECONDS = 60


@dataclass
class Budget:
    seconds: float
    effort: float = 1  # the multiple of a sweep's usual limits
    progress: Progress | None = None
    spent: float = 0
    _planned: float = 0

    def plan(self, seconds: float) -> None:
        """Of all the long work that is to come."""
        self.require(seconds)
        self._planned = self.spent + seconds
        if seconds > LONG_SECONDS:
            log.info("Solving this exactly will take about %s.", duration(seconds))

    def begin(self, seconds: float) -> Progress | None:
        """Spend so much on one piece of long work, which may tell how far it has got."""
        self.require(seconds)
        report, before = self.progress, self.spent
        self.spent += seconds
        whole = max(self._planned, self.spent)
        return report and (lambda done: report((before + done * seconds) / whole))

    def require(self, seconds: float) -> None:
        """Refuse at once work that would not fit."""
        if self.spent + seconds > self.seconds or seconds == inf:
            wait = duration(self.spent + seconds)
            raise BeyondReach(f"an exact answer would take about {wait} (--exact insists on it)")

    def spend(self, seconds: float) -> None:
        checkpoint.get()()
        self.spent += seconds
        if self.spent > self.seconds:
            wait = duration(self.seconds)
            raise BeyondReach(f"an exact answer would take over {wait} (--exact insists on it)")


def duration(seconds: float) -> str:
    for unit, length in ("years", 31_557_600), ("days", 86_400), ("hours", 3_600), ("minutes", 60):
        if 1.5 * length <= seconds < 1e6 * length:
            return f"{float(f'{seconds / length:.2g}'):,.0f} {unit}"
    return "a minute" if seconds < 90 else "a million years or more"
