"""Who admits a job, and whom each action can evict."""

import pytest

from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.analysis.eviction_fixes import eviction_fix, hindrance
from gangplan.schedulers.volcano.analysis.lending import claimant_blocker, victim_blocker
from gangplan.schedulers.volcano.analysis.voting import eviction_blocker, evictions
from gangplan.schedulers.volcano.view.queues import volcano_queues
from tests.schedulers.volcano.objects import conf, config_map, deployment, queue, scheduler_of
from tests.support import cluster_from


def conf_of(*tiers, volcano="v1.15.1", **options):
    return scheduler_of(config_map(conf(*tiers, **options)), volcano=volcano).conf


def eviction(action, *tiers):
    [only] = evictions(conf_of(*tiers, actions=action), across_queues="reclaim" in action)
    return only


def queue_of(spec):
    return volcano_queues(cluster_from(queue("a", spec))).queues["a"]


@pytest.mark.parametrize(
    ("tiers", "asked", "skipped"),
    [
        (["overcommit, proportion"], ["overcommit", "proportion"], []),
        (["overcommit", "proportion"], ["overcommit"], ["proportion"]),
        (["sla", "proportion"], ["sla", "proportion"], []),
        (["{name: overcommit, enableJobEnqueued: false}", "proportion"], ["proportion"], []),
        (["extender", "capacity"], ["capacity"], []),
    ],
)
def test_the_first_tier_that_cannot_abstain_ends_admission(tiers, asked, skipped):
    vote = admission(conf_of(*tiers))
    assert ([use.name for use in vote.asked], [use.name for use in vote.skipped]) == (asked, skipped)


def test_nobody_is_asked_without_enqueue():
    assert list(admission(conf_of("proportion", actions="allocate")).asked) == []


def test_protections_add_up_inside_a_tier():
    preempt = eviction("preempt", "priority, gang, conformance")
    assert preempt.evicts()
    assert not any(preempt.evicts({shield}) for shield in ("priority", "gang-minimum", "system"))
    assert preempt.gang_blocker.fix.startswith("set enablePreemptable: false on gang, at the cost that")


def test_a_later_tier_evicts_what_an_earlier_one_spared():
    reclaim = eviction("reclaim", "gang, conformance", "proportion")
    assert reclaim.evicts({"gang-minimum", "system"})
    assert reclaim.evicts({"queue-share"})
    assert not reclaim.evicts({"gang-minimum", "queue-share"})
    assert reclaim.conditions == [
        "its job has more pods than its minimum and it is not a system pod",
        "its queue is above its share",
    ]


def test_drf_votes_across_queues_only_with_hierarchy():
    assert len(eviction("reclaim", "gang", "drf").ballots) == 1
    assert len(eviction("reclaim", "gang", "{name: drf, enableHierarchy: true}").ballots) == 2


def test_gangpreempt_takes_whole_gangs_by_priority_and_asks_no_budget():
    gangpreempt = eviction("gangpreempt", "gang, pdb")
    assert gangpreempt.evicts({"gang-minimum", "budget"})
    assert not gangpreempt.evicts({"priority"})


@pytest.mark.parametrize(
    ("tier", "actions", "fix"),
    [
        ("priority, gang", "allocate", "add preempt to actions"),
        ("conformance", "preempt", "add the gang plugin"),
        ("{name: gang, enableJobStarving: false}", "preempt", "remove enableJobStarving"),
        ("{name: gang, enablePreemptable: false}", "preempt", "add the priority plugin"),
        ("gang, {name: priority, enablePreemptable: false}", "gangpreempt", None),
    ],
)
def test_the_setting_that_prevents_preemption_is_named(tier, actions, fix):
    blocker = eviction_blocker(conf_of(tier, actions=actions), across_queues=False)
    assert (blocker and blocker.fix) == fix


@pytest.mark.parametrize(
    ("actions", "plugin", "when"),
    [
        ("enqueue, preempt", "capacity", "its queue holds its limit"),
        ("enqueue, reclaim", "{name: capacity, enableHierarchy: true}", "a parent of its queue is full"),
        ("enqueue, reclaim", "overcommit", "overcommit plugin's margin"),
    ],
)
def test_enqueue_can_keep_out_the_job_that_would_evict(actions, plugin, when):
    assert when in eviction(actions, f"gang, {plugin}").enqueue_blocker.reason
    assert eviction(actions.removeprefix("enqueue, "), f"gang, {plugin}").enqueue_blocker is None


def test_flat_queues_do_not_keep_one_another_from_being_admitted():
    assert eviction("enqueue, reclaim", "gang, capacity").enqueue_blocker is None


def test_under_capacity_a_queue_reclaims_only_a_share_that_it_has():
    assert claimant_blocker(conf_of("capacity"), queue_of("{}")).fix == "set deserved on a"
    assert claimant_blocker(conf_of("proportion"), queue_of("{}")) is None


def test_before_v1_13_1_a_share_of_gpus_alone_reclaims_nothing():
    gpus = queue_of("{deserved: {nvidia.com/gpu: 8}}")
    assert "deserves no cpu or memory" in claimant_blocker(conf_of("capacity", volcano="v1.13.0"), gpus).reason
    assert claimant_blocker(conf_of("capacity", volcano="v1.13.1"), gpus) is None


def test_a_queue_is_reclaimable_unless_it_says_not():
    assert victim_blocker(queue_of("{}")) is None
    assert victim_blocker(queue_of("{reclaimable: false}")).reason == "a has reclaimable: false"


def test_a_third_voter_starts_again_when_the_first_two_have_no_pod_in_common():
    preempt = eviction("preempt", "priority, gang, conformance")
    restart = "priority and gang each offer pods on a node but none in common"
    assert preempt.conditions[1:] == [f"{restart}, and it is not a system pod"]
    assert preempt.exception_for({"priority"}) == f", unless {restart}"
    assert preempt.exception_for({"system"}) == ""


@pytest.mark.parametrize(
    ("action", "tier"),
    [
        ("preempt", "priority, {name: gang, enablePreemptable: false}, conformance"),
        ("reclaim", "priority, {name: gang, enableReclaimable: false}, conformance, capacity"),
        ("gangpreempt", "priority, gang, conformance, capacity"),
    ],
)
def test_a_vote_does_not_start_again_without_two_that_disagree_and_a_third(action, tier):
    assert eviction(action, tier).restarts == []


def test_without_whole_bundles_a_gang_action_spares_a_minimum():
    text = conf("priority, gang", actions="gangpreempt")
    text += "configurations: [{name: gangpreempt, arguments: {allowWholeBundle: false}}]\n"
    [gangpreempt] = evictions(scheduler_of(config_map(text)).conf, across_queues=False)
    assert gangpreempt.evicts()
    assert not gangpreempt.evicts({"gang-minimum"})
    assert hindrance(cluster_from(config_map(text)), gangpreempt).fix == "remove allowWholeBundle"


@pytest.mark.parametrize(
    ("plugin", "others", "action"),
    [("capacity", [], "gangreclaim"), ("capacity", ["volcano-other"], "reclaim"), ("proportion", [], "reclaim")],
)
def test_gangreclaim_is_advised_only_where_it_is_sound(plugin, others, action):
    cluster = cluster_from(
        "---\n".join(deployment(f"--scheduler-name={name}", name=name) for name in ("volcano", *others))
    )
    fix = eviction_fix(cluster, conf_of(f"gang, {plugin}", actions="allocate"), across_queues=True)
    assert fix.startswith(f"add {action} to actions")
    assert ("enableReclaimable: false on gang, at the cost that" in fix) == (action == "reclaim")
