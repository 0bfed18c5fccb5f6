from onearm.cli.shell import PLAY, app


@app.command(rich_help_panel=PLAY)
def games() -> None:
    """List the bundled games."""
    from onearm.game import bundled, bundled_names, read
    from onearm.reports.terminal import console, table
    from onearm.reports.words import describe_game

    rows = []
    for name in bundled_names():
        game = read(bundled(name))
        rows.append([name, game.name, describe_game(game)])
    console().print(table(["game", "title", "what it is"], rows, text_columns=3))
