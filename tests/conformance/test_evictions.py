"""`explain` says who can evict whom, inside a queue and across queues, and the schedulers do just that."""

import pytest

from gangplan.explain import Focus, explain_cluster
from gangplan.plan import plan_value
from tests.conformance.contests import Job, contend, running, start_scheduler
from tests.conformance.recording import confirm, replayed
from tests.conformance.workloads import GPU, pool, ray_cluster
from tests.conformance.worlds import scheduler_of, spec_for
from tests.harness.upstream import KAI

POD = {"cpu": 2, "memory": "1Gi", GPU: 4}
HALF = {"deserved": {"cpu": 64, "memory": "512Gi", GPU: 8}}
CLASSES = {"low": {"value": 10}, "high": {"value": 20}}
COMMON = {
    "nodes": {"r1": pool(2, {"rack": "r1"})},
    "priorityClasses": CLASSES | {"polite": {"value": 20, "preemptionPolicy": "Never"}},
    "queues": {"a": HALF, "b": HALF},
}
FABRIC = {"fabric": {"levels": ["rack"]}}


def written(*tiers, actions=("allocate", "backfill", "preempt", "reclaim"), **plugins):
    return {"policies": {"default": {"actions": list(actions), "tiers": list(tiers), "plugins": plugins}}}


def tree(parent):
    return {"queues": {"org": parent, "a": HALF | {"parent": "org"}, "b": HALF | {"parent": "org"}}}


WHOLE = {"deserved": {"cpu": 128, "memory": "1Ti", GPU: 16}}
ONE_CLASS = {"priorityClasses": {"low": CLASSES["low"]}}  # so that the derived policy has no preempt
GPUS_ONLY = {"deserved": {GPU: 8}}
UNPROTECTIVE = {"enablePreemptable": False, "enableReclaimable": False}
ALL_PLUGINS = ["priority", "gang", "conformance", "predicates", "capacity"]
WITH_ENQUEUE = ("enqueue", "allocate", "backfill", "preempt", "reclaim")
WORLDS = {
    "derived": {},
    "derived-weights": {"queues": {"a": {}, "b": {}}},
    "derived-shares": ONE_CLASS,
    "derived-gpu-shares": ONE_CLASS | {"queues": {"a": GPUS_ONLY, "b": GPUS_ONLY}},
    "derived-tree": ONE_CLASS | tree(WHOLE),
    "derived-capped-tree": ONE_CLASS | tree(WHOLE | {"limit": {GPU: 16}}),
    "derived-racks": {"topologies": FABRIC},
    "derived-unreclaimable": ONE_CLASS | {"queues": {"a": HALF | {"reclaimable": False}, "b": HALF}},
    "no-actions": written(ALL_PLUGINS, actions=("enqueue", "allocate", "backfill")),
    "gang-protects": written(ALL_PLUGINS),
    "enqueue-first": written(ALL_PLUGINS, actions=WITH_ENQUEUE, gang=UNPROTECTIVE),
    "two-tiers": written(["priority", "gang", "conformance"], ["predicates", "capacity"]),
    "conformance-alone": written(["priority", "gang"], ["conformance", "predicates", "capacity"], gang=UNPROTECTIVE),
    "proportion": written([*ALL_PLUGINS[:-1], "proportion"], gang=UNPROTECTIVE) | {"queues": {"a": {}, "b": {}}},
}
KAI_WORLDS = {"kai": tree(WHOLE)}

# The runner holds the whole cluster from queue a, unless it has `pods`. The waiter needs half, or `needs` pods.
CONTESTS = [
    {"queue": "a", "waiter": "high"},
    {"queue": "a", "waiter": "low"},
    {"queue": "a", "waiter": "high", "elastic": True},
    {"queue": "b", "waiter": "low"},
    {"queue": "b", "waiter": "low", "elastic": True},
    {"queue": "b", "waiter": "low", "pods": 2, "needs": 3},
]
MORE_CONTESTS = {
    "derived": [
        {"queue": "a", "waiter": "polite"},
        {"queue": "a", "waiter": "low", "runner": "high"},
        {"queue": "b", "waiter": "low", "runner": "high"},
    ],
    "derived-racks": [{"queue": "a", "waiter": "high", "rack": True}, {"queue": "b", "waiter": "low", "rack": True}],
    "kai": [
        {"queue": "a", "waiter": "polite"},
        {"queue": "b", "waiter": "low", "runner": "high"},
    ],
}


def spec_of(source, case):
    runner = ray_cluster("runner", POD, workers=case.get("pods", 4) - 1)
    if case.get("elastic"):  # its minimum is two pods
        runner["spec"]["enableInTreeAutoscaling"] = True
        runner["spec"]["workerGroupSpecs"][0] |= {"minReplicas": 1, "maxReplicas": 3}
    waiter = ray_cluster("waiter", POD, workers=case.get("needs", 2) - 1)
    placement = {"placement": {"topology": "fabric", "required": "rack"}} if case.get("rack") else {}
    ray = {
        "runner": {"manifest": runner, "queue": "a", "priorityClass": case.get("runner", "low")},
        "waiter": {"manifest": waiter, "queue": case["queue"], "priorityClass": case["waiter"], **placement},
    }
    return spec_for(source, COMMON | (WORLDS | KAI_WORLDS)[case["world"]], ray)


def contest(testbed, spec, case):
    """With plain pods in the shape of the spec's Ray clusters."""
    nodes = ["r1-0", "r1-1"] * (case.get("pods", 4) // 2)
    least = 2 if case.get("elastic") else None
    runner = running("runner", "a", nodes, gpus=4, priority=case.get("runner", "low"), least=least)
    waiter = Job("waiter", case["queue"], case.get("needs", 2), 4, case["waiter"], case.get("rack", False))
    # Under a written policy the two may evict each other for ever.
    outcome = contend(testbed, spec, [runner], [waiter], rounds=1 if "policies" in spec else 4)
    assert outcome.starts(waiter) or not outcome.evicted() or not outcome.is_settled
    return "evicted" if outcome.evictions["runner"] else "stays"


def hold_contests(testbed, source, world):
    spec = scheduler_of(source) | COMMON | (WORLDS | KAI_WORLDS)[world]
    contests = (
        each for each in (*CONTESTS, *MORE_CONTESTS.get(world, ())) if each["waiter"] in spec["priorityClasses"]
    )
    cases = [{"world": world, **each} for each in contests]
    start_scheduler(testbed, spec)
    confirm("evictions", f"{source}.{world}", cases, [contest(testbed, spec, case) for case in cases])


@pytest.mark.cluster
@pytest.mark.parametrize("world", WORLDS)
def test_volcano_answers_as_recorded(volcano, world):
    hold_contests(volcano, str(volcano.volcano), world)


@pytest.mark.cluster
def test_kai_answers_as_recorded(kai):
    hold_contests(kai, str(KAI[-1]), "kai")


def explained(cluster, case):
    """Reads the explanation as its user would."""
    explanation = explain_cluster(cluster, Focus.on(cluster))
    (evictions,) = explanation.evictions
    runner, waiter = (workload.preemption for workload in explanation.workloads)
    if case["queue"] == "a":
        by_enqueue = any("enqueue" in each.reason for each in evictions.inside_queue.held_back_by)
        if not evictions.inside_queue.ways or waiter.cannot_preempt or (by_enqueue and not case.get("elastic")):
            return False
        return runner.yields_to == "any" or (runner.yields_to == "higher" and runner.priority < waiter.priority)
    facts = {
        "more pods than its minimum": case.get("elastic"),
        "none in common": False,  # the runner's pods are alike
        "its queue is above its share": "pods" not in case or "a" in evictions.unprotected,
    }
    conditions = [each for way in evictions.across_queues.ways for each in way.when]
    holds = any(all(is_so for words, is_so in facts.items() if words in each) for each in conditions)
    is_too_large = any(
        "never evicted whole" in each.reason for each in evictions.across_queues.limits
    ) and not case.get("elastic")
    return holds and not is_too_large and "b" in evictions.claimants and "a" in evictions.lenders


@replayed("evictions")
def test_the_explanation_is_what_happened(source, case, answer):
    cluster = plan_value(spec_of(source.rpartition(".")[0], case)).cluster

    assert explained(cluster, case) == (answer == "evicted")
