"""Importing changes nothing."""

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gangplan.diff.comparison import compare
from gangplan.importer import import_input
from gangplan.importer.layout import spec_text
from gangplan.inputs import Settings
from gangplan.inputs.files import File
from gangplan.inputs.loading import load_files
from gangplan.kube.quantity import format_resources
from gangplan.plan import plan_file, plan_value
from gangplan.source.reader import read_text
from gangplan.source.tree import plain
from tests import strategies
from tests.harness.upstream import sample_files
from tests.importer.running import gangplan
from tests.support import REPOSITORY, SPECS

CASES = sorted((REPOSITORY / "tests" / "cases").glob("*/case.yaml"))
IN_WORDS = {"HyperNode", "PriorityClass", "Queue", "RayCluster", "RayJob", "Topology"}
QUICK = settings(
    derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)


def versions_of(case):
    return [f"--{name}={version}" for name, version in yaml.safe_load(case.read_text())["versions"].items()]


def dump_of(plan):
    """What the cluster holds once the plan is applied."""
    nodes = (
        {
            "apiVersion": "v1",
            "kind": "Node",
            "metadata": {"name": node.name, "labels": dict(node.labels)},
            "spec": {"taints": [taint._asdict() for taint in node.taints]},
            "status": {"allocatable": format_resources(node.allocatable)},
        }
        for node in plan.cluster.nodes
        if node.exists
    )
    texts = [manifest.text for manifest in plan.compiled.emitted]
    return "---\n".join([*texts, *(yaml.safe_dump(node, default_style='"') for node in nodes)])


def loaded(text, plan):
    releases = {name: plan.cluster.releases[name] for name in ("volcano", "kai", "kuberay") if getattr(plan.spec, name)}
    return load_files([File("input.yaml", text.encode())], Settings(releases, plan.cluster.gang_schedulers)).only()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.parent.name)
def test_a_sound_input_becomes_a_spec_that_renders_and_differs_in_nothing(case, imported):
    result = imported(case.with_name("good.yaml"), *versions_of(case))
    assert result.status == 0
    assert result.changes == []
    assert {each["kind"] for each in result.spec.get("extraObjects", {}).values()}.isdisjoint(IN_WORDS)
    assert gangplan("render", result.file).exit_code == 0


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.parent.name)
def test_a_mistake_is_reported_and_not_mended(case, imported):
    result = imported(case.with_name("bad.yaml"), *versions_of(case))
    assert result.status == (yaml.safe_load(case.read_text())["severity"] == "error")
    assert result.changes == []


@pytest.mark.parametrize(("project", "flag"), [("kai", "--kai=v0.17.0"), ("kuberay", "--volcano=v1.15.1")])
def test_upstreams_samples_are_unchanged(project, flag, imported):
    for sample in sample_files(project):
        result = imported(sample, flag)
        assert (sample.name, result.status, result.changes) == (sample.name, 0, [])


@pytest.mark.parametrize("file", sorted(SPECS.glob("*.yaml")), ids=lambda file: file.stem)
def test_a_deployed_spec_comes_back_in_its_own_words(file, imported):
    original = yaml.safe_load(file.read_text())
    result = imported(dump_of(plan_file(file)))
    assert result.changes == []
    assert "extraObjects" not in result.spec
    for section in ("topologies", "priorityClasses", "queues", "ray"):
        assert result.spec.get(section, {}).keys() == original.get(section, {}).keys()
    assert len(result.spec.get("nodes", {})) <= len(original.get("nodes", {}))
    for name, workload in original.get("ray", {}).items():
        assert result.spec["ray"][name] | {"manifest": None} == workload | {"manifest": None}


@QUICK
@given(strategies.specs)
def test_render_import_and_render_again_is_stable(spec):
    plan = plan_value(spec)
    first = loaded(dump_of(plan), plan)
    text = import_input(first).text
    assert "extraObjects" not in yaml.safe_load(text)

    imported_plan = loaded(text, plan).plan
    second = loaded(dump_of(imported_plan), plan)
    details = {detail for change in compare(first, second).changes for detail in change.details}
    assert details <= {"annotation helm.sh/resource-policy unset → keep"}  # an imported spec adopts
    assert import_input(second).text == text


json_values = st.recursive(
    st.text() | strategies.texts | st.integers(-(2**31), 2**31) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(strategies.names | st.just("names"), inner, max_size=3),
)


@settings(QUICK, max_examples=150)
@given(json_values)
def test_the_layout_keeps_every_value(value):
    spec = {"apiVersion": "gangplan/v1", "adopt": True, "protect": True, "kai": {}, "extraObjects": {"a": value}}
    assert plain(read_text(spec_text(spec)).documents) == [spec]
