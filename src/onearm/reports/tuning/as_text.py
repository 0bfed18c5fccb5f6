"""A tuning, as the terminal shows it: before and after, and what was in the way."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from shlex import quote
from typing import Any

from rich.console import Console

from onearm.figures import Figure, known_only_below
from onearm.game import FREE
from onearm.game.reading import parse
from onearm.game.reel_files import reel_file_names
from onearm.game.writing import is_strip
from onearm.reports.commands import command_line
from onearm.reports.terminal import heading, note, show_table, table
from onearm.reports.tuning.changes import show_changes
from onearm.reports.words import describe_bet, fixed_percent, number, one_in, percent
from onearm.sheet import ParSheet
from onearm.sheet.headline import figure_words, is_odds, main_figures
from onearm.text import counted, printable
from onearm.tuning import Rule, Target, Tuning
from onearm.tuning.targets import Name, figure, interval

Remedies = Sequence[Mapping[str, Any]]

_OBSTACLES = {
    Rule.RARITY: "The symbols keep their order of rarity (the rule rarity).",
    Rule.WILDS: "Only a few wilds may be added (the rule wilds).",
    Rule.COUNTS: "A symbol's count on a reel changes threefold at most (the rule counts).",
    Rule.STACKS: "Stacks stay stacks, of much the same height (the rule stacks).",
    Rule.SPACING: "Scatters stay as far apart as they were (the rule spacing).",
    Rule.ORDER: "Pays, weights and spins keep their order (the rule order).",
    Rule.RANGE: "A pay or a weight changes threefold at most, and spins twofold (the rule range).",
    Rule.PRESENCE: "No symbol may leave a reel.",
    Rule.LOCKS: "Locked reels and symbols cannot change.",
}
_COARSE = "The changes that are allowed are too coarse to land on it."
_UNCONFIRMED = "The figures are sampled, and the interval did not come within the tolerance."
_SPENT = "No change that is allowed comes any nearer."


def show_tuning(out: Console, tuning: Tuning, path: str | None, remedies: Remedies = ()) -> None:
    before, after = tuning.before, tuning.after
    aim = percent(tuning.targets[0].value)
    outcome = f"tuned to {aim}" if tuning.reached else f"{aim} is out of reach"
    if not tuning.reached and tuning.targets[0].is_met(after):
        outcome = "the targets are out of reach together"
    out.print(f"{before.game.name}: {outcome}", style="bold")
    note(out, f"Played at {describe_bet(before.bet)}\n")
    last = "after" if tuning.reached else "nearest"
    rows = [*_figure_rows(tuning, _names(tuning))]
    rows += [row for bet in tuning.bets for row in _figure_rows(bet, ["rtp"], bet.after.bet.mode)]
    show_table(out, table(["", "before", "target", last, ""], rows))
    note(out, f"The {last} figures are from a fresh PAR sheet: {_method(after)}.")
    if before.game.bet_modes and not (tuning.bets or before.bet.mode):
        note(out, "The other bets were not tuned. --match-bets does that.")
    show_changes(out, tuning)
    if tuning.reached:
        _drift(out, tuning)
        if path:
            out.print(f"\nWrote {path}", soft_wrap=True)
        return
    heading(out, "What holds it back")
    for reason in reasons(tuning):
        out.print(f"- {reason}")
    if remedies:
        heading(out, "What was tried, and lands")
    for remedy in remedies:
        out.print(printable(f"- {advice(remedy)}"), soft_wrap=True)
    out.print("\nNothing was written.")


def show_family(out: Console, tunings: Sequence[Tuning], paths: Sequence[str]) -> None:
    heading(out, "The family")
    first = tunings[0].before
    names = [name for name in ("rtp", "hit_rate", "trigger_rate", "sd") if figure(first, name)]
    rows = [
        [
            path if each.reached else f"{percent(each.targets[0].value)} is out of reach",
            *(_shown(name, figure(each.after, name)) for name in names),
            number(len(each.changes) + sum(not is_strip(x.key) for x in each.differences)),
        ]
        for each, path in zip(tunings, paths, strict=True)
    ]
    headers = [_words(name, first).replace("standard deviation", "SD") for name in names]
    show_table(out, table(["file", *headers, "changes"], rows))


def show_way_back(out: Console, tunings: Sequence[Tuning], paths: Sequence[Path]) -> None:
    """For strips that came from a spreadsheet, how to get the new ones into one."""
    written = [path for each, path in zip(tunings, paths, strict=True) if each.reached]
    if written and reel_file_names(parse(tunings[0].before.game.source)):
        command = command_line("par", str(written[0]), "-o", str(written[0].with_suffix(".xlsx")))
        out.print(f"For the new strips in a workbook: {command}", soft_wrap=True)


def _drift(out: Console, tuning: Tuning) -> None:
    if not tuning.drifted:
        return
    heading(out, "What was not kept")
    options = []
    for name in tuning.drifted:
        was, now = (figure(sheet, name) or 0 for sheet in (tuning.before, tuning.after))
        words = _words(name, tuning.before)
        out.print(f"- The {words} went from {_shown(name, was)} to {_shown(name, now)}.")
        options.append(_option(name, was, places=2))
    out.print(f"To ask for it, make it a target: {' '.join(options)}", soft_wrap=True)


def reasons(tuning: Tuning) -> list[str]:
    """Why the targets were missed."""
    if tuning.reached:
        return []
    if missed := [each for each in tuning.bets if not each.reached]:
        return [f"At {each.after.bet.mode}: {why}" for each in missed for why in reasons(each)]
    found = [_COARSE] * tuning.too_coarse + [_OBSTACLES[rule] for rule in tuning.obstacles]
    is_near = all(each.holds(figure(tuning.after, each.name) or 0) for each in tuning.targets)
    return [_UNCONFIRMED] if is_near else found or [_SPENT]


def advice(remedy: Mapping[str, Any]) -> str:
    """Keywords of `tune`, as the options that mean them."""
    options = []
    for key, value in remedy.items():
        if key == "tolerance":
            options.append(f"--tolerance {number(100 * value)}")
        elif isinstance(value, list):
            options += [f"--{key} {','.join(value)}"] if value else []
        elif isinstance(value, Mapping):
            kind = key.removeprefix("feature_").removesuffix("s")
            options += [_option(f"{kind}.{name}", each) for name, each in value.items()]
        else:
            options.append(_option(key, value))
    parts = ["without --lock-reel and --lock-symbol"] if "lock_reels" in remedy else []
    parts += [f"with {' '.join(options)}"] if options else []
    return f"The same {', and '.join(parts)}"


def _option(name: Name, value: Figure, places: int = 4) -> str:
    """As it would be typed, to ask for this figure."""
    typed = number(value, 3) if name == "sd" else percent(value, places)
    if is_odds(name) and value:
        typed = f"1/{number(1 / Fraction(value), 1)}"
    kind, dot, feature = name.partition(".")
    typed = typed.replace(",", "")
    if dot:
        return f"--feature-{kind} {quote(f'{feature}={typed}')}"
    return f"--{name.replace('_', '-')} {typed}"


def _names(tuning: Tuning) -> list[Name]:
    """A game with free spins alone has their rate and share under the usual names."""
    asked = [target.name for target in tuning.targets]
    names = ["rtp", "hit_rate", "trigger_rate", "free_share", "sd"]
    if list(tuning.before.game.features) != [FREE]:
        names = [*main_figures(tuning.before)]
    return list(dict.fromkeys(names + asked))


def _words(name: Name, sheet: ParSheet) -> str:
    is_free = name == "trigger_rate" and list(sheet.game.features) == [FREE]
    return "free spin rate" if is_free else figure_words(name)


def _figure_rows(tuning: Tuning, names: list[Name], bet: str | None = None) -> Iterator[list[str]]:
    targets = {target.name: target for target in tuning.targets}
    for name in names:
        before, after = figure(tuning.before, name), figure(tuning.after, name)
        if before or after or name in targets:
            target, words = targets.get(name), _words(name, tuning.before)
            verdict = ("met" if target.is_met(tuning.after) else "missed") if target else ""
            verdict = "drifted" if name in tuning.drifted else verdict
            wanted = _wanted(target) if target else ""
            title = words[0].upper() + words[1:] + (f" at {bet}" if bet else "")
            yield [title, _shown(name, before), wanted, _shown(name, after), verdict]
            if target and (now := interval(tuning.after, name)):
                was = interval(tuning.before, name) or (before, before)
                for label, *ends in zip(("  95% interval, from", "  to"), was, now, strict=True):
                    yield [label, _shown(name, ends[0]), "", _shown(name, ends[1]), ""]


def _shown(name: Name, value: Figure | None) -> str:
    if value is None:
        return "unknown"
    if is_odds(name):
        return f"1 in {one_in(value)}" if value or known_only_below(value) else "never"
    return f"{value:,.3f}" if name == "sd" else fixed_percent(value, 4 if name == "rtp" else 2)


def _wanted(target: Target) -> str:
    if is_odds(target.name):
        often, seldom = target.value + target.tolerance, target.value - target.tolerance
        return f"1 in {one_in(often)} to {one_in(max(seldom, 0))}"
    if target.name == "sd":
        return f"{number(target.value)} ± {number(target.tolerance, 3)}"
    return f"{percent(target.value)} ± {number(target.tolerance * 100, 6)}"


def _method(sheet: ParSheet) -> str:
    if sheet.rounds:
        known = "" if interval(sheet, "rtp") else "the return is exact, and the rest "
        return f"{known}simulated over {counted(sheet.rounds or 0, 'round')}"
    return "exact" if sheet.error_bound is None else f"numerical, within {sheet.error_bound:.1e}"
