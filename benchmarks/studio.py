"""From a keystroke in the studio to its figures on the page, in Chromium. It takes about 20 s.

The server is a real `onearm studio`, on a five-reel lines game with free spins. Every edit makes a
version that it has not seen. Times are on the page's clock, from the key to the frame that follows.
"""

import shutil
import statistics
import subprocess
import sys
from argparse import Namespace

from playwright.sync_api import Page, sync_playwright

from benchmarks.table import Table, duration
from onearm.sheet import load

GAME, EDITS = "windlass", 21
TARGET_SECONDS = 0.25
BROWSERS = "chromium", "chromium-browser", "google-chrome", "chrome"

# For each part of the page, the seconds from the next key until none of it is out of date.
STOPWATCH = """(parts) => {
  const pressed = new Promise((go) => addEventListener("keydown", go, { once: true }));
  const renewed = (part) => new Promise((resolve) => {
    let was = false;
    const watcher = new MutationObserver(() => {
      const isStale = document.querySelector(`${part}.stale`);
      was ||= isStale;
      if (!was || isStale) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    watcher.observe(document.querySelector("#odds"), { attributes: true, subtree: true });
  });
  window.times = Promise.all([pressed, ...parts.map(renewed)])
    .then(([key, ...ends]) => ends.map((end) => (end - key.timeStamp) / 1000));
}"""
PARTS = "#figures [data-name=rtp]", "#figures [data-name]", "#chart"


def measure(options: Namespace) -> None:
    if not (browser := next(filter(None, map(shutil.which, BROWSERS)), None)):
        print("\nThe studio is left out, for Chromium is not on the PATH.")
        return
    load(GAME).save(file := options.scratch / "studio.toml")
    command = [sys.executable, "-m", "onearm", "studio", file, "--no-browser", "--port", "0"]
    with (
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            chromium = playwright.chromium.launch(executable_path=browser, args=["--disable-gpu"])
            page = chromium.new_page()
            page.goto(server.stdout.readline().split()[-1])
            page.wait_for_selector("#chart .bar", timeout=120_000)  # It may have to compile.
            _edit(page)
        finally:
            server.terminate()


def _edit(page: Page) -> None:
    title = f"The studio: medians of {EDITS} edits, for a target of {duration(TARGET_SECONDS)}"
    headings = "the return", "every figure", "the chart too", "slowest, to every figure"
    table = Table(title, f"from a key in {GAME}", *headings, width=22)
    for name, tab, field in (
        ("a pay", "numbers", "[aria-label^='lines.runs']"),
        ("a symbol's count", "strips", "#counts tr:nth-child(5) input"),
    ):
        page.click(f"[data-tab={tab}]")
        page.locator(field).first.focus()
        times = []
        for _ in range(EDITS):
            page.wait_for_selector("#odds[aria-busy=false]")
            page.evaluate(STOPWATCH, PARTS)
            page.keyboard.press("ArrowUp")
            times.append(page.evaluate("window.times"))
        columns = list(zip(*times, strict=True))
        table.row(name, *map(duration, [*map(statistics.median, columns), max(columns[1])]))
