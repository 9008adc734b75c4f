"""What `diff` says of the entries of `workloads`."""

import pytest

from tests.compiler.placed import DEPLOYMENT, JOB, KAI, RACK, VOLCANO, spec_of, volcano_job
from tests.diff.comparing import changes, edited, spec_named, summaries


def spec(*arguments, **entry):
    return {"apiVersion": "gangplan/v1", **spec_of(*arguments, **entry)}


def test_moving_an_entry_from_ray_is_no_change():
    old = spec_named("ray-on-volcano")

    assert summaries(old, edited(old, ("ray",), None) | {"workloads": old["ray"]}) == []


@pytest.mark.parametrize(
    ("scheduler", "manifest"), [(VOLCANO, JOB), (KAI, JOB), (VOLCANO, volcano_job({"replicas": 2}))]
)
def test_a_running_job_cannot_be_placed_anew(scheduler, manifest):
    old = spec(scheduler, manifest)
    refused = changes(old, spec(scheduler, manifest, placement=RACK))["Job/a"]
    replaced = changes(old, spec(scheduler, manifest, placement=RACK, onImmutableChange="replace"))["Job/a"]

    assert "would ignore or refuse" in refused["summary"]
    assert "replaced" in replaced["summary"]


@pytest.mark.parametrize(
    ("manifest", "path", "value"),
    [
        (volcano_job(), ("tasks", 0, "replicas"), 5),
        (DEPLOYMENT, ("template", "spec", "containers", 0, "image"), "trainer:2"),
    ],
)
def test_an_edit_that_takes_effect_is_not_held_up(manifest, path, value):
    (summary,) = summaries(spec(VOLCANO, manifest), spec(VOLCANO, edited(manifest, ("spec", *path), value)))

    assert "would ignore" not in summary
