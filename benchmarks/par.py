"""The exact PAR sheet against slotopol's scan, on the reference games of 2e7 combinations or more.

Each run loads the file and solves it from nothing; only the compiled kernels are kept.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean, median

import onearm

RUNS = 7
TARGET = 200

# In a process of its own, so that its peak memory is its own.
LONG_REELS = """
import resource, sys, time, onearm
start = time.process_time()
onearm.par(onearm.load(sys.argv[1]))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
peak *= 1 if sys.platform == "darwin" else 1024
print(f"{time.process_time() - start:.1f} CPU s and {peak / 1e6:.0f} MB, start-up included")
"""


def cpu_seconds(measure, path: Path) -> float:
    times = []
    for _ in range(RUNS + 1):
        start = time.process_time()
        measure(onearm.load(path))
        times.append(time.process_time() - start)
    return median(times[1:])  # The first may compile.


def main() -> None:
    if "ONEARM_REFERENCE" not in os.environ:
        sys.exit("Set ONEARM_REFERENCE to the folder of reference games.")
    folder = Path(os.environ["ONEARM_REFERENCE"])
    ratios = []
    print(f"{'game':26}{'slotopol s':>11}{'par ms':>9}{'ratio':>8}{'rtp ms':>9}")
    for case in json.loads((folder / "expected.json").read_text()):
        path, scan = folder / case["game"], case.get("slotopol_cpu_s")
        if scan and (base := onearm.load(path).base).cycle >= 2e7 and not base.cascade:
            par, rtp = cpu_seconds(onearm.par, path), cpu_seconds(onearm.rtp, path)
            ratios.append(scan / par)
            print(f"{path.stem:26}{scan:11.2f}{par * 1e3:9.1f}{scan / par:8,.0f}{rtp * 1e3:9.1f}")
    print(
        f"geometric mean {geometric_mean(ratios):,.0f}, least {min(ratios):,.0f}, target {TARGET}"
    )

    print("long-reels: ", end="", flush=True)
    subprocess.run([sys.executable, "-c", LONG_REELS, folder / "long-reels.toml"], check=True)
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "onearm", "par", "bertha"], check=True, capture_output=True
    )
    print(f"onearm par bertha: {time.perf_counter() - start:.2f} s by the clock")


if __name__ == "__main__":
    main()
