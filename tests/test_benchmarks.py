"""The benchmarks time the right things: the baseline's answer, and what peers print."""

import sys

import pytest

import onearm
from benchmarks import games, peers, scan, timing
from onearm.jit import Kernel
from tests.support.games import game


def test_the_baseline_finds_the_exact_return(monkeypatch):
    monkeypatch.setattr(Kernel, "compiled", property(lambda kernel: kernel.plain))
    machine = game("""
        reels = ["A:3 B S x", "A B:2 S x"]
        scatters.S.free_spins = { 2 = 3 }
        lines.runs = { A = { 2 = 2 }, B = { 1 = 0.5, 2 = 4 } }
        free = { multiplier = 2, reels = ["A B S", "A A S x"] }
    """)
    assert scan.scan(machine).rtp == pytest.approx(float(onearm.rtp(machine)), rel=1e-12)


def test_the_games_made_to_measure_have_their_stated_sizes(tmp_path):
    def loaded(text):
        (tmp_path / "made.toml").write_text(text, encoding="utf-8")
        made = onearm.load(tmp_path / "made.toml")
        return made.lines, made.base.rows, list(map(len, made.base.reels))

    assert loaded(games.lines_game(stops=400, lines=200)) == (200, 3, [400] * 5)
    assert loaded(games.enlarged(games.written(tmp_path, "lines"), 4, 50)) == (50, 4, [40] * 5)
    assert loaded(games.ways_game(stack=4, multiplier=2)) == (0, 4, [100] * 6)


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
