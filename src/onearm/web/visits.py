"""A visit: one player at one machine. A guest has a floor of their own, kept in memory."""

import secrets
from collections.abc import Sequence
from threading import Lock

from onearm.errors import OnearmError
from onearm.floor import Figures, Floor, Play
from onearm.floor.figures import standard_bet
from onearm.game import Bet, Game, find, read
from onearm.rules import ScriptedStops
from onearm.sheet import load_source
from onearm.web.messages import Tally, Wager

GUEST_PURSE_BETS = 100  # full bets, which are $1 or a little over


class Visit:
    def __init__(self, floor: Floor, player_id: int, machine_id: int) -> None:
        self.id = secrets.token_urlsafe(12)
        self._floor, self._player_id = floor, player_id
        self.player = str(floor.player(player_id).name)
        self._lock = Lock()
        self._tally = Tally(balance_cents=0)
        self._latest_play = 0
        self._sit_at(machine_id, floor.game(machine_id))

    def _sit_at(self, machine_id: int, game: Game) -> None:
        self._machine_id, self.game = machine_id, game
        self.machine = self._floor.machine(machine_id).name
        self.stakes = {
            (lines, coins): cents for lines, coins, cents in self._floor.bets(machine_id)
        }

    def reload(self) -> None:
        """A floor's machine plays its own copy of a game, which never changes."""

    def bet(self, lines: int | None, coins: int | None) -> Bet:
        bet = self.game.bet(lines, coins)
        if (bet.lines, bet.coins) not in self.stakes:
            raise OnearmError("that bet does not come to whole cents", "Play the full bet.")
        return bet

    def stored_figures(self, bet: Bet) -> Figures | None:
        """A floor measured its machine at the full bet, on installing it."""
        full = self.game.bet()
        is_alike = standard_bet(self.game, bet) == standard_bet(self.game, full)
        return self._floor.machine(self._machine_id).figures if is_alike else None

    def tally(self) -> Tally:
        """With the balance as it is now: the player may be at the floor's menu as well."""
        balance_cents = self._floor.player(self._player_id).balance_cents
        return self._tally.model_copy(update={"balance_cents": balance_cents})

    def play(self, wager: Wager) -> tuple[Play, Tally]:
        with self._lock:
            seat = self._player_id, self._machine_id
            play = self._floor.play(*seat, wager.request_id, wager.lines, wager.coins)
            if play.id <= self._latest_play:  # a retry
                return play, self.tally()
            self._latest_play, before = play.id, self._tally
            self._tally = Tally(
                balance_cents=play.balance_cents,
                plays=before.plays + 1,
                staked_cents=before.staked_cents + play.stake_cents,
                won_cents=before.won_cents + play.win_cents,
                net_cents=before.net_cents + play.win_cents - play.stake_cents,
                last_win_cents=play.win_cents or before.last_win_cents,
            )
            return play, self._tally


class GuestVisit(Visit):
    """`file` is read again on a reload. `stops` scripts the reels, as only a guest's can be."""

    def __init__(self, game: Game, file: str | None = None, stops: Sequence[int] = ()) -> None:
        self.file, self._stops = file, stops
        self._floor = floor = Floor.guest(0)
        machine_id, guest_id = self._install(game), floor.players()[0].id
        floor.add_funds(guest_id, GUEST_PURSE_BETS * floor.machine(machine_id).price_cents)
        super().__init__(floor, guest_id, machine_id)
        self.player = "Guest"
        self.game = game  # not the floor's copy, so that an edited image shows

    def _install(self, game: Game) -> int:
        script = ScriptedStops(game, self._stops) if self._stops else None
        return self._floor.install(game, stops=script).id

    def reload(self) -> None:
        if self.file and (game := reread(self.file, self.game)) is not self.game:
            with self._lock:
                self._sit_at(self._install(game), game)


def reread(file: str, known: Game) -> Game:
    """The game in the file now. Only a changed one has to be proved to end."""
    source = find(file)
    return known if read(source) == known else load_source(source)
