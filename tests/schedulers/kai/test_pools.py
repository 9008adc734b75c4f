"""`kai.pools`, and how a queue's pool reaches what is below it."""

import json

import pytest
import yaml

import gangplan
from gangplan.plan import plan_value
from gangplan.schedulers.kai.view.integration import node_pool
from gangplan.spec import Kai, Pool, Queue, Spec, TimeBasedFairShare
from gangplan.view.edits import fixed_except
from gangplan.view.workloads import workloads
from tests.check.running import run
from tests.compiler.helpers import compiled
from tests.compiler.placed import CRON_JOB, DEPLOYMENT, JOB, POD, RACK, STATEFUL_SET, spec_of
from tests.compiler.test_kinds_without_templates import GROVE, SPARK, WORKFLOW
from tests.components import mocks
from tests.queue_objects import shard
from tests.support import plan_of

POOL, QUEUE = "kai.scheduler/node-pool", "kai.scheduler/queue"
KAI = {"version": "v0.17.0"}
TREE = {"research": {"pool": "h100"}, "middle": {"parent": "research"}, "team": {"parent": "middle"}}


def with_pools(pools, **spec):
    return {"kai": KAI | {"pools": pools}, **spec}


def errors(spec):
    return [(each.rule, each.object) for each in gangplan.check(spec) if each.severity.value == "error"]


def placed(manifest, pool="h100", **entry):
    spec = spec_of(with_pools({"h100": {}, "a100": {}}), manifest, **entry)
    return compiled(**spec | {"nodes": {}, "queues": TREE | {"research": {"pool": pool}}})


def test_a_pools_keys_become_a_shards():
    usage = TimeBasedFairShare(connection_string="http://prometheus:9090", half_life_period="24h")
    pool = Pool(
        placement_strategy="pack", reclaim_min_runtime="10m", k_value=0, time_based_fair_share=usage, args={"v": 4}
    )
    rendered = yaml.safe_load(gangplan.render(Spec(kai=Kai(version="v0.17.0", pools={"h100": pool}))))
    assert rendered["spec"] == {
        "partitionLabelValue": "h100",
        "placementStrategy": {"cpu": "binpack", "gpu": "binpack"},
        "minRuntime": {"reclaimMinRuntime": "10m"},
        "kValue": 0,
        "args": {"v": "4"},
        "usageDBConfig": {
            "clientType": "prometheus",
            "connectionString": "http://prometheus:9090",
            "usageParams": {"halfLifePeriod": "24h"},
        },
    }


@pytest.mark.parametrize(
    ("version", "setting", "rule"),
    [
        ("v0.17.0", "placementStrategy: {gpu: sprad}", "invalid-value"),
        ("v0.17.0", "preemptMinRuntime: soon", "shard-value-ignored"),
        ("v0.17.0", "timeBasedFairShare: {windowType: cron}", "shard-value-refused"),
        ("v0.14.7", "timeBasedFairShare: {windowSize: 1w}", "shard-value-refused"),
        ("v0.14.7", "args: {log-json: true}", "shard-name-unknown"),
        ("v0.17.0", "actions: {alocate: {priority: 1}}", "shard-name-unknown"),
        ("v0.16.8", "goMemLimit: 2Gi", "field-not-in-version"),
        ("v0.17.0", "managedBy: chart", "unsupported-key"),
    ],
)
def test_a_mistake_is_reported_once_at_its_line(version, setting, rule):
    plan = plan_of(f"""
        apiVersion: gangplan/v1
        kai:
          version: {version}
          pools:
            a100: {{}}
            h100:
              labels: {{}}
              {setting}
        queues: {{team: {{pool: h100}}}}
    """)
    assert [(each.rule, each.position.line) for each in plan.findings if each.rule != "manual-step"] == [(rule, 8)]


def test_children_inherit_the_label_value_of_the_pool():
    objects = compiled(**with_pools({"h100": {"partitionLabelValue": "H100_SXM"}}, queues=TREE | {"other": {}}))
    labels = {name: objects[f"Queue/{name}"]["metadata"].get("labels") for name in [*TREE, "other"]}
    assert labels == {name: {POOL: "H100_SXM"} for name in TREE} | {"other": None}


@pytest.mark.parametrize(
    ("queues", "expected"),
    [
        ({"research": {"pool": "h10"}}, "unknown-reference"),
        ({"team": {"parent": "middle", "pool": "default"}}, "kai-parent-in-other-pool"),
        ({"team": {"parent": "middle", "labels": {POOL: "a"}}}, "conflicting-settings"),
    ],
)
def test_a_queue_that_no_shard_would_see_is_refused(queues, expected):
    assert [rule for rule, _ in errors(with_pools({"h100": {}}, queues=TREE | queues))] == [expected]


def test_an_external_pool_is_served_and_not_emitted():
    plan = plan_value(with_pools({"h100": {"external": True}, "a100": {}}, queues=TREE))
    assert not plan.findings
    assert "SchedulingShard/h100" not in {str(each.id) for each in plan.compiled.manifests}


def test_volcano_has_no_pools():
    spec = Spec(volcano={"version": "v1.15.1"}, queues={"team": Queue(pool="h100")})
    assert errors(spec) == [("unsupported-key", "queues.team.pool")]


@pytest.mark.parametrize("manifest", [POD, JOB, CRON_JOB, DEPLOYMENT], ids=lambda each: each["kind"])
def test_a_workload_gets_the_pool_where_it_gets_the_queue(manifest):
    def labels_in(tree):
        found = [tree] if QUEUE in tree else []
        return found + [each for item in tree.values() if isinstance(item, dict) for each in labels_in(item)]

    [labels] = labels_in(placed(manifest)[f"{manifest['kind']}/default/a"])
    assert labels[POOL] == "h100"


@pytest.mark.parametrize("manifest", [SPARK, WORKFLOW, GROVE], ids=lambda each: each["kind"])
def test_a_kind_without_pod_templates_reaches_the_pool_too(manifest):
    spec = spec_of(with_pools({"h100": {}}), manifest) | {"nodes": {}, "queues": TREE}
    cluster = plan_value(spec).cluster
    assert (errors(spec), {node_pool(cluster, each).text for each in workloads(cluster)}) == ([], {"h100"})


def test_a_pod_group_of_ours_gets_it_too():
    assert (
        placed(STATEFUL_SET, placement=RACK)["PodGroup/default/statefulset-a-pg"]["metadata"]["labels"][POOL] == "h100"
    )


def test_another_pool_is_an_edit_that_a_running_workload_would_ignore():
    before, after = (fixed_except(placed(JOB, pool)["Job/default/a"]) for pool in ("h100", "a100"))
    assert before != after


def test_a_manifest_that_has_the_label_is_left_as_it_is():
    job = placed(JOB | {"metadata": {"labels": {POOL: "h100"}}})["Job/default/a"]
    assert POOL not in str(job["spec"])
    assert job["metadata"]["labels"] == {POOL: "h100", QUEUE: "team"}


def test_place_adds_the_label_whose_lack_against_reports(tmp_path):
    (spec := tmp_path / "spec.yaml").write_text(
        yaml.safe_dump({"apiVersion": "gangplan/v1", **with_pools({"h100": {}}, queues=TREE)})
    )
    job = yaml.safe_dump(JOB | {"metadata": {"name": "a"}})
    submitted = run("place", "-", "--against", spec, "--queue", "team", input=job).stdout
    assert run("check", "-", "--against", spec, "--strict", input=submitted).exit_code == 0
    stranded = run("check", "-", "--against", spec, input=submitted.replace(POOL, "example.com/pool"))
    assert "workload-in-other-node-pool" in stranded.stdout


def test_components_take_a_pool_on_trust():
    labels = {}

    def program():
        queue = gangplan.Queue("team", {"kai": KAI, "pool": "h100"})
        queue.labels.apply(labels.update)
        gangplan.Workload("a", {"kai": KAI, "queue": queue.name, "pool": "h100", "manifest": JOB})

    resources = mocks.run(program)
    assert resources.keys() == {"Queue team/team", "Job a/default/a"}
    assert resources["Queue team/team"].inputs["metadata"]["labels"] == {POOL: "h100"}
    assert resources["Job a/default/a"].inputs["metadata"]["labels"] == labels == {POOL: "h100", QUEUE: "team"}


def test_a_shard_that_moves_out_of_extra_objects_is_the_same_resource():
    def resources(spec):
        found = mocks.run(lambda: gangplan.Scheduling("main", {"spec": spec}))
        return {name: (each.inputs, each.options.replace_on_changes) for name, each in found.items()}

    queues = {"team": {"labels": {POOL: "h100"}}}
    raw = {"kai": KAI, "queues": queues, "extraObjects": {"s": shard("h100", partitionLabelValue="h100", kValue=2)}}
    assert resources(raw) == resources(with_pools({"h100": {"kValue": 2}}, queues={"team": {"pool": "h100"}}))


def test_diff_tells_of_a_queue_that_changes_pool_and_of_the_installation(tmp_path):
    for name, pool, more in (("old", "h100", {}), ("new", "a100", {"gpuSharing": True})):
        spec = {"kai": KAI | {"pools": {"h100": {}, "a100": {}}} | more, "queues": {"team": {"pool": pool}}}
        (tmp_path / f"{name}.yaml").write_text(yaml.safe_dump({"apiVersion": "gangplan/v1", **spec}))
    changes = json.loads(run("diff", tmp_path / "old.yaml", tmp_path / "new.yaml", "--format=json").stdout)["changes"]
    assert [
        ("stay in the old pool" in each["summary"], each["disruptive"]) for each in changes if "team" in each["object"]
    ] == [(True, True)]
    assert any("gpuSharing" in each["summary"] for each in changes)
