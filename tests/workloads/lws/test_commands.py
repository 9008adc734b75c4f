"""The controller's setting in each of its forms, and a set through import and diff."""

import json

import pytest
import yaml
from click.testing import CliRunner

from gangplan.cli import main
from tests.workload_objects import manifest
from tests.workloads.lws.test_sets import EXCLUSIVE, KAI, QUEUE, lws

ON = {"gangSchedulingManagement": {"schedulerProvider": "volcano"}}


def config_map(settings, group="config.lws.x-k8s.io"):
    conf = yaml.safe_dump({"apiVersion": f"{group}/v1alpha1", "kind": "Configuration", **settings})
    return manifest("v1", "ConfigMap", "manager-config", data={"controller_manager_config.yaml": conf})


def release(**spec):
    chart = {"spec": {"chart": "lws", "version": "0.10.0"}}
    return manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "lws", spec={"chart": chart, **spec})


def run(folder, command, *files, flags=()):
    paths = [folder / f"{index}.yaml" for index in range(len(files))]
    for path, objects in zip(paths, files, strict=True):
        path.write_text(yaml.safe_dump_all(objects))
    return CliRunner().invoke(main, [command, *map(str, paths), *flags], catch_exceptions=False)


@pytest.mark.parametrize(
    ("setting", "rules"),
    [
        (config_map(ON), ["gang-waits-for-itself"]),
        (config_map({}), ["operator-gang-scheduling-off"]),
        (config_map({}, "config.jobset.x-k8s.io"), []),
        (release(values=ON), ["gang-waits-for-itself"]),
        (release(), ["operator-gang-scheduling-off"]),
        (release(valuesFrom=[{"kind": "ConfigMap", "name": "elsewhere"}]), []),
        (ON, ["gang-waits-for-itself"]),
    ],
)
def test_the_setting_is_read_from_the_input(tmp_path, setting, rules):
    result = run(tmp_path, "check", [lws(on_set={QUEUE: "research", **EXCLUSIVE})], [setting], flags=["--format=json"])
    assert [each["rule"] for each in json.loads(result.stdout)["findings"]] == rules


@pytest.mark.parametrize("objects", [[lws(KAI)], [lws(on_set={QUEUE: "default"}), config_map(ON)]])
def test_an_import_keeps_it_whole_and_diffs_empty(tmp_path, objects):
    spec = yaml.safe_load(run(tmp_path, "import", objects).stdout)
    assert "leaderWorkerTemplate" in str(spec)
    assert json.loads(run(tmp_path, "diff", objects, [spec], flags=["--format=json"]).stdout)["changes"] == []


@pytest.mark.parametrize(
    ("new", "is_refused"), [(lws(KAI, 8, subGroupPolicy={"subGroupSize": 4}), True), (lws(KAI, 6, replicas=5), False)]
)
def test_only_some_edits_reach_a_running_set(tmp_path, new, is_refused):
    assert ("ignore or refuse" in run(tmp_path, "diff", [lws(KAI, 8)], [new]).stdout) == is_refused
