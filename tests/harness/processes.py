"""Servers that run in the background for the length of a test."""

import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

LOOPBACK = "127.0.0.1"


def free_ports(count: int) -> list[int]:
    # All stay bound until the last is chosen, so that no two are the same.
    with ExitStack() as sockets:
        return [sockets.enter_context(socket.create_server((LOOPBACK, 0))).getsockname()[1] for _ in range(count)]


class Server:
    """One process, which logs to `<folder>/<program>.log`."""

    def __init__(self, program: Path, flags: list[str], folder: Path) -> None:
        self._command = [str(program), *flags]
        self.log = folder / f"{program.name}.log"
        self._start()

    def check_alive(self) -> None:
        if self._process.poll() is not None:
            last_lines = "\n".join(self.log.read_text().splitlines()[-20:])
            raise RuntimeError(f"{self._command[0]} exited with status {self._process.returncode}:\n{last_lines}")

    def restart(self) -> None:
        self.stop()
        self._start()

    def stop(self) -> None:
        # Its data is thrown away, so there is nothing for a slow, graceful shutdown to save.
        self._process.kill()
        self._process.wait()

    def _start(self) -> None:
        with self.log.open("a") as log:
            self._process = subprocess.Popen(self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
