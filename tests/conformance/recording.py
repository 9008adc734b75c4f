"""What upstream's programs answered, kept so that gangplan's predictions are checked where the programs are missing.

With GANGPLAN_RECORD=1, a test that runs the programs rewrites its recording.
"""

import math
import os
from pathlib import Path

import pytest
import yaml

_FOLDER = Path(__file__).parent / "recorded"


def confirm(topic, source, cases, answers, may_vary=lambda case: False):
    """Fails unless upstream answered as recorded, but for cases that it decides by chance."""
    entries = [{"case": case, "answer": answer} for case, answer in zip(cases, answers, strict=True)]
    path = _FOLDER / topic / f"{source}.yaml"
    if os.environ.get("GANGPLAN_RECORD") == "1":
        _write(path, map(_one_line, entries))
    assert [each for each in entries if not may_vary(each["case"])] == [
        each for each in _read(path) if not may_vary(each["case"])
    ]


def record(topic, source, case, answer):
    """For a test that has one case, and has itself judged the answer. Cases must be sortable."""
    if os.environ.get("GANGPLAN_RECORD") == "1":
        path = _FOLDER / topic / f"{source}.yaml"
        old = zip(_read(path), path.read_text().splitlines(keepends=True), strict=True) if path.exists() else ()
        lines = {entry["case"]: line for entry, line in old} | {case: _one_line({"case": case, "answer": answer})}
        _write(path, [lines[each] for each in sorted(lines)])


def recorded(topic):
    """Each source, line, case and answer."""
    for path in sorted((_FOLDER / topic).glob("*.yaml")):
        for line, entry in enumerate(_read(path), 1):
            yield path.stem, line, entry["case"], entry["answer"]


def replayed(topic):
    """Runs a test with each `source`, `case` and `answer` that is recorded on the topic."""
    parameters = [pytest.param(source, *rest, id=f"{source}:{line}") for source, line, *rest in recorded(topic)]
    return pytest.mark.parametrize(("source", "case", "answer"), parameters)


def _read(path):
    return yaml.load(path.read_text(), yaml.CSafeLoader)


def _write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines))


class _WithoutAliases(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True


def _one_line(entry):
    return "- " + yaml.dump(entry, Dumper=_WithoutAliases, default_flow_style=True, sort_keys=False, width=math.inf)
