"""Rules of counts, meters and features that can never act.

Layers and copies inherit much that they have no use for, so a rule is idle only if it is so
wherever it is in force.
"""

from collections.abc import Iterator
from decimal import Decimal
from math import inf

from onearm.game import FREE, Count, CountTable, Jackpot, Meter, Mode, Number, Spins
from onearm.game.bounds import most_cells, most_counted
from onearm.game.doubts import Found
from onearm.game.layers import alone, kept, layers
from onearm.game.origins import Laid, Written
from onearm.game.places import Key
from onearm.text import fold, quoted


def idle_rules(written: Written) -> Found:
    yield from _features_not_awarded(written)
    yield from _numbers_out_of_reach(written)
    yield from _counts_that_do_nothing(written)
    yield from _symbols_rules(written)
    yield from _meters(written)
    for feature in written.game.features.values():
        if isinstance(feature, Spins):
            yield from _struck_awards(written, feature)
            yield from _run_keys(written, feature)
    yield from _offers(written)


def _features_not_awarded(written: Written) -> Found:
    file, places = written.file, [each.place for each in written.game.features.values()]
    used = {*places, *map(written.original, places)}
    for place in file.described:
        if place == (FREE,) and place not in used and FREE in file.written:
            yield place, "no scatter awards free spins", "Give one a free_spins table."
        elif place != (FREE,) and place not in used:
            fix = f"Award it, as with awards.{place[-1]} = {{ 3 = 1 }} in a scatter, or remove it."
            yield place, "nothing leads to this feature", fix


def _thresholds(count: Count) -> Iterator[tuple[Key, str, tuple[Number, ...]]]:
    """Each of its keys that waits for a number: of which count, and the numbers that act."""
    tables: list[tuple[Key, CountTable[Number] | None]] = [
        (("pays",), count.pays),
        *((("awards", name), table) for name, table in count.awards),
        *((("adds", name), table) for name, table in count.adds),
    ]
    for key, table in tables:
        yield key, count.name, tuple(n for n, value in table.items() if value) if table else ()
    yield ("multiplies",), count.name, count.multiplies.counts if count.multiplies else ()
    yield ("ends",), count.name, () if count.ends is None else (count.ends,)
    yield from ((("needs",), name, (least,)) for name, least in count.needs)


def _numbers_out_of_reach(written: Written) -> Found:
    highest: dict[tuple[Key, str, tuple[Number, ...]], tuple[Number, Laid]] = {}
    for laid in written.stacks:
        counts = laid.mode.counts
        most = {each.name: most_counted(written.game, laid.mode, each.gauge) for each in counts}
        for count in counts:
            for key, name, numbers in [((), count.name, ()), *_thresholds(count)]:
                rule = ("counts", count.name, *key), name, numbers
                if rule not in highest or most[name] > highest[rule][0]:
                    highest[rule] = most[name], laid
    empty = {name for (key, name, _), (most, _) in highest.items() if len(key) == 2 and not most}
    for (key, name, numbers), (top, laid) in highest.items():
        if name in empty and len(key) == 2:
            fix = "Check that its symbols are on those reels, and have [values] if it adds them up."
            yield written.where(laid, *key), "this count is always 0", fix
        elif name not in empty and (beyond := [each for each in numbers if each > top]):
            cause = f"the count {quoted(name)} never reaches {_plain(beyond[0])}"
            fix = f"These reels give it {_plain(top)} at the most: lower the number, or remove it."
            yield written.where(laid, *key), cause, fix


def _counts_that_do_nothing(written: Written) -> Found:
    counts = [(count, laid) for laid in written.stacks for count in laid.mode.counts]
    useful = {count.name for count, _ in counts if _acts(count)}
    useful |= {name for count, _ in counts for name in (count.times or "", *dict(count.needs))}
    paying = {count.name for count, _ in counts if count.pays != CountTable()}
    told = set()
    for count, laid in counts:
        if count.name in told:
            continue
        if count.name not in useful:
            cause = "this count does nothing, and no other refers to it"
            yield written.where(laid, "counts", count.name), cause, "Give it pays or awards."
            told.add(count.name)
        elif count.name not in paying and (count.times or count.multiplier != 1):
            key = "times" if count.times else "multiplier"
            cause = f"{key} applies only to this count's own pay, and it has none"
            fix = "Add pays. To multiply the spin's win, use multiplies."
            yield written.where(laid, "counts", count.name, key), cause, fix
            told.add(count.name)


def _acts(count: Count) -> bool:
    by_table = (count.pays, count.multiplies) != (CountTable(), CountTable())
    return by_table or bool(count.awards or count.adds) or count.ends is not None


def _symbols_rules(written: Written) -> Found:
    modes = written.game.modes
    mysteries = {fold(name) for mode in modes for name, _ in mode.mystery}
    valued = {wild.symbol for mode in modes for wild in mode.wilds if wild.values}
    gauges = {count.gauge for mode in modes for count in mode.counts}
    valued |= {symbol for gauge in gauges if gauge.by == "values" for symbol in gauge.of}
    covering = {fold(wild.symbol) for mode in modes for wild in mode.wilds if wild.covers}
    unused = {*written.file.described} - {each.place for each in written.game.features.values()}
    for top, layer in layers(written.file):
        if top[:1] in unused or top[:2] in unused:
            continue
        stated = alone(layer)
        for name in (name for name in stated.mystery if fold(name) not in mysteries):
            cause = f"{quoted(name)} is on no reel of the spins that this applies to"
            yield (*top, "mystery", name), cause, "Put it on their reels, or remove this."
        for name in (name for name in stated.values if fold(name) not in map(fold, valued)):
            fix = 'Add a count with by = "values", or give a wild multiplier = "value".'
            yield (*top, "values", name), f"nothing uses the values of {quoted(name)}", fix
        for name, wild in stated.wilds.items():
            if wild.spares and fold(name) not in covering:
                fix = "Add covers. To stop it standing in for a symbol, use except."
                yield (*top, "wilds", name, "spares"), "this wild covers nothing to spare", fix


def _meters(written: Written) -> Found:
    """Of each rule, as the original and every copy have it."""
    faults: dict[tuple[Key, object], list[tuple[str, str] | None]] = {}
    for feature in written.game.spins:
        for meter in feature.meters:
            for key, rule, fault in _meter_rules(feature, meter):
                place = written.of_feature(feature, "meters", meter.name, *key)
                faults.setdefault((place, rule), []).append(fault)
    for (place, _), found in faults.items():
        if all(found) and found[0]:
            yield place, *found[0]


def _meter_rules(
    feature: Spins, meter: Meter
) -> Iterator[tuple[tuple[str, ...], object, tuple[str, str] | None]]:
    """Each rule's key, what tells it from others there, and any reason why it cannot act."""
    counts = [count for mode in feature.modes for count in mode.counts]
    is_read = any(count.multiplies_by_meter == meter.name for count in counts)
    idle = "nothing depends on this meter", "Give it levels, awards or multiplies, or remove it."
    yield (), None, None if is_read or meter.multiplies or meter.levels or meter.marks else idle

    most: Number | float = inf if meter.most is None else meter.most
    why, fix = f"its most is {_plain(meter.most or 0)}", "Raise its most, or lower this."
    if not (meter.per_win or meter.per_spin or any(meter.name in dict(c.adds) for c in counts)):
        most, why, fix = meter.start, "nothing raises it", "Give it per_win, per_spin or a count."

    def beyond(number: Number) -> tuple[str, str] | None:
        return (f"the meter never reaches {_plain(number)}: {why}", fix) if number > most else None

    for level, above in zip(meter.levels, (*meter.levels[1:], inf), strict=False):
        passed = f"the meter starts at a higher level than {_plain(level)}", "Remove this one."
        yield ("levels", _plain(level)), level, passed if above <= meter.start else beyond(level)
    for mark, name, _ in meter.marks:
        passed = f"the meter starts at or past {_plain(mark)}, so never rises to it", "Raise it."
        rule = mark, "" if name == feature.name else name  # A copy's retrigger is its original's.
        yield ("awards",), rule, passed if mark <= meter.start else beyond(mark)


def _struck_awards(written: Written, feature: Spins) -> Found:
    """A copy that does retrigger may have a use for them."""
    described = written.file.described
    if written.section(feature).retrigger or feature.place in map(written.original, described):
        return
    for table in ("scatters", "counts", "meters"):
        for name, part in kept(getattr(described[feature.place], table)).items():
            is_short = "free_spins" in part.written
            for awarded in (n for n in kept(part.awards) if fold(n) == fold(feature.name)):
                key = ["free_spins"] if is_short else ["awards", awarded]
                cause = "these spins are never awarded, because retrigger is false"
                yield (*feature.place, table, name, *key), cause, "Remove one of the two."


def _run_keys(written: Written, feature: Spins) -> Found:
    game = written.game
    if feature.resets and feature.name not in dict(feature.awards):
        cause, fix = "nothing in this feature awards it again", "Add a count that does."
        if not written.section(feature).retrigger:
            cause, fix = "retrigger is false", "Remove one of the two."
        yield written.of_feature(feature, "resets"), f"{cause}, so it never resets", fix

    others = [each for each in game.spins if each is not feature]
    triggers = [each for each in others if feature.name in dict(each.awards)]
    if feature.from_trigger and not triggers:
        cause = "only a prize or a bet awards this feature, so there is no window to hold from"
        yield written.of_feature(feature, "from_trigger"), cause, "Remove it."

    sources = [feature, *(triggers if feature.from_trigger else ())]
    modes = [mode for each in sources for mode in each.modes]
    carried = any(each.hold & feature.hold for each in sources[1:])
    if feature.hold and not carried and not any(_lands(mode, feature.hold) for mode in modes):
        cause = "nothing that this feature holds ever shows"
        fix = "Put it on the feature's reels. For a mystery symbol, name what it becomes."
        yield written.of_feature(feature, "hold"), cause, fix


def _lands(mode: Mode, symbols: frozenset[str]) -> bool:
    reels = range(len(mode.reels))
    return any(any(most_cells(mode, reel, symbols, new=True).values()) for reel in reels)


def _offers(written: Written) -> Found:
    game = written.game
    for bet in game.bet_modes.values():
        if bet.spin == game.paid:
            cause = "this bet plays just as the plain one does"
            yield ("bets", bet.name), cause, "Give it reels or other rules of its own, or awards."
    for each in game.features.values():
        if isinstance(each, Jackpot) and game.max_win and each.pays > game.max_win:
            cause = f"max_win cuts this jackpot to {_plain(game.max_win)} total bets at the most"
            yield (*each.place, "jackpot"), cause, "Lower it, or raise max_win."


def _plain(number: Number) -> str:
    """As a file writes it."""
    return str(Decimal(number.numerator) / number.denominator)
