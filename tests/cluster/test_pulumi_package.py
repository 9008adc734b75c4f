"""The components as a Pulumi package, and the example stack."""

import json
import shutil
import sys

import pytest
import yaml

from tests.cluster.deployments import live_queues, preview_and_up
from tests.cluster.plugin import copy_plugin, let_plugins_install
from tests.harness.pulumi_cli import PulumiError, Stack
from tests.support import REPOSITORY

pytestmark = [pytest.mark.cluster, pytest.mark.without_ray]

COMPONENTS = ("Scheduling", "Queue", "SchedulingPolicy", "Topology", "VolcanoScheduler", "Workload", "RayWorkload")

# What a generated SDK does in any language: it registers a remote component, and imports nothing of gangplan.
CONSUMER = """
    import pulumi

    def remote(kind, name, inputs, outputs):
        props = {**dict.fromkeys(outputs), **inputs}
        return pulumi.ComponentResource(f"gangplan:index:{kind}", name, props, remote=True)

    volcano = {"version": "v1.15.1"}
    ml = remote("Queue", "ml", {"volcano": volcano, "weight": 2, "limit": {"nvidia.com/gpu": 8}}, ["name"])
    vision = remote("Queue", "vision", {"volcano": volcano, "parent": ml.name, "priority": 3}, ["labels"])
    policy = {"plugins": {"binpack": {"arguments": {"binpack.weight": 7}}}}
    spec = {"volcano": volcano | {"scheduler": {"managedBy": "chart"}}, "policies": {"default": policy}}
    pulumi.export("labels", vision.labels)
    pulumi.export("values", remote("Scheduling", "main", {"spec": spec}, ["chartValues"]).chartValues)
"""


def test_the_plugin_installs_itself_and_has_every_component_typed_and_documented(program_stack, tmp_path):
    stack, plugin = program_stack(""), copy_plugin(tmp_path)
    let_plugins_install(stack)
    schema = json.loads(stack.run("package", "get-schema", str(plugin)))

    assert set(schema["resources"]) == {f"gangplan:index:{name}" for name in COMPONENTS}
    queue = schema["resources"]["gangplan:index:Queue"]
    assert queue["inputProperties"]["priority"]["type"] == "integer"
    assert "nodeGroups" in queue["inputProperties"]
    undocumented = [
        f"{token}.{name}"
        for token, definition in (schema["resources"] | schema["types"]).items()
        for name, field in (definition.get("inputProperties", {}) | definition.get("properties", {})).items()
        if not field.get("description")
    ]
    assert undocumented == []


def test_components_are_constructed_through_the_plugin(cluster, program_stack, tmp_path):
    plugin = copy_plugin(tmp_path)
    (plugin / "venv").symlink_to(sys.prefix)
    stack = program_stack(CONSUMER)
    settings = {
        "name": "test",
        "runtime": "python",
        "plugins": {"providers": [{"name": "gangplan", "path": str(plugin)}]},
    }
    (stack.project / "Pulumi.yaml").write_text(yaml.safe_dump(settings))

    preview_and_up(stack)
    queues = live_queues(cluster)
    assert (queues["ml"]["weight"], queues["vision"]["parent"], queues["vision"]["priority"]) == (2, "ml", 3)
    assert stack.outputs()["labels"] == {"volcano.sh/queue-name": "vision"}
    assert "binpack.weight: 7\n" in stack.outputs()["values"]["custom"]["scheduler_config_override"]

    program = stack.project / "__main__.py"
    program.write_text(program.read_text().replace('"weight": 2', '"weight": 0'))
    with pytest.raises(PulumiError, match="a weight is one whole number"):
        stack.preview()


def test_the_example_feeds_a_helm_release_and_makes_its_queues(cluster, tmp_path):
    chart = tmp_path / "chart"
    (chart / "templates").mkdir(parents=True)
    (chart / "Chart.yaml").write_text("{apiVersion: v2, name: stand-in, version: 1.0.0}")
    (chart / "templates" / "values.yaml").write_text(
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: values}\n"
        "data: {given: {{ toYaml .Values.custom.controller_config_override | quote }}}"
    )
    project = shutil.copytree(REPOSITORY / "examples" / "own-stack", tmp_path / "project")
    stack = Stack(project, "test", cluster.endpoint.write_kubeconfig(project / "kubeconfig", "local"))
    stack.run("config", "set", "chart", str(chart))

    stack.up()

    assert "example.com/rack" in cluster.api.get("v1", "ConfigMap", "values", "volcano-system")["data"]["given"]
    assert live_queues(cluster)["vision"]["parent"] == "research"
    assert stack.outputs() == {"rackTier": 1, "visionLabels": {"volcano.sh/queue-name": "vision"}}
