"""A sign of life on a terminal, for a run that takes a while."""

import sys
import threading
import time
from collections.abc import Callable

PATIENCE_SECONDS = 2.0


def start_progress(label: str) -> Callable[[], None]:
    """What comes back ends it and wipes its line."""
    if not (sys.stderr and sys.stderr.isatty()):
        return lambda: None
    done = threading.Event()
    thread = threading.Thread(target=_spin, args=(label, done), daemon=True)
    thread.start()

    def stop() -> None:
        done.set()
        thread.join()

    return stop


def _spin(label: str, done: threading.Event) -> None:
    started = time.monotonic()
    if done.wait(PATIENCE_SECONDS):
        return
    usual = sys.getswitchinterval()
    sys.setswitchinterval(usual / 100)  # or each file of the import waits its turn behind the busy thread
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner

    sys.setswitchinterval(usual)
    spinner, console = Spinner("line"), Console(stderr=True)
    with Live(spinner, console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
        while not done.is_set():
            spinner.update(text=f"{label}: working, {time.monotonic() - started:.0f} s")
            live.refresh()
            done.wait(0.1)
