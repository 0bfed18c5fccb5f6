"""The counts of one mode, with the names in them resolved."""

from collections.abc import Mapping
from dataclasses import dataclass

from onearm.game.model import AwardTables, Count, CountTable, Gauge, Number
from onearm.game.names import Names, carried, named
from onearm.game.places import Fault, within
from onearm.game.schema import CountSection
from onearm.game.values import check_name


@dataclass(frozen=True)
class CountBuilder:
    counts: Mapping[str, CountSection]
    names: Names
    reels: int
    feature: str  # none for a paid spin
    meters: tuple[str, ...]

    def build(self, name: str, awards: AwardTables) -> Count:
        count = self.counts[name]
        with within("counts", name):
            self._check_actions(count, awards)
            meter = _meter_named(count)
            return carried(
                Count,
                count,
                (),
                self.names,
                name=check_name(name),
                gauge=self._gauge(name, count),
                pays=_table(count.pays),
                times=None if count.times is None else self._other(count.times, "times"),
                multiplies=_table(count.multiplies),
                multiplies_by_meter=None if meter is None else self._meter(meter, "multiplies"),
                awards=awards,
                adds=tuple((self._meter(n, "adds"), _table(add)) for n, add in count.adds.items()),
                needs=tuple((self._other(n, "needs"), least) for n, least in count.needs.items()),
                when=count.when or "always",
            )

    def _other(self, name: str, key: str) -> str:
        return named(name, self.counts, "count", (key,))

    def _meter(self, name: str, key: str) -> str:
        return named(name, self.meters, "meter", (key,))

    def _gauge(self, name: str, count: CountSection) -> Gauge:
        on = count.on or list(range(1, self.reels + 1))
        if max(on) > self.reels or len(set(on)) < len(on):
            cause = (
                "it names a reel twice" if max(on) <= self.reels else f"there is no reel {max(on)}"
            )
            raise Fault(cause, f"Name reels from 1 to {self.reels}, once each.", ("on",))
        try:
            of = self.names.members(count.of or [name], ("of",) if count.of else ())
        except Fault as fault:
            hint = "" if count.of else ' Or say what it counts, as in of = ["A"].'
            raise Fault(fault.cause, fault.fix + hint, fault.key) from None
        return carried(Gauge, count, (), self.names, of=of, on=tuple(reel - 1 for reel in on))

    def _check_actions(self, count: CountSection, awards: AwardTables) -> None:
        of_a_run = {"adds": bool(count.adds), "ends": count.ends is not None}
        if not self.feature:
            of_a_run |= {"when": count.when == "end", "multiplies": _meter_named(count) is not None}
            if key := _first_used(of_a_run):
                what = {"when": 'when = "end"', "multiplies": "a meter's name"}.get(key, key)
                fix = "Move it under one, as in [features.free.counts.NAME]."
                fix += ' Here, use "count" or a table.' if key == "multiplies" else ""
                raise Fault(f"{what} belongs inside a feature", fix, (key,))
        if count.when == "end":
            of_a_run["multiplies"] = count.multiplies != CountTable()
            of_a_run["awards"] = self.feature in dict(awards)
            if key := _first_used(of_a_run):
                cause = 'a count with when = "end" may only pay, and award other features'
                raise Fault(cause, f"Remove {key}, or give it a count of its own.", (key,))


def _first_used(keys: dict[str, bool]) -> str | None:
    return next((key for key, is_used in keys.items() if is_used), None)


def _table(action: CountTable[Number] | str) -> CountTable[Number] | None:
    return None if isinstance(action, str) else action


def _meter_named(count: CountSection) -> str | None:
    by = count.multiplies
    return by if isinstance(by, str) and by != "count" else None
