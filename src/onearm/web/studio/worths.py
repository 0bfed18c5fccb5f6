"""What one more of each symbol, on each reel of a set, would do to the return."""

from collections.abc import Iterator
from itertools import product
from math import hypot

from onearm.errors import OnearmError
from onearm.figures import Figure
from onearm.game import Bet, Game
from onearm.game.build import build
from onearm.game.places import Fault, Key, spell
from onearm.game.reading import checked, toml_of
from onearm.game.strip_text import strip_text
from onearm.game.strips import read_strip
from onearm.game.writing import Data, at
from onearm.progress import Progress, part_of
from onearm.reports.versions import weights_of
from onearm.sheet import rtp
from onearm.sheet.ending import check_ends
from onearm.sheet.sampling import sampled_sheet
from onearm.sheet.solving import QUICK, attempt
from onearm.web.studio.edits import recounted, value_at
from onearm.web.studio.figures import improving_sheets
from onearm.web.studio.outline import are_strips

ROUNDS = (2**20, 2**23, 2**26)  # for each reel, in each pass over a sampled game


def worths(
    game: Game, key: Key, symbols: list[str], mode: str | None, progress: Progress
) -> Iterator[Data]:
    """In points of return, for these symbols or else all.

    Sampling is slow, so a game that needs it gets only the first, with a `margin` that narrows.
    """
    strips, bet = value_at(game.to_dict(), key), game.bet(bet_mode=mode)
    if not are_strips(key, strips):
        raise OnearmError("this is not a set of strips", "Reload the page.", spell(key))
    symbols = symbols or [*dict.fromkeys(x for strip in strips for x in read_strip(strip).symbols)]
    is_sampled = next(improving_sheets(game, bet)).method == "simulated"
    cells = list(product(symbols[:1] if is_sampled else symbols, range(len(strips))))
    found: dict[tuple[str, int], Data] = {}
    for rounds in ROUNDS if is_sampled else [None]:
        base = _return(game, bet, rounds, part_of(progress, 0, 0))
        for done, (symbol, reel) in enumerate(cells):
            share = part_of(progress, done / len(cells), (done + 1) / len(cells))
            try:
                more = _with_another(game, key, strips, reel, symbol)
                worth = _gain(base, _return(more, bet, rounds, share))
            except (Fault, OnearmError):  # Its free spins might never end, for one.
                worth = {"points": None}
            found[symbol, reel] = {"symbol": symbol, "reel": reel, **worth}
            yield {"worths": list(found.values()), "is_sampled": is_sampled}


def _return(game: Game, bet: Bet, rounds: int | None, progress: Progress) -> Figure:
    if rounds is None:
        return rtp(game, bet_mode=bet.mode)
    known, reason = attempt(game, bet, limits=QUICK)
    if known and not reason:
        return known.rtp
    return sampled_sheet(game, bet, known, "", progress, rounds=rounds).rtp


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
