"""Priorities and shares that the configuration does not deliver."""

import pytest

from gangplan.findings import Severity
from tests.schedulers.volcano.objects import conf, config_map, found, queue

EVICTING = "priority, {name: gang, enablePreemptable: false, enableReclaimable: false}, predicates"


def node(cpu):
    return f"apiVersion: v1\nkind: Node\nmetadata: {{name: a}}\nstatus: {{allocatable: {{cpu: {cpu}}}}}\n"


def priority_class(name, value, policy="PreemptLowerPriority"):
    head = f"apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {{name: {name}}}\n"
    return f"{head}value: {value}\npreemptionPolicy: {policy}\n"


def gang(name, queue="a"):
    spec = f"{{queue: {queue}, priorityClassName: {name}, minMember: 1, minResources: {{cpu: 8}}}}"
    return f"apiVersion: scheduling.volcano.sh/v1beta1\nkind: PodGroup\nmetadata: {{name: {name}}}\nspec: {spec}\n"


def rules_on(*documents):
    return [each.rule for each in found(*documents) if each.severity is not Severity.INFO]


CLASSES = (priority_class("high", 9), priority_class("low", 1))


@pytest.mark.parametrize("gate", ["proportion", "overcommit"])
def test_enqueue_keeps_an_urgent_gang_out_only_of_a_cluster_that_cannot_hold_both(gate):
    rest = (config_map(conf(f"{EVICTING}, {gate}", actions="enqueue, allocate, preempt")), *CLASSES)
    assert rules_on(*rest, gang("high"), gang("low"), node(8)) == ["enqueue-blocks-preempt"]
    assert rules_on(*rest, gang("high"), gang("low"), node(16)) == []


def test_priorities_that_do_not_compete_or_never_preempt_need_no_preempt_action():
    plain = config_map(conf(EVICTING))
    assert rules_on(plain, *CLASSES, gang("high"), gang("low")) == ["priority-not-enforced"]
    assert rules_on(plain, *CLASSES, gang("high"), gang("low", queue="b")) == []
    assert rules_on(plain, priority_class("high", 9, "Never"), CLASSES[1], gang("high"), gang("low")) == []


def test_overcommit_keeps_a_gang_from_reclaiming_only_if_it_is_above_the_margin():
    text = conf(f"{EVICTING}, proportion, overcommit", actions="enqueue, allocate, reclaim")
    rest = (config_map(text), queue("a", "{}"), queue("b", "{}"), gang("low"))
    assert rules_on(*rest, node(32)) == ["enqueue-blocks-reclaim"]
    assert rules_on(*rest, node(40)) == []


def test_shares_that_nobody_can_borrow_need_no_reclaim():
    capacity = config_map(conf(f"{EVICTING}, capacity"))
    assert rules_on(capacity, *(queue(name, "{deserved: {cpu: 8}}") for name in "ab")) == ["share-not-reclaimed"]
    assert rules_on(capacity, *(queue(name, "{deserved: {cpu: 8}, capability: {cpu: 8}}") for name in "ab")) == []


def test_split_tiers_are_one_finding_for_both_actions():
    text = conf("priority, gang, conformance", "drf, predicates, proportion", actions="allocate, preempt, reclaim")
    assert rules_on(config_map(text)) == ["eviction-protection-bypassed"]


def test_a_protection_may_be_repeated_in_each_tier():
    text = conf(f"{EVICTING}, conformance", "conformance, priority", actions="allocate, preempt")
    assert rules_on(config_map(text)) == []


@pytest.mark.parametrize(
    ("plugin", "message"),
    [
        ("pdb", "gangpreempt does not ask pdb, so it can evict pods that a PodDisruptionBudget covers"),
        (
            "{name: conformance, enablePreemptable: false}",
            "gangpreempt asks conformance whatever enablePreemptable says",
        ),
    ],
)
def test_gangpreempt_heeds_neither_budgets_nor_switches(plugin, message):
    manifest = config_map(conf(f"{EVICTING}, {plugin}", actions="allocate, gangpreempt"))
    assert [each.message for each in found(manifest)] == [message]


GPUS, WHOLE = "{deserved: {nvidia.com/gpu: 8}}", "{deserved: {nvidia.com/gpu: 8, cpu: 8, memory: 8Gi}}"


@pytest.mark.parametrize(
    ("volcano", "first", "second", "exposed"),
    [
        ("v1.13.3", GPUS, GPUS, ["a and b"]),
        ("v1.13.3", GPUS, WHOLE, ["a"]),
        ("v1.13.3", WHOLE, WHOLE, []),
        ("v1.13.3", "{deserved: {nvidia.com/gpu: 8}, reclaimable: false}", WHOLE, []),
        ("v1.13.0", GPUS, GPUS, []),  # neither can reclaim
        ("v1.12.4", GPUS, WHOLE, ["a"]),
        ("v1.14.0", GPUS, GPUS, []),
    ],
)
def test_before_v1_14_a_share_without_cpu_and_memory_protects_nothing(volcano, first, second, exposed):
    reclaiming = config_map(conf(f"{EVICTING}, capacity", actions="allocate, reclaim"))
    findings = found(reclaiming, queue("a", first), queue("b", second), volcano=volcano)
    messages = [each.message for each in findings if each.rule == "share-unprotected"]
    assert [each.removeprefix("the share of ").partition(" has no cpu and memory")[0] for each in messages] == exposed
