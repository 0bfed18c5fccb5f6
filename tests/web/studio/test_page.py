"""The studio's page, in a browser."""

from threading import Event
from typing import get_args

import pytest
from playwright.sync_api import expect

import onearm
from onearm.game import bundled
from onearm.sheet.solving import counted_return
from onearm.tuning.tables import Kind
from onearm.web.returns import UNSOLVED
from onearm.web.solver import Solver
from onearm.web.studio import review, routes
from tests.web.player import PATIENCE_MS
from tests.web.studio.tiny import ANTE, TINY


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
