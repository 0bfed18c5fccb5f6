import os
import shutil
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from queue import Queue
from threading import Thread

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from onearm.rules import ScriptedDraws
from onearm.sheet import load
from onearm.web import background, lobby_routes, visits
from onearm.web.casino import Casino, FeaturedGame
from onearm.web.returns import UNSOLVED
from onearm.web.server import Server
from onearm.web.solver import Solver
from tests.support.games import HEAD
from tests.web.player import BRISK, DESKTOP, PATIENCE_MS, Player

BROWSERS = "chromium", "chromium-browser", "google-chrome", "chrome"


@pytest.fixture
def game_file(tmp_path):
    """Writes a game, less its `format` and `name`, and gives its path."""

    def write(text):
        path = tmp_path / "game.toml"
        path.write_text(HEAD + textwrap.dedent(text), "utf-8")
        return str(path)

    return write


@pytest.fixture
def serve(tmp_path):
    """Runs a real server on a free port. Its `thread` ends when it stops."""
    servers = []

    def start(game=None, stops=(), port=0):
        casino = Casino(game and FeaturedGame(game, load(game), stops), tmp_path / "floor.db")
        servers.append(server := Server(casino, port))
        server.thread = Thread(target=server.run, daemon=True)
        server.thread.start()
        return server

    yield start
    for server in servers:
        server.stop()
        server.thread.join()


@pytest.fixture
def scripted_draws(monkeypatch):
    """A server's stops are taken as all the draws of its rounds: values and prizes too."""
    monkeypatch.setattr(visits, "ScriptedStops", lambda _, draws: ScriptedDraws(draws))


@pytest.fixture
def measuring(monkeypatch):
    """Gives the process of each machine that is being measured, which then never finishes."""
    started = Queue()

    def start(_):
        command = [
            sys.executable,
            "-c",
            "import sys, time; sys.stdin.buffer.read(); time.sleep(99)",
        ]
        started.put(
            process := subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        )
        return process

    monkeypatch.setattr(background, "start", start)
    return lambda: started.get(timeout=60)


@pytest.fixture
def api(serve):
    """A client of a new server: `api("bertha", [0, 0, 0])`."""
    options = {"trust_env": False, "verify": False, "timeout": 60}  # no proxy and no TLS
    with ExitStack() as stack:
        yield lambda *game: stack.enter_context(httpx.Client(base_url=serve(*game).url, **options))


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"no browser on PATH: install one of {', '.join(BROWSERS)}")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def window(browser):
    """Tests share it, with a tab each, as a new one costs more than most of them do."""
    context = browser.new_context(has_touch=True, device_scale_factor=0.5)
    context.new_page()  # which keeps it open
    return context


@pytest.fixture
def visit(window, serve, monkeypatch):
    """Opens a page as a `Player`. Motion is reduced unless asked for, which is much quicker.

    Any error in a page's console fails the test, unless the test takes it from `errors`.
    """
    players = []
    # A return that needs a process of its own is for the API's tests: here it only burns time.
    monkeypatch.setattr(Solver, "solution", lambda *_: UNSOLVED)
    monkeypatch.setattr(lobby_routes, "bundled_names", lambda: ["bertha", "windlass"])

    def arrive(game=None, stops=(), *, motion=False, speed=BRISK, path="", viewport=DESKTOP):
        page = window.new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        players.append(player := Player(page, serve(game, stops), speed, path))
        return player

    yield arrive
    for page in window.pages[1:]:
        page.close()
    window.clear_cookies()
    window.set_offline(False)
    assert [error for player in players for error in player.errors] == []
