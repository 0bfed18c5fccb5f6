"""Ways, clusters, pay-anywhere and cascades, worked by hand."""

import pytest

from tests.support.games import game, play


def spin(picture, tables, above=""):
    """The spin whose first window is the picture. `above` is a picture of the strips above it."""
    rows = [row.split() for row in picture.split("/")]
    higher = [row.split() for row in above.split("/") if row]
    reels = [" ".join(column) for column in zip(*higher, *rows, strict=True)]
    machine = game(f"rows = {len(rows)}\ncost = 1\nreels = {reels}\n{tables}")
    return play(machine, *[len(higher) + (len(rows) - 1) // 2] * len(reels)).spins[0]


def wins(window):
    return [(win.award.name, win.size, win.credits) for win in window.wins]


@pytest.mark.parametrize(("rows", "shown"), [(1, "c"), (2, "cd"), (3, "bcd"), (4, "bcda")])
def test_a_stop_lands_on_the_middle_row(rows, shown):
    played = play(game(f"rows = {rows}\nreels = ['a b c d']"), 2)
    assert played.spins[0].windows[0].shown == (tuple(shown),)


def test_each_way_has_its_own_multiplier_and_needs_a_natural():
    tables = "wilds.W.multiplier = 2\nways.A = { 2 = 10 }"
    (window,) = spin("A A x / W W x", tables).windows
    assert [(win.ways, win.multiplier) for win in window.wins] == [(1, 1), (2, 2)]
    assert window.credits == 50


def test_a_wild_in_no_paying_way_takes_no_part():
    (window,) = spin("A W / W x", "wilds.W = {}\nways.A = { 2 = 1 }").windows
    assert window.winning_cells == {(0, 0), (1, 0)}


CLUSTERS = "wilds.W = {}\nclusters = { A = { 3 = 5 }, B = { 3 = 7 } }"


def test_a_wild_serves_two_clusters():
    (window,) = spin("A A x / x W x / x B B", CLUSTERS).windows
    assert wins(window) == [("A", 3, 5), ("B", 3, 7)]
    assert all((1, 1) in win.cells for win in window.wins)


def test_a_cluster_of_wilds_alone_pays_only_by_its_own_entry():
    picture = "W W W / x x x / A x B"
    assert spin(picture, CLUSTERS).credits == 0
    assert spin(picture, "wilds.W = {}\nclusters = { A = { 3 = 5 }, W = { 3 = 9 } }").credits == 9


def test_clusters_do_not_join_at_corners_and_each_is_paid():
    assert spin("A x A / x A x / B W x", "clusters.A = { 2 = 5 }").credits == 0
    assert spin("A x A / A x A", "clusters.A = { 2 = 5, 4 = 99 }").credits == 10


def test_pay_anywhere_counts_wilds_and_pays_once():
    tables = "wilds.W.multiplier = 3\nanywhere.A = { 3 = 2, 5 = 9 }"
    assert wins(spin("A x A / W A x", tables).windows[0]) == [("A", 4, 6)]


def test_a_cascade_falls_from_the_strip_above_and_climbs_its_ladder():
    tables = "anywhere = { A = { 2 = 1 }, B = { 2 = 1 }, C = { 2 = 1 } }\n"
    played = spin("p A / A q", tables + "cascade.multipliers = [1, 5]", above="r s / C C / B B")
    assert [window.shown for window in played.windows] == [
        (("p", "A"), ("A", "q")),
        (("B", "p"), ("B", "q")),
        (("C", "p"), ("C", "q")),
        (("r", "p"), ("s", "q")),
    ]
    assert [window.credits for window in played.windows] == [1, 5, 5, 0]


def test_a_scatter_that_falls_in_awards_once_and_is_never_multiplied():
    tables = """
        anywhere.A = { 1 = 1 }
        scatters.S = { pays = { 2 = 2 }, free_spins = { 2 = 3 } }
        cascade.multipliers = [1, 10]
        free.retrigger = false
    """
    played = spin("S A", tables, above="x x / x S")
    assert [(each.credits, each.free_spins) for each in played.windows] == [(1, 0), (20, 3), (0, 0)]


def test_a_chain_that_would_never_end_stops_at_100_windows():
    played = spin("A A", "anywhere.A = { 2 = 1 }\n[cascade]")
    assert (len(played.windows), played.credits) == (100, 100)
