"""What the graph and the sieve are both made from: the trackers of a mode that can win anything."""

from onearm.errors import BeyondReach
from onearm.game import Bet, Mode
from onearm.tables import Trackers, common_unit

WAYS_EFFORT = 0.1  # Past this, tall reels take longer to tabulate than the table would ever save.


class Tracked:
    """For a mode without clusters or cascades. May raise `BeyondReach`."""

    def __init__(self, mode: Mode, bet: Bet) -> None:
        derived = Trackers(mode, bet, ways_effort=WAYS_EFFORT / max(len(mode.ways), 1))
        self.mode = mode
        self.trackers = [each for each in derived.all if any(each.automaton.wins)]
        automata = dict.fromkeys(each.automaton for each in self.trackers)
        self.features = tuple(dict.fromkeys(each.feature for each in automata))
        self.batch = 2**19 // (1 + len(self.trackers) // 64)

        self.pay_unit = common_unit(credits for each in automata for credits in each.credits)
        self.unit = self.pay_unit * mode.multiplier
        if sum(max(each.automaton.credits) for each in self.trackers) >= 2**63 * self.pay_unit:
            raise BeyondReach("its pays are too large, or too finely divided, for 64 bits")
