"""A `Game` from a file of the right shape."""

from dataclasses import replace

from onearm.game import limits
from onearm.game.ceiling import check_largest_win
from onearm.game.model import CountTable, Face, Game, Looks, Mode, Reel
from onearm.game.modes import ModeBuilder
from onearm.game.names import Names
from onearm.game.overlay import overlay
from onearm.game.places import Fault, Key
from onearm.game.schema import GameFile, LooksSection, ModeSection
from onearm.game.source import Source
from onearm.text import counted, fold


def build(file: GameFile, source: Source) -> Game:
    spellings: dict[str, str] = {}
    base_reels = _respell(_reels(file, file, source, ("reels",)), spellings)
    free_reels = _respell(_reels(file.free, file, source, ("free", "reels")), spellings)
    if len(spellings) > limits.SYMBOLS:
        cause = f"the reels hold {len(spellings):,} different symbols"
        raise Fault(cause, f"The limit is {limits.SYMBOLS}.", ("reels",))

    names = Names(spellings.values(), file.groups)
    base = ModeBuilder(file, file, base_reels, names).build()
    try:
        free = _free_mode(file, base, free_reels or base_reels, names)
    except Fault as fault:
        raise Fault(fault.cause, fault.fix, ("free", *fault.key)) from None
    _require_cost(file)

    game = Game(
        name=file.name,
        description=file.description,
        base=base,
        free=free if base.awards_free_spins else None,
        coins=file.coins,
        cost=file.cost,
        max_win=file.max_win,
        looks=_looks(file.looks, names),
        source=source,
    )
    check_largest_win(game)
    return game


def _reels(section: ModeSection, file: GameFile, source: Source, key: Key) -> tuple[Reel, ...]:
    if not isinstance(section.reels, str):
        return section.reels
    from onearm.game.reel_files import read_reel_file

    try:
        return read_reel_file(section.reels, file, source)
    except Fault as fault:
        raise Fault(fault.cause, fault.fix, key) from None


def _respell(reels: tuple[Reel, ...], spellings: dict[str, str]) -> tuple[Reel, ...]:
    """Spell each symbol as it was first spelt, noting new ones in `spellings`."""
    respelt = []
    for reel in reels:
        first = {
            name: spellings.setdefault(fold(name), name) for name in dict.fromkeys(reel.symbols)
        }
        respelt.append(Reel(tuple(map(first.__getitem__, reel.symbols)), reel.weights))
    return tuple(respelt)


def _free_mode(file: GameFile, base: Mode, reels: tuple[Reel, ...], names: Names) -> Mode:
    if len(reels) != len(base.reels):
        cause = f"free spins have {counted(len(reels), 'reel')} and the base game {len(base.reels)}"
        raise Fault(cause, "Give both the same number.", ("reels",))
    section = overlay(file, file.free)
    mode = ModeBuilder(file, section, reels, Names(names.symbols.values(), section.groups)).build()

    paths, base_paths = len(mode.lines.paths) or 1, len(base.lines.paths) or 1
    if paths != base_paths:
        cause = f"free spins have {counted(paths, 'path')} and the base game {base_paths}"
        raise Fault(cause, "Give both the same number.", ("lines", "paths"))
    if not file.free.retrigger:
        spent = tuple(replace(scatter, free_spins=CountTable()) for scatter in mode.scatters)
        mode = replace(mode, scatters=spent)
    return replace(mode, multiplier=file.free.multiplier)


def _require_cost(file: GameFile) -> None:
    sections: list[tuple[Key, ModeSection]] = [((), file), (("free",), file.free)]
    for key, section in sections:
        for table in ("ways", "clusters", "anywhere"):
            if file.cost is None and table in section.model_fields_set:
                fix = "Add the credits that a spin costs at the top of the file, as in cost = 20."
                raise Fault(f"a game with [{table}] needs a cost", fix, (*key, table))


def _looks(looks: LooksSection, names: Names) -> Looks:
    faces = {
        names.symbol(name, ("looks", "symbols", name)): Face(face.label, face.image, face.color)
        for name, face in looks.symbols.items()
    }
    return Looks(looks.color, looks.backdrop, faces)
