"""What `check`, `explain`, `diff` and `import` make of a JobSet. The recordings hold its PodGroups to upstream's."""

import pytest
import yaml
from click.testing import CliRunner

from gangplan.cli import main
from tests.workloads.jobset.objects import (
    KAI_MINIMUM,
    KAI_QUEUE,
    VOLCANO_MINIMUM,
    VOLCANO_QUEUE,
    explained,
    job,
    job_set,
    racks,
    report,
    rules,
    run,
)

KAI, VOLCANO = "kai-scheduler", "volcano"
LEVEL = {"kai.scheduler/topology-required-placement": "rack"}
IN_RACK = {"kai.scheduler/topology": "fabric", **LEVEL}
EXCLUSIVE = {"alpha.jobset.sigs.k8s.io/exclusive-topology": "rack"}
AFTER_FIRST = [{"name": "first", "status": "Ready"}]
JOINS = {"scheduling.k8s.io/group-name": "own"}
IN_ORDER = {"startupPolicyOrder": "InOrder"}


def own_pod_group(size):
    header = {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "PodGroup"}
    return header | {"metadata": {"name": "own"}, "spec": {"minMember": size}}


def driver_and_workers(size):
    return job_set(
        job("driver", VOLCANO), job("workers", VOLCANO, size, replicas=3, on_job={VOLCANO_MINIMUM: str(size)})
    )


@pytest.mark.parametrize(
    ("scheduler", "completions", "on_job", "is_stuck"),
    [(KAI, 5, {}, True), (KAI, 8, {}, False), (KAI, 5, {KAI_MINIMUM: "1"}, False), (VOLCANO, 5, {}, False)],
)
def test_the_last_pods_of_a_job_can_be_fewer_than_its_gang(scheduler, completions, on_job, is_stuck):
    workers = job("workers", scheduler, 4, on_job=on_job)
    workers["template"]["spec"]["completions"] = completions
    assert rules([job_set(workers)]) == ["gang-waits-for-missing-pods"] * is_stuck


def test_on_volcano_each_job_has_a_pod_group():
    objects = [driver_and_workers(2), *racks(2)]
    workload = explained(objects)
    assert [(each["name"], each["count"]) for each in workload["pods"]] == [("driver", 1), ("workers", 6)]
    assert [(each["count"], each["podGroup"]["spec"]["minMember"]) for each in workload["podGroups"]] == [
        (1, 1),
        (3, 2),
    ]
    assert workload["podGroup"] == workload["podGroups"][0]["podGroup"]
    assert workload["verdict"] == "possible"
    assert "3 like podgroup-<uid>, with 2 workers" in run("explain", objects)


def test_the_verdict_is_the_worst_of_its_pod_groups():
    workload = explained([driver_and_workers(3), *racks(2)])
    assert workload["verdict"] == "never"
    assert [reason.partition(" at once")[0] for reason in workload["reasons"]] == [
        "a PodGroup of workers: needs 24 nvidia.com/gpu"
    ]


@pytest.mark.parametrize(("sizes", "verdict"), [((2, 2), "possible"), ((3, 1), "never"), ((4,), "possible")])
def test_on_kai_each_job_needs_a_domain(sizes, verdict):
    assert (
        explained([job_set(job("workers", KAI, 2, replicas=2, on_job=IN_RACK)), *racks(*sizes)])["verdict"] == verdict
    )


def test_a_gang_that_starts_in_stages_is_not_vouched_for():
    stages = job_set(job("first", KAI), job("second", KAI, 9), startupPolicy=IN_ORDER)
    assert explained([stages, *racks(2)])["verdict"] == "unknown"


@pytest.mark.parametrize(
    ("version", "order", "sizes"),
    [
        ("v0.14.7", {}, [7]),
        ("v0.14.7", {"startupPolicy": IN_ORDER}, [1, 6]),
        ("v0.15.3", {}, [1]),
        ("v0.15.3", {"annotations": {KAI_MINIMUM: "4"}}, [4]),
    ],
)
def test_older_releases_of_kai_make_no_subgroups(version, order, sizes):
    workload = explained([job_set(job("first", KAI), job("second", KAI, 2, replicas=3), **order)], f"--kai={version}")
    assert [each["podGroup"]["spec"]["minMember"] for each in workload["podGroups"]] == sizes


MISTAKES = [
    ("scheduling-key-misplaced", job_set(job("a", VOLCANO, 2), annotations={VOLCANO_MINIMUM: "2"})),
    ("scheduling-key-misplaced", job_set(job("a", VOLCANO, 2, on_pods={VOLCANO_MINIMUM: "2"}))),
    ("scheduling-key-misplaced", job_set(job("a", VOLCANO), job("b", VOLCANO), annotations={VOLCANO_QUEUE: "ml"})),
    ("scheduling-key-misplaced", job_set(job("a", VOLCANO, on_job={VOLCANO_QUEUE: "ml"}))),
    ("scheduling-key-misplaced", job_set(job("a", KAI, on_pods=IN_RACK))),
    ("scheduling-key-misspelt", job_set(job("a", VOLCANO, on_job={"scheduling.volcano.sh/group-min-members": "1"}))),
    ("scheduling-value-invalid", job_set(job("a", KAI, on_job={KAI_MINIMUM: "all"}))),
    ("scheduling-value-invalid", job_set(job("a", KAI), annotations={KAI_MINIMUM: "0"})),
    ("topology-request-dropped", job_set(job("a", KAI, on_job=LEVEL), annotations=IN_RACK)),
    ("gang-waits-for-missing-pods", job_set(job("a", KAI, 2, replicas=3, on_job={KAI_MINIMUM: "6"}))),
    ("gang-waits-for-missing-pods", job_set(job("a", VOLCANO, 2, replicas=3, on_job={VOLCANO_MINIMUM: "6"}))),
    ("template-bypasses-scheduler", job_set(job("a", KAI), job("b", "other"))),
    ("gang-waits-for-itself", job_set(job("a", KAI, 2), annotations=EXCLUSIVE)),
    ("gang-waits-for-itself", job_set(job("a", VOLCANO, 2, on_job={VOLCANO_MINIMUM: "2"} | EXCLUSIVE))),
    ("jobset-refused", job_set(job("a", KAI, dependsOn=AFTER_FIRST), job("first", KAI))),
    (
        "jobset-refused",
        job_set(job("first", VOLCANO), job("b", VOLCANO, dependsOn=AFTER_FIRST), startupPolicy=IN_ORDER),
    ),
    ("jobset-refused", job_set(job("a", VOLCANO), name="x" * 52)),
    ("field-unknown", job_set(job("a", VOLCANO, parallelism=2))),
]


@pytest.mark.parametrize(("rule", "manifest"), MISTAKES, ids=[rule for rule, _ in MISTAKES])
def test_one_mistake_is_one_finding(rule, manifest):
    assert rules([manifest]) == [rule]


@pytest.mark.parametrize(
    "manifest",
    [
        job_set(job("a", KAI, 2), annotations=EXCLUSIVE | {"alpha.jobset.sigs.k8s.io/node-selector": "true"}),
        job_set(job("a", VOLCANO, 2), annotations=EXCLUSIVE),
        job_set(job("a", VOLCANO), name="x" * 51),
        job_set(job("first", VOLCANO), job("b", VOLCANO, 2, on_job={VOLCANO_MINIMUM: "2"}, dependsOn=AFTER_FIRST)),
        job_set(job("first", "other"), job("b", "other", 2, dependsOn=AFTER_FIRST), annotations=EXCLUSIVE),
    ],
)
def test_what_works_draws_nothing(manifest):
    assert rules([manifest]) == []


@pytest.mark.parametrize(
    ("first", "size", "found"), [(JOINS, 3, ["gang-waits-for-itself"]), (JOINS, 1, []), ({}, 2, [])]
)
def test_an_own_pod_group_may_count_only_the_first_of_its_stages(first, size, found):
    stages = job_set(job("first", VOLCANO, on_pods=first), job("b", VOLCANO, 2, on_pods=JOINS, dependsOn=AFTER_FIRST))
    assert rules([own_pod_group(size), stages]) == found


def test_a_short_job_that_the_gang_does_not_need_is_only_a_warning():
    manifest = job_set(job("a", KAI), job("b", KAI, on_job={KAI_MINIMUM: "2"}), annotations={KAI_MINIMUM: "1"})
    (finding,) = report("check", [manifest])["findings"]
    assert (finding["rule"], finding["severity"]) == ("gang-waits-for-missing-pods", "warning")


def test_what_would_stop_one_that_has_finished_is_not_reported():
    status = {"conditions": [{"type": "Completed", "status": "True"}]}
    assert rules([job_set(job("a", KAI, 9)) | {"status": status}, *racks(2)]) == []


def test_a_queue_on_the_job_template_is_not_read_by_kai():
    manifest = job_set(job("a", KAI))
    manifest["spec"]["replicatedJobs"][0]["template"]["metadata"]["labels"] = {KAI_QUEUE: "ml"}
    del manifest["metadata"]["labels"]
    (finding,) = report("check", [manifest])["findings"]
    assert "in a Job template's labels" in finding["message"]


def test_diff_tells_once_that_it_can_no_longer_start(tmp_path):
    for name, size in (("old", 2), ("new", 3)):
        (tmp_path / f"{name}.yaml").write_text(yaml.safe_dump_all([driver_and_workers(size), *racks(2)]))
    printed = CliRunner().invoke(main, ["diff", str(tmp_path / "old.yaml"), str(tmp_path / "new.yaml")]).stdout
    assert printed.count("can no longer start") == 1


def test_what_the_webhook_fills_in_is_no_change(tmp_path):
    manifest = job_set(job("a", VOLCANO))
    (tmp_path / "new.yaml").write_text(yaml.safe_dump(manifest))
    manifest["spec"] |= {"startupPolicy": {"startupPolicyOrder": "AnyOrder"}, "successPolicy": {"operator": "All"}}
    manifest["spec"]["replicatedJobs"][0]["template"]["spec"]["completionMode"] = "Indexed"
    (tmp_path / "old.yaml").write_text(yaml.safe_dump(manifest))
    printed = CliRunner().invoke(main, ["diff", str(tmp_path / "old.yaml"), str(tmp_path / "new.yaml")]).stdout
    assert printed == "No changes\n"


def test_an_import_keeps_it_whole(tmp_path):
    manifest = driver_and_workers(2)
    (tmp_path / "old.yaml").write_text(yaml.safe_dump(manifest))
    (tmp_path / "spec.yaml").write_text(run("import", [manifest]))
    printed = CliRunner().invoke(main, ["render", str(tmp_path / "spec.yaml")]).stdout
    assert [each["spec"] for each in yaml.safe_load_all(printed) if each["kind"] == "JobSet"] == [manifest["spec"]]
