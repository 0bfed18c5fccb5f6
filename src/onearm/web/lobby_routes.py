"""The API of the lobby: the bundled games, and the floor's players, machines and report."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Response

from onearm.errors import OnearmError
from onearm.floor import Date, Floor, Name, Odds, Player, SlotMachine
from onearm.game import bundled_names
from onearm.money import parse_money
from onearm.reports.floor.as_json import report_json
from onearm.reports.floor.wording import machine_return, machine_warnings
from onearm.web import images, messages
from onearm.web.casino import TheCasino, bundled_game
from onearm.web.game_view import poster

router = APIRouter(prefix="/api", tags=["lobby"])
T = TypeVar("T")


def _floor(casino: TheCasino) -> Floor:
    return casino.floor()


TheFloor = Annotated[Floor, Depends(_floor)]


@router.get("/games")
def list_games() -> dict[str, messages.Poster]:
    """The bundled games, by the names that a visit or a new machine asks for."""
    return {name: poster(bundled_game(name), f"/api/games/{name}") for name in bundled_names()}


@router.get("/games/{game}/images/{name:path}", response_class=Response)
def read_game_image(game: str, name: str) -> Response:
    return images.serve(bundled_game(game), name)


@router.get("/players")
def list_players(floor: TheFloor) -> list[messages.Player]:
    return [_player(each) for each in floor.players()]


@router.post("/players", status_code=201)
def add_player(floor: TheFloor, new: messages.NewPlayer) -> messages.Player:
    name, born = Name(new.first, new.initial, new.last), _field("born", Date.parse, new.born)
    return _player(floor.add_player(name, born, _field("funds", parse_money, new.funds)))


@router.post("/players/{player_id}/funds")
def add_funds(floor: TheFloor, player_id: messages.Id, funds: messages.Funds) -> messages.Player:
    return _player(floor.add_funds(player_id, parse_money(funds.amount)))


@router.get("/machines")
def list_machines(floor: TheFloor) -> list[messages.Machine]:
    return [_machine(floor, each) for each in floor.machines()]


@router.post("/machines", status_code=201)
def add_machine(casino: TheCasino, floor: TheFloor, new: messages.NewMachine) -> messages.Machine:
    """Install a machine. Its game is measured first, which can take a minute."""
    hopper_cents, odds = _field("hopper", parse_money, new.hopper), new.odds
    if odds and new.game is None:
        game = Odds(
            _field("jackpot", parse_money, odds.jackpot),
            odds.jackpot_one_in,
            _field("regular win", parse_money, odds.regular),
            odds.regular_one_in,
        ).game(new.name or "")
    elif new.game is not None and not odds:
        game = bundled_game(new.game)
    else:
        raise OnearmError("it is not clear what machine is wanted", "Give a game, or else odds.")
    scheduled = bool(odds and odds.scheduled)
    machine = floor.install(
        game, hopper_cents, name=new.name, scheduled=scheduled, progress=casino.check_open
    )
    return _machine(floor, machine)


@router.get("/machines/{machine_id}/images/{name:path}", response_class=Response)
def read_machine_image(floor: TheFloor, machine_id: messages.Id, name: str) -> Response:
    return images.serve(floor.game(machine_id), name)


@router.get("/report")
def read_report(floor: TheFloor) -> dict[str, Any]:
    """The floor report: the object that `onearm floor report --json` prints."""
    return report_json(floor.report())


def _field(name: str, parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text)
    except OnearmError as error:
        raise OnearmError(error.cause, error.fix, name) from None


def _player(player: Player) -> messages.Player:
    return messages.Player(id=player.id, name=str(player.name), balance_cents=player.balance_cents)


def _machine(floor: Floor, machine: SlotMachine) -> messages.Machine:
    return messages.Machine(
        id=machine.id,
        name=machine.name,
        hopper_cents=machine.hopper_cents,
        returns=machine_return(machine),
        warnings=list(machine_warnings(machine)),
        game=poster(floor.game(machine.id), f"/api/machines/{machine.id}"),
    )
