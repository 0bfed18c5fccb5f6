from contextlib import ExitStack
from threading import Thread

import httpx
import pytest

from onearm.web.server import Server
from onearm.web.studio.routes import studio_app
from onearm.web.studio.workbench import Workbench
from tests.web.studio.tiny import TINY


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
