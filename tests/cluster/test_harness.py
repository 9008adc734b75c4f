"""The harness itself. When these fail, the other cluster tests say nothing about gangplan."""

from collections.abc import Callable

import pytest

from tests.harness import upstream
from tests.harness.cluster import Cluster
from tests.harness.pulumi_cli import Stack
from tests.harness.stand_ins import VOLCANO_QUEUE

pytestmark = pytest.mark.cluster

QUEUE_AND_DEPLOYMENT = """
    import pulumi
    import pulumi_kubernetes as k8s

    queue = k8s.apiextensions.CustomResource(
        "queue",
        api_version="scheduling.volcano.sh/v1beta1",
        kind="Queue",
        metadata={"name": "research", "annotations": {"pulumi.com/waitFor": "jsonpath={.status.state}=Open"}},
        spec={"weight": 2},
    )
    labels = {"app": "web"}
    pod = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": "web"}]}}
    k8s.apps.v1.Deployment(
        "web", metadata={"name": "web"}, spec={"replicas": 2, "selector": {"matchLabels": labels}, "template": pod}
    )
    pulumi.export("queue", queue.metadata["name"])
"""


def test_pulumi_creates_and_destroys_objects(cluster: Cluster, program_stack: Callable[[str], Stack]) -> None:
    stack = program_stack(QUEUE_AND_DEPLOYMENT)

    assert stack.up().changes == {"create": 3}  # the stack counts too
    assert stack.outputs() == {"queue": "research"}
    assert cluster.api.get(*VOLCANO_QUEUE, "research")["status"]["state"] == "Open"
    assert cluster.api.get("apps/v1", "Deployment", "web")["status"]["readyReplicas"] == 2

    assert stack.destroy().changes == {"delete": 3}
    assert [queue["metadata"]["name"] for queue in cluster.api.list_objects(*VOLCANO_QUEUE)] == ["default", "root"]
    assert cluster.api.list_objects("v1", "Pod") == []


def test_a_dry_run_follows_the_crds_in_use(cluster: Cluster) -> None:
    api_version, kind = VOLCANO_QUEUE
    queue = {"apiVersion": api_version, "kind": kind, "metadata": {"name": "new"}, "spec": {"dequeueStrategy": "fifo"}}
    assert cluster.api.rejections([queue]) == []
    assert cluster.api.get(*VOLCANO_QUEUE, "new") is None

    cluster.use_crds(upstream.Release("volcano", "v1.12.4"))

    [refusal] = cluster.api.rejections([queue])
    assert "dequeueStrategy" in refusal
