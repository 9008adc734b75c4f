"""How long the HTML page takes to answer in Chromium, at 5,000 nodes and at a tenth. docs/speed.md has the results.

[ROUNDS=3] python -m benchmarks.page [PART...]    # `main` lists the parts

Each time runs from the request for the file, the click or the key to the end of the next frame, by the browser's clock.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.dumps import Dump, write_list
from benchmarks.fleet import Fleet
from benchmarks.speed import GANGPLAN, ROUNDS, write
from tests.page.chromium import WINDOW, chromium

SCALES = (1, 0.1)

# The page listens for these events itself and draws at once. A task that a frame queues runs after that frame's paint.
_STOPWATCH = """
    let start = 0, stop;
    window.restart = () => void (window.lap = new Promise((resolve) => (stop = resolve)));
    restart();
    for (const name of ["click", "keydown"]) addEventListener(name, (event) => (start = event.timeStamp), true);
    for (const name of ["DOMContentLoaded", "hashchange", "input"]) {
      addEventListener(name, () => requestAnimationFrame(() => setTimeout(() => stop(performance.now() - start))));
    }
"""


class PartOfFleet(Fleet):
    """Its scale may be a fraction."""

    @property
    def _racks(self) -> int:
        return round(super()._racks)

    @property
    def _departments(self) -> int:
        return round(super()._departments)


def fleet(folder: Path, scale: float) -> list[object]:
    """1,000 queues and 200 workloads in a spec."""
    return ["explain", write(folder / "spec.yaml", PartOfFleet(scale, round(200 * scale)).spec())]


def busy(folder: Path, scale: float) -> list[object]:
    """500 queues, with 15,000 jobs that run and 500 that wait."""
    return ["why", write_list(folder / "dump.json", Dump(scale, has_topology=True).busy())]


def written(file: Path, arguments: list[object]) -> Path:
    with file.open("wb") as stream:
        subprocess.run([GANGPLAN, *map(str, arguments), "--format", "html"], stdout=stream, check=True)
    return file


def visit(browser: Browser, file: Path) -> dict[str, float]:
    """Milliseconds for each step, in a new tab, so that each is the first of its kind."""
    with browser.new_context(viewport=WINDOW, offline=True) as context:
        tab = context.new_page()
        tab.add_init_script(_STOPWATCH)
        steps = {
            "Open the page": lambda: tab.goto(file.as_uri()),
            "Choose a queue": tab.locator("#queues a").first.click,
            "Choose a workload": tab.locator("#workloads a").first.click,
            "Search": lambda: tab.get_by_role("searchbox").press("1"),  # a key that much of every list matches
        }
        times = {}
        for words, step in steps.items():
            step()
            times[words] = lap(tab)
            if words.startswith("Choose"):  # or the next choice would find much of the floor lit already
                tab.keyboard.press("Escape")
                lap(tab)
        return times


def lap(tab: Page) -> float:
    milliseconds = float(tab.evaluate("lap"))
    tab.evaluate("restart()")
    return milliseconds


def main() -> None:
    parts = {part.__name__: part for part in (fleet, busy)}
    print("| Page | Step | 5,000 nodes | 500 nodes | Ratio |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        folder = Path(temporary)
        for name in sys.argv[1:] or parts:
            files = [written(folder / f"{scale}.html", parts[name](folder, scale)) for scale in SCALES]
            # The sizes take turns, so that a busy moment of the machine falls on both.
            rounds = [[visit(browser, file) for file in files] for _ in range(ROUNDS)]
            for step in rounds[0][0]:
                large, small = (min(times[step] for times in size) for size in zip(*rounds, strict=True))
                print(f"| {name} | {step} | {large:.0f} ms | {small:.0f} ms | {large / small:.2f} |", flush=True)


if __name__ == "__main__":
    main()
