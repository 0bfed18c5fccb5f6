"""A simulation, as the terminal shows it."""

from collections.abc import Callable, Iterable
from math import floor, log10

from rich.console import Console
from rich.text import Text

from onearm.figures import Figure, known_only_below
from onearm.game import FREE, Jackpot, Spins
from onearm.histogram import LABELS
from onearm.reports.simulation.comparison import Comparison, Key
from onearm.reports.simulation.replay import replay_command
from onearm.reports.terminal import bar, heading, note, show_table, table
from onearm.reports.words import describe_bet, describe_game, number, one_in, percent
from onearm.simulation import Simulation
from onearm.simulation.result import LargestWin
from onearm.text import counted

MOST_DRAWS_SHOWN = 10_000
SMALL_SAMPLE = (
    "These are too few rounds to trust the return: rare large wins may not yet have come in their "
    "due share, and even its interval may miss. Play more, with --rounds."
)

Style = Callable[[Figure], str]


def show_simulation(out: Console, result: Simulation, comparison: Comparison) -> None:
    game, rounds = result.game, counted(result.rounds, "round")
    out.print(f"{game.name}: simulated{', PARTIAL RESULT' * result.partial}", style="bold")
    note(out, f"{describe_game(game)}\nPlayed at {describe_bet(result.bet)}")
    note(out, f"{rounds}{' before it was stopped' * result.partial}, with seed {result.seed}\n")
    _figures(out, "", comparison, _headline(result))
    out.print(f"\n{_verdict(comparison)}", style="bold red" if comparison.differing else "")
    if result.is_small:
        out.print(SMALL_SAMPLE, style="yellow")
    for pot in game.pots(result.bet):
        fed = f"the {percent(pot.grows)} of each bet that feeds the progressive pot of {pot.name}"
        doubt = " No round won it, so the interval allows that none can." * (
            not result.runs(pot.name)
        )
        note(out, f"The return includes {fed}; wins leave the pot out.{doubt}")
    if len(result.split) > 1:
        heading(out, f"Where the return comes from{', before the cap' * bool(result.cap)}")
        rows = [(_named(name), ("split", name), _percent) for name in result.split]
        _figures(out, "feature", comparison, rows)
    for name in result.features:
        heading(out, f"{_title(name)}: {counted(result.runs(name), 'run')}")
        _figures(out, "", comparison, _feature(result, name))
    _cascades(out, result)
    _histogram(out, result, comparison)
    if largest := result.largest_win:
        heading(
            out, f"Largest win: {number(largest.win, 2)} × {'total ' * bool(result.bet.mode)}bet"
        )
        _replay(out, result, largest)


def _percent(value: Figure) -> str:
    is_plain = (value >= 1e-5 or not value) and not known_only_below(value)
    return f"{float(value):,.4%}" if is_plain else percent(value)


def _amount(value: Figure) -> str:
    return f"{float(value):,.{4 if value < 100 else max(6 - floor(log10(value)), 0)}f}"


def _headline(result: Simulation) -> Iterable[tuple[str, Key, Style]]:
    yield "Return", ("rtp",), _percent
    yield "Hit rate", ("hit_rate",), _percent
    yield "More than the stake", ("above_stake_rate",), _percent
    yield "Standard deviation", ("sd",), _amount
    if result.trigger_rate.high and result.trigger_rate.low < 1:
        only_free = list(result.game.features) == [FREE]
        yield "Free spins come" if only_free else "A feature comes", ("trigger_rate",), _percent
    if result.cap:
        yield "Cap reached", ("cap", "chance"), _percent
        yield "  return removed", ("cap", "removed"), _percent
        if result.features:
            yield "  left to paid spins", ("cap", "base"), _percent
            yield "  left to features", ("cap", "free_spins"), _percent


def _named(heading: str) -> str:
    return heading.removeprefix("features.") if "." in heading else heading.replace("_", " ")


def _title(feature: str) -> str:
    return "Free spins" if feature == FREE else f"Feature {feature}"


def _feature(result: Simulation, name: str) -> Iterable[tuple[str, Key, Style]]:
    feature, figures, key = result.game.features[name], result.features[name], ("features", name)
    steps, taken = ("Spins", "played") if isinstance(feature, Spins) else ("Prizes", "drawn")
    yield "Runs in 100 rounds", (*key, "rate"), lambda rate: _amount(100 * rate)
    if isinstance(feature, Jackpot):
        return
    yield f"{steps} awarded", (*key, "awarded"), _amount
    if figures.retrigger_rate.high or figures.length != figures.awarded:
        yield f"{steps} {taken}", (*key, "length"), _amount
    if figures.retrigger_rate.high:
        yield "  each retriggers", (*key, "retrigger_rate"), _percent
    if figures.win.high:
        yield "Win, in total bets", (*key, "win"), _amount
    for meter, at in figures.reached:
        yield f"{meter} reaches {number(at)}", (*key, "reached", meter, at), _percent
    for cells in figures.held:
        yield f"Ends holding {cells}", (*key, "held", cells), _percent


def _figures(
    out: Console, title: str, comparison: Comparison, rows: Iterable[tuple[str, Key, Style]]
) -> None:
    cells = [[name, *_cells(comparison, key, style)] for name, key, style in rows]
    headers = [title, "sampled", "95%: from", "to"]
    headers += [comparison.sheet.method] if comparison.sheet else []
    show_table(out, table(headers, cells))


def _cells(comparison: Comparison, key: Key, style: Style) -> list[str | Text]:
    sampled = comparison.sampled[key]
    cells: list[str | Text] = [style(each) for each in (sampled, *sampled.interval)]
    if comparison.sheet:
        solved = comparison.solved.get(key)
        shown = "" if solved is None else style(solved)
        cells.append(Text(f"! {shown}", "bold red") if key in comparison.differing else shown)
    return cells


def _verdict(comparison: Comparison) -> str:
    if not (sheet := comparison.sheet):
        return 'Every figure here is sampled. "onearm par" solves what can be solved.'
    if comparison.agrees is None:
        return f"These are too few rounds to check the {sheet.method} figures."
    if comparison.differing:
        names = ", ".join(dict.fromkeys(str(key[0]) for key in comparison.differing))
        return (
            f"The sample DISAGREES with the {sheet.method} figures ({names}). If another seed "
            "does too, that is a fault in onearm: please report it, with the game file."
        )
    verdict = f"The sample agrees with the {sheet.method} figures."
    rtp = comparison.sampled["rtp",]
    if not rtp.low <= sheet.rtp <= rtp.high:
        verdict += " The return is outside its interval, as it is by chance in 1 run of 20."
    return verdict


def _cascades(out: Console, result: Simulation) -> None:
    for name in dict.fromkeys(step.feature for step in result.cascades):
        heading(
            out, f"Cascades in {'free spins' if name == FREE else name}" if name else "Cascades"
        )
        rows = [
            [
                str(step.window),
                f"× {number(step.multiplier)}",
                _percent(step.chance),
                one_in(step.chance),
                _percent(step.rtp),
            ]
            for step in result.cascades
            if step.feature == name
        ]
        show_table(out, table(["window", "ladder", "wins", "1 in", "return"], rows, text_columns=0))


def _histogram(out: Console, result: Simulation, comparison: Comparison) -> None:
    unit = "in total bets" if result.bet.price == 1 else "over the price of the bet"
    heading(out, f"Wins of whole rounds, {unit}")
    tallest, rows = max(result.histogram[1:]) or 1, []
    wins = comparison.sheet and comparison.sheet.round_histogram
    for index, (label, chance) in enumerate(zip(LABELS, result.histogram, strict=True)):
        key = ("histogram", index)
        if chance or (wins and wins.chances[index] > wins.error_bound):
            cells = _cells(comparison, key, _percent)[: 4 if wins else 3]
            rows.append([label, *cells, bar(out, chance / tallest if index else 0, 14)])
    headers = ["win", "sampled", "95%: from", "to", *([wins.method] if wins else []), ""]
    show_table(out, table(headers, rows))


def _replay(out: Console, result: Simulation, largest: LargestWin) -> None:
    spins = counted(len(largest.stops), "spin")
    if len(largest.draws) > MOST_DRAWS_SHOWN:
        note(out, f"It took {spins}. To replay it, run again with --seed {result.seed} --json.")
    else:
        note(out, f"To replay its {spins}:" if len(largest.stops) > 1 else "To replay it:")
        out.print(replay_command(result, largest), soft_wrap=True)
