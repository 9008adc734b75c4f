"""What `workloads` places lands where the spec says."""

import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import pytest

from gangplan.findings import has_errors
from gangplan.plan import plan_value
from tests.compiler.placed import DEPLOYMENT, JOB, KAI, RACK, SPINE, STATEFUL_SET, VOLCANO, spec_of, volcano_job
from tests.conformance.deploying import plan_on, prepare, rendered
from tests.conformance.releases import needs
from tests.conformance.workloads import GPU, pool, pools_of, ray_cluster
from tests.harness import tools
from tests.harness.processes import Server

pytestmark = pytest.mark.cluster

KINDS = pytest.mark.parametrize("manifest", [JOB, DEPLOYMENT, STATEFUL_SET], ids=lambda each: each["kind"])


def ray_service():
    """With the bounds that its CRD would fill in, since the testbed serves this kind without a schema."""
    cluster = ray_cluster("a", {GPU: 8}, workers=2)["spec"]
    cluster["workerGroupSpecs"][0] |= {"minReplicas": 0, "maxReplicas": 2, "numOfHosts": 1}
    return {"apiVersion": "ray.io/v1", "kind": "RayService", "spec": {"rayClusterConfig": cluster}}


def kuberay(batch_scheduler):
    return {"kuberay": {"version": "v1.7.0", "batchScheduler": batch_scheduler}}


@contextmanager
def job_and_stateful_set_controllers(testbed):
    with tempfile.TemporaryDirectory() as folder:
        kubeconfig = testbed.cluster.endpoint.write_kubeconfig(Path(folder, "kubeconfig"), "local")
        flags = [
            f"--kubeconfig={kubeconfig}",
            "--controllers=job,statefulset",
            "--leader-elect=false",
            "--secure-port=0",
        ]
        server = Server(tools.require("kube-controller-manager"), flags, Path(folder))
        try:
            yield
        finally:
            server.stop()
            for pod in testbed.pods():  # the Job controller is no longer there to let go of it
                testbed.api.patch(pod, {"metadata": {"finalizers": None}})
            for path in ("/apis/batch/v1/namespaces/default/jobs", "/apis/apps/v1/namespaces/default/statefulsets"):
                testbed.api.request("DELETE", path, query={"propagationPolicy": "Background"})


def submit(testbed, scheduler, manifest, racks, **entry):
    """Each pod takes a whole node. `racks` gives each rack's spine and size."""
    nodes = {rack: pool(count, {"spine": spine, "rack": rack}) for rack, (spine, count) in racks.items()}
    spec = spec_of(scheduler, manifest, **entry) | {"nodes": nodes}
    prepare(testbed, spec | {"workloads": {}})
    testbed.start(job_and_stateful_set_controllers(testbed))
    plan = plan_on(testbed.volcano, spec) if "volcano" in spec else plan_value(spec)
    testbed.apply(each for each in rendered(plan) if each["metadata"].get("namespace") == "default")
    return plan


def check_only_the_large_rack_is_used(testbed, scheduler, manifest):
    plan = submit(
        testbed,
        scheduler,
        manifest,
        {"a": ("s1", 2), "b": ("s1", 3), "c": ("s1", 2)},
        placement=RACK,
        priorityClass="high",
    )

    assert not has_errors(plan.findings)
    assert pools_of(testbed.wait_until_bound("a", 3)) == {"b"}
    (spec,) = (group["spec"] for group in testbed.pod_groups())
    assert (spec["minMember"], spec["queue"], spec["priorityClassName"]) == (3, "team", "high")


@KINDS
def test_volcano_holds_a_plain_kind_in_a_rack(volcano, manifest):
    check_only_the_large_rack_is_used(volcano, VOLCANO, manifest)


@KINDS
def test_kai_holds_a_plain_kind_in_a_rack(kai, manifest):
    check_only_the_large_rack_is_used(kai, KAI, manifest)


def test_volcano_holds_a_ray_service_in_a_rack(volcano):
    check_only_the_large_rack_is_used(volcano, VOLCANO | kuberay("volcano"), ray_service())


def test_kai_holds_a_ray_service_in_a_rack(kai):
    check_only_the_large_rack_is_used(kai, KAI | kuberay("none"), ray_service())


def test_volcano_holds_each_segment_of_its_job_in_a_rack(volcano):
    needs(volcano.volcano, "sub-groups")
    # Rack a would take four pods, and spine s2 has racks for the segments only in pieces.
    racks = {"a": ("s1", 4), "b": ("s1", 3), "c": ("s2", 5), "d": ("s2", 2)}
    groups = {"worker": {"segment": 3, "placement": RACK}}
    plan = submit(volcano, VOLCANO, volcano_job(), racks, placement=SPINE, groups=groups)

    assert not has_errors(plan.findings)
    volcano.wait_until_bound("a", 6)
    segments = defaultdict(list)
    for pod in volcano.pods():
        segments[pod["metadata"]["labels"]["volcano.sh/partition-id"]].append(pod["spec"]["nodeName"])
    assert sorted(sorted(pools_of(nodes)) for nodes in segments.values()) == [["a"], ["b"]]
