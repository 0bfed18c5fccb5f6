from onearm.cli.shell import PLAY, app


@app.command(rich_help_panel=PLAY)
def games() -> None:
    """List the bundled games."""
    from onearm.game import bundled_names, find, read
    from onearm.game.source import BUNDLED
    from onearm.reports.terminal import console, table
    from onearm.reports.words import describe_game

    rows = []
    for name in bundled_names():
        game = read(find(BUNDLED / f"{name}.toml"))
        rows.append([name, game.name, describe_game(game)])
    console().print(table(["game", "title", "what it is"], rows, text_columns=3))
