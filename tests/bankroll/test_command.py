import json
import re

import pytest

from onearm.floor import Floor, Odds, new_request_id


def test_the_report_compares_the_plans(onearm):
    run = onearm("bankroll", "bertha", "--purse", "$20", "--goal", 40, "--visits", 500, "--seed", 1)
    for words in "From $20.00", "flat betting", "the tip", "Reach the goal", "1.10¢", "█":
        assert words in run.out
    assert max(map(len, run.out.splitlines())) <= 80


def test_the_report_opens_with_the_hold_and_explains_the_tip_before_using_it(onearm):
    out = onearm("bankroll", "bertha", "--rounds", 10, "--visits", 2000, "--seed", 1).out
    assert out.index("keeps 1.10¢") < out.index('"The tip" is') < out.index("Ruined")
    assert re.search(r"expected loss on it +\$0.11 ", out)


def test_a_generous_game_is_an_expected_gain(onearm):
    out = onearm("bankroll", "lucky-lotto", "--rounds", 4, "--visits", 2000, "--seed", 1).out
    assert "the house loses 25.00¢" in out
    assert re.search(r"expected gain on it +\$1.00 ", out)


def test_json(onearm):
    run = onearm("bankroll", "digits", "--bet", "0.25", "--rounds", 50, "--visits", 300, "--json")
    data = json.loads(run.out)
    assert (data["bet_cents"], data["visits"], list(data["plans"])) == (25, 300, ["flat", "tip"])
    flat = data["plans"]["flat"]
    assert (flat["ruin_rate"], flat["median_rounds"], flat["mean_staked_cents"]) == (0, 50, 12_50)
    assert flat["ahead_rate_low"] < flat["ahead_rate"] < flat["ahead_rate_high"]


@pytest.fixture
def db(tmp_path):
    with Floor.open(tmp_path / "floor.db") as floor:
        yield floor


def test_a_floor_machine_is_followed_from_its_hopper(onearm, db):
    options = "--db", db.path, "--visits", 200, "--seed", 1
    data = json.loads(
        onearm("bankroll", "--machine", "purple people eater", *options, "--json").out
    )
    found = data["plans"]["hopper"]
    assert (data["start_cents"], found["ruin_rate"]) == (1_000_00, 1)
    assert found["mean_rounds"] == pytest.approx(1000 / 0.2, rel=0.1)
    assert "Runs dry" in onearm("bankroll", "--machine", 3, *options).out
    assert "Lucky Lotto" in onearm("bankroll", "--machine", "lucky loto", *options).err


def test_a_scheduled_hopper_runs_dry_when_the_floor_does(onearm, db):
    machine = db.install(Odds(9_00, 7, 2_00, 3).game("Clock"), 20_00, scheduled=True)

    def play():
        return db.play(db.players()[0].id, machine.id, new_request_id())

    play(), play()
    run = onearm("bankroll", "--machine", "Clock", "--db", db.path)
    plays = next(count for count in range(1, 100) if not play().hopper_cents)
    assert f"runs dry at round {plays}." in run.out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "Give a GAME"),
        ("digits --purse 1 --bet 2", "bet cannot be $2.00"),
        ("digits --bet 0", "bet cannot be $0.00"),
        ("digits --purse 1,5", "--purse"),
        ("digits --machine 1", "two things"),
        ("digits --rise=", "--rise"),
        ("digits --goal 50", "more than $100.00"),
        ("digits --fall 100%", "99.99%"),
        ("digits --rounds 1e9", "10,000,000"),
        ("digits --hopper 5 --purse 5", "--purse"),
        ("digits --db floor.db", "--db"),
        ("--machine 1 --bet 2", "--bet"),
        ("--machine 1 --db missing.db", "no floor here"),
    ],
)
def test_bad_input_is_refused(onearm, options, words):
    run = onearm("bankroll", *options.split())
    assert run.code == 2
    assert words in run.err


def test_a_machine_of_the_usual_floor_needs_no_visit_to_it_first(onearm, tmp_path, monkeypatch):
    monkeypatch.setattr("onearm.floor.floor.user_data_path", lambda name, **_: tmp_path / name)
    run = onearm("bankroll", "--machine", "Lucky Lotto", "--rounds", "100")
    assert run.code == 0
    assert "how long the hopper lasts" in run.out
