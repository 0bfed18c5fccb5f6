"""The games that are timed: other people's, where they are at hand, and some made to measure."""

import json
import os
import random
import tomllib
from itertools import pairwise, product
from pathlib import Path

import tomlkit

REFERENCE = Path(os.environ["ONEARM_REFERENCE"]) if os.environ.get("ONEARM_REFERENCE") else None
SYMBOLS = "ABCDEFGHIJ"


def reference(*names: str) -> list[Path]:
    """These reference games, or else all that slotopol has; none without the folder."""
    if not REFERENCE:
        return []
    cases = json.loads((REFERENCE / "expected.json").read_text(encoding="utf-8"))
    files = [case["game"] for case in cases if "slotopol_cpu_s" in case]
    return [REFERENCE / file for file in [f"{name}.toml" for name in names] or files]


def modern() -> list[tuple[Path, dict]]:
    """The reference games with features, and the known figures of each at its plain bet."""
    if not REFERENCE:
        return []
    cases = json.loads((REFERENCE / "modern" / "expected.json").read_text(encoding="utf-8"))
    return [(REFERENCE / "modern" / each["game"], each) for each in cases if "bet_mode" not in each]


def written(folder: Path, kind: str) -> Path:
    path = folder / f"{kind}.toml"
    path.write_text({"lines": lines_game, "clusters": clusters_game}[kind](), encoding="utf-8")
    return path


def lines_game(stops: int = 40, lines: int = 20) -> str:
    """A usual video slot: five reels of three rows, a wild, and free spins."""
    game = _game("lines", reels=5, rows=3, stops=stops)
    return tomlkit.dumps(game | {"lines": {"paths": _paths(3, lines), "runs": _pays(5)}})


def features_game(variants: int = 3, spins: int = 10, meter: int | None = 10) -> str:
    """The usual video slot, with variants of its reels, and a multiplier that free wins raise."""
    game = tomllib.loads(lines_game())
    game["scatters"]["S"]["free_spins"] = {"3": spins}
    sets = {f"set{n}": {"reels": _game("", 5, 3, 40, seed=n)["reels"]} for n in range(variants)}
    rising = {"start": 1, "per_win": 1, "multiplies": True} | ({"most": meter} if meter else {})
    free = {"scatters": {"S": {"free_spins": {"3": 5}}}, "meters": {"multiplier": rising}}
    return tomlkit.dumps(game | {"variants": {"reels": sets}, "free": free})


def ways_game(stack: int = 1, multiplier: int = 1) -> str:
    """Six reels of four rows and 100 stops: 4,096 ways. Its wilds are on the middle four."""
    game = _game("ways", reels=6, rows=4, stops=100, stack=stack)
    for reel in (0, -1):
        game["reels"][reel] = game["reels"][reel].replace("W", SYMBOLS[-1])
    wilds = {"wilds": {"W": {"multiplier": multiplier}}, "wild_multipliers": "product"}
    return tomlkit.dumps(game | wilds | {"cost": 50, "ways": _pays(6)})


def clusters_game() -> str:
    """The shape of problab's own: 5×5, seven symbols in clusters of five, and cascades."""
    pays = {name: {"5": 40 - 4 * rank, "7": 80, "10": 400} for rank, name in enumerate("ABCDEFG")}
    game = _game("clusters", reels=5, rows=5, stops=58, symbols="ABCDEFG")
    return tomlkit.dumps(game | {"cost": 30, "clusters": pays, "cascade": {}})


def _game(
    name: str,
    reels: int,
    rows: int,
    stops: int,
    stack: int = 1,
    symbols: str = SYMBOLS,
    seed: int = 1,
) -> dict:
    """One stop in 40 is a scatter, one in 25 is wild, and the lower symbols are the commoner."""
    draw, strips = random.Random(seed), []
    for _ in range(reels):
        strip = [["S"]] * round(stops / 40) + [["W"]] * round(stops / 25)
        while left := stops - sum(map(len, strip)):
            (symbol,) = draw.choices(symbols, range(5, 5 + len(symbols)))
            strip.append([symbol] * min(draw.randint(1, stack), left))
        strips.append(" ".join(" ".join(each) for each in draw.sample(strip, len(strip))))
    scatter = {"pays": {"3": 2, "4": 10, "5": 50}, "free_spins": {"3": 10}}
    game = {"format": 1, "name": name, "rows": rows, "reels": strips}
    return game | {"wilds": {"W": {}}, "scatters": {"S": scatter}}


def _pays(reels: int) -> dict:
    return {
        symbol: {str(size): (12 - rank) * (size - 2) ** 2 for size in range(3, reels + 1)}
        for rank, symbol in enumerate(SYMBOLS)
    }


def _paths(rows: int, lines: int) -> list[list[int]]:
    """As in real games, the smoothest come first."""

    def roughness(path: tuple[int, ...]) -> int:
        return sum((row - before) ** 2 for before, row in pairwise(path))

    paths = sorted(product(range(1, rows + 1), repeat=5), key=roughness)
    return [list(path) for path in paths[:lines]]
