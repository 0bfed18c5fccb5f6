from onearm.cli.shell import DESIGN, GameName, app, warn
from onearm.text import counted, printable


@app.command(rich_help_panel=DESIGN)
def check(name: GameName) -> None:
    """Validate a game file, and warn of what may be a mistake."""
    from onearm.reports.words import describe_game
    from onearm.sheet import load
    from onearm.sheet.advice import advise

    game = load(name)
    advice = advise(game)
    for each in advice:
        warn(each)
    verdict = f"valid, with {counted(len(advice), 'warning')}" if advice else "valid"
    print(f"{printable(name)} is {verdict}. {game.name}: {describe_game(game)}.")
