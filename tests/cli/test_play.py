import io

import pytest

from tests.support.games import source

TRANSCRIPT = """\
Starting Balance = $10.00

Enter your bet (or 0 to quit): $3.50
Slot result: 7 3 3
You have won: $5.25
Balance: $11.75

Enter your bet (or 0 to quit): $2
Slot result: 8 0 0
Balance: $9.75

Enter your bet (or 0 to quit): $0

Overall winnings = $-0.25
Cashing out $9.75
"""


class Keyboard(io.StringIO):
    """Echoes what is typed, as a terminal does. `^C` is Ctrl-C."""

    def isatty(self):
        return True

    def readline(self):
        line = super().readline()
        if line == "^C":
            raise KeyboardInterrupt
        print(line, end="")
        return line


def test_the_digits_transcript(onearm):
    run = onearm("play", "digits", 7, 3, 3, 8, 0, 0, typed=Keyboard("3.50\n2\n0\n"))
    assert (run.code, run.out, run.err) == (0, TRANSCRIPT, "")


@pytest.mark.parametrize(
    ("stops", "bet", "won"),
    [("1 5 1", "4.25", "$2.12"), ("7 7 2", "1", "$3.50"), ("4 4 4", "2", "$10.00")],
)
def test_digits_pays(onearm, stops, bet, won):
    assert f"You have won: {won}\n" in onearm("play", "digits", *stops.split(), typed=bet).out


def test_a_win_of_under_a_cent_prints_no_win_line(onearm):
    assert "won" not in onearm("play", "digits", 1, 1, 2, typed="0.01").out


@pytest.mark.parametrize("bet", ["-1", "10.01", "abc", "nan", "1e2", "0.001", "1,50", ""])
def test_a_bad_bet_gets_one_line_and_the_prompt_again(onearm, bet):
    lines = onearm("play", "digits", typed=Keyboard(f"{bet}\n0\n")).out.splitlines()
    assert lines[3].endswith(".")
    assert lines[4:] == [
        "Enter your bet (or 0 to quit): $0",
        "",
        "Overall winnings = $0.00",
        "Cashing out $10.00",
    ]


def test_enter_makes_the_last_bet_again_but_a_scripts_blank_line_does_not(onearm):
    typed = "4\n\n\n0\n"
    out = onearm("play", "digits", 1, 2, 3, typed=Keyboard(typed)).out
    assert "Bet at most $2.00" in out
    assert out.endswith("Cashing out $2.00\n")
    assert onearm("play", "digits", 1, 2, 3, typed=typed).out.endswith("Cashing out $6.00\n")


@pytest.mark.parametrize("word", ["q", "Quit", "exit", "\ufeff0"])
def test_other_ways_to_say_quit(onearm, word):
    run = onearm("play", "digits", 1, 2, 3, typed=f"{word}\n1\n")
    assert run.out.endswith("Cashing out $10.00\n")


def test_running_out_of_money(onearm):
    run = onearm("play", "digits", 1, 2, 3, "--balance", "1,000", typed="400\n600\n5\n")
    assert run.out.count("Slot result: 1 2 3") == 2
    assert run.out.endswith("out of money.\n\nOverall winnings = $-1,000.00\nCashing out $0.00\n")


@pytest.mark.parametrize("last", ["", "^C"])
def test_end_of_input_and_ctrl_c_cash_out(onearm, last):
    run = onearm("play", "digits", 1, 2, 3, typed=Keyboard(f"1\n{last}"))
    assert run.code == 0
    assert run.out.endswith("$\n\nOverall winnings = $-1.00\nCashing out $9.00\n")


@pytest.mark.parametrize(
    "arguments", ["1 2", "1 2 10", "1 2 -1", "1 2 3 --seed 1", "--balance lots", "--lines 2"]
)
def test_refused_before_play(onearm, arguments):
    run = onearm("play", "digits", *arguments.split())
    assert (run.code, run.out) == (2, "")
    assert "Error" in run.err


def test_a_seed_repeats_and_no_seed_does_not(onearm):
    def visit(*seed):
        return onearm("play", "digits", *seed, typed="0.01\n" * 20).out

    assert visit("--seed", 5) == visit("--seed", 5) != visit("--seed", 6)
    assert visit() != visit()


def test_a_larger_game_draws_its_window_and_walks_through_free_spins(onearm, tmp_path):
    text = """
        rows = 2
        reels = ["S [b] x x x", "S [b] x x x"]
        scatters.S.free_spins = { 2 = 2 }
        lines = { paths = [[1, 1], [2, 2]], runs."[b]" = { 2 = 3 } }
        free.multiplier = 2
    """
    (tmp_path / "game.toml").write_text(source(text).text, "utf-8")
    out = onearm("play", tmp_path / "game.toml", 0, 0, 1, 1, 2, 2, typed="1").out
    expected = [
        "│ [S] │ [S] │",
        "  Line 2: 2 × [b] pays 3 credits",
        "  2 × S scattered awards 2 free spins",
        "Free spin 1 of 2 (wins × 2):",
        "  Line 1: 2 × [b] pays 6 credits (multiplied by 2)",
        "Free spin 2 of 2 (wins × 2):",
        "In all: 9 credits, on a bet of 2 credits",
        "You have won: $4.50",
    ]
    assert [line for line in out.splitlines() if line in expected] == expected


@pytest.mark.parametrize("symbol", ["toadstool", "a_very_long_name_for_a_symbol"])
def test_a_wide_window_is_never_cut_short(onearm, tmp_path, symbol):
    (tmp_path / "game.toml").write_text(source(f"rows = 2\nreels = {[symbol] * 7}").text, "utf-8")
    lines = onearm("play", tmp_path / "game.toml", typed="1").out.splitlines()
    assert [line.split() for line in lines if symbol in line] == [[symbol] * 7] * 2
