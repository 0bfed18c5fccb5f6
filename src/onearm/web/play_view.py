"""A play, with all that a front end needs in order to show it and nothing left to work out."""

from dataclasses import replace

from onearm.floor import Play
from onearm.game import Game, Mode, Number
from onearm.reports.words import describe_win
from onearm.rules import Grid, Win
from onearm.web import messages
from onearm.web.pay_view import Labels, award_key


def play_view(game: Game, play: Play, tally: messages.Tally) -> messages.Play:
    played, label = play.round, Labels(game)
    spins = []
    credits: Number = 0
    for index, spin in enumerate(played.spins):
        mode = game.modes[min(index, 1)]
        windows = []
        for window in spin.windows:
            credits = min(credits + window.credits, played.credits)
            wins = sorted(window.wins, key=lambda win: -win.credits)
            windows.append(
                messages.Window(
                    shown=window.shown,
                    judged=window.judged,
                    wins=[_win(game, win, label) for win in wins],
                    won_cents=replace(played, credits=credits).win_cents(play.stake_cents),
                )
            )
        spins.append(
            messages.Spin(
                stops=spin.stops,
                tops=[
                    mode.top(stop) % len(reel)
                    for stop, reel in zip(spin.stops, mode.reels, strict=True)
                ],
                suspense=_is_one_short(mode, spin.windows[0].shown),
                free_spins=spin.free_spins,
                windows=windows,
            )
        )
    return messages.Play(
        request_id=play.request_id,
        lines=played.bet.lines,
        coins=played.bet.coins,
        stake_cents=play.stake_cents,
        win_cents=play.win_cents,
        jackpot=play.jackpot,
        capped=played.capped,
        spins=spins,
        tally=tally,
    )


def _win(game: Game, win: Win, label: Labels) -> messages.Win:
    labelled = win._replace(award=win.award._replace(name=label(win.award.name)))
    return messages.Win(
        award=award_key(win.award),
        text=describe_win(labelled, name_line=game.lines > 1),
        line=win.line,
        cells=win.cells,
        credits=float(win.credits),
    )


def _is_one_short(mode: Mode, shown: Grid) -> bool:
    """Whether one more scatter, on the last reel, would be the one that wins free spins."""
    for scatter in mode.scatters:
        seen = sum(column.count(scatter.symbol) for column in shown[:-1])
        is_next = scatter.free_spins.at(seen + 1) and not scatter.free_spins.at(seen)
        if seen and is_next and scatter.symbol in mode.reels[-1].symbols:
            return True
    return False
