"""The same words place several kinds in one spec, on either scheduler."""

import json
from pathlib import Path

import pytest
import yaml

from tests.check.running import places_of, run

SPECS = pytest.mark.parametrize(
    "spec", sorted(Path(__file__).parents[1].glob("conformance/specs/*.yaml")), ids=lambda each: each.stem
)


@SPECS
def test_each_workload_can_start(spec):
    verdicts = {
        each["name"]: each["verdict"] for each in json.loads(run("explain", spec, "--format=json").stdout)["workloads"]
    }

    assert places_of(spec) == []
    assert verdicts == dict.fromkeys(yaml.safe_load(spec.read_text())["workloads"], "possible")


@SPECS
def test_place_gives_each_kind_what_the_spec_would(spec):
    rendered = list(yaml.safe_load_all(run("render", spec).stdout))
    for entry in yaml.safe_load(spec.read_text())["workloads"].values():
        options = ["--queue", entry["queue"], "--required", entry["placement"]["required"]]
        for role, group in entry.get("groups", {}).items():
            options += [f"--group={role}={group['placement']['required']}", f"--segment={role}={group['segment']}"]
        printed = list(
            yaml.safe_load_all(run("place", spec.parent / entry["manifest"], "--against", spec, *options).stdout)
        )

        assert printed
        assert [each for each in printed if each not in rendered] == []
