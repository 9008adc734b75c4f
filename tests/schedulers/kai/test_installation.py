"""What `render` gives KAI's chart, and what `check` learns from that chart's values and from a Config."""

import json

import pytest
import yaml

import gangplan
from gangplan.plan import plan_value
from tests.check.running import run
from tests.compiler.helpers import compiled
from tests.compiler.placed import JOB
from tests.queue_objects import kai_queue, manifest, shard
from tests.schedulers.kai.scenes import pod

SHARING = pod("a", annotations={"gpu-fraction": "0.5"})
TEAM = kai_queue("team", gpu=(8, 8))


def config(**spec):
    return manifest("kai.scheduler/v1", "Config", "kai-config", spec=spec)


def flux(values, **more):
    spec = {"chart": {"spec": {"chart": "kai-scheduler", "version": "v0.17.0"}}, "values": values, **more}
    return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "kai", spec=spec)


def in_hook(held):
    return manifest("v1", "ConfigMap", "kai-config-manifest", data={"kai-config.yaml": yaml.safe_dump(held)})


def checked(*documents, version="v0.17.0"):
    result = run("check", "-", "--format=json", f"--kai={version}", input=yaml.safe_dump_all(documents))
    return json.loads(result.stdout)


def found(*documents, **settings):
    return [(each["rule"], each["severity"]) for each in checked(*documents, **settings)["findings"]]


def values_of(version="v0.17.0", **kai):
    return plan_value({"kai": {"version": version, **kai}}).compiled.chart_values


def test_values_carry_what_the_spec_says_and_needs():
    pools = {"h100": {"timeBasedFairShare": {}}, "default": {"managedBy": "chart", "placementStrategy": "spread"}}
    assert values_of(queueLabelKey="example.com/team", nodePoolLabelKey="example.com/pool", pools=pools) == {
        "global": {"nodePoolLabelKey": "example.com/pool"},
        "podgrouper": {"queueLabelKey": "example.com/team"},
        "prometheus": {"enabled": True},
        "scheduler": {"placementStrategy": "spread"},
    }


@pytest.mark.parametrize(
    ("version", "values"),
    [("v0.17.0", {"defaultShard": {"enabled": False}}), ("v0.15.3", {"scheduler": {"placementStrategy": "spread"}})],
)
def test_the_chart_leaves_the_default_shard_to_us_or_agrees_with_it(version, values):
    assert values_of(version, pools={"default": {"placementStrategy": "spread", "kValue": 2}}) == values


@pytest.mark.parametrize(
    ("version", "setting"),
    [
        ("v0.17.0", {"kValue": 2}),
        ("v0.17.0", {"placementStrategy": {"gpu": "spread"}}),
        ("v0.14.7", {"args": {"v": 4}}),
    ],
)
def test_what_the_chart_cannot_give_its_shard_is_refused(version, setting):
    spec = {"kai": {"version": version, "pools": {"default": {"managedBy": "chart", **setting}}}}
    assert [each.rule for each in gangplan.check(spec) if each.severity == "error"] == ["unsupported-key"]


def test_a_setting_that_an_old_chart_lacks_is_left_to_the_config():
    spec = {"kai": {"version": "v0.15.3", "queueLabelKey": "team"}}
    assert [each.fix for each in gangplan.check(spec)] == ["set spec.global.queueLabelKey to team in KAI's Config"]
    assert values_of("v0.15.3", queueLabelKey="team") == {}


def test_with_both_schedulers_a_flag_chooses(tmp_path):
    spec = {"volcano": {"version": "v1.15.1", "scheduler": {}}, "kai": {"version": "v0.17.0", "gpuSharing": True}}
    (file := tmp_path / "spec.yaml").write_text(yaml.safe_dump({"apiVersion": "gangplan/v1", **spec}))
    printed = [run("render", file, "--format=values", *flags).stdout for flags in ([], ["--scheduler=kai"])]
    assert list(map(yaml.safe_load, printed)) == [
        {"custom": {"scheduler_enable": False}},
        {"global": {"gpuSharing": True}},
    ]


KEYS = {"queueLabelKey": "team", "nodePoolLabelKey": "pool"}


@pytest.mark.parametrize(("kai", "extra"), [(KEYS, {}), ({}, {"config": config(**{"global": KEYS})})])
def test_changed_labels_are_the_ones_written(kai, extra):
    spec = {
        "kai": {"version": "v0.17.0", "pools": {"h100": {}}, **kai},
        "kubernetes": {"enforceNamespaces": True},
        "queues": {"vision": {"pool": "h100", "namespaces": ["default"]}},
        "workloads": {"a": {"manifest": JOB | {"metadata": {"labels": {"team": "vision"}}}}},
        "extraObjects": extra,
    }
    objects = compiled(**spec)
    assert gangplan.check(spec) == []
    assert objects["Job/default/a"]["metadata"]["labels"] == {"team": "vision", "pool": "h100"}
    assert objects["Queue/vision"]["metadata"]["labels"] == {"pool": "h100"}
    assert "kai.scheduler/queue" not in str(objects)


CHANGED = {"podgrouper": {"queueLabelKey": "team"}}


@pytest.mark.parametrize(
    "installation",
    [CHANGED, {"kai-scheduler": CHANGED}, flux(CHANGED), in_hook(config(**{"global": {"queueLabelKey": "team"}}))],
    ids=["values", "subchart", "flux", "hook"],
)
def test_a_changed_queue_label_is_known(installation):
    assert [severity for _, severity in found(installation, TEAM, pod("a"))] == ["error"]
    assert found(installation, TEAM, pod("a", labels={"team": "team"})) == []


def test_before_the_chart_read_that_value_the_usual_label_works():
    assert found(CHANGED, TEAM, pod("a"), version="v0.15.3") == [("kai-chart-value-ignored", "error")]


def test_a_changed_pool_label_is_known():
    queue = TEAM | {"metadata": {"name": "team", "labels": {"pool": "h100"}}}
    objects = [queue, shard("h100", partitionLabelValue="h100"), pod("a")]
    assert found(*objects) == []
    assert found({"global": {"nodePoolLabelKey": "pool"}}, *objects) == [("workload-in-other-node-pool", "error")]


@pytest.mark.parametrize(
    ("installation", "severity"),
    [
        (config(), "error"),
        (config(admission={"gpuSharing": True}), None),
        ({"global": {"gpuSharing": False}}, "error"),
        ({"kai-scheduler": {"global": {"gpuSharing": False}}, "global": {"gpuSharing": True}}, None),
        (flux({}), "warning"),
        (flux({}, valuesFrom=[{"kind": "ConfigMap", "name": "more"}]), None),
    ],
)
def test_gpu_sharing_that_is_left_off_is_known(installation, severity):
    assert found(installation, TEAM, SHARING) == ([("gpu-sharing-off", severity)] if severity else [])


def test_without_either_the_summary_says_that_sharing_was_not_checked():
    assert "GPU sharing" in run("check", "-", input=yaml.safe_dump_all([TEAM, SHARING])).stdout


def test_the_charts_queues_have_the_quota_in_its_values():
    def with_quota(gpus):
        resources = {name: {"quota": gpus if name == "gpu" else -1} for name in ("cpu", "gpu", "memory")}
        values = {"defaultQueue": {"childName": "all", "childResources": resources, "parentResources": resources}}
        return found(values, pod("a", "all", labels={"priorityClassName": "inference"}, gpus=4))

    assert (with_quota(4), with_quota(2)) == ([], [("non-preemptible-above-quota", "error")])


@pytest.mark.parametrize(
    ("values", "needing"),
    [
        ({"defaultQueue": {"childName": "all"}}, pod("a", "default-queue")),
        ({"defaultQueue": {"createDefaultQueue": False}}, kai_queue("child", "default-parent-queue", gpu=(0, 8))),
        ({"defaultPriorityClasses": {"enabled": False}}, pod("a", labels={"priorityClassName": "build"})),
        ({"defaultShard": {"enabled": False}}, TEAM),
        ({"podgrouper": {"enabled": False}}, pod("a")),
        ({"global": {"gpuSharing": True}}, shard("default", usageDBConfig={"clientType": "prometheus"})),
    ],
)
def test_a_part_that_is_left_out_is_missed_by_what_needs_it(values, needing):
    assert (found(values), found(values, needing)) == ([], [("kai-part-left-out", "warning")])


@pytest.mark.parametrize(
    ("values", "rule", "fix"),
    [
        ({"scheduler": {"placementStrategy": "sprad"}}, "shard-strategy-unknown", "did you mean spread?"),
        ({"scheduler": {"args": {"schedule-priod": "1s"}}}, "shard-name-unknown", "schedule-period"),
        ({"scheduler": {"placementStrategy": {"gpu": "spread"}}}, "kai-chart-value-ignored", "write one word"),
        ({"admission": {"gpuSharing": True}}, "kai-chart-value-ignored", "did you mean global.gpuSharing?"),
        ({"global": {"gpuSharring": True}}, "kai-chart-value-ignored", "did you mean global.gpuSharing?"),
        ({"defaultShard": {"enabled": "false"}}, "kai-chart-value-ignored", "without quotes"),
    ],
)
def test_a_mistake_in_the_values_is_reported_at_its_line(values, rule, fix):
    [finding] = checked({"podgrouper": {}} | values)["findings"]
    lines = yaml.safe_dump({"podgrouper": {}} | values).splitlines()
    assert (finding["rule"], fix in finding["fix"]) == (rule, True)
    assert lines[finding["line"] - 1].startswith("  ")
