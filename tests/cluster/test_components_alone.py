"""The components in somebody else's stack."""

import pytest

from tests.cluster.deployments import live_queues, preview_and_up
from tests.harness.volcano_webhook import volcano_webhook
from tests.workloads.kuberay.objects import ray_cluster

pytestmark = pytest.mark.cluster

PROGRAM = f"""
    import os
    import pulumi
    import pulumi_kubernetes as k8s
    import gangplan

    volcano = {{"version": "v1.15.1", "routing": "admissionPolicy"}}
    opts = pulumi.ResourceOptions(provider=k8s.Provider("mine", kubeconfig=os.environ["KUBECONFIG"]))
    tiers = [["gang", "predicates", "proportion", "nodegroup", "network-topology-aware"]]
    levels = [{{"name": "rack", "label": "example.com/rack"}}]

    gangplan.VolcanoScheduler("base", {{"volcano": volcano, "policy": {{"tiers": tiers}}}}, opts)
    policy = gangplan.SchedulingPolicy("pack", {{"volcano": volcano, "tiers": tiers, "queues": ["vision"]}}, opts)
    nodes = {{"r1": {{"labels": {{"example.com/rack": "r1"}}}}}}
    fabric = gangplan.Topology("fabric", {{"volcano": volcano, "levels": levels, "nodes": nodes}}, opts)
    ml = gangplan.Queue("ml", {{"volcano": volcano}}, opts)
    vision = gangplan.Queue("vision", {{"volcano": volcano, "parent": ml.name, "policy": policy.name}}, opts)
    ray = gangplan.RayWorkload(
        "trainer",
        {{
            "volcano": volcano,
            "kuberay": {{"version": "v1.7.0"}},
            "manifest": {ray_cluster()},
            "queue": vision.name,
            "policy": policy.name,
            "levels": levels,
            "placement": {{"topology": fabric.name, "required": "rack"}},
        }},
        opts,
    )
    pulumi.export("facts", [policy.scheduler_name, fabric.tiers, vision.labels, ray.namespace])
"""


def check_life_cycle(cluster, stack):
    cluster.create_namespaces([{"metadata": {"namespace": "volcano-system"}}])
    stack.run("config", "set", "--path", "pulumi:disable-default-providers[0]", "kubernetes")

    preview_and_up(stack)
    assert stack.outputs()["facts"] == ["volcano-pack", {"rack": 1}, {"volcano.sh/queue-name": "vision"}, "default"]
    assert live_queues(cluster)["vision"]["parent"] == "ml"
    assert cluster.api.get("scheduling.volcano.sh/v1beta1", "PodGroup", "ray-trainer-pg")["spec"]["queue"] == "vision"
    head = cluster.api.get("ray.io/v1", "RayCluster", "trainer")["spec"]["headGroupSpec"]["template"]
    assert head["spec"]["schedulerName"] == "volcano-pack"
    assert stack.preview().steps == []

    stack.destroy()
    assert live_queues(cluster) == {}


def test_they_feed_one_another_through_the_callers_provider(cluster, program_stack):
    check_life_cycle(cluster, program_stack(PROGRAM))


def test_outputs_order_them_as_volcanos_webhook_demands(cluster, program_stack):
    with volcano_webhook(cluster):
        check_life_cycle(cluster, program_stack(PROGRAM))
