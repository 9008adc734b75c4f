"""The life of each stack on a real API server."""

import pytest
import yaml

import gangplan
from tests.cluster.deployments import holds, live_object, preview_and_up
from tests.harness.pulumi_cli import PulumiError
from tests.support import STACK_NAMES

pytestmark = pytest.mark.cluster


def rendered(spec_file):
    return list(yaml.safe_load_all(gangplan.render(spec_file)))


def change_a_limit_and_unprotect(spec_file):
    spec = yaml.safe_load(spec_file.read_text())
    spec["queues"]["experiments"]["limit"] = {"nvidia.com/gpu": 72}
    spec["protect"] = False
    spec_file.write_text(yaml.safe_dump(spec))


@pytest.mark.parametrize("name", STACK_NAMES)
def test_a_stack_goes_up_stays_put_takes_an_edit_and_cleans_up(name, cluster, project_stack):
    stack = project_stack(name)
    spec_file = stack.project / "stacks" / f"{name}.yaml"
    objects = rendered(spec_file)
    cluster.create_namespaces(objects)

    preview_and_up(stack)
    assert [each for each in objects if not holds(live_object(cluster, each), each)] == []
    assert stack.outputs()["workloads"]["trainer"] == "default/trainer"
    assert stack.up("--refresh").steps == []

    if name == "prod":
        with pytest.raises(PulumiError, match="protect"):
            stack.run("destroy", "--yes")
        assert all(live_object(cluster, each) for each in objects)

    change_a_limit_and_unprotect(spec_file)
    assert set(preview_and_up(stack).changes) == {"update"}
    assert rendered(spec_file) != objects
    assert [each for each in rendered(spec_file) if not holds(live_object(cluster, each), each)] == []

    stack.destroy()
    assert [each for each in objects if live_object(cluster, each)] == []


def test_a_stack_refuses_a_kubeconfig_without_its_context(cluster, project_stack):
    stack = project_stack("staging")
    cluster.endpoint.write_kubeconfig(stack.kubeconfig, "gpu-prod")

    with pytest.raises(PulumiError, match="gpu-staging"):
        stack.up()
    assert cluster.api.list_objects("scheduling.run.ai/v2", "Queue") == []
