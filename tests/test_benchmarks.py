"""The benchmarks time the right things: games of the stated sizes, and what peers print."""

import sys

import pytest

import onearm
from benchmarks import games, peers, timing


def test_the_games_made_to_measure_have_their_stated_sizes(tmp_path):
    def loaded(text):
        (tmp_path / "made.toml").write_text(text, encoding="utf-8")
        made = onearm.load(tmp_path / "made.toml")
        return made.lines, made.base.rows, list(map(len, made.base.reels))

    assert loaded(games.lines_game(stops=400, lines=200)) == (200, 3, [400] * 5)
    assert loaded(games.ways_game(stack=4, multiplier=2)) == (0, 4, [100] * 6)
    rich = onearm.loads(games.features_game(variants=4, spins=20, meter=30))
    (meter,) = rich.features["free"].meters
    assert (len(rich.paid.modes), rich.base.awards, meter.most) == (4, (("free", 20),), 30)


def test_a_peer_that_scans_another_game_stops_the_run(tmp_path, monkeypatch):
    path = tmp_path / "theirs.toml"
    path.write_text("# From slotopol/server (maker/title).", encoding="utf-8")

    def run(*command):
        printed = "ready 50%, RTP = 91.19%\rcompleted\nRTP = 86.3(sym) + 8.6(fg) = 94.942524%\n"
        return timing.Process(printed, 10.0 if "maker/title" in command else 1.0, None)

    monkeypatch.setattr(peers, "run", run)
    assert peers.Slotopol(tmp_path).scan(path, 0.949425243) == (10, 9)
    with pytest.raises(SystemExit, match=r"94\.942524%"):
        peers.Slotopol(tmp_path).scan(path, 0.95)


def test_nothing_but_kernels_is_kept_between_timed_runs():
    from onearm.tables.trackers import _line_automaton

    bertha, kept = onearm.load("bertha"), []

    def work():
        kept.append(_line_automaton.cache_info().currsize)
        onearm.rtp(bertha)

    timing.cpu_seconds(work, runs=2)
    assert kept == [0, 0, 0]
    assert _line_automaton.cache_info().currsize


def test_a_process_that_fails_is_not_timed():
    assert timing.run(sys.executable, "-c", "print('fine')").printed.strip() == "fine"
    with pytest.raises(Exception, match="exit status 3"):
        timing.run(sys.executable, "-c", "raise SystemExit(3)")
