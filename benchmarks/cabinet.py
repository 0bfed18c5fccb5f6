"""Many players at once on one server, and then the audit.

The server is a real `onearm cabinet` on loopback, with its floor on disk. Each player is a thread
with a connection of its own. Every play waits its turn for the disk, so times are on the wall
clock. Exits 1 on any error, or if the books and the players disagree.
"""

import json
import statistics
import subprocess
import sys
import time
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from benchmarks.table import Table, duration
from onearm.floor import Date, Floor, Name, new_request_id
from onearm.sheet import load

GAMES = "bertha", "digits", "windlass"
PLAYERS, PLAYS_EACH = 50, 200
PATIENCE_SECONDS = 60


def measure(options: Namespace) -> None:
    purse_cents = PLAYS_EACH * 100
    with Floor.open(options.scratch / "cabinet.db") as floor:
        for name in GAMES:
            floor.install(load(name))
        machines = floor.machines()
        seats = [
            (
                floor.add_player(Name("Player", "", "Many"), Date(1, 1, 1970), purse_cents).id,
                machines[number % len(machines)].id,
            )
            for number in range(PLAYERS)
        ]
        seconds, results = _crowd(str(floor.path), seats, PLAYS_EACH)
        audit = floor.audit()
        agree = all(
            floor.player(player).balance_cents == purse_cents + net_cents
            for (player, _), (net_cents, _) in zip(seats, results, strict=True)
        )

    waits = [wait for _, waits in results for wait in waits]
    centiles = statistics.quantiles(waits, n=100)
    passed = audit.passed and audit.plays == len(waits) and agree
    headings = "plays", "a second", "median wait", "99th centile"
    table = Table("The cabinet's server", "players at once", *headings, width=15)
    rate = f"{len(waits) / seconds:,.0f}"
    table.row(str(PLAYERS), f"{len(waits):,}", rate, *map(duration, (centiles[49], centiles[98])))
    if not passed:
        sys.exit("The books and the players disagree.")


def _crowd(
    db: str, seats: list[tuple[int, int]], plays: int
) -> tuple[float, list[tuple[int, list[float]]]]:
    command = [sys.executable, "-m", "onearm", "cabinet", "--no-browser", "--port", "0", "--db", db]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            address = urlsplit(server.stdout.readline().split()[-1]).netloc
            start = time.perf_counter()
            with ThreadPoolExecutor(len(seats)) as pool:
                results = list(pool.map(partial(_visit, address, plays), seats))
            return time.perf_counter() - start, results
        finally:
            server.terminate()


def _visit(address: str, plays: int, seat: tuple[int, int]) -> tuple[int, list[float]]:
    """What the player was told that they won or lost, and how long each play took."""
    with closing(HTTPConnection(address, timeout=PATIENCE_SECONDS)) as connection:
        visit = _post(connection, "/api/visits", player=seat[0], machine=seat[1])
        net_cents, waits = 0, []
        for _ in range(plays):
            start = time.perf_counter()
            play = _post(
                connection, f"/api/visits/{visit['id']}/plays", request_id=new_request_id()
            )
            waits.append(time.perf_counter() - start)
            net_cents += play["win_cents"] - play["stake_cents"]
    return net_cents, waits


def _post(connection: HTTPConnection, path: str, **body: object) -> Any:
    connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
    response = connection.getresponse()
    answer = response.read()
    if response.status >= 300:
        raise RuntimeError(f"{path} answered {response.status}: {answer!r}")
    return json.loads(answer)
