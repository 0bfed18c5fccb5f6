"""A visit to one machine: bet, spin, and cash out."""

import sys

from onearm.errors import OnearmError
from onearm.game import Bet, Game
from onearm.money import format_money, parse_money
from onearm.reports.round_text import show_round
from onearm.reports.terminal import console
from onearm.rules import StopSource, play_round
from onearm.text import fold

QUIT = "q", "quit", "exit"


def play_session(game: Game, bet: Bet, source: StopSource, starting_cents: int) -> None:
    balance_cents, stake_cents = starting_cents, 0
    print(f"Starting Balance = {format_money(starting_cents)}\n")
    try:
        while balance_cents and (stake_cents := _ask_stake(balance_cents, stake_cents)):
            played = play_round(game, bet, source)
            win_cents = played.win_cents(stake_cents)
            balance_cents += win_cents - stake_cents
            show_round(console(), game, played)
            if win_cents:
                print(f"You have won: {format_money(win_cents)}")
            print(f"Balance: {format_money(balance_cents)}\n")
        print("" if balance_cents else "You have run out of money.\n")
    except (EOFError, KeyboardInterrupt):
        print("\n")
    finally:
        print(f"Overall winnings = {format_money(balance_cents - starting_cents)}")
        print(f"Cashing out {format_money(balance_cents)}")


def _ask_stake(balance_cents: int, last_cents: int) -> int:
    """0 to quit."""
    while True:
        answer = input("Enter your bet (or 0 to quit): $").replace("\ufeff", "").strip()
        if fold(answer) in QUIT:
            return 0
        # In a script, a blank line is more likely a slip than a bet.
        is_repeat = not answer and last_cents and sys.stdin.isatty()
        try:
            stake_cents = last_cents if is_repeat else parse_money(answer)
        except OnearmError as error:
            print(error)
            continue
        if stake_cents <= balance_cents:
            return stake_cents
        print(f"That is more than your balance. Bet at most {format_money(balance_cents)}.")
