from fractions import Fraction

import pytest

from onearm import OnearmError
from onearm.cli.options import parse_count, parse_percent


@pytest.mark.parametrize("text", ["1e6", "1M", "1m", "1_000_000", "1,000,000", "1000k", "0.001B"])
def test_counts_are_read_as_people_type_them(text):
    assert parse_count(text, "") == 10**6


@pytest.mark.parametrize("text", ["", "0", "-5", "1.5", "1.000", "1,5M", "1e999", "ten", "nan"])
def test_other_counts_are_refused(text):
    with pytest.raises(OnearmError, match="--rounds"):
        parse_count(text, "--rounds")


@pytest.mark.parametrize("text", ["96%", "96", "0.96", " 96.0 % ", ".96"])
def test_percentages(text):
    assert parse_percent(text, "--rtp") == Fraction(24, 25)


@pytest.mark.parametrize("text", ["1", "1.2", "-5%", "nan", "96,5%"])
def test_doubtful_percentages_are_refused(text):
    with pytest.raises(OnearmError, match=r"^--rtp: "):
        parse_percent(text, "--rtp")
