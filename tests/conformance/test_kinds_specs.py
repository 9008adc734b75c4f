"""Each workload of the specs in `specs/` does what the header says, with every pod made by its real controller."""

from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from gangplan.plan import plan_file
from tests.conformance.deploying import prepare, rendered
from tests.conformance.test_job_sets import job_set_controller
from tests.conformance.test_kubeflow import training_operator
from tests.conformance.test_leader_worker_sets import PREFIX, lws_controller, manifest
from tests.conformance.test_placed_workloads import job_and_stateful_set_controllers
from tests.conformance.workloads import pools_of
from tests.harness.admission import Hook, registered
from tests.harness.volcano_webhook import volcano_webhook
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.cluster

SPECS = Path(__file__).with_name("specs")
LWS_HOOKS = [
    Hook(f"/{resource}/{verb}", api_version, ("CREATE",), served_at=f"/{verb}-{path}")
    for resource, api_version, path in (
        ("pods", "v1", "-v1-pod"),
        ("leaderworkersets", "leaderworkerset.x-k8s.io/v1", "leaderworkerset-x-k8s-io-v1-leaderworkerset"),
    )
    for verb in ("mutate", "validate")
]
# On this cluster, packing alone could give the same racks, so the tests also read what the PodGroups require.
TIER_OF_RACK, TIER_OF_SPINE = ({"mode": "hard", "highestTierAllowed": tier} for tier in (1, 2))
IN_RACK, IN_SPINE = ({"topology": "fabric", "requiredTopologyLevel": level} for level in ("rack", "spine"))
THREE_IN_EACH_RACK_OF_S1 = [["r1"] * 3, ["r2"] * 3]


@contextmanager
def leader_worker_set_controllers(testbed, folder):
    """LWS makes StatefulSets, and its webhook gives their pods the labels that the schedulers group by."""
    probe = manifest("probe", {"size": 3, "workers": "limits", "subGroupSize": 5}, on_kai=False)
    with (
        job_and_stateful_set_controllers(testbed),
        lws_controller(testbed, folder) as port,
        registered(testbed.cluster, LWS_HOOKS, port),
    ):
        wait_until(lambda: "denied the request" in "".join(testbed.api.rejections([probe])), "the webhooks answer")
        yield


def run_alone(testbed, scheduler, workload, pods):
    """The specs of its PodGroups, once exactly that many pods are bound."""
    path = SPECS / f"kinds-on-{scheduler}.yaml"
    objects = rendered(plan_file(path))
    settings = rendered(prepare(testbed, yaml.safe_load(path.read_text()) | {"workloads": {}}))
    assert settings == [each for each in objects if each["metadata"].get("namespace") != "default"]

    testbed.apply(each for each in objects if workload in each["metadata"]["name"].split("-"))

    testbed.wait_until_bound(workload, pods)
    testbed.settle()
    assert len(testbed.pods()) == pods
    specs = [group["spec"] for group in testbed.pod_groups()]
    assert {spec["queue"] for spec in specs} == {"research"}
    return specs


def racks_by(testbed, label):
    """The rack of each pod, in one list for each value of the label."""
    racks = defaultdict(list)
    for pod in testbed.pods():
        racks[pod["metadata"]["labels"][label]] += pools_of([pod["spec"]["nodeName"]])
    return sorted(racks.values())


def policies_of(spec):
    return [(each["subGroupSize"], each["minSubGroups"], each["networkTopology"]) for each in spec["subGroupPolicy"]]


def sizes_held_in_a_rack(spec):
    return [each["minMember"] for each in spec["subGroups"] if each.get("topologyConstraint") == IN_RACK]


def test_volcano_holds_pretrain_in_one_rack(kai):
    kai.start(training_operator(kai))

    (spec,) = run_alone(kai, "volcano", "pretrain", pods=5)

    assert (spec["minMember"], spec["networkTopology"]) == (5, TIER_OF_RACK)
    assert pools_of(kai.nodes_of()) in ({"r1"}, {"r2"})


def test_volcano_holds_each_job_of_slices_in_a_rack(kai, tmp_path):
    kai.start(job_set_controller(kai, tmp_path))

    (spec,) = run_alone(kai, "volcano", "slices", pods=6)

    assert (spec["minMember"], spec["networkTopology"]) == (6, TIER_OF_SPINE)
    assert policies_of(spec) == [(3, 2, TIER_OF_RACK)]
    assert racks_by(kai, "jobset.sigs.k8s.io/job-index") == THREE_IN_EACH_RACK_OF_S1


def test_volcano_holds_each_replica_of_serve_in_a_rack(kai, tmp_path):
    kai.start(leader_worker_set_controllers(kai, tmp_path))

    (spec,) = run_alone(kai, "volcano", "serve", pods=6)

    assert (spec["minMember"], policies_of(spec)) == (3, [(3, 1, TIER_OF_RACK)])
    assert racks_by(kai, f"{PREFIX}group-index") == THREE_IN_EACH_RACK_OF_S1


def test_volcano_holds_each_partition_of_finetune_in_a_rack(kai):
    kai.start(volcano_webhook(kai.cluster))  # it defaults minAvailable

    (spec,) = run_alone(kai, "volcano", "finetune", pods=6)

    assert (spec["minMember"], spec["networkTopology"]) == (6, TIER_OF_SPINE)
    assert policies_of(spec) == [(3, 2, TIER_OF_RACK)]
    assert racks_by(kai, "volcano.sh/partition-id") == THREE_IN_EACH_RACK_OF_S1


def test_kai_holds_each_two_workers_of_pretrain_in_a_rack(kai):
    kai.start(training_operator(kai))

    (spec,) = run_alone(kai, "kai", "pretrain", pods=5)

    assert (spec["minMember"], spec["topologyConstraint"], sizes_held_in_a_rack(spec)) == (5, IN_SPINE, [2, 2])
    racks = pools_of(kai.nodes_of())
    assert racks <= {"r1", "r2"} or racks <= {"r3", "r4"}
    workers = [pools_of(kai.nodes_of(f"pretrain-worker-{index}")) for index in range(4)]
    assert (workers[0], workers[2]) == (workers[1], workers[3])


def test_kai_holds_each_job_of_slices_in_a_rack(kai, tmp_path):
    kai.start(job_set_controller(kai, tmp_path))

    (spec,) = run_alone(kai, "kai", "slices", pods=6)

    assert (spec["topologyConstraint"], sizes_held_in_a_rack(spec)) == (IN_SPINE, [3, 3])
    assert racks_by(kai, "jobset.sigs.k8s.io/job-index") == THREE_IN_EACH_RACK_OF_S1


def test_kai_holds_each_replica_of_serve_in_a_rack(kai, tmp_path):
    kai.start(leader_worker_set_controllers(kai, tmp_path))

    specs = run_alone(kai, "kai", "serve", pods=6)

    assert [(spec["minMember"], spec["topologyConstraint"]) for spec in specs] == [(3, IN_RACK)] * 2
    assert racks_by(kai, f"{PREFIX}group-index") == THREE_IN_EACH_RACK_OF_S1
