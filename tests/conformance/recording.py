"""What upstream's programs answered, kept so that gangplan's predictions are checked where the programs are missing.

With GANGPLAN_RECORD=1, a test that runs the programs rewrites its recording.
"""

import math
import os
from pathlib import Path

import pytest
import yaml

_FOLDER = Path(__file__).parent / "recorded"


def confirm(topic, source, cases, answers):
    """Fails unless upstream answered as recorded."""
    entries = [{"case": case, "answer": answer} for case, answer in zip(cases, answers, strict=True)]
    path = _FOLDER / topic / f"{source}.yaml"
    if os.environ.get("GANGPLAN_RECORD") == "1":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"- {_one_line(entry)}" for entry in entries))
    assert entries == _read(path)


def replayed(topic):
    """Runs a test with each `source`, `case` and `answer` that is recorded on the topic."""
    recordings = {path.stem: _read(path) for path in sorted((_FOLDER / topic).glob("*.yaml"))}
    parameters = [
        pytest.param(source, entry["case"], entry["answer"], id=f"{source}:{line}")
        for source, entries in recordings.items()
        for line, entry in enumerate(entries, 1)
    ]
    return pytest.mark.parametrize(("source", "case", "answer"), parameters)


def _read(path):
    return yaml.load(path.read_text(), yaml.CSafeLoader)


class _WithoutAliases(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True


def _one_line(entry):
    return yaml.dump(entry, Dumper=_WithoutAliases, default_flow_style=True, sort_keys=False, width=math.inf)
