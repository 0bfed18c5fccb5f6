"""The studio, on a game whose return can be worked by hand."""

from contextlib import ExitStack
from io import BytesIO
from threading import Event, Thread
from typing import get_args
from zipfile import ZipFile

import httpx
import pytest
from playwright.sync_api import expect

import onearm
from onearm.errors import BeyondReach
from onearm.exact.budget import Budget
from onearm.game import bundled, bundled_names, read
from onearm.game.strips import read_strip
from onearm.game.writing import at
from onearm.sheet import sampling
from onearm.sheet.solving import counted_return
from onearm.tuning.tables import Kind
from onearm.web.returns import UNSOLVED
from onearm.web.server import Server
from onearm.web.solver import Solver
from onearm.web.studio import figures as figuring
from onearm.web.studio import review, routes, worths
from onearm.web.studio.edits import recounted
from onearm.web.studio.jobs import Job
from onearm.web.studio.outline import outline
from onearm.web.studio.routes import studio_app
from onearm.web.studio.workbench import Workbench
from tests.web.player import PATIENCE_MS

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


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "tiny.toml").write_text(TINY, "utf-8")
    return path


@pytest.fixture
def studio():
    """A client of a new studio."""

    def start(game):
        bench = Workbench(str(game))
        server = Server(bench, 0, studio_app(bench))
        (thread := Thread(target=server.run, daemon=True)).start()
        stack.callback(thread.join)
        stack.callback(server.stop)
        options = {"trust_env": False, "verify": False, "timeout": 60}
        return stack.enter_context(httpx.Client(base_url=server.url, **options))

    with ExitStack() as stack:
        yield start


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


@pytest.fixture
def opened(studio, window):
    """The page of a new studio. An error in its scripts fails the test."""
    errors = []

    def open_page(file):
        page = window.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(str(studio(file).base_url))
        return page

    window.grant_permissions(["clipboard-read", "clipboard-write"])
    yield open_page
    for page in window.pages[1:]:
        page.close()
    assert errors == []


def paste(field, text):
    field.evaluate("(_, text) => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+v")


def test_a_designer_takes_a_hold_and_win_game_to_a_brief(opened, file, monkeypatch):
    # Pictures, and the cabinet's own solution, would only burn time.
    file.write_text(bundled("nautilus").text.partition("[looks]")[0], "utf-8")
    monkeypatch.setattr(Solver, "solution", lambda *_: UNSOLVED)
    page = opened(file)
    rtp = page.locator("#figures [data-name=rtp]")
    expect(rtp).to_have_text("96.0133%")
    page.get_by_label("Count of pearl, 1").press("ArrowUp")
    expect(rtp).to_contain_text("+1.5687 points")
    expect(page.locator("#reels .changed")).to_have_text("pearl")

    page.click("[data-tab=tuning]")
    page.get_by_label("Target return").fill("95")
    page.get_by_label("Tolerance of return").fill("0.5")
    page.get_by_label("Target rate of dive").fill("110")
    page.uncheck("[value=reels]")
    page.check("[value=pays]")
    page.click("#tune")
    expect(page.locator("#review")).to_contain_text("Every target is met")
    expect(page.locator("#review")).to_contain_text("1 in 104.8 to 115.8")
    page.get_by_role("button", name="Accept").click()
    page.click("#save")
    expect(page.locator("#state")).to_have_text("Saved")
    sheet = counted_return(saved := onearm.load(file), saved.bet())
    assert sheet.rtp == pytest.approx(0.95, abs=0.005)
    assert sheet.features["dive"].rate == pytest.approx(1 / 110, rel=0.05)
    assert "# Each cell spins alone." in saved.source.text

    page.select_option("#jump", "dive")
    with page.expect_popup() as popup:
        page.click("#play")
    (cabinet := popup.value).wait_for_selector("[data-state=ready]", state="attached")
    with cabinet.expect_response("**/plays") as played:
        cabinet.dispatch_event("#pull", "click")
    assert '"feature":"dive"' in played.value.text()


def test_the_grids_go_to_and_from_a_spreadsheet_and_mark_what_is_wrong(opened, file):
    file.write_text(TINY + ANTE, "utf-8")
    page = opened(file)
    rtp = page.locator("#figures [data-name=rtp]")
    paste(page.get_by_label("Reel 1"), strips := "Reel 1\tReel 2\nA\tA\nB:2\tB\n\tB")
    expect(rtp).to_contain_text("111.1111%")
    page.evaluate("navigator.clipboard.writeText('')")
    page.click("#copy")
    expect(page.locator("#copied")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == strips.splitlines()
    page.click("#undo")
    page.check("#worth")
    expect(page.locator("#counts small").first).to_have_text("+11.25")

    page.click("[data-tab=numbers]")
    (top := page.get_by_label('lines.patterns."A A"')).fill("many")
    expect(page.locator("#refusal")).to_contain_text("is not a number")
    expect(top).to_have_attribute("aria-invalid", "true")
    paste(top, "10\n2\n")
    expect(rtp).to_contain_text("175%")

    page.click("[data-tab=tuning]")
    page.get_by_label("Target return").fill("162.5")
    page.check("[name=lock_reels][value=base]")
    page.click("#tune")
    expect(page.locator("#review")).to_contain_text("A target was missed")
    page.get_by_role("button", name="Let it change pays").click()
    expect(page.locator("#review")).to_contain_text("Every target is met")
    page.get_by_role("button", name="Discard").click()
    page.select_option("#bet", "ante")
    expect(rtp).to_have_text("150%+62.5 points")

    page.click("[data-tab=source]")
    page.fill("#text", TINY.replace("= 6", "= six"))
    expect(page.locator("[data-error]")).to_contain_text("= six")
    assert page.locator("#lines").bounding_box()["y"] == page.locator("#text").bounding_box()["y"]


def test_a_remedy_is_followed_just_as_it_was_tried(opened, file, monkeypatch):
    remedy, briefs = {"change": list(get_args(Kind)), "tolerance": 0.01}, []
    remedy["change"].remove("prices")  # This game has no bet modes.

    def spy(game, **brief):
        briefs.append(brief)
        return onearm.tune(game, **brief)

    monkeypatch.setattr(review, "tune", spy)
    monkeypatch.setattr(review, "remedies", lambda found, *_: [] if found.reached else [remedy])
    page = opened(file)
    page.click("[data-tab=tuning]")
    page.get_by_label("Target return").fill("94")
    page.click("#tune")
    page.get_by_role("button", name="allow the return ±1 point").click()
    expect(page.locator("#review")).to_contain_text("Every target is met")
    assert (briefs[1]["change"], briefs[1]["tolerances"]) == (remedy["change"], {"rtp": 0.01})


def test_another_program_is_followed_and_never_overwritten(opened, file):
    page = opened(file)
    rtp = page.locator("#figures [data-name=rtp]")
    expect(rtp).to_contain_text("93.75%")
    file.write_text(TINY.replace("= 6", "= 3"), "utf-8")
    expect(rtp).to_have_text("75%")

    page.click("[data-tab=source]")
    page.fill("#text", TINY.replace("= 6", "= 4"))
    expect(rtp).to_contain_text("81.25%")
    file.write_text(theirs := TINY.replace("= 6", "= 2"), "utf-8")
    page.click("#save")
    expect(page.locator("#trouble")).to_contain_text("was not saved")
    assert file.read_text("utf-8") == theirs
    page.click("#take")
    expect(rtp).to_contain_text("68.75%")
    page.click("#undo")
    expect(rtp).to_contain_text("81.25%")


def test_leaving_the_page_stops_its_work(opened, file, monkeypatch):
    def endless(*arguments):
        try:
            yield {"worths": []}
            while not stopped.wait(0.02):
                arguments[-1](0)  # its progress
        finally:
            stopped.set()

    stopped = Event()
    monkeypatch.setattr(routes, "worths", endless)
    (page := opened(file)).wait_for_selector("#chart .bar")
    page.check("#worth")
    expect(page.locator("#worth-note")).to_contain_text("Working")
    page.goto("about:blank")
    assert stopped.wait(60)
