"""Pools and GPU shares under KAI's own chart, operator, pod-grouper and schedulers."""

from collections import Counter
from contextlib import ExitStack

import pytest
import yaml

from gangplan.plan import plan_value
from gangplan.schedulers.kai.view.policy import shard_policy
from gangplan.schedulers.kai.view.shards import shards
from tests.conformance.deploying import fake_nodes, rendered
from tests.conformance.releases import NEWEST_VOLCANO
from tests.harness import kai_operator, programs
from tests.harness.testbed import Testbed, start_testbed_cluster
from tests.harness.upstream import KAI
from tests.harness.volcano_webhook import upstream_program
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.cluster

GPU = "nvidia.com/gpu"
POOLS = {
    "h100": {"placementStrategy": "pack", "reclaimMinRuntime": "10m", "args": {"max-consolidation-preemptees": 8}},
    "l4": {"partitionLabelValue": "L4", "placementStrategy": "spread", "plugins": {"elastic": {"enabled": False}}},
    "default": {"managedBy": "chart", "actions": {"preempt": {"enabled": False}}},
}


@pytest.fixture
def testbed(tmp_path):
    """Of its own, since the operator leaves much behind."""
    upstream_program("operator", KAI[-1])
    with start_testbed_cluster(tmp_path, NEWEST_VOLCANO) as cluster, ExitStack() as running:
        yield Testbed(cluster, NEWEST_VOLCANO, running)


def job(queue, pods, gpus=1, **entry):
    container = {"name": "main", "image": "none", "resources": {"limits": {GPU: gpus} if gpus else {}}}
    template = {"spec": {"restartPolicy": "Never", "containers": [container]}}
    manifest = {"apiVersion": "batch/v1", "kind": "Job", "spec": {"parallelism": pods, "template": template}}
    return {"queue": queue, "manifest": manifest, **entry}


def fleet(workloads, pools=POOLS, pool_key="kai.scheduler/node-pool", **kai):
    def nodes(**labels):
        return {"count": 3, "labels": labels, "allocatable": {"cpu": 64, "memory": "512Gi", GPU: 4}}

    return {
        "kai": {"version": KAI[-1].version, "pools": pools, **kai},
        "nodes": {
            "h100": nodes(**{pool_key: "h100"}),
            "l4": nodes(**{pool_key: "L4", "nvidia.com/gpu.memory": "23034"}),
            "rest": nodes(),
        },
        "queues": {
            "research": {"pool": "h100"},
            "vision": {"parent": "research"},
            "serving": {"pool": "l4"},
            "misc": {},
        },
        "workloads": workloads,
    }


def deploy(testbed, plan, folder, pools):
    kai_operator.install(testbed, yaml.safe_dump(plan.compiled.chart_values))
    testbed.apply(fake_nodes(plan.cluster.nodes))
    testbed.apply(each for each in rendered(plan) if each["kind"] != "Job")
    kai_operator.start(testbed, pools, folder)
    testbed.start(programs.kubernetes_controllers(testbed.cluster, "job-controller"))
    testbed.apply(each for each in rendered(plan) if each["kind"] == "Job")


@pytest.mark.parametrize("labels", [{}, {"queueLabelKey": "example.com/team", "nodePoolLabelKey": "example.com/pool"}])
def test_each_pools_jobs_land_on_its_own_nodes_by_its_own_strategy(testbed, tmp_path, labels):
    jobs = {"train": job("vision", 3), "serve": job("serving", 3), "other": job("misc", 2)}
    spec = fleet(jobs, pool_key=labels.get("nodePoolLabelKey", "kai.scheduler/node-pool"), **labels)
    deploy(testbed, plan := plan_value(spec), tmp_path, POOLS)
    testbed.start(programs.kai_controller(testbed.cluster, "binder"))

    assert Counter(testbed.wait_until_bound("train", 3)).most_common() in ([(f"h100-{n}", 3)] for n in range(3))
    assert testbed.wait_until_bound("serve", 3) == ["l4-0", "l4-1", "l4-2"]
    assert {node.partition("-")[0] for node in testbed.wait_until_bound("other", 2)} == {"rest"}

    # Three whole nodes are free, but only two of them in its pool.
    wide = plan_value(spec | {"workloads": {"wide": job("vision", 3, gpus=4)}})
    testbed.apply(rendered(wide)[-1:])
    wait_until(lambda: len(testbed.pod_groups()) == 4 and len(testbed.pods("wide")) == 3, "it has its PodGroup")
    testbed.settle()
    assert testbed.nodes_of("wide") == []

    for shard in shards(plan.cluster):
        conf = yaml.safe_load(kai_operator.configuration_of(testbed, shard.name))
        plugins = conf["tiers"][0]["plugins"]
        arguments = {each["name"]: {"arguments": each["arguments"]} for each in plugins if each.get("arguments")}
        predicted = shard_policy(shard.spec, plan.spec.release("kai"))
        assert conf["actions"].split(", ") == predicted["actions"]
        assert ([[each["name"] for each in plugins]], arguments) == (predicted["tiers"], predicted["plugins"])
    assert "--max-consolidation-preemptees=8" in kai_operator.arguments_of(testbed, "kai-scheduler-h100")


def test_time_based_fair_share_finds_the_prometheus_that_the_values_ask_for(testbed):
    usage = {"windowSize": "2w", "halfLifePeriod": "24h"}
    plan = plan_value({"kai": {"version": KAI[-1].version, "pools": {"h100": {"timeBasedFairShare": usage}}}})
    kai_operator.install(testbed, yaml.safe_dump(plan.compiled.chart_values))
    testbed.apply(rendered(plan))

    database = yaml.safe_load(kai_operator.configuration_of(testbed, "h100"))["usageDBConfig"]
    assert database["connectionString"].startswith("http://usage-prometheus.")
    assert database["usageParams"] == {"windowSize": "2w", "halfLifePeriod": "24h0m0s"}


def test_a_share_is_given_exactly_where_no_node_lacks_anything(testbed, tmp_path):
    shares = {
        "half": ("serving", {"gpuFraction": 0.5}),
        "pair": ("serving", {"gpuFraction": 0.25, "gpuDevices": 4}),
        "memory": ("serving", {"gpuMemory": "23000Mi"}),
        "too-much": ("serving", {"gpuMemory": "23001Mi"}),
        "too-many": ("serving", {"gpuFraction": 0.25, "gpuDevices": 5}),
        "unlabelled": ("vision", {"gpuMemory": "1Gi"}),
    }
    jobs = {name: job(queue, 1, gpus=0, groups={name: share}) for name, (queue, share) in shares.items()}
    plan = plan_value(fleet(jobs))
    deploy(testbed, plan, tmp_path, ["h100", "l4"])

    def given():
        """No binder runs: without the webhook and a kubelet it would fail, and the request would be withdrawn."""
        requests = testbed.api.list_objects("scheduling.run.ai/v1alpha2", "BindRequest")
        return {each["spec"]["podName"].rpartition("-")[0] for each in requests}

    refused = {each.object.rpartition("/")[2] for each in plan.findings if each.rule == "gpu-share-fits-no-node"}
    wait_until(lambda: len(testbed.pod_groups()) == len(jobs) and len(given()) >= 3, "three have their GPUs")
    testbed.settle()
    assert given() == {"half", "pair", "memory"} == set(jobs) - refused
