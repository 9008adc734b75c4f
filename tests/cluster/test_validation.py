"""Everything that gangplan renders passes the API server's strict validation, on every version of the CRDs."""

import pytest
import yaml

import gangplan
from tests.harness import upstream
from tests.harness.waiting import wait_until
from tests.support import SPECS, STACKS

pytestmark = pytest.mark.cluster

NO_GROUPS = {"ray": {"trainer": {"groups": None}}}
SPECS_BY_FIRST_VERSION = {
    "volcano": [
        ("v1.12", SPECS / "ray-on-volcano.yaml", {}),
        ("v1.13", SPECS / "node-groups.yaml", {}),
        ("v1.13", SPECS / "queue-policies.yaml", {}),
        ("v1.13", STACKS / "dev.yaml", {"queues": {"experiments": {"limit": None}}}),
        ("v1.14", SPECS / "hypernode-binpack.yaml", {}),
        ("v1.14", STACKS / "prod.yaml", {}),
    ],
    "kai": [
        ("v0.13", STACKS / "staging.yaml", NO_GROUPS),
        ("v0.14", STACKS / "staging.yaml", {}),
        ("v0.14", SPECS / "ray-on-kai.yaml", {}),
    ],
}


@pytest.mark.parametrize("release", [*upstream.VOLCANO, *upstream.KAI], ids=str)
def test_rendered_objects_are_valid(release, shared_cluster):
    shared_cluster.use_crds(release)
    for first, spec, overlay in SPECS_BY_FIRST_VERSION[release.project]:
        if first <= release.version:
            printed = gangplan.render({"extends": spec, release.project: {"version": release.version}, **overlay})
            objects = list(yaml.safe_load_all(printed))
            shared_cluster.create_namespaces(objects)
            assert shared_cluster.api.rejections(objects) == [], spec


def test_routing_sends_only_a_policys_own_pods_to_its_scheduler(shared_cluster):
    for each in yaml.safe_load_all(gangplan.render(STACKS / "prod.yaml")):
        if each["kind"].startswith("MutatingAdmissionPolicy"):
            shared_cluster.api.apply(each)

    def routed(scheduler, **metadata):
        spec = {"schedulerName": scheduler, "containers": [{"name": "main", "image": "main"}]}
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "pod", **metadata}, "spec": spec}
        return shared_cluster.api.apply(pod, dry_run=True)["spec"]["schedulerName"]

    by_label = {"labels": {"volcano.sh/queue-name": "inference"}}
    wait_until(lambda: routed("volcano", **by_label) == "volcano-serving", "the policy is in force")
    assert routed("volcano", annotations={"scheduling.volcano.sh/queue-name": "inference"}) == "volcano-serving"
    assert routed("volcano", labels={"volcano.sh/queue-name": "pretraining"}) == "volcano"
    assert routed("volcano") == "volcano"
    assert routed("default-scheduler", **by_label) == "default-scheduler"
