"""All that one studio holds: its file, its work in hand, and the version that is being played."""

import secrets
from time import monotonic
from typing import NamedTuple, NoReturn

from onearm.errors import OnearmError
from onearm.floor import NotFound
from onearm.game import Game
from onearm.rules import RandomStops, play_round
from onearm.text import quoted, suggest
from onearm.web.casino import Casino
from onearm.web.messages import NewVisit
from onearm.web.studio.document import Document
from onearm.web.studio.figures import Sheets
from onearm.web.studio.jobs import Jobs
from onearm.web.visits import GuestVisit, Visit

SEARCH_SECONDS = 10  # for a round that reaches a feature


class Rehearsal(NamedTuple):
    game: Game
    seed: int | None = None  # of draws whose first round reaches a feature


class Workbench(Casino):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.document, self.sheets, self.jobs = Document(name), Sheets(), Jobs()
        self.rehearsal: Rehearsal | None = None

    def rehearse(self, game: Game, feature: str | None) -> None:
        self.rehearsal = Rehearsal(game, _seed_for(game, feature) if feature else None)

    def make_visit(self, asked: NewVisit) -> Visit:
        if self.rehearsal is None:
            raise OnearmError("no game is ready to play", "Press Play in the studio.")
        return _RehearsalVisit(self, self.rehearsal)

    def floor(self) -> NoReturn:
        raise NotFound("the studio has no casino floor", 'For that, run "onearm cabinet".')

    def close(self) -> None:
        self.jobs.cancel()
        super().close()


class _RehearsalVisit(GuestVisit):
    def __init__(self, bench: Workbench, rehearsal: Rehearsal) -> None:
        self._bench, self._rehearsal = bench, rehearsal
        super().__init__(rehearsal.game)

    def _install(self, game: Game) -> int:
        return self._floor.install(game, stops=RandomStops(self._rehearsal.seed)).id

    def reload(self) -> None:
        with self._lock:
            if (latest := self._bench.rehearsal) and latest is not self._rehearsal:
                self._rehearsal = latest
                self._sit_at(self._install(latest.game), latest.game)


def _seed_for(game: Game, feature: str) -> int:
    """Nothing is rigged: rounds are played by the rules until one of them gets there."""
    if feature not in game.features:
        raise NotFound(f"no feature is called {quoted(feature)}", suggest(feature, game.features))
    until = monotonic() + SEARCH_SECONDS
    while monotonic() < until:
        played = play_round(game, game.bet(), RandomStops(seed := secrets.randbits(62)))
        if any(getattr(event, "feature", None) == feature for event in played.events):
            return seed
    cause = f"{SEARCH_SECONDS} seconds of play at the plain bet did not reach {quoted(feature)}"
    raise OnearmError(cause, "Make it commoner for a moment, play, and undo.")
