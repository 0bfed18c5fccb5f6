"""The bundled games are sound, fully drawn, and have the odds that docs/games.md gives them."""

import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest

import onearm
from onearm.game import Jackpot, Prizes, bundled_names
from onearm.game.source import BUNDLED
from onearm.rules import RandomStops, ScriptedStops, pay_table, play_round
from onearm.sheet import par
from onearm.sheet.advice import advise
from onearm.simulation import simulate

MANUAL = (Path(__file__).parents[2] / "docs" / "games.md").read_text(encoding="utf-8")
SAMPLE_ROUNDS = {
    "toadstool": 1_000_000,
    "orrery": 4_000_000,
    "patisserie": 600_000,
    "patisserie --bet-mode ante": 400_000,
    "patisserie --bet-mode buy": 40_000,
    "dynamo": 1_000_000,
}
SOLVED = [name for name in bundled_names() if name not in SAMPLE_ROUNDS]
MODERN = ["bestiary", "borealis", "apiary", "nautilus", "patisserie", "dynamo"]
IMAGES = sorted(path.relative_to(BUNDLED).as_posix() for path in BUNDLED.glob("*/*"))

load = cache(onearm.load)  # To prove that a large game ends takes most of a second.
every_game = pytest.mark.parametrize("name", bundled_names())


def documented(name):
    """A game's return, hit rate, SD, feature odds and method, as the manual's table words them."""
    (row,) = (line for line in MANUAL.splitlines() if line.startswith(f"| `{name}` |"))
    return [cell.strip() for cell in row.strip("|").split("|")][2:]


def share(percentage):
    return float(percentage.removesuffix("%")) / 100


@every_game
def test_a_game_draws_no_advice(name):
    assert advise(load(name)) == []


@every_game
def test_a_game_is_described_and_every_symbol_has_its_own_image(name):
    game = load(name)
    assert game.description
    assert game.looks.color
    images = {game.looks.symbols[symbol].image for symbol in game.symbols}
    assert len(images - {None}) == len(game.symbols)


@every_game
def test_a_game_uses_just_the_images_in_its_folder(name):
    assert sorted(load(name).looks.images) == [i for i in IMAGES if i.startswith(f"{name}/")]


@pytest.mark.parametrize("image", IMAGES)
def test_an_image_is_a_square_svg_that_needs_nothing_else(image):
    text = (BUNDLED / image).read_text(encoding="utf-8")
    svg = ElementTree.fromstring(text)
    *_, width, height = svg.get("viewBox").split()
    assert width == height
    tags = {element.tag.removeprefix("{http://www.w3.org/2000/svg}") for element in svg.iter()}
    assert "svg" in tags
    assert not tags & {"text", "image", "style", "script", "foreignObject"}
    ids = {f"#{element.get('id')}" for element in svg.iter() if element.get("id")}
    assert set(re.findall(r'(?:href="|url\()([^")]*)', text)) <= ids


@pytest.mark.parametrize("name", SOLVED)
def test_solved_figures_are_as_documented(name):
    sheet = par(load(name))
    assert documented(name) == [
        f"{float(sheet.rtp):.2%}",
        f"{float(sheet.hit_rate):.2%}",
        f"{sheet.sd:.2f}",
        f"1 in {round(1 / sheet.trigger_rate)}" if sheet.trigger_rate else "none",
        sheet.method,
    ]


@pytest.mark.parametrize(("row", "rounds"), SAMPLE_ROUNDS.items())
def test_a_fresh_sample_agrees_with_the_documented_one(row, rounds):
    rtp, hit_rate, sd, feature, method = documented(row)
    name, _, bet_mode = row.partition(" --bet-mode ")
    sample = simulate(load(name), bet_mode=bet_mode or None, rounds=rounds, seed=2, workers=1)
    assert method == "sampled"
    # Four standard errors each. A win or a miss has an SD of at most a half.
    assert sample.rtp == pytest.approx(share(rtp), abs=4 * float(sd) / rounds**0.5)
    assert sample.hit_rate == pytest.approx(share(hit_rate), abs=4 * 0.5 / rounds**0.5)
    triggers = 0 if feature == "none" else rounds / int(feature.removeprefix("1 in "))
    assert sample.trigger_rate * rounds == pytest.approx(triggers, abs=4 * triggers**0.5)
    assert sample.sd == pytest.approx(float(sd), rel=0.15)


@pytest.mark.parametrize("name", ["windlass", "alembic", "toadstool", "orrery", *MODERN])
def test_a_video_slot_returns_about_96_percent_and_has_a_backdrop(name):
    assert 0.958 <= share(documented(name)[0]) <= 0.962
    assert load(name).looks.backdrop


def amounts(game):
    """Every pay that a game's tables offer at the full bet, in total bets."""
    bet = game.bet()
    yield game.max_win or 0
    for mode in game.modes:
        yield from (Fraction(award.pay, bet.total) for award in pay_table(mode, bet))
        for count in mode.counts:
            yield from count.pays.values if count.pays else ()
        for _, values in mode.values:
            yield from values.options
    for feature in game.features.values():
        if isinstance(feature, Prizes):
            unit = Fraction(bet.coins, bet.total) if feature.in_credits else 1
            yield from (prize.pays * unit for prize in feature.prizes.options)
        elif isinstance(feature, Jackpot):
            yield feature.pays


@pytest.mark.parametrize("name", MODERN)
def test_every_win_is_a_multiple_of_a_tenth_of_the_bet(name):
    """The tables answer for the rare pays, and rounds of play for what multiplies them."""
    game = load(name)
    wins = set(amounts(game))
    for bet_mode in (None, *game.bet_modes):
        bet, stops = game.bet(bet_mode=bet_mode), RandomStops(1)
        for _ in range(int(200 / bet.price)):
            events = play_round(game, bet, stops).events
            wins |= {Fraction(event.credits, bet.total) for event in events}
    assert [win for win in wins if win * 10 % 1] == []


def test_the_documented_stops_reach_the_cap_with_free_spins_unplayed():
    game = load("orrery")
    stops = re.search(r"onearm play orrery ([\d ]+)", MANUAL)[1].split()
    played = play_round(game, game.bet(), ScriptedStops(game, [int(stop) for stop in stops]))
    assert played.capped
    assert played.win_cents(100) == 1000 * 100
    assert len(played.spins) == 3 < played.spins[0].free_spins


def test_the_list_of_games_is_not_swayed_by_the_current_folder(onearm, tmp_path, monkeypatch):
    (tmp_path / "digits").write_bytes(b"3.14159")
    monkeypatch.chdir(tmp_path)
    run = onearm("games")
    assert run.code == 0
    assert set(bundled_names()) <= set(run.out.split())
