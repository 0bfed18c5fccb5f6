import io
import logging
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from onearm.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@dataclass
class Run:
    code: int
    out: str
    err: str


@pytest.fixture
def onearm(capsys, monkeypatch):
    """Runs the command line in this process: `onearm("play", "digits", typed="1\\n0\\n")`."""

    def run(*arguments, typed=""):
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setattr(sys, "argv", ["onearm", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        monkeypatch.setattr(logging.getLogger("onearm"), "handlers", [])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code or 0, *capsys.readouterr())

    return run
