"""A visit to one machine: bet, spin, and cash out."""

from onearm.errors import OnearmError
from onearm.game import Bet, Game
from onearm.money import format_money, parse_money
from onearm.reports.round_text import show_round
from onearm.reports.terminal import console
from onearm.rules import StopSource, play_round


def play_session(game: Game, bet: Bet, source: StopSource, starting_cents: int) -> None:
    balance_cents = starting_cents
    print(f"Starting Balance = {format_money(starting_cents)}\n")
    try:
        while balance_cents and (stake_cents := _ask_stake(balance_cents)):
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


def _ask_stake(balance_cents: int) -> int:
    while True:
        try:
            stake_cents = parse_money(input("Enter your bet (or 0 to quit): $"))
        except OnearmError as error:
            print(error)
            continue
        if stake_cents <= balance_cents:
            return stake_cents
        print(f"That is more than your balance. Bet at most {format_money(balance_cents)}.")
