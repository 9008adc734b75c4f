"""What `why` says about eviction. `tests/conformance` holds the same predictions to the real schedulers."""

import json

import pytest

from gangplan.why import why_cluster
from gangplan.why.as_json import as_json
from gangplan.why.text import as_text
from tests.conformance.busy.dumps import cluster_from_dump, restored
from tests.conformance.busy.manifests import manifests
from tests.conformance.busy.world import Job, Queue, World, racks
from tests.harness.upstream import KAI, VOLCANO

BY_GANGS, BY_PODS = "allocate, gangpreempt, gangreclaim", "allocate, preempt, reclaim"
PLUGINS = ("priority", "gang", "conformance", "predicates", "capacity", "network-topology-aware")
UNPROTECTIVE = {"enablePreemptable": False, "enableReclaimable": False}


def world_of(scheduler, *jobs, actions=BY_GANGS, nodes=(2, 1), a=None, b=None, **plugins):
    """Two racks of one node, and two queues that deserve half each."""
    queues = {name: Queue(name, **{"deserved": 8} | (more or {})) for name, more in (("a", a), ("b", b))}
    tier = [{"name": name, **plugins.get(name, {})} for name in dict.fromkeys([*PLUGINS, *plugins])]
    return World(scheduler, racks(*nodes), queues, list(jobs), actions, [tier])


def running(name, queue, *nodes, **settings):
    return Job(name, queue, len(nodes), **{"gpus": 8, "nodes": list(nodes)} | settings)


def urgent(**settings):
    return Job("urgent", "a", **{"gpus": 8, "priority": "high"} | settings)


def why(world, name="urgent", edit=lambda objects: objects):
    release = KAI[-1] if world.scheduler == "kai" else VOLCANO[-1]
    return why_cluster(cluster_from_dump(edit(restored(manifests(world), {})), release), name)


def outlook(world, **more):
    return why(world, **more).workloads[0].eviction


def threats(world, name):
    return {each.action: each for each in why(world, name).workloads[0].threats}


def named(objects, kind, name):
    return next(each for each in objects if (each["kind"], each["metadata"]["name"]) == (kind, name))


def test_gangpreempt_takes_the_lowest_priority():
    found = outlook(
        world_of("volcano", running("old", "a", "r0-0", priority="low"), running("new", "a", "r1-0"), urgent())
    )

    assert (found.evicts, found.starts, found.message) == (True, True, "gangpreempt will evict old (its pod)")


def test_preempt_leaves_the_rest_of_a_gang_holding_its_gpus():
    found = outlook(
        world_of("volcano", running("pair", "a", "r0-0", "r1-0"), urgent(), actions=BY_PODS, gang=UNPROTECTIVE)
    )

    assert "pair (1 of its 2 pods; the rest are below its minimum, and keep 8 GPUs" in found.message


def test_kai_takes_a_gang_whole():
    found = outlook(world_of("kai", running("pair", "a", "r0-0", "r1-0"), urgent()))

    assert found.message == "preempt will evict pair (all its 2 pods)"


def test_a_choice_that_the_dump_does_not_settle_is_not_guessed():
    found = outlook(world_of("kai", running("one", "b", "r0-0"), running("two", "b", "r1-0"), urgent()))

    assert (found.evicts, found.victims) == (True, [])
    assert {each.name for each in found.candidates} == {"one", "two"}


def test_consolidation_moves_a_job_that_fits_elsewhere():
    halves = running("left", "b", "r0-0", gpus=4), running("right", "b", "r1-0", gpus=4, priority="build")

    assert outlook(world_of("kai", *halves, urgent())).message == (
        "consolidation will evict left (its pod); their pods fit on other nodes, and restart there"
    )


BORROWER = running("pair", "b", "r0-0", "r1-0")
OWN = running("pair", "a", "r0-0", "r1-0")


@pytest.mark.parametrize(
    ("world", "reason"),
    [
        (world_of("volcano", OWN, urgent(), actions="allocate"), "has no action that evicts"),
        (
            world_of("volcano", OWN, urgent(), actions=BY_PODS),
            "pair is spared (it has no more pods than its minMember",
        ),
        (world_of("volcano", OWN, urgent(priority="train")), "its priority is not below the waiting job's"),
        (world_of("volcano", OWN, urgent(priority="polite"), actions=BY_PODS), "preemptionPolicy: Never"),
        (world_of("volcano", OWN, urgent(), actions=f"enqueue, {BY_GANGS}"), "enqueue action keeps this one out"),
        (world_of("volcano", BORROWER, urgent(), a={"deserved": 4}), "would hold 8 GPUs, above its share of 4"),
        (world_of("volcano", BORROWER, urgent(), b={"spec": {"reclaimable": False}}), "b has reclaimable: false"),
        (world_of("volcano", BORROWER, urgent()), "the jobs that it may evict whole"),
        (
            world_of("kai", running("pair", "b", "r0-0", "r1-0", priority="build"), urgent()),
            "pair is spared (not preemptible)",
        ),
        (world_of("kai", BORROWER, urgent(), b={"spec": {"reclaimMinRuntime": "2h"}}), "left of the minimum run time"),
        (world_of("kai", BORROWER, urgent(), a={"deserved": 0}, b={"deserved": 16}), "above its fair share of 0"),
    ],
)
def test_it_names_what_prevents_an_eviction(world, reason):
    found = outlook(world)

    assert found.evicts is False
    assert reason in " ".join(found.prevented_by)


def test_a_preemption_delay_holds_kai_back():
    def delayed(objects):
        named(objects, "PodGroup", "urgent")["spec"]["preemptionDelay"] = "10m"
        return objects

    assert "preemptionDelay has 9m" in outlook(world_of("kai", OWN, urgent()), edit=delayed).prevented_by[-1]


def test_a_shard_can_turn_an_action_off():
    shard = {"apiVersion": "kai.scheduler/v1", "kind": "SchedulingShard", "metadata": {"name": "default"}}
    shard["spec"] = {"actions": {"preempt": {"enabled": False}}}

    assert outlook(world_of("kai", OWN, urgent()), edit=lambda objects: [*objects, shard]).evicts is False


def test_without_the_configuration_it_is_not_known():
    found = outlook(
        world_of("volcano", OWN, urgent()), edit=lambda objects: [each for each in objects if "data" not in each]
    )

    assert (found.evicts, found.message) == (None, "not known, as the dump lacks the scheduler's configuration")


def test_a_plugin_that_is_not_worked_out_makes_it_uncertain():
    found = outlook(world_of("volcano", OWN, urgent(), actions=BY_PODS, gang=UNPROTECTIVE, pdb={}))

    assert found.evicts is None
    assert "the pdb plugin may spare pods" in found.message


def test_nobody_is_evicted_for_room_that_is_being_freed():
    def leaving(objects):
        named(objects, "Pod", "pair-0")["metadata"]["deletionTimestamp"] = "2020-01-01T00:01:00Z"
        return objects

    assert "terminating" in outlook(world_of("kai", OWN, urgent()), edit=leaving).message


@pytest.mark.parametrize("scheduler", ["volcano", "kai"])
def test_a_running_job_is_told_who_could_evict_it(scheduler):
    world = world_of(scheduler, running("mine", "a", "r0-0", gpus=4), running("theirs", "b", "r1-0"), b={"deserved": 4})
    preempt, reclaim = ("gangpreempt", "gangreclaim") if scheduler == "volcano" else ("preempt", "reclaim")

    assert threats(world, "mine")[preempt].message == "a job of queue a with a priority above 50 can take its pod"
    assert not threats(world, "mine")[reclaim].is_possible
    assert threats(world, "theirs")[reclaim].is_possible


def test_nothing_can_evict_a_job_that_is_not_preemptible():
    found = threats(world_of("kai", running("serve", "a", "r0-0", priority="inference")), "serve")

    assert {each.message for each in found.values()} == {"cannot: its priority of 125 is not below 100"}


def test_text_and_json_show_it():
    answer = why(world_of("kai", OWN, urgent()))

    assert "preempt will evict pair" in as_text(answer, [], [], width=200, in_full=True)
    assert json.loads(as_json(answer, [], [], in_full=True))["workloads"][0]["eviction"]["victims"][0]["name"] == "pair"
