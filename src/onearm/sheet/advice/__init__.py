"""Things in a valid game that its author may not have meant.

slips   in the strips, the wilds and the pay table
idle    rules of counts, meters and features that can never act
traps   rules that act, but not as they seem to
"""

from onearm.game import Game
from onearm.game.doubts import Advice, doubts, placed
from onearm.game.origins import Written
from onearm.sheet.advice.idle import idle_rules
from onearm.sheet.advice.slips import slips
from onearm.sheet.advice.traps import traps


def advise(game: Game) -> list[Advice]:
    written = Written(game)
    return doubts(game) + placed(game, [*slips(written), *idle_rules(written), *traps(written)])
