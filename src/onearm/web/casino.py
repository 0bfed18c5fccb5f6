"""All that one server holds: its visits, the floor, and the game that it was started with."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Annotated

from fastapi import Depends, Request

from onearm.errors import OnearmError
from onearm.floor import Floor, NotFound
from onearm.game import Game, bundled, bundled_names, read
from onearm.text import quoted, suggest
from onearm.web.messages import Farewell, NewVisit, Tally
from onearm.web.solver import Solver
from onearm.web.visits import GuestVisit, Visit, reread

MOST_VISITS = 200  # Past this, the one that has been idle longest is forgotten.


@dataclass(frozen=True)
class FeaturedGame:
    """The game named on the command line."""

    file: str
    game: Game
    stops: Sequence[int] = ()


@cache
def bundled_game(name: str) -> Game:
    """Never a path: a request cannot make the server read a file."""
    if name not in bundled_names():
        raise NotFound(f"no bundled game is called {quoted(name)}", suggest(name, bundled_names()))
    return read(bundled(name))


class Casino:
    def __init__(self, featured_game: FeaturedGame | None = None, db: Path | None = None) -> None:
        self.featured_game, self._db = featured_game, db
        self.solver = Solver()
        self.stop: Callable[[], None] = lambda: None  # the server's to set
        self.featured_visit: Visit | None = None  # the latest visit to that game
        self._floor: Floor | None = None
        self._visits: OrderedDict[str, Visit] = OrderedDict()
        self._lock = Lock()
        self.is_closed = False

    def floor(self) -> Floor:
        """Opened on first use, so that a guest leaves no file behind."""
        with self._lock:
            self._floor = self._floor or Floor.open(self._db)
            return self._floor

    def begin(self, asked: NewVisit) -> Visit:
        visit = self.make_visit(asked)
        with self._lock:
            self._visits[visit.id] = visit
            if len(self._visits) > MOST_VISITS:
                self._visits.popitem(last=False)
        return visit

    def make_visit(self, asked: NewVisit) -> Visit:
        visit: Visit
        match asked.game, asked.player, asked.machine, self.featured_game:
            case None, int(player), int(machine), _:
                visit = Visit(self.floor(), player, machine)
            case str(name), None, None, _:
                visit = GuestVisit(bundled_game(name))
            case None, None, None, FeaturedGame(file, game, stops):
                visit = self.featured_visit = GuestVisit(reread(file, game), file, stops)
            case _:
                fix = "Name a bundled game, or else a player and a machine."
                raise OnearmError("it is not clear who is to play what", fix)
        return visit

    def visit(self, visit_id: str) -> Visit:
        with self._lock:
            if visit_id not in self._visits:
                raise NotFound("that visit is over", "Begin another.")
            self._visits.move_to_end(visit_id)
            return self._visits[visit_id]

    def end(self, visit: Visit, keep_open: bool) -> Farewell:
        with self._lock:
            self._visits.pop(visit.id, None)
        is_featured = isinstance(visit, GuestVisit) and visit.file is not None
        if server_stops := is_featured and not keep_open:
            self.featured_visit = visit
            self.stop()
        return Farewell(tally=visit.tally(), server_stops=server_stops)

    def result(self) -> Tally | None:
        return self.featured_visit.tally() if self.featured_visit else None

    def close(self) -> None:
        self.is_closed = True
        self.solver.close()
        if self._floor:
            self._floor.close()


async def _casino(request: Request) -> Casino:
    casino: Casino = request.app.state.casino
    return casino


TheCasino = Annotated[Casino, Depends(_casino)]
