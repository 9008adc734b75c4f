"""What only a whole process shows: hash seeds, locales, terminals and imports."""

import io
import os
import resource
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from gangplan.cli import progress
from tests.check.running import LOOP, SOUND, run, write
from tests.robustness.mutation import copy_stacks

EVERY_COMMAND = """
import sys
from gangplan.cli import main
for line in sys.argv[1:]:
    main(line.split(" "), standalone_mode=False)
"""


def python(code, *arguments, **environ):
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, capture_output=True, env=os.environ | environ, check=True)
    return done.stdout, done.stderr


def test_output_is_the_same_under_any_hash_seed_and_locale():
    copy_stacks()
    Path("objects.yaml").write_text(run("render", "staging.yaml").stdout)
    write({"größe.yaml": LOOP.replace("research", "研究")})
    lines = ["render prod.yaml", "explain prod.yaml", "diff staging.yaml prod.yaml", "import objects.yaml"]
    lines += ["check objects.yaml größe.yaml", "explain größe.yaml"]
    first = python(EVERY_COMMAND, *lines, PYTHONHASHSEED="1")
    assert "研究".encode() in first[0]
    assert python(EVERY_COMMAND, *lines, PYTHONHASHSEED="2", PYTHONIOENCODING="cp1252") == first


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "line",
    ["render a.yaml", "check a.yaml", "explain a.yaml", "diff a.yaml b.yaml", "import b.yaml", "rules", "schema", "-h"],
)
def test_output_that_stops_fitting_is_a_failure_of_one_line(line, unbuffered):
    write({"a.yaml": "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\nqueues: {a: {}}", "b.yaml": SOUND})
    with Path("out").open("wb") as out:
        done = subprocess.run(
            [sys.executable, "-B", "-m", "gangplan", *line.split()],
            stdout=out,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
            check=False,
        )
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1] == b"Error: the output: File too large"
    assert done.stderr.count(b"File too large") == 1


def test_help_imports_little_more_than_click_and_the_catalogue():
    code = """
import sys, click
before = set(sys.modules)
from gangplan.cli import main
main(["--help"], standalone_mode=False)
print(*set(sys.modules) - before, file=sys.stderr)
"""
    modules = python(code)[1].decode().split()
    assert {"jinja2", "pulumi", "rich"}.isdisjoint(modules)
    own = {name.split(".")[1] for name in modules if name.startswith("gangplan.")}
    assert own <= {"catalogue", "cli", "findings", "registry", "reporting", "source"}


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.working = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if "working" in text:
            self.working.set()
        return super().write(text)


def test_a_long_run_shows_progress_on_a_terminal_and_wipes_it(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    stop = progress.start_progress("gangplan check")
    terminal.working.wait(60)
    stop()
    assert "gangplan check: working" in terminal.getvalue()
    assert terminal.getvalue().endswith("\x1b[2K")


@pytest.mark.parametrize(("stream", "patience"), [(Terminal, 600), (io.StringIO, 0)], ids=["short run", "no terminal"])
def test_otherwise_no_progress_shows(monkeypatch, stream, patience):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", patience)
    monkeypatch.setattr(sys, "stderr", stderr := stream())
    progress.start_progress("gangplan check")()
    assert stderr.getvalue() == ""
