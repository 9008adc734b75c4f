"""What a spec placed is imported as the entry that placed it, whatever its kind."""

from pathlib import Path

import pytest
import yaml

from gangplan.plan import plan_file, plan_value
from tests.compiler import placed
from tests.compiler.placed import KAI, RACK, SPINE, VOLCANO, spec_of
from tests.compiler.test_kinds_without_templates import EXECUTORS, GROVE, SPARK, WORKFLOW
from tests.compiler.test_makers_of_workloads import SEGMENTS, leader_worker_set
from tests.importer.running import run_import


def imported_from(plan, folder, *flags):
    nodes = [
        {"apiVersion": "v1", "kind": "Node", "metadata": {"name": each.name, "labels": dict(each.labels)}}
        for each in plan.cluster.nodes
    ]
    (file := folder / "nodes.yaml").write_text(yaml.safe_dump_all(nodes))
    objects = [yaml.safe_load(each.text) for each in plan.compiled.manifests if each.owner.is_emitted]
    return run_import(folder, objects, "--nodes", file, *flags)


def keys_of(entry):
    return {key: value for key, value in entry.items() if key != "manifest"}


@pytest.mark.parametrize(
    ("scheduler", "manifest", "entry"),
    [
        (VOLCANO, placed.JOB, {"placement": RACK, "scoring": "pack"}),
        (VOLCANO, placed.DEPLOYMENT, {"placement": RACK}),
        (VOLCANO, placed.volcano_job(), {"placement": SPINE, "groups": {"worker": {"segment": 3, "placement": RACK}}}),
        (VOLCANO, leader_worker_set(), {"groups": SEGMENTS}),
        (VOLCANO, SPARK, {"groups": EXECUTORS}),
        (VOLCANO, WORKFLOW, {}),
        (KAI, placed.JOB, {"placement": RACK}),
        (KAI, placed.STATEFUL_SET, {"placement": RACK}),
        (KAI, leader_worker_set(), {"groups": SEGMENTS}),
        (KAI, SPARK, {"placement": RACK}),
        (KAI, WORKFLOW, {"placement": RACK}),
        (KAI, GROVE, {}),
    ],
    ids=lambda each: each.get("kind") or next(iter(each), "queue"),
)
def test_the_keys_and_the_bare_manifest_come_back(scheduler, manifest, entry, tmp_path):
    entry = {"priorityClass": "high", **entry}

    imported = imported_from(plan_value(spec_of(scheduler, manifest, **entry)), tmp_path)

    found = imported.spec["workloads"]["a"]
    assert keys_of(found) == {"queue": "team", **entry}
    assert found["manifest"]["spec"] == manifest["spec"]
    assert imported.changes == []


@pytest.mark.parametrize(("name", "flags"), [("volcano", ["--operator=trainingOperator=none"]), ("kai", [])])
def test_the_specs_of_several_kinds_come_back(name, flags, tmp_path):
    file = Path(__file__).parents[1] / "conformance" / "specs" / f"kinds-on-{name}.yaml"
    written = yaml.safe_load(file.read_text())["workloads"]

    imported = imported_from(plan_file(file), tmp_path, *flags)

    found = imported.spec["workloads"]
    assert {name: keys_of(each) for name, each in found.items()} == {
        name: keys_of(each) for name, each in written.items()
    }
    assert imported.changes == []


def test_a_job_that_placing_would_make_a_gang_is_kept_as_it_is(tmp_path):
    template = {"spec": placed.ONCE["spec"] | {"schedulerName": "volcano"}}
    job = placed.JOB | {"metadata": {"name": "a"}, "spec": {"parallelism": 3, "template": template}}

    imported = run_import(tmp_path, [job])

    assert imported.spec["extraObjects"] == {"a": job}
    assert "the spec's own keys would change" in imported.said
