"""Everything that gangplan renders passes the API server's strict validation, on every version of the CRDs."""

import pytest
import yaml

import gangplan
from tests.harness import upstream
from tests.harness.api import ApiError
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
        ("v1.15", STACKS / "prod.yaml", {}),
    ],
    "kai": [
        ("v0.13", STACKS / "staging.yaml", NO_GROUPS),
        ("v0.13", SPECS / "pools-on-kai.yaml", {}),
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


def test_only_a_queues_namespaces_may_submit_to_it(shared_cluster):
    api, volcano, kai = shared_cluster.api, "scheduling.volcano.sh/v1beta1", "scheduling.run.ai/v2alpha2"
    spec = {
        "volcano": {"version": "v1.15.1"},
        "kai": {"version": "v0.17.0"},
        "kubernetes": {"enforceNamespaces": True},
        "queues": {
            "team": {"scheduler": "volcano", "namespaces": ["kube-public", "default-too"]},
            "default": {"namespaces": []},
            "kai-team": {"scheduler": "kai", "namespaces": ["kube-public"]},
        },
    }

    def named(api_version, kind, fields, **metadata):
        return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "job", **metadata}, "spec": fields}

    def pod(**metadata):
        return named("v1", "Pod", {"containers": [{"name": "main", "image": "main"}]}, **metadata)

    def refused_in(obj):
        namespaces = ("default", "kube-public")
        said = {
            each: api.rejections([obj | {"metadata": obj["metadata"] | {"namespace": each}}]) for each in namespaces
        }
        assert all(f"does not admit namespace {each}" in said[each][0] for each in said if said[each]), said
        return [each for each in said if said[each]]

    earlier = api.create(named(volcano, "PodGroup", {"queue": "team"}, name="earlier"))
    policies = [each for each in yaml.safe_load_all(gangplan.render(spec)) if "Admission" in each["kind"]]
    on_kai, on_volcano = (named(kai, "PodGroup", {"queue": "kai-team"}), named(volcano, "PodGroup", {"queue": "team"}))
    try:
        for each in policies:
            api.apply(each)
        wait_until(lambda: refused_in(on_kai) and refused_in(on_volcano), "the policies are in force")
        for each in (
            on_kai,
            on_volcano,
            named("batch.volcano.sh/v1alpha1", "Job", {"queue": "team"}),
            pod(annotations={"scheduling.volcano.sh/queue-name": "team"}),
            pod(labels={"volcano.sh/queue-name": "team"}),
            pod(labels={"kai.scheduler/queue": "kai-team"}),
        ):
            assert refused_in(each) == ["default"], each
        assert refused_in(named(volcano, "PodGroup", {})) == ["default", "kube-public"]
        for each in (pod(), named(volcano, "PodGroup", {"queue": "open"}), named(kai, "PodGroup", {"queue": "team"})):
            assert refused_in(each) == [], each
        api.patch(earlier, {"spec": {"minMember": 2}})
        api.patch(earlier, {"spec": {"queue": "open"}})
        with pytest.raises(ApiError, match="queue team does not admit namespace default"):
            api.patch(earlier, {"spec": {"queue": "team"}})
    finally:
        for each in (*policies, earlier):
            api.delete(each)
