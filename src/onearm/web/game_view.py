"""A game, as a front end needs it: its looks, its strips and the bets on offer."""

from collections.abc import Mapping
from typing import Literal

from onearm.game import Face, Game, Mode
from onearm.reports.words import describe_game
from onearm.rules import pay_table
from onearm.web import images, messages
from onearm.web.pay_view import terms_of

MOST_PAY_BARS = 5

Stakes = Mapping[tuple[int, int], int]  # the cents that each bet of lines and coins costs


def poster(game: Game, owner: str) -> messages.Poster:
    """`owner` is the address under which the game's images are served."""
    paying = dict.fromkeys(
        symbol
        for mode in game.modes
        for award in sorted(pay_table(mode, game.bet()), key=lambda award: -award.pay)
        for term in terms_of(mode, award)
        for symbol in term
    )
    faces = []
    for symbol in paying | dict.fromkeys(game.symbols):
        face = game.looks.symbols.get(symbol, Face())
        faces.append(
            messages.Face(
                name=symbol,
                label=face.label or symbol,
                role=_special(game, symbol) or ("paying" if symbol in paying else "blank"),
                image=images.address(game, face.image, owner),
                color=face.color,
            )
        )
    return messages.Poster(
        name=game.name,
        summary=describe_game(game),
        color=game.looks.color,
        backdrop=images.address(game, game.looks.backdrop, owner),
        symbols=faces,
    )


def _special(game: Game, symbol: str) -> Literal["wild", "scatter"] | None:
    if any(wild.symbol == symbol for mode in game.modes for wild in mode.wilds):
        return "wild"
    if any(scatter.symbol == symbol for mode in game.modes for scatter in mode.scatters):
        return "scatter"
    return None


def game_view(game: Game, name: str, stakes: Stakes, owner: str) -> messages.Game:
    # A floor takes only bets that come to whole cents. The dials keep to those that all combine.
    lines = [each for each in game.line_choices if (each, game.coins) in stakes]
    coins = [n for n in range(1, game.coins + 1) if all((each, n) in stakes for each in lines)]
    return messages.Game(
        **dict(poster(game, owner).model_copy(update={"name": name})),
        description=game.description,
        rows=game.base.rows,
        base=_mode(game.base),
        free=_mode(game.free) if game.free else None,
        lines=lines,
        coins=coins,
        least_stake_cents=stakes[lines[0], coins[0]],
        pay_bars=_pay_bars(game, stakes),
    )


def _mode(mode: Mode) -> messages.Mode:
    strips = [reel.symbols for reel in mode.reels]
    cascade = [float(rung) for rung in mode.cascade]
    return messages.Mode(strips=strips, paths=mode.lines.paths, cascade=cascade)


def _pay_bars(game: Game, stakes: Stakes) -> list[messages.PayBar]:
    """A few bets, each a coin more than the last, make a machine with a coin slot."""
    if not game.lines or game.free or game.base.cascade:  # The top glass is wanted for these.
        return []
    choices = len(game.line_choices), game.coins
    if min(choices) > 1 or not 1 < len(stakes) == max(choices) <= MOST_PAY_BARS:
        return []
    bars = []
    for (lines, coins), stake_cents in stakes.items():
        top = max((award.pay for award in pay_table(game.base, game.bet(lines, coins))), default=0)
        bars.append(
            messages.PayBar(lines=lines, coins=coins, stake_cents=stake_cents, top_award=float(top))
        )
    return bars
