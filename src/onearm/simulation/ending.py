"""Free spins that cascade can run on in ways that only play reveals. This catches them."""

from onearm.errors import GameError
from onearm.game import limits
from onearm.simulation.estimates import mean
from onearm.simulation.sums import Sums

SURE = 1 - 1e-12


def check_ends(awarded: Sums, again: Sums, spins: int, place: str) -> None:
    """`awarded` is by the paid spins that triggered, and `again` by so many free spins."""
    if not spins:
        return
    each, first = mean(again, spins, 0, SURE), mean(awarded, awarded.count, 0, SURE)
    if max(first.low, 1) > limits.MEAN_FREE_SPINS * (1 - each.low):
        cause = (
            f"free spins never end, or average over the limit of {limits.MEAN_FREE_SPINS:,} a "
            f"trigger: in play, each awards {each:.3g} more on average"
        )
        fix = "Award fewer spins, make the scatter rarer, or set retrigger = false under [free]."
        raise GameError(cause, fix, place)
