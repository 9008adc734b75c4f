from pathlib import Path

import pytest

from tests.explain.asking import by_name, explained, lines_of, queue

CASES = Path(__file__).parents[1] / "cases"
PREEMPTING = (CASES / "preempt-action-missing" / "good.yaml").read_text()
RECLAIMING = (CASES / "enqueue-blocks-reclaim" / "good.yaml").read_text()


def kai_job(name, priority_class):
    return f"""---
apiVersion: batch/v1
kind: Job
metadata: {{name: {name}, labels: {{kai.scheduler/queue: research}}}}
spec:
  template:
    spec: {{schedulerName: kai-scheduler, priorityClassName: {priority_class}, containers: [{{name: main}}]}}
"""


def volcano_job(name, priority_class, spec="", annotations=""):
    return f"""---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {{name: {name}}}
spec:
  queue: research
  priorityClassName: {priority_class}
  {spec}
  tasks:
    - name: main
      replicas: 1
      template: {{metadata: {{annotations: {{{annotations}}}}}, spec: {{containers: [{{name: main}}]}}}}
"""


def preemption_of(name, text):
    return by_name(explained(text)["workloads"])[name]["preemption"]


def test_the_higher_priority_can_evict_the_lower_and_not_the_reverse():
    assert [line for line in lines_of(PREEMPTING) if line.startswith("in research")] == [
        "in research, release-eval (priority 900) can evict nightly-sweep"
    ]


def test_without_the_preempt_action_its_line_is_named():
    text = (CASES / "preempt-action-missing" / "bad.yaml").read_text()
    [volcano] = explained(text)["evictions"]
    [setting] = volcano["insideQueue"]["heldBackBy"]
    assert (volcano["insideQueue"]["ways"], setting["reason"]) == ([], "the scheduler's actions do not include preempt")
    assert "actions:" in text.splitlines()[setting["line"] - 1]
    assert "Inside a queue (preemption): nobody can evict anybody" in lines_of(text)
    assert any(line.startswith("held back: the scheduler's actions do not include preempt") for line in lines_of(text))


@pytest.mark.parametrize(
    ("case", "scope", "place"),
    [
        (PREEMPTING, "insideQueue", "its queue holds its limit"),
        (RECLAIMING, "acrossQueues", "a parent of its queue is full"),
    ],
    ids=["preempt", "reclaim"],
)
def test_enqueue_keeps_a_job_from_evicting_where_there_is_no_room(case, scope, place):
    assert explained(case)["evictions"][0][scope]["heldBackBy"] == []
    [setting] = explained(case.replace('actions: "', 'actions: "enqueue, '))["evictions"][0][scope]["heldBackBy"]
    assert f"the enqueue action keeps a job out when {place}" in setting["reason"]


def test_gang_protects_a_job_that_has_only_its_minimum():
    text = PREEMPTING.replace("enablePreemptable: false", "enablePreemptable: true")
    [setting] = explained(text)["evictions"][0]["insideQueue"]["heldBackBy"]
    assert setting["fix"] == "replace preempt with gangpreempt in actions"
    assert preemption_of("nightly-sweep", text)["protection"] == (
        "the gang plugin spares a job's minimum, and it has no other pods, "
        "unless priority and gang each offer pods on a node but none in common"
    )


def test_pods_can_opt_out_of_preemption():
    text = PREEMPTING + volcano_job("mine", "routine", annotations="volcano.sh/preemptable: 'false'")
    assert preemption_of("mine", text)["yieldsTo"] == "none"


def test_a_gang_with_a_topology_cannot_preempt():
    text = PREEMPTING + volcano_job("mine", "urgent", spec="networkTopology: {mode: soft}")
    assert "passes over a gang that has a network topology" in preemption_of("mine", text)["cannotPreempt"]


def test_a_class_that_never_preempts_is_named_as_the_cause():
    polite = "---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: polite}, value: 999,"
    text = f"{PREEMPTING}{polite} preemptionPolicy: Never}}\n{volcano_job('mine', 'polite')}"
    assert "in research, mine (priority 999) cannot evict: its pods have preemptionPolicy: Never" in lines_of(text)


def test_queues_with_a_share_reclaim_from_one_another():
    assert "speech and vision can reclaim from one another" in lines_of(RECLAIMING)


@pytest.mark.parametrize(
    ("spec", "side", "reason"),
    [({}, "claimants", "mine has none"), ({"deserved": {"cpu": 1}, "reclaimable": False}, "lenders", "false")],
)
def test_a_queue_that_cannot_take_or_give_is_left_out_with_its_setting(spec, side, reason):
    [volcano] = explained(RECLAIMING + queue("mine", **spec))["evictions"]
    [setting] = volcano["acrossQueues"]["heldBackBy"]
    assert volcano[side] == ["speech", "vision"]
    assert setting["reason"].endswith(reason)


def test_on_kai_only_preemptible_work_is_evicted():
    text = kai_job("fit", "train") + kai_job("notebook", "build") + kai_job("serve", "inference")
    lines = lines_of(text)
    assert "in research, serve (priority 125) can evict fit" in lines
    assert (
        "in research, notebook (priority 100) cannot be evicted: KAI never evicts work with a priority of 100" in lines
    )


def test_a_kai_shard_can_disable_an_action():
    shard = """
        apiVersion: kai.scheduler/v1
        kind: SchedulingShard
        metadata: {name: default}
        spec: {actions: {reclaim: {enabled: false}}}
    """
    [kai] = explained(shard)["evictions"]
    assert [way["action"] for way in kai["insideQueue"]["ways"]] == ["preempt"]
    assert [each["reason"] for each in kai["acrossQueues"]["heldBackBy"]] == ["shard default disables reclaim"]
