"""A game whose return can be worked by hand."""

STRIPS = 'reels = ["A B B B", "A B B B"]'
TINY = f"""\
format = 1
name = "Tiny"
{STRIPS}

[lines.patterns]
"A A" = 6 # The top prize.
"B B" = 1
"""  # It returns (6 + 9) / 16.
ANTE = '\n[bets.ante]\nprice = 2\nreels = ["A B", "A B"]\n'  # It returns (6 + 1) / 4 / 2.
TOP = ["lines", "patterns", "A A"]
