"""Other people's games with known answers, from the folder that ONEARM_REFERENCE names."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ["ONEARM_REFERENCE"]) if os.environ.get("ONEARM_REFERENCE") else None
needs_reference = pytest.mark.skipif(FOLDER is None, reason="ONEARM_REFERENCE is not set")


def cases():
    return json.loads((FOLDER / "expected.json").read_text()) if FOLDER else []


def case_name(case):
    return "-".join(str(case[key]) for key in ("game", "lines", "coins") if key in case)
