"""One round: the paid spin and every free spin that it leads to."""

from functools import lru_cache

from onearm.game import Bet, Game, Number
from onearm.rules.judge import Judge
from onearm.rules.records import Round, Spin
from onearm.rules.stops import StopSource


def play_round(game: Game, bet: Bet, source: StopSource) -> Round:
    judges = _judges(game, bet)
    cap = None if game.max_win is None else game.max_win * bet.total
    spins: list[Spin] = []
    credits: Number = 0
    owed = 1
    while len(spins) < owed:
        judge = judges[1 if spins else 0]
        spin = judge.spin(source.draw(judge.mode.reels, len(spins)))
        spins.append(spin)
        credits += spin.credits
        owed += spin.free_spins
        if cap is not None and credits >= cap:
            return Round(bet, tuple(spins), cap, capped=True)
    return Round(bet, tuple(spins), credits, capped=False)


@lru_cache(maxsize=64)
def _judges(game: Game, bet: Bet) -> list[Judge]:
    return [Judge(mode, bet) for mode in game.modes]
