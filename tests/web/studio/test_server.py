"""The studio's routes, and the work behind them."""

from io import BytesIO
from threading import Event
from zipfile import ZipFile

import pytest

import onearm
from onearm.errors import BeyondReach
from onearm.exact.budget import Budget
from onearm.game import bundled, bundled_names, read
from onearm.game.strips import read_strip
from onearm.game.writing import at
from onearm.sheet import sampling
from onearm.web.studio import figures as figuring
from onearm.web.studio import routes, worths
from onearm.web.studio.edits import recounted
from onearm.web.studio.jobs import Job
from onearm.web.studio.outline import outline
from tests.web.studio.tiny import ANTE, STRIPS, TINY, TOP


def post(client, path, status=200, text=TINY, **body):
    answer = client.post(f"api/studio/{path}", json={"text": text, **body})
    assert answer.status_code == status, answer.text
    return answer.json()


def ending(client, started):
    news = {"status": "working", "count": 0}
    while news["status"] == "working":
        news = client.get(f"api/studio/jobs/{started['job']}?seen={news['count']}").json()
    return news


def outcome(client, started):
    news = ending(client, started)
    assert news["status"] == "done", news
    return news["found"]


def figures(client, started):
    return {row["name"]: row for row in outcome(client, started)["rows"]}


def test_an_edit_keeps_comments_and_gives_figures_beside_the_saved_ones(studio, file):
    answer = post(client := studio(file), "edit", changes=[[TOP, "7"]])
    assert answer["text"] == TINY.replace("= 6", "= 7")
    assert answer["outline"]["strips"][0]["counts"] == [{"A": 1, "B": 3}] * 2
    rows = figures(client, answer)
    assert (rows["rtp"]["text"], rows["rtp"]["change"]) == ("100%", "+6.25 points")
    assert (rows["hit_rate"]["value"], rows["hit_rate"]["change"]) == (10 / 16, "")
    assert outcome(client, answer)["chart"]["bins"][0]["chance"] == 6 / 16

    found = outcome(client, post(client, "worths", key=["reels"]))["worths"]
    assert found[0] == {"symbol": "A", "reel": 0, "points": 100 * (2 * 6 + 9) / 20 - 93.75}
    assert file.read_text("utf-8") == TINY


def test_faults_have_their_place_and_the_guards_hold(studio, file):
    client = studio(file)
    assert post(client, "edit", text=TINY.replace("= 6", "= six"))["fault"]["line"] == 6
    for key, typed in (TOP, "2,5"), (TOP, "-1"), (["reels", 0], ""), (["reels", 9], "A"), ([], "1"):
        assert post(client, "edit", 400, changes=[[key, typed]])["error"]
    assert "outline" in post(client, "edit", text=TINY + "# A long file.\n" * 2_000)
    foreign = client.post("api/studio/look", json={"text": ""}, headers={"Origin": "null"})
    assert foreign.status_code == 403
    assert client.get("api/players").status_code == 404


def test_saving_is_of_a_sound_game_over_the_version_that_was_read(studio, file):
    file.write_bytes(original := TINY.replace("\n", "\r\n").encode())
    version = post(client := studio(file), "look")["version"]
    post(client, "save", 400, text="nonsense", version=version)
    post(client, "save", text=TINY.replace("= 6", "= 5"), version=version)
    post(client, "save", 409, version=version)
    assert file.read_bytes() == original.replace(b"= 6", b"= 5")
    assert list(file.parent.iterdir()) == [file]


def test_a_spreadsheet_is_followed(studio, file):
    (sheet := file.with_name("reels.csv")).write_text("Reel 1,Reel 2\nA,A\nB,B\n")
    file.write_text(text := TINY.replace(STRIPS, 'reels = "reels.csv"'), "utf-8")
    before = post(client := studio(file), "look", text=text)["workbooks"]
    answer = post(client, "edit", text=text)
    assert figures(client, answer)["rtp"]["value"] == 7 / 4
    assert answer["outline"]["strips"][0]["spreadsheet"] == "reels.csv"
    sheet.write_text("Reel 1,Reel 2\nA,A\nB,B\nB,B\n")
    assert post(client, "look", text=text)["workbooks"] != before
    assert figures(client, post(client, "edit", text=text))["rtp"]["value"] == 10 / 9


def test_a_bundled_game_is_played_from_a_feature_but_never_saved(studio):
    found = post(client := studio("windlass"), "look")
    refused = post(client, "save", 400, text=found["text"], version=found["version"])
    assert "onearm new" in refused["error"]
    copy = client.post("api/studio/copy", json={"text": found["text"] + "# Mine."})
    with ZipFile(BytesIO(copy.content)) as archive:
        assert archive.read("windlass.toml").endswith(b"# Mine.")
        assert archive.read(name := "windlass/wild.svg") == bundled("windlass").read(name)
    assert client.get(f"api/studio/images/{name}").status_code == 200
    assert client.get("api/studio/images/windlass.toml").status_code == 404
    post(client, "play", text=found["text"].replace("Windlass Bay", "Edited"), feature="free")
    visit = client.post("api/visits", json={}).json()
    assert visit["game"]["name"] == "Edited"
    played = client.post(f"api/visits/{visit['id']}/plays", json={"request_id": "first"})
    assert '"feature":"free"' in played.text


def test_every_bundled_game_has_its_grids():
    for name in bundled_names():
        found, data = outline(game := read(bundled(name)), game.bet()), game.to_dict()
        rows = [row for table in found["tables"] for row in table["rows"]]
        cells = [cell for row in rows for cell in row["cells"] if cell]
        assert found["strips"]
        assert cells
        assert all(at(data, cell["key"]) == cell["value"] for cell in cells)


@pytest.mark.parametrize(
    ("strip", "symbol", "count", "becomes"),
    [
        ("A B C D S", "S", 2, "A B S C D S"),  # far from its like
        ("S A B*3 C D", "S", 2, "S A B*3 S C D"),  # and not inside a stack
        ("S A*5 S B C", "S", 3, "S A*5 S B S C"),
        ("A B C D", "S", 1, "A B S C D"),
        ("S*2 A B S C", "S", 2, "S*2 A B C"),
        ("S A S B S C D E", "S", 2, "S A B S C D E"),
        ("S A S", "S", 0, "A"),
        ("A:9 S B", "S", 5, "A:9 S:5 B"),  # A weighted reel keeps its stops.
        ("S:3 A S:7 S", "S", 19, "S:5 A S:13 S"),
        ("S:3 A S:7 B", "S", 2, "S A S B"),
        ("A:9 B", "S", 4, "A:9 S:4 B"),
        ("A:9 S:4", "S", 0, "A:9"),
    ],
)
def test_a_new_count_keeps_the_reel_in_shape(strip, symbol, count, becomes):
    assert recounted(read_strip(strip), symbol, count) == read_strip(becomes)


def test_a_bet_mode_has_its_own_figures_worths_and_tuning(studio, file):
    file.write_text(text := TINY + ANTE, "utf-8")
    client, asked = studio(file), {"text": text, "bet_mode": "ante"}
    rtp = figures(client, post(client, "edit", **asked, changes=[[TOP, "7"]]))["rtp"]
    assert (rtp["text"], rtp["was"]) == ("100%", "87.5%")
    found = outcome(client, post(client, "worths", **asked, key=["bets", "ante", "reels"]))
    assert found["worths"][0]["points"] == pytest.approx(100 * ((2 * 6 + 1) / 6 / 2 - 0.875))
    tuned = outcome(client, post(client, "tune", **asked, rtp=0.7, change=["prices"]))
    assert tuned["text"] == text.replace("price = 2", "price = 2.5")
    brief = {"rtp": 0.9375, "tolerances": {"rtp": 0.02}, "change": ["prices"]}
    matched = outcome(client, post(client, "tune", text=text, **brief))
    assert [matched["rows"][-1][each] for each in ("label", "verdict")] == ["return at ante", "met"]
    assert post(client, "edit", bet_mode="ante")["outline"]["bet_mode"] is None  # It has gone.


def test_a_feature_that_never_ends_is_marked_and_not_saved(studio, file):
    endless = TINY.replace("A B B B", "A B S") + "\n[scatters.S]\nfree_spins = { 1 = 9 }\n"
    news = ending(client := studio(file), post(client, "edit", text=endless))
    assert (news["status"], news["fault"]["line"]) == ("failed", 10)
    post(client, "save", 400, text=endless, version=post(client, "look")["version"])


def test_sampled_figures_and_worths_narrow(monkeypatch):
    def unsolved(*_, **__):
        return None, BeyondReach("too large")

    monkeypatch.setattr(figuring, "attempt", unsolved)
    monkeypatch.setattr(worths, "attempt", unsolved)
    monkeypatch.setattr(figuring, "counted_return", lambda *_: None)
    monkeypatch.setattr(sampling, "MOST_ROUNDS", 2**23)
    monkeypatch.setattr(worths, "ROUNDS", (2**10, 2**16))
    saved, game = onearm.loads(TINY), onearm.loads(TINY.replace("= 6", "= 7"))
    sheets = figuring.Sheets()
    found = list(figuring.figures(game, None, saved, sheets, lambda _: None))
    returns = [each["rows"][0] for each in found]
    first, last = (float(returns[n]["text"].split("±")[1].rstrip("%")) / 100 for n in (0, -1))
    assert abs(returns[-1]["value"] - 1) < 2 * last < first
    assert float(returns[-1]["change"].split()[0]) == pytest.approx(6.25, abs=1)
    assert len(list(sheets.improving(game, None, lambda _: None))) == 1  # It is kept.

    cells = [x["worths"][0] for x in worths.worths(saved, ("reels",), [], None, lambda _: None)]
    assert abs(cells[-1]["points"] - 11.25) < cells[-1]["margin"] < cells[0]["margin"] / 4


def test_cancelled_work_stops_even_within_a_solver():
    cancelled, ended, reached = Event(), Event(), []

    def work(_):
        try:
            cancelled.wait()
            Budget(60).spend(1)  # It has no `progress` to call.
            reached.append(True)
            yield {}
        finally:
            ended.set()

    (job := Job(work)).cancel()
    cancelled.set()
    assert ended.wait(60)
    assert (job.news(0)["status"], reached) == ("cancelled", [])


def test_an_edit_cancels_the_work_of_its_own_tab_alone(studio, file, monkeypatch):
    def slow(*_):
        released.wait(60)
        yield {}

    released, client = Event(), studio(file)
    monkeypatch.setattr(routes, "review", slow)
    jobs = [post(client, "tune", rtp=0.9, tab=tab) for tab in ("edits", "saves", "waits")]
    post(client, "edit", tab="edits")
    post(client, "edit", tab="saves", keeps_work=True)
    released.set()
    assert [ending(client, job)["status"] for job in jobs] == ["cancelled", "done", "done"]
