"""The words for a change, its consequences, and whether it is disruptive."""

import pytest

from tests.diff.comparing import (
    GPU,
    TRAINER,
    WORKER,
    WORKERS,
    changes,
    conf_map,
    edited,
    manifest,
    queue,
    rendered,
    report,
    spec_named,
    summaries,
    volcano_spec,
)

RAY, KAI, GROUPS = map(spec_named, ("ray-on-volcano", "ray-on-kai", "node-groups"))
H100_LIMIT = ("queues", "queue2", "limit", "nvidia.com/h100")
CONF = "actions: allocate\ntiers:\n- plugins:\n  - name: gang\n  - name: binpack\n"


def test_a_lower_limit_names_the_workload_that_it_stops():
    found = report(RAY, edited(RAY, H100_LIMIT, 64))
    (change,) = found["changes"]
    assert change["object"] == "Queue/queue2"
    assert change["summary"].startswith("queue2: nvidia.com/h100 limit 128 → 64; trainer can no longer start (")
    assert [each["severity"] for each in found["findings"]["new"]] == ["error"]


def test_a_higher_limit_mends_the_finding():
    found = report(edited(RAY, H100_LIMIT, 64), RAY)
    assert found["changes"][0]["summary"] == "queue2: nvidia.com/h100 limit 64 → 128; trainer can now start"
    assert (len(found["findings"]["mended"]), found["findings"]["new"]) == (1, [])


def test_a_finding_that_only_moves_or_changes_its_numbers_is_neither_new_nor_mended():
    old = edited(RAY, H100_LIMIT, 64)
    new = dict(reversed(edited(RAY, H100_LIMIT, 32).items()))
    assert report(old, new)["findings"] == {"new": [], "mended": []}


def test_kai_amounts_are_in_kubernetes_units():
    old = {"apiVersion": "gangplan/v1", "kai": {"version": "v0.17.0"}, "queues": {"a": {"limit": {"cpu": 2, GPU: 8}}}}
    new = edited(old, ("queues", "a", "limit"), {"cpu": "1500m", "memory": "1G"})
    assert summaries(old, new) == ["a: CPU limit 2 → 1500m; GPU limit 8 → unlimited; memory limit unlimited → 1G"]


def test_objects_are_added_and_removed():
    assert summaries(queue("a"), queue("b", capability={GPU: 8})) == ["!a: removed", "b: added; GPU limit 8"]


def test_objects_with_generated_names_are_told_apart():
    first, second = (manifest("batch.volcano.sh/v1alpha1", "Job", "", {"generateName": name}) for name in ("a-", "b-"))
    assert changes([first, second], [second])["Job/a-"]["action"] == "removed"


def test_the_default_queue_is_only_ever_patched():
    bare, limited = volcano_spec(), volcano_spec(queues={"default": {"limit": {GPU: 4}}})
    assert summaries(bare, limited) == ["default: GPU limit unlimited → 4"]
    assert summaries(limited, bare) == ["default: no longer set; it cannot be deleted, and keeps its settings"]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("spec", "novel", "depth"), 0, "novel depth unset → 0"),
        (("spec", "novel"), {}, "novel unset → {}"),
        (("spec", "affinity"), {}, "nodeGroups unset → {}"),
        (("metadata", "labels", "team"), "ml", "label team unset → ml"),
        (
            ("apiVersion",),
            "scheduling.volcano.sh/v1",
            "apiVersion scheduling.volcano.sh/v1beta1 → scheduling.volcano.sh/v1",
        ),
    ],
)
def test_a_change_without_words_of_its_own_is_still_reported(path, value, words):
    assert summaries(queue(), edited(queue(), path, value)) == [f"research: {words}"]


def test_an_extra_object_that_a_spec_drops_is_removed_from_its_rendering():
    old = volcano_spec(queues={"a": {}}, extraObjects={"notes": manifest("v1", "ConfigMap", "notes")})
    assert summaries(rendered(old), edited(old, ("extraObjects",), None)) == ["!notes: removed"]


def test_a_queue_loses_nodes_that_leave_its_group():
    new = edited(GROUPS, ("nodes", "h100", "count"), 3)
    assert summaries(GROUPS, new) == [
        "!training: loses 1 node (4 → 3)",
        "1 node removed (h100-3); total cpu 320 → 256; total memory 2304Gi → 1792Gi; total nvidia.com/gpu 32 → 24",
    ]


def test_relabelled_nodes_move_between_queues():
    new = edited(GROUPS, ("nodes", "general", "labels"), {"volcano.sh/nodegroup-name": "h100"})
    assert summaries(GROUPS, new) == [
        "!adhoc: loses 2 nodes (2 → 0)",
        "label volcano.sh/nodegroup-name changed on 2 nodes",
        "training: gains 2 nodes (4 → 6)",
    ]


def test_a_setting_takes_nodes_from_a_queue_and_restarts_the_scheduler():
    new = edited(GROUPS, ("policies", "default", "plugins"), None)
    assert summaries(GROUPS, new) == [
        "!volcano-scheduler-configmap: nodegroup strict false → true; restarts the scheduler",
        "!adhoc: loses 2 nodes (2 → 0)",
    ]


def test_fewer_node_groups_are_disruptive_even_without_nodes():
    both, one = (volcano_spec(queues={"a": {"nodeGroups": {"required": names}}}) for names in (["x", "y"], ["x"]))
    assert changes(both, one)["Queue/a"]["disruptive"]
    assert not changes(one, both)["Queue/a"]["disruptive"]


def test_many_queues_that_lose_the_same_nodes_are_one_change():
    old = edited(RAY, ("queues",), {"queue2": {}} | {f"q{number}": {} for number in range(30)})
    found = changes(old, edited(old, ("nodes", "r2", "count"), 5))
    assert list(found) == ["Queues", "Nodes"]
    assert found["Queues"]["summary"] == "each of q0, q1, q10, q11, q12 and 26 more loses 1 node (16 → 15)"


def test_a_scheduler_that_reloads_its_file_is_not_restarted():
    new = conf_map(CONF + "    arguments: {binpack.weight: 5}\n")
    assert summaries(conf_map(CONF), new) == ["volcano-scheduler-configmap: binpack.weight 1 → 5"]


def test_a_flag_restarts_the_scheduler_and_a_replica_does_not():
    flagged = edited(RAY, ("volcano", "scheduler", "flags"), {"schedule-period": "5s"})
    assert summaries(RAY, flagged) == ["!volcano-scheduler: --schedule-period 1s → 5s; restarts the scheduler"]
    assert summaries(RAY, edited(RAY, ("volcano", "scheduler", "replicas"), 2)) == ["volcano-scheduler: replicas 1 → 2"]


@pytest.mark.parametrize("source", ["generate", "discovery"])
def test_a_new_level_renumbers_the_tiers_above_it(source):
    old = edited(edited(RAY, ("ray",), None), ("topologies", "fabric", "hyperNodes"), source)
    levels = old["topologies"]["fabric"]["levels"]
    new = edited(old, ("topologies", "fabric", "levels"), levels[:1])
    assert changes(new, old)["Network"]["summary"].endswith("spine 1 → 2")
    assert changes(new, old)["Network"]["disruptive"]


def test_a_kai_topology_is_replaced():
    old = edited(KAI, ("ray",), None)
    ((name, topology),) = old["topologies"].items()
    change = changes(old, edited(old, ("topologies", name, "levels"), topology["levels"][1:]))[f"Topology/{name}"]
    assert (change["action"], change["disruptive"]) == ("replaced", True)


def test_an_alias_is_edited_in_place():
    levels = [{"name": "rack", "label": "example.com/rack"}]
    new = {
        "apiVersion": "gangplan/v1",
        "protect": True,
        "kai": KAI["kai"],
        "topologies": {"fabric": {"levels": levels}},
    }
    assert summaries(edited(new, ("kai", "version"), "v0.16.8"), new) == [
        "kai v0.16.8 → v0.17.0",
        "fabric: levels #1 alias unset → rack",
    ]
    longer = edited(new, ("topologies", "fabric", "levels"), [*levels, "kubernetes.io/hostname"])
    assert changes(new, longer)["Topology/fabric"]["action"] == "replaced"


def test_protect_refuses_a_replacement_and_a_removal():
    old = volcano_spec(protect=True, priorityClasses={"high": {"value": 10}}, queues={"a": {}})
    assert summaries(old, volcano_spec(priorityClasses={"high": {"value": 20}})) == [
        "!high: value 10 → 20; replaced, since that cannot be changed in place; protect will refuse this",
        "!a: removed; protect will refuse this",
        "protect true → false",
    ]


def test_an_edit_that_ray_ignores_fails_or_replaces():
    new = edited(RAY, (*WORKER, "image"), "rayproject/ray:2.55.0")
    change = changes(RAY, new)["RayCluster/trainer"]
    assert change["disruptive"]
    assert "ray-worker image rayproject/ray:2.54.0 → rayproject/ray:2.55.0; a running Ray" in change["summary"]
    assert change["steps"][0].startswith("pulumi up will fail")
    change = changes(RAY, edited(new, (*TRAINER, "onImmutableChange"), "replace"))["RayCluster/trainer"]
    assert (change["action"], change["disruptive"], change["steps"]) == ("replaced", True, [])


def test_a_new_placement_in_our_own_pod_group_is_ignored_by_running_pods():
    old = edited(RAY, (*TRAINER, "groups"), {"workers": {"placement": {"topology": "fabric", "required": "rack"}}})
    old = edited(edited(old, (*TRAINER, "placement"), None), ("kuberay", "batchScheduler"), "none")
    new = edited(old, (*TRAINER, "groups", "workers", "placement", "required"), "spine")
    assert changes(old, new)["RayCluster/trainer"]["summary"].endswith("would ignore the change to its placement")


def test_scaling_a_ray_cluster_is_not_disruptive():
    assert summaries(RAY, edited(RAY, (*WORKERS, "maxReplicas"), 12)) == ["trainer: workers maxReplicas 9 → 12"]


def tree(parent, key="deserved", **children):
    queues = {name: {"parent": "ml", key: {GPU: amount}} for name, amount in children.items()}
    return volcano_spec(queues={"ml": {key: {GPU: parent}}, **queues})


@pytest.mark.parametrize(
    ("old", "new", "takes_two"),
    [
        pytest.param(tree(16, a=8, b=8), tree(16, b=16), True, id="handed to a sibling"),
        pytest.param(tree(16, a=8, b=8), tree(16, b=8, c=8), True, id="renamed"),
        pytest.param(tree(16, a=8, b=8), tree(8, b=8), True, id="parent shrinks"),
        pytest.param(tree(16, "limit", a=16, b=8), tree(8, "limit", b=8), True, id="parent's limit shrinks"),
        pytest.param(tree(16, a=8, b=8), tree(16, b=8), False, id="only removed"),
        pytest.param(tree(32, a=8, b=8), tree(32, b=16), False, id="room for both"),
    ],
)
def test_quota_that_a_removed_queue_still_holds_takes_two_runs(old, new, takes_two):
    change = changes(old, new)["Queue/a"]
    assert ("takes two runs" in change["summary"], len(change["steps"])) == (takes_two, 2 * takes_two)
    assert changes(old, new, "--volcano=v1.13.3")["Queue/a"]["steps"] == []


def test_a_queue_is_not_described_in_the_words_of_another_scheduler():
    old = manifest("scheduling.run.ai/v2", "Queue", "a", spec={"capability": {GPU: 8}})
    assert summaries(old, edited(old, ("spec", "capability", GPU), 16)) == [f"a: capability {GPU} 8 → 16"]
