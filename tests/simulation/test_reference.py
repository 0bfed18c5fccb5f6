from dataclasses import replace

import pytest

import onearm
from onearm.simulation import simulate
from tests.support.reference import FOLDER, case_name, cases, needs_reference


@needs_reference
@pytest.mark.parametrize("case", [each for each in cases() if "rtp" in each], ids=case_name)
def test_known_answers_are_within_sampling_error(case):
    game = onearm.load(FOLDER / case["game"])
    bet = {key: case.get(key) for key in ("lines", "coins")}
    result = replace(simulate(game, 1_000_000, seed=1, **bet), confidence=0.9999)
    for name in {"rtp", "sd", "hit_rate", "trigger_rate"} & case.keys():
        figure = getattr(result, name)
        assert figure.low <= case[name] <= figure.high, name
