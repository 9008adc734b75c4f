"""`reclaim-never-ends` warns of just the queues whose evictions never end, and each of its fixes ends them."""

import pytest
import yaml

from gangplan.plan import plan_value
from tests.conformance.demand.arrivals import Arrivals
from tests.conformance.demand.trees import spec_of
from tests.conformance.recording import record, recorded, replayed
from tests.conformance.releases import NEWEST_VOLCANO

SOURCE = str(NEWEST_VOLCANO)
X, Y = ("nodeGroups: {required: [" + group + "]}" for group in "xy")
# The queues, and the demand. The last queue of the demand also arrives late, at a full cluster.
ENDLESS = {
    "priority": ("a: {deserved: 6, priority: 200}, b: {deserved: 6}", "a: 12, b: 6"),
    "crowded group": (f"a: {{deserved: 4, {X}}}, b: {{parent: p, deserved: 1, {X}}}, p: {{deserved: 4}}", "b: 6, a: 4"),
    "parent of two groups": (
        f"a: {{deserved: 4, {X}}}, b: {{parent: p, deserved: 2, {X}}}, c: {{parent: p, deserved: 6, {Y}}}, "
        "p: {deserved: 8}",
        "b: 6, a: 4",
    ),
    "sibling that keeps": (
        "a: {deserved: 4}, b: {parent: p, deserved: 3}, c: {parent: p, deserved: 1, reclaimable: false}, "
        "p: {deserved: 4}",
        "a: 7, c: 5, b: 3",
    ),
    "three levels": (
        "a: {parent: p, deserved: 4}, b: {parent: q, deserved: 1}, c: {deserved: 4}, "
        "q: {parent: p, deserved: 4}, p: {deserved: 8}",
        "b: 3, c: 7, a: 4",
    ),
}
ENDING = {
    "priority, made the same": ("a: {deserved: 6, priority: 200}, b: {deserved: 6, priority: 200}", "a: 12, b: 6"),
    "priority, limited": (
        "a: {deserved: 4, limit: 4, priority: 200}, b: {deserved: 4}, c: {deserved: 4}",
        "a: 12, c: 12, b: 4",
    ),
    "priority, by weight": ("a: {weight: 2, priority: 200}, b: {weight: 2}", "a: 12, b: 6"),
    "priority, in another group": (
        f"a: {{deserved: 3, priority: 200, {Y}}}, b: {{deserved: 3, {X}}}, c: {{deserved: 3, {X}}}",
        "a: 9, c: 6, b: 3",
    ),
    "crowded group, same parent": (
        f"a: {{parent: p, deserved: 4, {X}}}, b: {{parent: p, deserved: 4, {X}}}, p: {{deserved: 8}}",
        "b: 6, a: 4",
    ),
    "crowded group, limited": (
        f"a: {{deserved: 4, {X}}}, b: {{parent: p, deserved: 1, limit: 1, {X}}}, p: {{deserved: 4}}",
        "b: 6, a: 4",
    ),
    "sibling in another group": (
        f"a: {{deserved: 3, {X}}}, b: {{parent: p, deserved: 3, {X}}}, c: {{parent: p, deserved: 1, {Y}}}, "
        "p: {deserved: 4}",
        "a: 6, c: 6, b: 3",
    ),
    "two groups, same parent": (
        f"a: {{parent: p, deserved: 4, {X}}}, b: {{parent: p, deserved: 2, {X}}}, c: {{deserved: 6, {Y}}}, "
        "p: {deserved: 6}",
        "b: 6, a: 4",
    ),
    "sibling that keeps, limited": (
        "a: {deserved: 4, limit: 4}, b: {parent: p, deserved: 3}, c: {parent: p, deserved: 1, reclaimable: false}, "
        "p: {deserved: 4}",
        "a: 7, c: 7, b: 3",
    ),
    "three levels, same parent": (
        "a: {parent: p, deserved: 4}, b: {parent: p, deserved: 1}, c: {deserved: 4}, p: {deserved: 8}",
        "b: 3, c: 7, a: 4",
    ),
    "three levels, limited": (
        "a: {parent: p, deserved: 4}, b: {parent: q, deserved: 1, limit: 1}, c: {deserved: 4}, "
        "q: {parent: p, deserved: 4}, p: {deserved: 8}",
        "b: 3, c: 8, a: 4",
    ),
}
CASES = ENDLESS | ENDING


def case_of(name):
    queues, demand = (yaml.safe_load(f"{{{each}}}") for each in CASES[name])
    return {"policy": "derived", "queues": queues, "demand": demand}


def rules_of(source, case):
    return {each.rule for each in plan_value(spec_of(source, case)).findings}


def churns(answer):
    return any("churns" in held for held in (answer["together"], *answer["orders"]))


@pytest.fixture(scope="module")
def arrivals(tmp_path_factory):
    with Arrivals(SOURCE, tmp_path_factory.mktemp("endless")) as running:
        yield running


@pytest.mark.cluster
@pytest.mark.parametrize("name", CASES)
def test_the_evictions_end_or_not(arrivals, name):
    answer = arrivals.answer(case_of(name))

    assert churns(answer) == (name in ENDLESS), answer
    record("endless-reclaim", SOURCE, name, {"churns": churns(answer)})


@replayed("endless-reclaim")
def test_check_warns_just_where_they_did_not(source, case, answer):
    assert ("reclaim-never-ends" in rules_of(source, case_of(case))) == answer["churns"]


def test_check_warns_of_every_seeded_tree_in_which_they_did_not():
    endless = [(source, case) for source, _, case, answer in recorded("demand") if churns(answer)]

    assert endless
    for source, case in endless:
        expected = "eviction-unchecked" if case["policy"] == "proportion+gangreclaim" else "reclaim-never-ends"
        assert expected in rules_of(source, case), case
