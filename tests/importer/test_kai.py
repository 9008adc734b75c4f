"""A KAI cluster comes back as the spec's own keys."""

import yaml

import gangplan
from gangplan.plan import plan_file
from tests.importer.running import run_import
from tests.queue_objects import kai_queue, manifest, shard
from tests.schedulers.kai.test_gpu_shares import SERVER
from tests.schedulers.kai.test_installation import in_hook
from tests.support import objects_of

POOL = "kai.scheduler/node-pool"
POOLS = {
    "h100": {},
    "l4": {
        "partitionLabelValue": "L4",
        "placementStrategy": {"gpu": "spread"},
        "preemptMinRuntime": "10m",
        "kValue": 0,
        "args": {"v": "4"},
        "plugins": {"elastic": {"enabled": False}},
        "timeBasedFairShare": {"connectionString": "http://prometheus:9090", "windowSize": "2w"},
    },
}


def imported(folder, objects):
    result = run_import(folder, objects, "--kai=v0.17.0")
    assert result.changes == []
    return result.spec


def test_what_a_spec_renders_comes_back_as_that_spec(tmp_path):
    spec = {
        "kai": {"version": "v0.17.0", "pools": POOLS},
        "queues": {"research": {"pool": "h100"}, "vision": {"parent": "research"}, "serving": {"pool": "l4"}},
        "workloads": {"a": {"queue": "serving", "manifest": SERVER, "groups": {"a": {"gpuMemory": "10Gi"}}}},
    }
    back = imported(tmp_path, gangplan.render(spec))
    assert back["workloads"]["a"].pop("manifest")["spec"] == spec["workloads"]["a"].pop("manifest")["spec"]
    assert back == {"apiVersion": "gangplan/v1", "adopt": True, "protect": True, **spec}


def test_the_installation_stays_with_its_chart(tmp_path):
    settings = {"global": {"nodePoolLabelKey": "pool", "queueLabelKey": "kai.scheduler/queue"}}
    config = manifest("kai.scheduler/v1", "Config", "kai-config", spec=settings | {"admission": {"gpuSharing": True}})
    default = shard(
        "default", partitionLabelValue="", goMemLimitRatio=0.9, placementStrategy={"cpu": "binpack", "gpu": "binpack"}
    )
    default["metadata"]["annotations"] = {"helm.sh/resource-policy": "keep"}
    queue = kai_queue("team") | {"metadata": {"name": "team", "labels": {"pool": "h100"}}}
    spec = imported(tmp_path, [config, default, queue])
    pools = {"default": {"managedBy": "chart"}, "h100": {"external": True}}
    assert spec["kai"] == {"version": "v0.17.0", "nodePoolLabelKey": "pool", "gpuSharing": True, "pools": pools}
    assert (spec["queues"]["team"]["pool"], "labels" in spec["queues"]["team"], "extraObjects" in spec) == (
        "h100",
        False,
        False,
    )


def test_chart_values_say_the_same(tmp_path):
    values = {"global": {"gpuSharing": True}, "scheduler": {"placementStrategy": "spread"}}
    spec = run_import(tmp_path, yaml.safe_dump_all([values, kai_queue("team")]), "--kai=v0.17.0").spec
    pools = {"default": {"managedBy": "chart", "placementStrategy": "spread"}}
    assert (spec["kai"], "extraObjects" in spec) == ({"version": "v0.17.0", "gpuSharing": True, "pools": pools}, False)


def test_a_shard_that_a_pool_cannot_say_is_kept_and_still_named(tmp_path):
    spec = imported(tmp_path, [shard("h100", partitionLabelValue="h100", novel=1), kai_queue("team", pool="h100")])
    assert (spec["kai"]["pools"], list(spec["extraObjects"])) == ({"h100": {"external": True}}, ["h100"])
    assert spec["queues"]["team"]["pool"] == "h100"


def test_a_child_outside_its_parents_pool_stays_there(tmp_path):
    spec = imported(tmp_path, [kai_queue("dept", pool="h100"), kai_queue("team", "dept"), kai_queue("odd", pool="A_1")])
    assert [spec["queues"][name].get("pool") for name in ("dept", "team", "odd")] == ["h100", "default", None]
    assert spec["queues"]["odd"]["labels"] == {POOL: "A_1"}


def test_a_config_that_a_hook_applies_counts(tmp_path):
    hook = in_hook(manifest("kai.scheduler/v1", "Config", "kai-config", spec={"global": {"queueLabelKey": "team"}}))
    hook["metadata"]["annotations"] = {"helm.sh/hook": "post-install"}
    assert imported(tmp_path, [hook, kai_queue("team")])["kai"] == {"version": "v0.17.0", "queueLabelKey": "team"}


def test_a_password_for_the_usage_database_goes_through_the_environment(tmp_path):
    usage = {"clientType": "prometheus", "connectionString": "http://kai:hunter2@prometheus:9090"}
    result = run_import(tmp_path, [shard("h100", partitionLabelValue="h100", usageDBConfig=usage)], "--kai=v0.17.0")
    variable = result.spec["kai"]["pools"]["h100"]["timeBasedFairShare"]["connectionString"]["fromEnv"]
    objects = objects_of(plan_file(result.file), {variable: usage["connectionString"]})
    assert objects["SchedulingShard/h100"]["spec"]["usageDBConfig"] == usage
