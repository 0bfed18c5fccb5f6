"""One step of a run: what a spin's windows, or a prize, come to, and what is left to play.

Play calls these with what was drawn, and the solver with everything that could be.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from onearm.game import Awards, Bet, Feature, Game, Meter, Mode, Number, Prize, Prizes, Spins
from onearm.game.model import spins_of
from onearm.rules.counts import Numbers, act, holds
from onearm.rules.records import Counted

Meters = tuple[Number, ...]  # as the feature lists them


class Step(NamedTuple):
    credits: Number
    awards: Awards
    ends: bool  # whether the run ends, whatever it has left
    meters: Meters = ()
    factors: tuple[Number, ...] = ()  # what the meters multiplied each window by
    counts: tuple[Counted, ...] = ()  # those whose conditions held
    rises: Meters = ()  # all that it adds to each meter, whatever its `most`


def levels(feature: Spins, meters: Meters) -> tuple[int, ...]:
    """How many levels each meter has reached."""
    return tuple(map(bisect_right, (meter.levels for meter in feature.meters), meters))


def settle(
    feature: Spins,
    mode: Mode,
    bet: Bet,
    meters: Meters,
    paid: Sequence[Number],
    awards: Awards,
    numbers: Numbers,
) -> Step:
    """A spin whose windows paid and awarded so much, and whose last gave these numbers."""
    return metered(feature, meters, reckon(feature, mode, bet, meters, paid, awards, numbers))


def reckon(
    feature: Spins,
    mode: Mode,
    bet: Bet,
    meters: Meters,
    paid: Sequence[Number],
    awards: Awards,
    numbers: Numbers,
) -> Step:
    """All of `settle` but where the meters end up. Only meters that multiply have a say in it."""
    defined = feature.meters
    factors = []
    for credits in paid:
        factors.append(
            prod(at for at, each in zip(meters, defined, strict=True) if each.multiplies)
        )
        if credits:
            meters = _raised(defined, meters, (meter.per_win for meter in defined))

    worth = bet.total * mode.multiplier * factors[-1]
    acting = [c for c in mode.counts if c.when != "end" and holds(c, numbers, any(paid))]
    counts = [act(count, numbers, worth) for count in acting]
    added = [add for count in counts for add in count.adds]
    adds = [sum(add for name, add in added if name == meter.name) for meter in defined]
    meters = _raised(defined, meters, adds)
    for place, count in enumerate(acting):
        if count.multiplies_by_meter and numbers[count.name]:
            reading = meters[[each.name for each in defined].index(count.multiplies_by_meter)]
            counts[place] = counts[place]._replace(multiplies=reading or 1)

    credits = sum(each * factor for each, factor in zip(paid, factors, strict=True))
    credits += sum(count.credits for count in counts)
    credits *= prod(count.multiplies for count in counts)

    wins = sum(map(bool, paid))
    rises = tuple(wins * m.per_win + add + m.per_spin for m, add in zip(defined, adds, strict=True))
    awards += tuple(award for count in counts for award in count.awards)
    ends = any(count.ends for count in counts)
    return Step(credits, awards, ends, (), tuple(factors), tuple(counts), rises)


def metered(feature: Spins, meters: Meters, step: Step) -> Step:
    """With the meters raised, and the awards of the marks that they pass."""
    raised, awards = _raised(feature.meters, meters, step.rises), step.awards
    for meter, before, after in zip(feature.meters, meters, raised, strict=True):
        awards += tuple((name, n) for mark, name, n in meter.marks if before < mark <= after)
    return step._replace(awards=awards, meters=raised)


def _raised(defined: Sequence[Meter], meters: Meters, adds: Iterable[Number]) -> Meters:
    return tuple(
        at + add if meter.most is None else min(at + add, meter.most)
        for meter, at, add in zip(defined, meters, adds, strict=True)
    )


def end_counts(mode: Mode, bet: Bet, numbers: Numbers) -> list[Counted]:
    """What acts as a run ends, on its last window."""
    acting = [each for each in mode.counts if each.when == "end" and holds(each, numbers, True)]
    return [act(count, numbers, bet.total) for count in acting]


def prize_step(feature: Prizes, prize: Prize, bet: Bet, remaining: int) -> Step:
    """`remaining` is how many prizes could be drawn after it."""
    credits = prize.pays * (bet.coins if feature.in_credits else bet.total)
    return Step(credits, prize.awards, prize.ends or not remaining)


def left_after(feature: Spins | Prizes, step: Step, left: int, played: int) -> int:
    """The spins that a run has left after this step. `left` and `played` both include it."""
    again = spins_of(step.awards, feature.name)
    if isinstance(feature, Prizes):
        return 0 if step.ends else left - 1 + again
    left = again if feature.resets and again else left - 1 + again
    return 0 if step.ends else within_most(feature, left, played)


def within_most(feature: Feature, left: int, played: int = 0) -> int:
    most = feature.most_spins if isinstance(feature, Spins) else None
    return min(left, most - played) if most else left


def runs_started(game: Game, awards: Awards, running: str = "") -> Awards:
    """Each new run and its spins, in the order of play: the file's, and then the shortest."""
    runs: list[tuple[str, int]] = []
    for name, feature in game.features.items() if awards else ():
        each = sorted(spins for awarded, spins in awards if awarded == name != running)
        if each and isinstance(feature, Spins):
            each = [within_most(feature, sum(each))]
        runs += [(name, spins) for spins in each]
    return tuple(runs)
