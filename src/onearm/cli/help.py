"""`--help` in a player's words. Typer's own names Python's types, as in `--json <bool>`."""

from collections.abc import Callable
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup

F = TypeVar("F", bound=Callable[..., Any])

PANELS = "Play", "Measure", "Design"  # of commands, in this order


class _Help:
    """Typer keeps the classes of contexts, parameters and formatters private, hence `Any`."""

    def collect_usage_pieces(self: Any, ctx: Any) -> list[str]:
        if isinstance(self, TyperGroup):
            return ["[OPTIONS]", "[COMMAND]" if self.invoke_without_command else "COMMAND"]
        return [*(_usage(each) for each in self.params if _is_argument(each)), "[OPTIONS]"]

    def format_options(self: Any, ctx: Any, formatter: Any) -> None:
        panels: dict[str, list[tuple[str, str]]] = {title: [] for title in (*PANELS, "Commands")}
        for name, command in sorted(getattr(self, "commands", {}).items()):
            title = command.rich_help_panel if command.rich_help_panel in PANELS else "Commands"
            panels[title].append((name, command.help.partition("\n\n")[0]))
        for each in self.get_params(ctx):
            if not each.hidden:
                title = "Arguments" if _is_argument(each) else each.rich_help_panel or "Options"
                panels.setdefault(title, []).append((_term(each), _meaning(each)))
        for title in sorted(panels, key=lambda title: title == "Options"):
            if panels[title]:
                with formatter.section(title):
                    formatter.write_dl(panels[title])


class _Command(_Help, TyperCommand):
    pass


class _Group(_Help, TyperGroup):
    pass


class App(typer.Typer):
    """A group of commands that explain themselves in this way."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(cls=_Group, rich_markup_mode=None, **settings)

    def command(self, *arguments: Any, **settings: Any) -> Callable[[F], F]:
        return super().command(*arguments, cls=_Command, **settings)


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _usage(argument: Any) -> str:
    term = _term(argument)
    return term if argument.required else f"[{term}]"


def _term(parameter: Any) -> str:
    """`GAME`, `STOP ...`, `--json` or `-o, --output FILE`. A value with no name is a number."""
    if _is_argument(parameter):
        return f"{parameter.metavar}{' ...' if parameter.nargs < 0 else ''}"
    flags = ", ".join(sorted(parameter.opts + parameter.secondary_opts, key=len))
    return flags if parameter.is_flag else f"{flags} {parameter.metavar or 'N'}"


def _meaning(parameter: Any) -> str:
    default = parameter.show_default
    if not isinstance(default, str):
        default = parameter.default
    if parameter.required:
        return f"{parameter.help}{'' if _is_argument(parameter) else ' Required.'}"
    if default is None or isinstance(default, bool):
        return str(parameter.help)
    return f"{parameter.help} Default: {default}."
