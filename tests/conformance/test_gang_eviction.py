"""The gang actions do what `check` and `explain` say of them, and the fixes for their limits work."""

import pytest

from tests.conformance.contests import Job, contend, racks, running, start_scheduler
from tests.conformance.releases import NEWEST_VOLCANO, needs
from tests.conformance.workloads import GPU, pool, template
from tests.conformance.worlds import scheduler_of
from tests.harness import programs
from tests.harness.waiting import wait_until
from tests.schedulers.volcano.fixes import CHART_POLICY, followed

pytestmark = pytest.mark.cluster

NODES = ["r0-0", "r0-1", "r1-0", "r1-1"]
CLASSES = {"priorityClasses": {"low": {"value": 10}, "high": {"value": 20}}}
HALVES = {"a": {"deserved": {GPU: 16}}, "b": {"deserved": {GPU: 16}}}
CLAIMANT, URGENT = Job("new", "b"), Job("new", "a", priority="high")


@pytest.fixture
def newest(volcano):
    needs(volcano.volcano, "gang-eviction")
    return volcano


def started(testbed, queues, **world):
    spec = scheduler_of(str(testbed.volcano)) | racks(2, 2) | CLASSES | {"queues": queues} | world
    start_scheduler(testbed, spec)
    return spec


def singles(queue, nodes, **settings):
    return [running(f"{queue}{index}", queue, [node], **settings) for index, node in enumerate(nodes)]


def with_actions(*actions, **policy):
    return {"default": {"actions": ["allocate", "backfill", *actions], **policy}}


WEIGHTS = {"a": {"weight": 2}, "b": {}, "c": {}}
WITHIN_ITS_WEIGHT = [*singles("b", NODES[:3]), running("c", "c", [NODES[3]] * 2, gpus=4, least=1)]


def test_a_weighted_share_comes_back_from_the_borrower_alone(volcano):
    outcome = contend(volcano, started(volcano, WEIGHTS), WITHIN_ITS_WEIGHT, [Job("x", "a"), Job("y", "a")])
    assert [outcome.held(queue) for queue in "abc"] == [16, 8, 8]
    assert outcome.evicted("c") == 0


def test_gangreclaim_takes_from_a_queue_within_its_weight(newest):
    spec = started(newest, WEIGHTS, policies=with_actions("gangreclaim"))
    assert contend(newest, spec, WITHIN_ITS_WEIGHT, [Job("x", "a")]).evicted("c") > 0


def test_elastic_jobs_and_queues_that_do_not_lend(newest):
    spec = started(newest, HALVES | {"keeps": {"reclaimable": False}})

    shrunk = contend(newest, spec, [running("elastic", "a", NODES, least=2)], [CLAIMANT])
    assert (shrunk.bound["new"], shrunk.evictions["elastic"], shrunk.stranded) == (1, 2, 0)

    assert contend(newest, spec, singles("a", NODES), [CLAIMANT._replace(pods=3, least=1)]).evicted() == 0
    assert contend(newest, spec, singles("keeps", NODES), [CLAIMANT]).evicted() == 0


def test_the_one_rack_of_32_that_has_a_victim_is_found(newest):
    spec = started(newest, HALVES, **racks(32, 1))
    holders = [running("kept", "a", [f"r{rack}-0" for rack in range(1, 32)], priority="high"), *singles("a", ["r0-0"])]
    outcome = contend(newest, spec, holders, [URGENT._replace(in_rack=True)])
    assert (outcome.bound["new"], outcome.evicted()) == (1, 8)


def in_group(name, **queue):
    return {"nodeGroups": {"required": [name]}, **queue}


GROUPS = {"nodes": {name: pool(2, {"volcano.sh/nodegroup-name": name}) for name in ("r0", "r1")}, "topologies": {}}
SHARING_R0 = {name: in_group("r0", deserved={GPU: 8}) for name in "ab"}
BORROWERS = [*singles("a", NODES[:2]), *singles("far", NODES[2:])]


@pytest.mark.parametrize("reclaimable", [True, False])
def test_gangreclaim_evicts_from_another_node_group_unless_that_queue_does_not_lend(newest, reclaimable):
    spec = started(newest, SHARING_R0 | {"far": in_group("r1", deserved={GPU: 4}, reclaimable=reclaimable)}, **GROUPS)
    outcome = contend(newest, spec, BORROWERS, [CLAIMANT])
    assert (outcome.starts(CLAIMANT), outcome.evicted("far") > 0) == (True, reclaimable)


@pytest.mark.parametrize("reclaimable", [True, False])
def test_each_policy_evicts_only_from_its_own_nodes(newest, reclaimable):
    far = in_group("r1", deserved={GPU: 4}, reclaimable=reclaimable, policy="other")
    spec = started(newest, SHARING_R0 | {"far": far}, **GROUPS, policies={"other": {}})
    outcome = contend(newest, spec, BORROWERS, [CLAIMANT, Job("urgent", "far", priority="high")])
    assert (outcome.bound["new"], outcome.bound["urgent"], outcome.evicted("a"), outcome.evicted("far")) == (1, 1, 8, 8)


@pytest.mark.parametrize(("action", "evicted"), [("preempt", 0), ("gangpreempt", 8)])
@pytest.mark.parametrize("plugin", ["pdb", "cdp", "drf"])
def test_gangpreempt_does_not_ask(newest, plugin, action, evicted):
    unasked = {"conformance": {"enablePreemptable": False}}  # so that no third voter starts the vote again
    spec = started(newest, {"a": {}}, policies=with_actions(action, addPlugins=[plugin], plugins=unasked))
    labels = {"volcano.sh/cooldown-time": "1h"}
    budget = {"selector": {"matchLabels": labels}, "maxUnavailable": 0}
    header = {"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "all"}}
    newest.api.apply(header | {"spec": budget})
    outcome = contend(newest, spec, singles("a", NODES, labels=labels), [URGENT])
    newest.api.delete(header)
    assert outcome.evicted() == evicted


def restarting_job(name, pods, **pod):
    resources = {GPU: 8, "cpu": 8}
    task = {"name": "main", "replicas": pods, "template": template(resources, **pod)}
    task["template"]["spec"]["containers"][0]["resources"]["requests"] = resources
    spec = {
        "schedulerName": "volcano",
        "queue": "a",
        "priorityClassName": "low",
        "minAvailable": pods,
        "maxRetry": 10,
        "policies": [{"event": "PodEvicted", "action": "RestartJob"}],
        "tasks": [task],
    }
    return {"apiVersion": "batch.volcano.sh/v1alpha1", "kind": "Job", "metadata": {"name": name}, "spec": spec}


@pytest.mark.parametrize(
    ("actions", "newcomer"),
    [(["gangpreempt"], URGENT._replace(pods=2, in_rack=True)), (["gangreclaim", "reclaim"], CLAIMANT)],
    ids=["it spans racks", "it is too large for gangreclaim"],
)
def test_a_job_that_restarts_on_eviction_strands_nothing(newest, actions, newcomer):
    spec = started(newest, HALVES, policies=with_actions(*actions))
    newest.start(programs.volcano_controller(newest.cluster, NEWEST_VOLCANO))
    newest.apply([restarting_job("whole", len(NODES))])
    wait_until(lambda: [pod["status"]["phase"] for pod in newest.pods("whole")] == ["Running"] * 4, "the job runs")

    def is_rid_of_it():
        wait_until(lambda: not newest.nodes_of("whole"), "the job holds no node")
        newest.wait_until_bound("new", newcomer.pods)

    assert contend(newest, spec, [newcomer], before_leaving=is_rid_of_it).starts(newcomer)


@pytest.mark.parametrize(("scope", "newcomer"), [("inside_queue", URGENT), ("across_queues", CLAIMANT)])
@pytest.mark.parametrize("plugin", ["proportion", "capacity"])
def test_following_the_fix_makes_the_charts_policy_evict(volcano, plugin, scope, newcomer):
    share = {"deserved": {GPU: 16, "cpu": 16, "memory": "16Gi"}} if plugin == "capacity" else {}
    tiers = [[plugin if name == "proportion" else name for name in tier] for tier in CHART_POLICY["tiers"]]
    spec = scheduler_of(str(volcano.volcano)) | racks(2, 2) | CLASSES | {"queues": {"a": share, "b": share}}
    spec = followed(spec | {"policies": {"default": CHART_POLICY | {"tiers": tiers}}}, scope)
    start_scheduler(volcano, spec)

    outcome = contend(volcano, spec, singles("a", NODES), [newcomer])
    assert (outcome.starts(newcomer), outcome.evicted()) == (True, 8)
