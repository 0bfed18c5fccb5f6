"""A `Game` from a file of the right shape."""

from collections import defaultdict

from onearm.game import limits
from onearm.game.bounds import check_largest_win
from onearm.game.build_features import FeatureBuilder
from onearm.game.features import Spins
from onearm.game.game import Face, Game, Looks, led_to
from onearm.game.layers import alone, layers
from onearm.game.model import Number, Reel
from onearm.game.names import Names
from onearm.game.places import Fault, Key
from onearm.game.schema import GameFile, LooksSection, ModeSection
from onearm.game.source import Source
from onearm.text import fold, quoted

Layers = list[tuple[Key, ModeSection]]


def build(file: GameFile, source: Source) -> Game:
    written = [(key, alone(layer)) for key, layer in layers(file)]
    spellings: dict[str, str] = {}
    reels = _strips(written, file, source, spellings)
    groups = {fold(name) for _, layer in written for name in layer.groups}
    for _, layer in written:
        for name in (name for table in layer.mystery.values() for name in table.options):
            if fold(name) not in groups:
                spellings.setdefault(fold(name), name)
    if len(spellings) > limits.SYMBOLS:
        cause = f"the reels hold {len(spellings):,} different symbols"
        raise Fault(cause, f"The limit is {limits.SYMBOLS}.", ("reels",))

    builder = FeatureBuilder(file, reels, (*spellings.values(),), _values(written, spellings))
    paid = builder.paid_spin()
    bet_modes = {name: builder.bet_mode(name, each) for name, each in file.bets.items()}
    features = builder.features()
    _require_cost(file, written)

    awards = paid.awards + tuple(award for each in bet_modes.values() for award in each.awards)
    game = Game(
        name=file.name,
        description=file.description,
        paid=paid,
        features={feature.name: feature for feature in led_to(awards, features)},
        bet_modes=bet_modes,
        coins=file.coins,
        cost=file.cost,
        max_win=file.max_win,
        looks=_looks(file.looks, Names(spellings.values(), written[0][1].groups)),
        source=source,
    )
    _check_triggers(game)
    check_largest_win(game)
    return game


def _strips(
    written: Layers, file: GameFile, source: Source, spellings: dict[str, str]
) -> dict[int, tuple[Reel, ...]]:
    """The reels that each `reels` stands for, by its id. Only layers that inherit share a tuple."""
    from_files: dict[str, tuple[Reel, ...]] = {}
    found = {}
    for key, layer in written:
        if "reels" not in layer.written:
            continue
        if not isinstance(reels := layer.reels, str):
            found[id(reels)] = _respell(reels, spellings)
            continue
        if reels not in from_files:
            from onearm.game.reel_files import read_reel_file

            try:
                from_files[reels] = _respell(read_reel_file(reels, file, source), spellings)
            except Fault as fault:
                raise Fault(fault.cause, fault.fix, (*key, "reels")) from None
        found[id(reels)] = (*from_files[reels],)
    return found


def _respell(reels: tuple[Reel, ...], spellings: dict[str, str]) -> tuple[Reel, ...]:
    """Spell each symbol as it was first spelt, noting new ones in `spellings`."""
    respelt = []
    for reel in reels:
        first = {
            name: spellings.setdefault(fold(name), name) for name in dict.fromkeys(reel.symbols)
        }
        respelt.append(Reel(tuple(map(first.__getitem__, reel.symbols)), reel.weights))
    return tuple(respelt)


def _values(written: Layers, spellings: dict[str, str]) -> dict[str, tuple[Number, ...]]:
    """All that each symbol has in any layer, for a held cell keeps its value through them."""
    values: defaultdict[str, set[Number]] = defaultdict(set)
    for _, layer in written:
        for name, table in layer.values.items():
            values[spellings.get(fold(name), name)].update(table.options)
    return {symbol: tuple(sorted(each)) for symbol, each in values.items()}


def _require_cost(file: GameFile, written: Layers) -> None:
    for (key, layer), (_, as_written) in zip(written, layers(file), strict=True):
        for table in ("ways", "clusters", "anywhere"):
            is_empty = table in layer.written and getattr(as_written, table) == {}
            if file.cost is None and (is_empty or getattr(layer, table)):
                fix = "Add the credits that a spin costs at the top of the file, as in cost = 20."
                raise Fault(f"a game with [{table}] needs a cost", fix, (*key, table))


def _check_triggers(game: Game) -> None:
    """A window can be held from only by a feature whose own has the same shape."""
    for spins in game.spins:
        by_marks = [name for meter in spins.meters for _, name, _ in meter.marks]
        for mode in spins.modes:
            for name in (*dict(mode.awards), *by_marks):
                feature = game.features[name]
                if not isinstance(feature, Spins) or not feature.from_trigger:
                    continue
                if feature.modes[0].shape != mode.shape:
                    spin = f"a spin of {quoted(spins.name)}" if spins.name else "the paid spin"
                    cause = f"{spin} can award this feature, and has other rows"
                    fix = "Give both the same fixed rows."
                    raise Fault(cause, fix, (*feature.place, "from_trigger"))


def _looks(looks: LooksSection, names: Names) -> Looks:
    faces = {
        names.symbol(name, ("looks", "symbols", name)): Face(face.label, face.image, face.color)
        for name, face in looks.symbols.items()
    }
    return Looks(looks.color, looks.backdrop, faces)
