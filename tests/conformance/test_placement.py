"""Where Volcano puts pods under the policy that gangplan derives, and which scheduler puts them there."""

import pytest

from tests.conformance.deploying import deploy, example, prepare, workloads_of
from tests.conformance.releases import needs
from tests.conformance.workloads import GPU, deployment, gang, pool, pools_of, ray_cluster
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.cluster

DERIVED = {"apiVersion": "gangplan/v1", "volcano": {"scheduler": {}}}
FABRIC = {"fabric": {"levels": [{"name": "rack", "label": "example.com/rack"}]}}
IN_RACK = {"placement": {"topology": "fabric", "required": "rack"}}
SMALL, WHOLE_NODE = {"cpu": 4, GPU: 1}, {"cpu": 8, GPU: 8}


def racks(**sizes):
    return {name: pool(size, {"example.com/rack": name}) for name, size in sizes.items()}


def kuberay(batch_scheduler):
    return {"version": "v1.7.0", "batchScheduler": batch_scheduler}


def binders_of(testbed, count):
    """The schedulers that say that they bound a pod."""

    def reports():
        events = testbed.api.list_objects("v1", "Event", "default")
        bindings = (each for each in events if (each["reason"], each["involvedObject"]["kind"]) == ("Scheduled", "Pod"))
        return [each["source"]["component"] for each in bindings]

    wait_until(lambda: len(reports()) >= count, "each binding is reported")
    return set(reports())


def two_groups(nodes):
    workload = {"manifest": ray_cluster("pair", WHOLE_NODE, left=3, right=3), "queue": "ml"}
    ray = {"pair": workload | {"groups": {"left": IN_RACK, "right": IN_RACK}}}
    return DERIVED | {
        "kuberay": kuberay("none"),
        "nodes": nodes,
        "topologies": FABRIC,
        "queues": {"ml": {}},
        "ray": ray,
    }


def test_each_worker_group_gets_a_rack_of_its_own(volcano):
    needs(volcano.volcano, "sub-groups")
    deploy(volcano, two_groups(racks(a=2, b=4, c=2, d=4)))

    volcano.wait_until_bound("pair", 7)
    assert sorted(tuple(pools_of(volcano.nodes_of(f"pair-{group}"))) for group in ("left", "right")) == [("b",), ("d",)]


def test_no_group_starts_while_one_of_them_finds_no_rack(volcano):
    needs(volcano.volcano, "sub-groups")
    plan = prepare(volcano, two_groups(racks(a=2, b=4, c=2, d=4)))
    blocker = gang("blocker", "ml", 2, WHOLE_NODE)
    for pod in blocker[1:]:
        pod["spec"]["nodeSelector"] = {"example.com/rack": "d"}
    volcano.apply(blocker)
    volcano.wait_until_bound("blocker", 2)

    volcano.apply(workloads_of(plan))
    wait_until(lambda: len(volcano.pods("pair")) == 7, "the operator has made the pods")
    volcano.settle()
    assert volcano.nodes_of("pair") == []

    for pod in blocker[1:]:
        volcano.api.delete(pod)
    volcano.wait_until_bound("pair", 7)


@pytest.mark.parametrize("topologies", [{}, FABRIC], ids=["flat", "racks"])
@pytest.mark.parametrize(("scoring", "nodes_used"), [("pack", 1), ("spread", 4)])
def test_a_job_chooses_its_own_scoring(volcano, topologies, scoring, nodes_used):
    ray = {"job": {"manifest": ray_cluster("job", SMALL, workers=3), "queue": "ml", "scoring": scoring}}
    settings = {"kuberay": kuberay("volcano"), "nodes": racks(a=2, b=2), "topologies": topologies}
    deploy(volcano, DERIVED | settings | {"queues": {"ml": {}}, "ray": ray})

    assert len(set(volcano.wait_until_bound("job", 4))) == nodes_used


def test_a_queue_without_node_groups_takes_those_of_its_nearest_ancestor(volcano):
    nodes = {name: pool(1, {"volcano.sh/nodegroup-name": name}) for name in ("h100", "a100")} | {"general": pool(1)}
    queues = {
        "org": {"nodeGroups": {"required": ["h100"]}},
        "team": {"parent": "org"},
        "heir": {"parent": "team"},
        "own": {"parent": "team", "nodeGroups": {"required": ["a100"]}},
        "adhoc": {},
    }
    deploy(volcano, DERIVED | {"nodes": nodes, "queues": queues})

    for queue, node in {"heir": "h100-0", "own": "a100-0", "adhoc": "general-0", "default": "general-0"}.items():
        volcano.apply(gang(queue, queue, 3, WHOLE_NODE, least=1))
        volcano.wait_until_bound(queue, 1)
        volcano.settle()
        assert volcano.nodes_of() == [node]
        volcano.remove_workloads()


def routed_policies():
    spec = example("queue-policies")
    return spec | {"volcano": {"routing": "admissionPolicy"}}


def test_a_ray_cluster_is_bound_by_the_scheduler_of_its_queue(volcano):
    ray = {"serve": {"manifest": ray_cluster("serve", SMALL, workers=3), "queue": "serving"}}
    deploy(volcano, routed_policies() | {"kuberay": kuberay("volcano"), "ray": ray})

    assert volcano.wait_until_bound("serve", 4) == ["serve-0", "serve-1", "serve-2", "serve-3"]
    assert binders_of(volcano, 4) == {"volcano-spread"}


@pytest.mark.parametrize(
    ("queue", "scheduler", "pools"), [("serving", "volcano-spread", {"serve"}), ("training", "volcano", {"train"})]
)
def test_a_plain_deployment_is_bound_by_the_scheduler_of_its_queue(volcano, queue, scheduler, pools):
    deploy(volcano, routed_policies())

    volcano.apply([deployment("web", queue, 4, SMALL)])

    assert pools_of(volcano.wait_until_bound("web", 4)) == pools
    assert binders_of(volcano, 4) == {scheduler}
