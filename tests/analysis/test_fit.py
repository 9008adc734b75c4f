"""Whether a workload can ever start."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gangplan.analysis.verdicts import largest_gangs, verdicts
from gangplan.plan import plan_file
from gangplan.schedulers.kai.analysis.network import kai_networks
from tests.support import SPECS, objects_of, plan_of
from tests.workload_objects import (
    GPU,
    KAI_QUEUE,
    MODE,
    ON_KAI,
    ON_VOLCANO,
    PREFERRED,
    REQUIRED,
    TIER,
    TOPOLOGY,
    VOLCANO_QUEUE,
    cluster_with,
    conf,
    deployment,
    findings_on,
    hypernode,
    kai_queue,
    kai_topology,
    manifest,
    node,
    racks,
    ray_cluster,
    task,
    template,
    volcano_job,
    volcano_queue,
    workers,
)

IN_RACK = {TOPOLOGY: "fabric", REQUIRED: "rack"}
HARD = {MODE: "hard", TIER: "1"}
RESERVED = {"key": "reserved", "effect": "NoSchedule"}


def verdict_in(cluster):
    [verdict] = verdicts(cluster).values()
    return (verdict.answer, *verdict.reasons)


def verdict(*objects, **settings):
    return verdict_in(cluster_with(*objects, **settings))


def gpu_workers(replicas, name="workers", annotations=None, **spec):
    return workers(replicas, template(gpu=8, annotations=annotations, **spec), name)


def test_the_volcano_spec_fits_its_larger_rack():
    assert verdict_in(plan_file(SPECS / "ray-on-volcano.yaml").cluster) == (
        "possible",
        "there is room for its 10 pods on 10 nodes in fabric-s1-r1",
    )


@pytest.mark.parametrize("operator", ["volcano", "none"])
def test_two_racks_of_eight_never_hold_it_and_the_finding_is_on_the_placement(operator):
    text = (SPECS / "ray-on-volcano.yaml").read_text().replace("count: 10", "count: 8").replace("count: 6", "count: 8")
    plan = plan_of(text.replace("batchScheduler: volcano", f"batchScheduler: {operator}"))
    assert verdict_in(plan.cluster) == ("never", "needs 80 nvidia.com/h100 in one rack; the largest has 64")
    [finding] = plan.findings
    assert "placement:" in text.splitlines()[finding.position.line - 1]


CROWDED_OUT = ("unknown", "its pods fit, but the scheduler places one at a time and may leave no room for large")


def test_a_group_that_may_take_the_only_nodes_of_another_leaves_it_unknown():
    ray = ray_cluster(gpu_workers(2, "large", nodeSelector={"rack": "r1"}), gpu_workers(1))
    assert verdict(ray, *racks(2, 2), conf("predicates", "binpack"), **ON_VOLCANO) == CROWDED_OUT
    assert verdict(ray, *racks(3, 2), conf("predicates", "binpack"), **ON_VOLCANO)[0] == "possible"


def test_small_pods_leave_a_node_whole_only_if_the_scheduler_packs():
    ray = ray_cluster(workers(2, template(gpu=1)), gpu_workers(1, "large"))
    assert verdict(ray, *racks(2), conf("predicates", "nodeorder"), **ON_VOLCANO) == CROWDED_OUT
    assert verdict(ray, *racks(2), conf("predicates", "binpack"), **ON_VOLCANO)[0] == "possible"


def test_a_gang_that_counts_a_dependent_task_is_not_possible():
    tasks = task("first", 1, template(cpu=1)), task("then", 1, template(cpu=1), dependsOn={"name": ["first"]})
    held_back = "its gang counts pods that dependsOn holds back until the others run"
    assert verdict(volcano_job(*tasks), node("a")) == ("unknown", held_back)
    assert verdict(volcano_job(*tasks, minAvailable=1), node("a"))[0] == "possible"


def test_without_nodes_nothing_is_possible():
    assert verdict(ray_cluster(), **ON_VOLCANO) == ("unknown", "the input has no nodes")


def test_a_queue_outside_the_input_leaves_it_unknown():
    ray = ray_cluster(labels={VOLCANO_QUEUE: "research"})
    assert verdict(ray, node("a")) == ("unknown", "queue research is not in the input")


@pytest.mark.parametrize(
    ("scheduler", "answer"),
    [
        ([conf("predicates", {"name": "capacity", "enableHierarchy": True})], "never"),
        ([conf("predicates", "capacity")], "possible"),
        ([], "unknown"),
    ],
)
def test_an_ancestors_capability_binds_only_under_hierarchy(scheduler, answer):
    queues = volcano_queue("ml", capability={GPU: 8}), volcano_queue(parent="ml")
    ray = ray_cluster(gpu_workers(2), labels={VOLCANO_QUEUE: "research"})
    assert verdict(*scheduler, *queues, ray, *racks(2))[0] == answer


def test_a_capability_that_no_plugin_enforces_stops_nothing():
    ray = ray_cluster(gpu_workers(2), labels={VOLCANO_QUEUE: "research"})
    assert verdict(conf("predicates"), volcano_queue(capability={GPU: 8}), ray, *racks(2))[0] == "possible"


def test_the_guarantees_of_other_queues_are_out_of_reach():
    queues = volcano_queue(), volcano_queue("prod", guarantee={"resource": {GPU: 8}})
    ray = ray_cluster(gpu_workers(2), labels={VOLCANO_QUEUE: "research"})
    assert verdict(conf("predicates", "proportion"), *queues, ray, *racks(2)) == (
        "never",
        f"needs 16 {GPU} at once; the cluster has 16, and the guarantees of other queues leave 8 for research",
    )


def test_the_autoscaler_counts_against_the_queue_though_min_resources_omits_it():
    ray = ray_cluster(autoscaling=True, labels={VOLCANO_QUEUE: "research"})
    assert verdict(volcano_queue(capability={"cpu": 1}), ray) == (
        "never",
        "needs 1500m cpu at once; queue research is limited to 1",
    )


def test_kai_checks_the_limit_of_every_ancestor():
    ray = ray_cluster(gpu_workers(2), labels={KAI_QUEUE: "research"})
    assert verdict(kai_queue("ml", limit=8), kai_queue(parent="ml"), ray) == (
        "never",
        "needs 16 gpu at once; queue ml (above research) is limited to 8",
    )


@pytest.mark.parametrize(
    ("labels", "answer"),
    [
        ({}, "possible"),
        ({"ray.io/priority-class-name": "build"}, "never"),
        ({"ray.io/priority-class-name": "build", "kai.scheduler/preemptibility": "preemptible"}, "possible"),
        ({"kai.scheduler/preemptibility": "non-preemptible"}, "never"),
        ({"ray.io/priority-class-name": "elsewhere"}, "unknown"),
    ],
)
def test_only_preemptible_work_goes_over_quota(labels, answer):
    ray = ray_cluster(gpu_workers(1), labels={KAI_QUEUE: "research", **labels})
    assert verdict(kai_queue(quota=4), ray, node("a"))[0] == answer


def test_only_the_nodes_of_the_queues_group_count():
    affinity = {"nodeGroupAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": ["small"]}}
    nodes = node("a", **{"volcano.sh/nodegroup-name": "small"}), *racks(4)
    ray = ray_cluster(gpu_workers(2), labels={VOLCANO_QUEUE: "research"})
    assert verdict(conf("predicates", "nodegroup"), volcano_queue(affinity=affinity), ray, *nodes) == (
        "never",
        f"needs 16 {GPU} at once; the nodes that it can use have 8",
    )


def test_a_strict_nodegroup_plugin_strands_the_default_queue():
    assert verdict(conf("nodegroup"), ray_cluster(), **ON_VOLCANO) == (
        "never",
        "is in queue default, which may use no node",
    )


def affinity_to(**requirement):
    required = {"nodeSelectorTerms": [{"matchExpressions": [requirement]}]}
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": required}}


@pytest.mark.parametrize(
    ("spec", "taints", "answer"),
    [
        ({"nodeSelector": {"generation": "9"}}, [], "possible"),
        ({"nodeSelector": {"generation": "8"}}, [], "never"),
        ({"affinity": affinity_to(key="generation", operator="Gt", values=["8"])}, [], "possible"),
        ({"affinity": affinity_to(key="generation", operator="Lt", values=["8"])}, [], "never"),
        ({"affinity": affinity_to(key="generation", operator="NotIn", values=["9"])}, [], "never"),
        ({}, [RESERVED], "never"),
        ({"tolerations": [{"key": "reserved", "operator": "Exists"}]}, [RESERVED], "possible"),
        ({"tolerations": [{"key": "reserved", "value": "other"}]}, [RESERVED], "never"),
        ({}, [RESERVED | {"effect": "PreferNoSchedule"}], "possible"),
        ({}, [RESERVED | {"key": "node.kubernetes.io/not-ready"}], "unknown"),
        ({}, [RESERVED | {"key": GPU}], "unknown"),
        ({"volumes": [{"persistentVolumeClaim": {"claimName": "data"}}]}, [], "unknown"),
    ],
)
def test_selectors_affinity_and_taints(spec, taints, answer):
    pod = template(gpu=1, schedulerName="volcano", **spec)
    assert verdict(deployment(pod), node("a", taints=taints, generation="9"))[0] == answer


def test_without_predicates_volcano_ignores_a_selector():
    pod = template(gpu=1, schedulerName="volcano", nodeSelector={"rack": "none"})
    assert verdict(conf(), deployment(pod), node("a"))[0] == "possible"


def test_a_pod_must_fit_one_node():
    assert verdict(ray_cluster(workers(1, template(gpu=9))), *racks(4), **ON_VOLCANO) == (
        "never",
        f"has no node for workers: a pod needs 9 {GPU}, and the largest node that it may use has 8",
    )


def test_the_leftovers_of_several_nodes_make_no_pod():
    assert verdict(ray_cluster(workers(3, template(gpu=5))), *racks(2), **ON_VOLCANO) == (
        "never",
        "needs room for 3 pods of workers at once; the nodes that it can use have room for 2",
    )


def test_spare_pods_can_stand_in_for_those_that_fit_nowhere():
    tasks = task("huge", 1, template(gpu=9)), task("small", 2, template(gpu=1))
    assert verdict(volcano_job(*tasks, minAvailable=2), node("a"))[0] != "never"
    assert verdict(volcano_job(*tasks, minAvailable=3), node("a"))[0] == "never"


@pytest.mark.parametrize(
    ("scheduler", "volcano", "answer"),
    [
        ([conf("predicates", "network-topology-aware")], "v1.15.1", "never"),
        ([conf("predicates")], "v1.15.1", "possible"),
        ([conf("predicates")], "v1.13.3", "never"),
        ([], "v1.15.1", "unknown"),
    ],
)
def test_hard_topology_binds_only_where_it_is_enforced(scheduler, volcano, answer):
    ray = ray_cluster(gpu_workers(3), labels=HARD)
    assert verdict(*scheduler, hypernode("r1"), hypernode("r2"), *racks(2, 2), ray, volcano=volcano)[0] == answer


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ((2, 2), ("possible", "there is room for its 4 pods on 4 nodes")),
        ((3, 1), ("never", "needs 2 sets of 2 pods of worker, each in one rack; there is room for 1")),
    ],
)
def test_each_partition_of_a_volcano_job_needs_a_domain(sizes, expected):
    policy = {"partitionSize": 2, "networkTopology": {"mode": "hard", "highestTierName": "rack"}}
    job = volcano_job(task("worker", 4, template(gpu=8), partitionPolicy=policy))
    network = hypernode("r1"), hypernode("r2"), *racks(*sizes)
    assert verdict(conf("predicates", "network-topology-aware"), *network, job) == expected


@pytest.mark.parametrize(("sizes", "answer"), [((2, 2), "possible"), ((4,), "possible"), ((3, 1), "never")])
def test_groups_compete_for_racks(sizes, answer):
    ray = ray_cluster(gpu_workers(2, "a", IN_RACK), gpu_workers(2, "b", IN_RACK))
    assert verdict(kai_topology(), *racks(*sizes), ray)[0] == answer


def test_a_groups_rack_must_lie_in_the_gangs_zone():
    ray = ray_cluster(
        gpu_workers(2, "a", IN_RACK), gpu_workers(1, "b"), annotations={TOPOLOGY: "fabric", REQUIRED: "zone"}
    )
    assert verdict(kai_topology(), *racks(1, 1, 1), *racks(2, zone="z2"), ray) == (
        "never",
        "needs one zone that holds the whole gang with a in one rack, and none does",
    )


@pytest.mark.parametrize("level", [REQUIRED, PREFERRED])
def test_a_head_outside_the_topology_holds_up_the_gang(level):
    head = template(cpu=1, nodeSelector={"role": "head"})
    ray = ray_cluster(gpu_workers(1), head=head, annotations={TOPOLOGY: "fabric", level: "rack"})
    answer, reason = verdict(kai_topology(), *racks(2), node("cpu", gpu=0, role="head"), ray)
    assert answer == "never"
    assert "the nodes that headgroup can use are outside the topology" in reason


def test_a_stateful_set_that_starts_in_order_never_makes_a_gang():
    spec = {"replicas": 2, "template": template(cpu=1, schedulerName="volcano")}
    members = {"scheduling.volcano.sh/group-min-member": "2"}
    assert verdict(manifest("apps/v1", "StatefulSet", "db", None, members, spec=spec), node("a"))[0] == "never"
    spec["podManagementPolicy"] = "Parallel"
    assert verdict(manifest("apps/v1", "StatefulSet", "db", None, members, spec=spec), node("a"))[0] == "possible"


def test_the_largest_gang_counts_whole_pods_on_each_node():
    cluster = cluster_with(kai_topology(), *racks(1, 3))
    assert largest_gangs(cluster, [{GPU: 3}, {GPU: 9}], kai_networks(cluster)["fabric"].level_named("rack")) == [6, 0]


def node_with_memory(name, memory, **labels):
    machine = node(name, **labels)
    machine["status"]["allocatable"]["memory"] = memory
    return machine


def memory_workers(replicas, memory):
    pods = template(cpu=1)
    pods["spec"]["containers"][0]["resources"] = {"limits": {"memory": memory}}
    return workers(replicas, pods)


@pytest.mark.parametrize(
    ("replicas", "memory", "expected"),
    [
        (30, "1000070Ki", ("possible", "there is room for its 31 pods on 31 nodes")),
        (31, "1000070Ki", ("never", "needs 31002170Ki memory at once; the nodes that it can use have 30002535Ki")),
        (
            131,
            "500035Ki",
            ("never", "needs room for 131 pods of workers at once; the nodes that it can use have room for 130"),
        ),
    ],
)
def test_nodes_that_differ_by_a_kibibyte_are_told_apart(replicas, memory, expected):
    nodes = [node_with_memory(f"n{index}", f"{1_000_000 + index * 37 % 100}Ki") for index in range(100)]
    assert verdict(ray_cluster(memory_workers(replicas, memory)), *nodes, **ON_KAI) == expected


def test_a_larger_rack_is_found_behind_many_that_only_seem_large_enough():
    ray = ray_cluster(workers(2, template(gpu=5), "a"), workers(1, template(gpu=4), "b"), annotations=IN_RACK)
    nodes = [node(f"n{index}", zone="z", rack=f"r{min(index // 2, 40):02}") for index in range(83)]
    assert verdict(kai_topology(), *nodes, ray) == ("possible", "there is room for its 4 pods on 3 nodes in z.r40")


def test_the_one_group_among_many_that_may_be_crowded_out_is_found():
    small = [workers(1, template(gpu=1, cpu=index + 1), f"g{index}") for index in range(6)]
    ray = ray_cluster(*small[:4], gpu_workers(1, "large"), *small[4:])
    assert verdict(ray, *racks(6), conf("predicates", "nodeorder"), **ON_VOLCANO) == CROWDED_OUT
    assert verdict(ray, *racks(8), conf("predicates", "nodeorder"), **ON_VOLCANO)[0] == "possible"


def has_placement(nodes, groups, whole_in_rack):
    """By trying every node for every pod."""
    pods = [index for index, (count, *_) in enumerate(groups) for _ in range(count)]
    for choice in product(range(len(nodes)), repeat=len(pods)):
        gpus, cpus, used = Counter(), Counter(), set()
        for group, at in zip(pods, choice, strict=True):
            gpus[at] += groups[group][1]
            cpus[at] += groups[group][2]
            used |= {
                (scope, nodes[at][2]) for scope, is_held in ((group, groups[group][3]), (-1, whole_in_rack)) if is_held
            }
        has_room = all(gpus[at] <= gpu and cpus[at] <= cpu for at, (gpu, cpu, _) in enumerate(nodes))
        if has_room and len(used) == len({scope for scope, _ in used}):
            return True
    return False


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(2, 6), st.sampled_from(["r1", "r2"])), min_size=1, max_size=4),
    st.lists(st.tuples(st.integers(1, 2), st.integers(0, 3), st.integers(1, 3), st.booleans()), min_size=1, max_size=2),
    st.booleans(),
)
def test_never_and_possible_agree_with_an_exhaustive_search(nodes, groups, whole_in_rack):
    ray = ray_cluster(
        *(
            workers(count, template(gpu, cpu, annotations=IN_RACK if is_held else None), f"g{index}")
            for index, (count, gpu, cpu, is_held) in enumerate(groups)
        ),
        annotations=IN_RACK if whole_in_rack else None,
    )
    machines = (node(f"n{index}", gpu, cpu, zone="z", rack=rack) for index, (gpu, cpu, rack) in enumerate(nodes))
    answer = verdict(kai_topology(), *machines, ray, **ON_KAI)[0]
    assert answer != ("never" if has_placement(nodes, [(1, 0, 1, False), *groups], whole_in_rack) else "possible")


def test_nothing_is_possible_under_a_rejected_configuration():
    assert verdict(conf(actions="alocate"), ray_cluster(), node("a"), **ON_VOLCANO) == (
        "unknown",
        "the input does not settle which configuration its scheduler runs",
    )


def test_a_group_placed_by_gangplans_own_pod_group_draws_no_finding_as_a_spec_or_rendered():
    text = (SPECS / "ray-on-volcano.yaml").read_text().replace("batchScheduler: volcano", "batchScheduler: none")
    placement = "placement: {topology: fabric, required: rack}"
    plan = plan_of(text.replace(placement, f"scoring: pack\n    groups: {{workers: {{{placement}}}}}"))
    assert (verdict_in(plan.cluster)[0], plan.findings) == ("possible", [])
    for operator in (None, "none"):
        assert findings_on(*objects_of(plan).values(), batch_scheduler=operator) == []
