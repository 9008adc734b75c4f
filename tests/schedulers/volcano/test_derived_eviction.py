"""Which eviction actions are derived, what `check` says of those that do harm, and that the fixes are whole."""

import json
import re

import pytest

import gangplan
from gangplan.findings import Severity
from gangplan.plan import plan_value
from gangplan.schedulers.volcano.view.deployments import conf_named
from tests.schedulers.volcano.fixes import CHART_POLICY, followed, scope_of
from tests.support import REPOSITORY, findings_of

GPU = "nvidia.com/gpu"
SHARE = {"deserved": {GPU: 8}}
SHARES = {"queues": {"a": SHARE, "b": SHARE}}
WEIGHTS = {"queues": {"a": {"weight": 3}, "b": {}}}
CLASSES = {"priorityClasses": {"low": {"value": 1}, "high": {"value": 2}}}
BREAKING = (REPOSITORY / "tests" / "cases" / "preempt-breaks-victim-gang" / "bad.yaml").read_text()


def spec_on(version, **world):
    return {"apiVersion": "gangplan/v1", "volcano": {"version": version, "scheduler": {}}, **world}


def with_a_further_policy(**far):
    queues = {"a": SHARE, "b": SHARE, "far": {"policy": "other", "nodeGroups": {"required": ["far"]}, **far}}
    return {"queues": queues, "policies": {"other": {}}}


def with_actions(*actions):
    return {"policies": {"default": {"actions": ["allocate", "backfill", *actions]}}}


@pytest.mark.parametrize(
    ("version", "world", "actions", "unprotected"),
    [
        ("v1.15.1", {"queues": {"a": {}, "b": {}}}, [], []),
        ("v1.15.1", SHARES | CLASSES, ["gangreclaim", "gangpreempt"], []),
        ("v1.14.1", SHARES | CLASSES, ["preempt", "reclaim"], ["enablePreemptable", "enableReclaimable"]),
        ("v1.15.1", WEIGHTS | CLASSES, ["gangpreempt", "reclaim"], ["enableReclaimable"]),
        ("v1.15.1", with_a_further_policy(), ["reclaim"], ["enableReclaimable"]),
        ("v1.15.1", with_a_further_policy(reclaimable=False), ["gangreclaim"], []),
        ("v1.15.1", SHARES | with_actions("gangreclaim", "reclaim"), ["gangreclaim", "reclaim"], ["enableReclaimable"]),
    ],
)
def test_gangs_lose_their_protection_only_where_check_says_so(version, world, actions, unprotected):
    plan = plan_value(spec_on(version, **world))
    conf = conf_named(plan.cluster)

    assert [action for action in conf.actions if action not in ("enqueue", "allocate", "backfill")] == actions
    assert [switch for switch, is_on in conf.plugins["gang"].switches.items() if not is_on] == unprotected
    notes = [each.severity for each in plan.findings if each.rule == "eviction-breaks-gangs"]
    assert notes == [Severity.INFO] * len(unprotected)
    assert [each for each in plan.findings if each.severity is Severity.ERROR] == []


RACKS = {"topologies": {"fabric": {"levels": [{"name": "rack", "label": "rack"}]}}}
GROUPS = {"queues": {"a": SHARE | {"nodeGroups": {"required": ["x"]}}, "b": SHARE}}


@pytest.mark.parametrize(
    ("world", "named"),
    [
        (SHARES, []),
        (SHARES | RACKS, ["network domains", "partly above"]),
        (GROUPS, ["node groups", "partly above"]),
        (GROUPS | RACKS, ["network domains", "node groups", "partly above"]),
    ],
)
def test_the_note_on_gang_eviction_names_the_gaps_that_apply(world, named):
    nodes = {"n": {"labels": {"rack": "r1"}, "allocatable": {GPU: 16}}}
    findings = plan_value(spec_on("v1.15.1", nodes=nodes, **world)).findings
    note = " ".join(each.message for each in findings if each.rule == "gang-eviction-limited")

    assert re.findall("network domains|node groups|partly above", note) == named


def test_the_actions_of_the_first_release_give_its_scheduler_again(tmp_path):
    released = REPOSITORY / "tests" / "cluster" / "released" / "v0.1.0"
    keeping = {"extends": str(released / "dev.yaml"), **with_actions("preempt", "reclaim")}
    (spec := tmp_path / "keeping.yaml").write_text(json.dumps(keeping))

    [deployed] = set(re.findall(r'"gangplan/config-hash": "(\w+)"', (released / "dev.state.jsonl").read_text()))
    assert deployed in gangplan.render(spec)
    assert deployed not in gangplan.render(released / "dev.yaml")


@pytest.mark.parametrize(
    ("old", "new", "severities"),
    [
        ("minAvailable: 5", "minAvailable: 5", [Severity.WARNING]),
        ("minAvailable: 5", "minAvailable: 1", []),
        ("  tasks:", "  policies: [{event: PodEvicted, action: RestartJob}]\n  tasks:", []),
        ("  tasks:", "  policies: [{event: PodEvicted, action: RestartPod}]\n  tasks:", [Severity.WARNING]),
        ("value: 900", "value: 10", []),
    ],
)
def test_a_written_policy_draws_a_warning_for_a_gang_that_it_can_break(old, new, severities):
    findings = findings_of(BREAKING.replace(old, new), volcano="v1.13.3")
    assert [each.severity for each in findings if each.rule == "eviction-breaks-gangs"] == severities


@pytest.mark.parametrize("version", ["v1.14.1", "v1.15.1"])
@pytest.mark.parametrize("scope", ["inside_queue", "across_queues"])
@pytest.mark.parametrize(
    "policy",
    [
        CHART_POLICY,
        {"actions": ["enqueue", "allocate"], "tiers": [["gang", "conformance"], ["drf", "predicates", "capacity"]]},
        {"actions": ["enqueue", "allocate", "preempt", "reclaim"], "tiers": [["priority", "gang", "capacity"]]},
    ],
    ids=["the chart's", "two tiers", "gang in the way"],
)
def test_after_one_fix_nothing_holds_eviction_back(version, scope, policy):
    spec = followed(spec_on(version, **SHARES, policies={"default": policy}), scope)
    after = scope_of(spec, scope)

    assert [each.reason for each in after.held_back_by] == []
    [way] = after.ways
    assert all(("lower priority" if scope == "inside_queue" else "above its share") in each for each in way.when[:1])
    assert "eviction-protection-bypassed" not in [each.rule for each in plan_value(spec).findings]
