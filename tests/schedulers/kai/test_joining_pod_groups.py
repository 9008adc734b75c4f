import pytest

from tests.queue_objects import kai_queue, manifest, node
from tests.schedulers.kai.scenes import JOIN, SKIP, answers, pod, pod_group, ray_cluster, reported, template

BASE = [node("a"), kai_queue("team", gpu=(8, 8))]
OWN_KEYS = {"kai-scheduler": "pod-group-name", "volcano": "scheduling.k8s.io/group-name"}
STRAY_KEYS = (
    *OWN_KEYS.values(),
    "pod-group.scheduling.run.ai/name",
    "scheduling.x-k8s.io/pod-group",
    "pod-group.scheduling.sigs.k8s.io",
    "scheduling.volcano.sh/group-name",
    "example.com/podgroup",
)


def owner(kind, annotations=None, on_pods=JOIN):
    if kind == "RayCluster":
        return ray_cluster(annotations or {}, on_pods, on_pods)
    size = {"parallelism": 3} if kind == "Job" else {"replicas": 3, "podManagementPolicy": "Parallel"}
    spec = size | {"template": template(1, annotations=on_pods)}
    return manifest("batch/v1" if kind == "Job" else "apps/v1", kind, "ray", {"annotations": annotations}, spec=spec)


KINDS = pytest.mark.parametrize("kind", ["Job", "Deployment", "StatefulSet", "RayCluster"])


@KINDS
@pytest.mark.parametrize("skipping", [{"annotations": SKIP}, {"on_pods": JOIN | SKIP}])
def test_pods_that_skip_the_pod_grouper_are_judged_by_their_own_pod_group(kind, skipping):
    workload = owner(kind, **skipping)

    assert reported(*BASE, pod_group(3), workload) == []
    assert list(answers(*BASE, pod_group(3), workload).values()) == ["possible"]
    [found] = reported(node("a"), kai_queue("team", gpu=(1, 1)), pod_group(3), workload)
    assert found[:2] == ("error gang-above-queue-limit", "queue: team")


@KINDS
@pytest.mark.parametrize(
    ("annotations", "version", "words"),
    [(SKIP, "v0.14.7", "run KAI v0.15.0 or later"), ({}, "v0.15.0", 'add kai.scheduler/skip-podgrouper: "true"')],
)
def test_the_pod_grouper_overwrites_the_group_that_a_template_names(kind, annotations, version, words):
    findings = reported(*BASE, pod_group(3), owner(kind, annotations), kai=version)

    [found] = [each for each in findings if each.rule == "error pod-group-overwritten"]
    assert found.line == "pod-group-name: mine"
    assert words in found.words


@KINDS
def test_pods_that_skip_the_pod_grouper_and_name_no_group_never_start(kind):
    workload = owner(kind, SKIP, {})

    assert ("error pod-grouper-skipped-without-group", "kai.scheduler/skip-podgrouper: 'true'") in [
        each[:2] for each in reported(workload)
    ]
    assert answers(*BASE, workload) == {"ray": "never"}


def test_a_ray_cluster_waits_for_a_template_that_does_not_join():
    objects = *BASE, pod_group(3), ray_cluster(SKIP, on_workers={})

    assert answers(*objects) == {"ray": "never"}
    assert any("add the annotation pod-group-name: mine" in each.words for each in reported(*objects))


@pytest.mark.parametrize("scheduler", OWN_KEYS)
@pytest.mark.parametrize("place", ["labels", "annotations"])
@pytest.mark.parametrize("key", STRAY_KEYS)
def test_a_pod_joins_only_by_its_schedulers_annotation(scheduler, place, key):
    group = pod_group(1, "default-queue")
    if scheduler == "volcano":
        group = manifest("scheduling.volcano.sh/v1beta1", "PodGroup", "mine", spec={"minMember": 1})

    findings = reported(group, manifest("v1", "Pod", "p") | _pod(scheduler, place, key))

    if (place, key) == ("annotations", OWN_KEYS[scheduler]):
        assert findings == []
    else:
        [found] = findings
        assert (found.rule.split()[0], found.line) == ("error", f"{key}: mine")
        assert f"write {OWN_KEYS[scheduler]}" in found.words


def _pod(scheduler, place, key):
    return template(scheduler=scheduler) | {"metadata": {"name": "p", place: {key: "mine"}}}


def test_a_stray_key_matters_less_without_the_pod_group_and_not_at_all_beside_the_right_one():
    coscheduled = {"scheduling.x-k8s.io/pod-group": "mine"}

    assert [each.rule for each in reported(pod("p", labels=coscheduled))] == ["warning pod-group-key-unread"]
    assert reported(pod_group(1), pod("p", labels=coscheduled, annotations=JOIN)) == []
    assert reported(pod_group(1), pod("p", labels={"app": "mine", "node-group-name": "mine"})) == []


def test_another_schedulers_pod_group_must_be_replaced_too():
    group = manifest("scheduling.x-k8s.io/v1alpha1", "PodGroup", "mine", spec={"minMember": 1})

    [found] = [
        each
        for each in reported(group, pod("p", labels={"scheduling.x-k8s.io/pod-group": "mine"}))
        if each.rule == "error pod-group-key-unread"
    ]
    assert found.words.endswith("and make mine a PodGroup of KAI's own API group")


def test_a_pod_that_names_a_pod_group_must_ask_for_its_scheduler():
    [found] = reported(pod_group(1), manifest("v1", "Pod", "p") | _pod("", "annotations", "pod-group-name"))
    assert found.words.endswith("set schedulerName: kai-scheduler")
