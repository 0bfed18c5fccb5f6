import pytest

import onearm
from tests.support.reference import FOLDER, case_name, cases, needs_reference


@needs_reference
@pytest.mark.parametrize("case", cases(), ids=case_name)
def test_known_answers(case):
    if case.get("refused"):
        with pytest.raises(onearm.OnearmError):
            onearm.load(FOLDER / case["game"])
        return
    game = onearm.load(FOLDER / case["game"])
    sheet = onearm.par(game, lines=case.get("lines"), coins=case.get("coins"))
    assert sheet.method == "exact"
    assert sheet.rtp_fraction == case["rtp_fraction"]
    for figure in {"sd", "hit_rate", "trigger_rate"} & case.keys():
        assert float(getattr(sheet, figure)) == pytest.approx(case[figure], rel=1e-9, abs=0)
    if not game.base.cascade:  # A cascade has no shorter route to its return.
        assert onearm.rtp(game, case.get("lines"), case.get("coins")) == sheet.rtp
