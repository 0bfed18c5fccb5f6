"""What one more of each symbol, on each reel of a set, would do to the return."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from math import hypot

from onearm.errors import OnearmError
from onearm.figures import Figure
from onearm.game import Game
from onearm.game.build import build
from onearm.game.places import Fault, Key, spell
from onearm.game.reading import checked, toml_of
from onearm.game.strip_text import strip_text
from onearm.game.strips import read_strip
from onearm.game.writing import Data, at
from onearm.progress import Progress, checkpoint
from onearm.reports.versions import weights_of
from onearm.sheet import rtp
from onearm.sheet.ending import check_ends
from onearm.sheet.sampling import SEED
from onearm.web.studio.edits import recounted, value_at
from onearm.web.studio.figures import improving_sheets
from onearm.web.studio.outline import are_strips

ROUNDS = (2**17, 2**20, 2**23, 2**26)  # for each symbol and reel, in each pass over a sampled game


def worths(
    game: Game, key: Key, symbols: list[str], mode: str | None, progress: Progress
) -> Iterator[Data]:
    """In points of return. One that is sampled has a `margin`, and narrows with each pass."""
    strips = value_at(game.to_dict(), key)
    if not are_strips(key, strips):
        raise OnearmError("this is not a set of strips", "Reload the page.", spell(key))
    on_reels = dict.fromkeys(each for strip in strips for each in read_strip(strip).symbols)
    cells = list(product(symbols or on_reels, range(len(strips))))
    found: dict[tuple[str, int], Data] = {}
    for measure in _passes(game, mode):
        base = measure(game)
        for done, (symbol, reel) in enumerate(cells):
            progress(done / len(cells))
            try:
                worth = _gain(base, measure(_with_another(game, key, strips, reel, symbol)))
            except (Fault, OnearmError):  # Its free spins might never end, for one.
                worth = {"points": None}
            found[symbol, reel] = {"symbol": symbol, "reel": reel, **worth}
            yield {"worths": list(found.values())}


def _passes(game: Game, mode: str | None) -> list[Callable[[Game], Figure]]:
    """Ways to find the return of this game, and of those that are nearly it."""
    if next(improving_sheets(game, game.bet(bet_mode=mode))).method != "simulated":
        return [partial(rtp, bet_mode=mode)]
    return [partial(_sampled, mode=mode, rounds=rounds) for rounds in ROUNDS]


def _sampled(game: Game, mode: str | None, rounds: int) -> Figure:
    from onearm.simulation import simulate

    return simulate(game, rounds, SEED, bet_mode=mode, progress=lambda _: checkpoint.get()()).rtp


def _with_another(game: Game, key: Key, strips: list[str], reel: int, symbol: str) -> Game:
    """As a count that is one higher would make it. Its text is not rewritten, which is slow."""
    data, was = toml_of(game.source), read_strip(strips[reel])
    more = strip_text(recounted(was, symbol, weights_of(was)[symbol] + 1))
    at(data, key[:-1])[key[-1]] = [*strips[:reel], more, *strips[reel + 1 :]]
    check_ends(made := build(checked(data), game.source))
    return made


def _gain(was: Figure, now: Figure) -> Data:
    margin = hypot(*(getattr(each, "margin", 0) for each in (was, now)))
    return {"points": 100 * float(now - was)} | ({"margin": 100 * margin} if margin else {})
