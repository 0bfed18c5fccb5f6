"""All that a spin wins, as one number: a field for each kind of pay, and one for spins awarded."""

from operator import add

import numpy as np

from onearm.errors import BeyondReach
from onearm.tables import Tracker, common_unit, in_units


class Packing:
    """Raises `BeyondReach` if the fields do not fit in a word."""

    def __init__(self, trackers: list[Tracker]) -> None:
        automata = [each.automaton for each in trackers]
        self.features = tuple(dict.fromkeys(each.feature for each in automata))
        self.unit = common_unit(credits for each in set(automata) for credits in each.credits)
        self.pays = {each: [sum(n for _, n in own) for own in each.awards] for each in automata}

        shift = sum(max(self.pays[each]) for each in automata).bit_length()
        fields = [(0, 2**shift - 1, 1)]
        for feature in reversed(self.features):  # Scatters come last, and so lie lowest.
            own = [each for each in automata if each.feature == feature]
            step = common_unit(credits for each in set(own) for credits in each.credits)
            for each in set(own):
                steps = (in_units(credits, step) << shift for credits in each.credits)
                self.pays[each] = list(map(add, self.pays[each], steps))
            bits = sum(in_units(max(each.credits), step) for each in own).bit_length()
            fields.insert(0, (shift, 2**bits - 1, in_units(step, self.unit) if bits else 0))
            shift += bits
        if shift > 63 or sum(mask * worth for _, mask, worth in fields) >= 2**63:
            raise BeyondReach("its pays are too large, or too finely divided, for 64 bits")
        self.fields = np.array(fields, np.uint64)  # shift, mask, and the units that 1 is worth
