"""Volcano Jobs, pods and PodGroups: their mistakes, and the correct inputs that look like them."""

import pytest

from gangplan.rules.typos import Typos
from tests.workload_objects import (
    GPU,
    KAI_QUEUE,
    conf,
    deployment,
    findings_on,
    hypernode,
    manifest,
    node,
    pod_group,
    ray_cluster,
    task,
    template,
    volcano_job,
    volcano_queue,
    workers,
)

POD = template(cpu=1)
POD_QUEUE, GROUP = "scheduling.volcano.sh/queue-name", "scheduling.k8s.io/group-name"
SOUND = conf("predicates", "proportion")
URGENT = manifest("scheduling.k8s.io/v1", "PriorityClass", "urgent", value=100)


def found(*objects):
    return [f"{each.severity} {each.rule}" for each in findings_on(*objects)]


def on_kai(gpu=0, labels=None, **annotations):
    return deployment(
        template(gpu, 1, {KAI_QUEUE: "research", **(labels or {})}, annotations, schedulerName="kai-scheduler")
    )


def on_volcano(**annotations):
    return deployment(template(cpu=1, annotations=annotations, schedulerName="volcano"))


def with_metadata(body, **metadata):
    return body | {"metadata": body["metadata"] | metadata}


def after(name, *others):
    return task(name, 1, POD, dependsOn={"name": list(others)})


@pytest.mark.parametrize(
    ("workload", "words"),
    [
        (volcano_job(task("a", 1, POD), queueName="x"), "spec.queueName is not a field"),
        (volcano_job(task("a", 1, POD), task("a", 1, POD)), "two tasks named a"),
        (volcano_job(after("a", "b"), after("b", "a")), "cycle of dependsOn through a and b"),
        (volcano_job(task("a", 1, POD), after("b", "c"), minAvailable=1), "no task c"),
        (volcano_job(task("a", 5, POD, partitionPolicy={"totalPartitions": 2, "partitionSize": 2})), "make 4"),
        (volcano_job(task("a", 2, POD), after("b", "a")), "minAvailable of 3 pods, but dependsOn holds back b"),
        (ray_cluster(workers(2, numOfHost=2)), "numOfHost is not a field"),
        (on_kai(**{"gpu-fraction": 0.5}), "which YAML reads as a number"),
        (on_kai(**{"gpu-fraction": "1"}), "not between 0 and 1"),
        (on_kai(gpu=1, **{"gpu-fraction": "0.5"}), f"also requests {GPU}"),
        (on_kai(labels={"gpu-fraction": "0.5"}), "in a pod template's labels"),
        (on_volcano(**{"volcano.sh/cooldown-time": "600"}), "cooldown-time: 600, which cannot be read"),
        (on_volcano(**{"sla-waiting-time": "5m"}), "sla-waiting-time: 5m in a pod template's annotations"),
        (deployment(template(annotations={POD_QUEUE: "a"}, schedulerName="Volcano")), "Volcano, not volcano"),
    ],
)
def test_one_mistake_is_one_error_that_names_it(workload, words):
    [finding] = findings_on(workload)
    assert finding.severity == "error"
    assert words in finding.message


def test_a_label_may_describe_the_whole_gpus_that_a_pod_takes():
    assert found(on_kai(gpu=1, labels={"gpu-memory": "80GB"})) == []


def test_a_task_that_leaves_its_jobs_scheduler_is_a_warning():
    job = volcano_job(task("a", 1, template(cpu=1, schedulerName="default-scheduler")))
    assert found(job) == ["warning scheduler-name-missing"]


def test_a_sharing_mode_on_the_wrong_plugin_is_reported_only_there():
    pod = {
        "spec": {
            "containers": [{"name": "main", "image": "app", "resources": {"limits": {"volcano.sh/vgpu-number": 1}}}]
        }
    }
    predicates = {"name": "predicates", "arguments": {"predicate.VGPUEnable": True}}
    assert found(conf(predicates), volcano_job(task("a", 1, pod))) == ["error unknown-argument"]


@pytest.mark.parametrize(
    ("objects", "expected"),
    [
        ([pod_group(minMember=4), on_volcano(**{GROUP: "train"})], "warning gang-waits-for-missing-pods"),
        ([pod_group(), on_volcano(**{GROUP: "train", POD_QUEUE: "research"})], "error scheduling-key-misplaced"),
        ([SOUND, node("n"), pod_group(minResources={GPU: 9})], "error gang-above-nodes"),
        ([node("n"), pod_group(minResources={GPU: 9})], "warning gang-above-nodes"),
        (
            [with_metadata(pod_group(), namespace="a"), with_metadata(on_volcano(**{GROUP: "train"}), namespace="b")],
            "error workload-pod-group-unknown",
        ),
    ],
)
def test_a_pod_group_is_held_against_its_pods_and_the_nodes(objects, expected):
    assert found(*objects) == [expected]


@pytest.mark.parametrize(("labels", "severity"), [({}, "error"), ({"karpenter.sh/nodepool": "cpu"}, "warning")])
def test_gpu_nodes_may_be_at_zero_under_an_autoscaler(labels, severity):
    job = volcano_job(task("a", 1, template(gpu=1)))
    assert found(node("n", gpu=0, **labels), job) == [f"{severity} pod-fits-no-node"]


@pytest.mark.parametrize(("phase", "severities"), [("Pending", ["error"]), ("Running", ["warning"]), ("Completed", [])])
def test_a_closed_queue_stops_only_work_that_has_not_started(phase, severities):
    queue = with_metadata(volcano_queue(), uid="1") | {"status": {"state": "Closing"}}
    job = volcano_job(task("a", 1, POD), queue="research") | {"status": {"state": {"phase": phase}}}
    assert found(queue, job) == [f"{each} workload-queue-closed-or-parent" for each in severities]


@pytest.mark.parametrize(
    ("word", "known", "is_typo"),
    [
        ("teamb", "teama", False),
        ("dev-cpu", "dev-gpu", False),
        ("researcg", "research", True),
        ("dev_gpu", "dev-gpu", True),
    ],
)
def test_a_sibling_that_differs_in_one_letter_is_no_typo(word, known, is_typo):
    assert Typos([known]).meant_by(word) == (known if is_typo else None)


def test_a_finding_about_several_queues_moves_past_one_that_silences_it():
    first, second = (volcano_queue(name, capability={"cpu": 1}) for name in "ab")
    quiet = {"annotations": {"ignore.gangplan/limits-not-enforced": "a note only"}}
    [finding] = findings_on(conf("predicates"), with_metadata(first, **quiet), second)
    assert finding.object.endswith("b")
    assert found(conf("predicates"), with_metadata(first, **quiet), with_metadata(second, **quiet)) == []


@pytest.mark.parametrize(
    ("actions", "queue", "words"),
    [("allocate", "default", "without the preempt action"), ("allocate, preempt", "other", "only inside a queue")],
)
def test_a_priority_class_outranks_a_workload_with_none(actions, queue, words):
    urgent = volcano_job(task("a", 1, POD), priorityClassName="urgent", queue=queue)
    findings = findings_on(conf("priority", "predicates", actions=actions), URGENT, urgent, on_volcano())
    [message] = [each.message for each in findings if each.rule == "priority-not-enforced"]
    assert "train (urgent) outranks serve (no priority class)" in message
    assert words in message


@pytest.mark.parametrize(
    ("plugin", "actions", "first", "second", "words"),
    [
        ("capacity", "allocate, reclaim", {}, {}, "and a has none"),
        (
            "capacity",
            "allocate, reclaim",
            {"deserved": {"cpu": 1}, "reclaimable": False},
            {"deserved": {"cpu": 1}},
            "a has reclaimable: false, so b cannot",
        ),
        (
            "proportion",
            "allocate",
            {"reclaimable": True},
            {"reclaimable": True, "weight": 3},
            "without the reclaim action",
        ),
    ],
)
def test_queues_that_cannot_take_anything_back_are_named(plugin, actions, first, second, words):
    queues = volcano_queue("a", **first), volcano_queue("b", **second)
    findings = findings_on(conf("predicates", plugin, actions=actions), *queues)
    [message] = [each.message for each in findings if each.rule == "share-not-reclaimed"]
    assert words in message


@pytest.mark.parametrize(("groups", "is_found"), [(["racked"], False), (["racked", "loose"], True)])
def test_a_node_outside_the_topology_matters_only_to_a_queue_that_also_uses_those_inside(groups, is_found):
    label = "volcano.sh/nodegroup-name"
    nodes = node("in", rack="r1", **{label: "racked"}), node("out", **{label: "loose"})
    queue = volcano_queue(affinity={"nodeGroupAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": groups}})
    findings = found(conf("predicates", "nodegroup", "network-topology-aware"), hypernode("r1"), queue, *nodes)
    assert ("warning nodes-outside-topology-preferred" in findings) is is_found


NO_PREEMPT = manifest(
    "kai.scheduler/v1", "SchedulingShard", "default", spec={"actions": {"preempt": {"enabled": False}}}
)


@pytest.mark.parametrize(
    ("scheduler", "value", "others", "is_reported"),
    [
        pytest.param("kai-scheduler", 90, [], True, id="above KAI's own train"),
        pytest.param("kai-scheduler", 10, [], False, id="the lowest class has nobody to evict"),
        pytest.param("kai-scheduler", 90, [NO_PREEMPT], False, id="the shard does not preempt"),
        pytest.param("volcano", 90, [], False, id="Volcano honours it"),
    ],
)
def test_a_class_that_must_never_preempt_is_reported_where_kai_would(scheduler, value, others, is_reported):
    polite = manifest("scheduling.k8s.io/v1", "PriorityClass", "polite", value=value, preemptionPolicy="Never")
    work = deployment(template(cpu=1, schedulerName=scheduler, priorityClassName="polite"))
    assert ("warning preemption-policy-ignored" in found(polite, work, *others)) is is_reported
