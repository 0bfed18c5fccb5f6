"""Small games whose rounds can be followed by hand."""

# Stops 1 1 1 show three scatters. Then, at stops 3 4 4, the wild expands to complete three As.
FREE_SPINS = """
    rows = 3
    coins = 2
    reels = ["K S Q A K Q", "K S Q W K Q", "K S Q K A Q"]
    [wilds.W]
    expands = true
    [scatters.S]
    free_spins = { 3 = 2 }
    [lines]
    paths = [[2, 2, 2], [1, 1, 1]]
    [lines.runs]
    A = { 3 = 10 }
    [free]
    multiplier = 3
"""
FREE_SPINS_STOPS = [1, 1, 1, 3, 4, 4, 5, 0, 4]

# At stops 3 3, the As burst and Bs fall in beside the Bs that remain: 2 + 3 × 5 credits.
CASCADE = """
    rows = 2
    cost = 1
    reels = ["x y B A B z", "y z x A A x"]
    [clusters]
    A = { 3 = 2 }
    B = { 2 = 3 }
    [cascade]
    multipliers = [1, 5]
"""
CASCADE_STOPS = [3, 3]
CAPPED_CASCADE = "    max_win = 10" + CASCADE

SCRIPTED_SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<script>document.documentElement.setAttribute("data-ran", "yes")</script><circle r="4"/></svg>"""
WITH_IMAGES = """
    reels = ["A B C"]
    [lines.patterns]
    A = 2
    [looks.symbols]
    A = { image = "art/a b#.svg", label = "<b>Ace</b>" }
    B = { image = "missing.png" }
    C = { image = "broken.png" }
"""


def save_images(folder):
    (folder / "art").mkdir()
    (folder / "art" / "a b#.svg").write_text(SCRIPTED_SVG, "utf-8", newline="")
    (folder / "art" / "undeclared.svg").write_text(SCRIPTED_SVG, "utf-8")
    (folder / "broken.png").write_bytes(b"not a picture")
