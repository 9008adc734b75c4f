"""Which queues `reclaim-never-ends` names. `tests/conformance/test_endless_reclaim.py` holds it to the scheduler."""

import pytest

from tests.queue_objects import GPU
from tests.schedulers.volcano import objects
from tests.support import plan_of

RULE = "reclaim-never-ends"
CONF = "{actions: 'allocate, gangreclaim', tiers: [{plugins: [{name: gang}, {name: capacity}]}]}"
HIGH = "a: {deserved: {G: 8}, priority: 5"
NODES = "nodes: {all: {count: 2, allocatable: {G: 8}}}"


def found(queues, more=""):
    head = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1, scheduler: {}}"
    findings = plan_of(f"{head}\nqueues: {{{queues}}}\n{more}".replace("G:", f"{GPU}:")).findings
    assert not [each for each in findings if each.severity == "error"]
    return [each for each in findings if each.rule == RULE]


@pytest.mark.parametrize("nodes", ["", NODES])
@pytest.mark.parametrize(
    ("queues", "warns"),
    [
        (HIGH + "}, b: {deserved: {G: 8}}", True),
        (HIGH + ", limit: {G: 9}}, b: {deserved: {G: 8}}", True),
        (HIGH + ", limit: {G: 8}}, b: {deserved: {G: 8}}", False),
        (HIGH + ", reclaimable: false}, b: {deserved: {G: 8}}", False),
        (HIGH + "}, b: {}", False),
        (HIGH + "}, b: {deserved: {G: 8}, guarantee: {G: 8}}", False),
        ("a: {deserved: {G: 8}}, b: {parent: p, deserved: {G: 1}}, p: {deserved: {G: 8}}", False),
    ],
)
def test_only_a_borrower_that_can_come_first_is_named(queues, warns, nodes):
    assert bool(found(queues, nodes)) == warns


def test_a_limit_that_leaves_room_for_the_share_is_enough():
    assert not found(HIGH + ", limit: {G: 12}}, b: {deserved: {G: 4}}", NODES)


def test_nothing_is_evicted_without_an_action_that_reclaims():
    assert not found(HIGH + "}, b: {deserved: {G: 8}}", "policies: {default: {actions: [allocate]}}")


def test_a_borrower_without_a_share_is_not_told_to_keep_to_it():
    (finding,) = found("a: {priority: 5}, b: {deserved: {G: 8}}")
    assert finding.fix == "give the queues that compete for the same nodes the same priority"


def test_manifests_are_warned_of_in_their_own_words():
    queues = (objects.queue(name, f"{{deserved: {{{GPU}: 4}}, priority: {rank}}}") for rank, name in enumerate("ba"))
    findings = objects.found(objects.config_map(CONF), *queues)
    (finding,) = (each for each in findings if each.rule == RULE)
    assert "the capability of a" in finding.fix
