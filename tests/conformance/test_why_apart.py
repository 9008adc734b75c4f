"""A gang whose pods must be one to a node waits where `why` says so, and starts after either of its fixes."""

import pytest

from gangplan.why import why_cluster
from tests.conformance.busy.dumps import cluster_from_dump
from tests.conformance.busy.manifests import DIALECTS, manifests
from tests.conformance.busy.stage import job_name
from tests.conformance.busy.world import Job, Queue, World, racks

pytestmark = pytest.mark.cluster

ONE_TO_A_NODE = {"labelSelector": {"matchLabels": {"app": "train"}}, "topologyKey": "kubernetes.io/hostname"}
REQUIRED = {"requiredDuringSchedulingIgnoredDuringExecution": [ONE_TO_A_NODE]}
PREFERRED = {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 1, "podAffinityTerm": ONE_TO_A_NODE}]}


def three_nodes_of_which_one_is_full(scheduler):
    tiers = [[{"name": name} for name in ("gang", "predicates", "capacity")]]
    world = World(scheduler, racks(1, 3), {"a": Queue("a", deserved=24)}, actions="allocate", tiers=tiers)
    world.run(Job("holder", None, gpus=8), world.nodes)
    return world


def submit(stage, world, size, anti_affinity):
    group, *pods = DIALECTS[world.scheduler](world).job(Job("train", "a", size))
    stage.create(group)
    for pod in pods:
        pod["metadata"]["labels"] = {"app": "train"}
        pod["spec"]["affinity"] = {"podAntiAffinity": anti_affinity}
        stage.create(pod)


def bound(stage):
    stage.settle(patience=3)
    return sum(job_name(pod) == "train" and "nodeName" in pod["spec"] for pod in stage.pods())


@pytest.mark.parametrize(
    ("size", "cause", "fix"),
    [(3, "fragmented", "free room"), (3, "fragmented", "preferred"), (4, "no-eligible-node", "preferred")],
)
def test_it_waits_until_the_fix_is_followed(stage, release, size, cause, fix):
    world = three_nodes_of_which_one_is_full(release.project)
    with stage.holding(manifests(world)), stage.scheduling():
        submit(stage, world, size, REQUIRED)

        assert bound(stage) == 0
        (answer,) = why_cluster(cluster_from_dump(stage.dump(), release)).workloads
        assert answer.cause == cause
        assert fix in answer.fix

        if fix == "preferred":
            stage.remove("train")
            submit(stage, world, size, PREFERRED)
        else:
            stage.remove("holder")

        assert bound(stage) == size
