"""What the CRDs state of a kind reaches `check` and `diff`."""

import pytest

from tests.check.running import run
from tests.diff.comparing import manifest, save, summaries

TEMPLATE = {"spec": {"containers": [{"name": "ray", "image": "ray:2"}]}}
CLUSTER = {"headGroupSpec": {"template": TEMPLATE}}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ray(kind, **spec):
    return manifest("ray.io/v1", kind, "it", spec=spec)


@pytest.mark.parametrize(
    ("body", "path"),
    [
        (ray("RayService", serveConfigV2="applications: []"), "spec.rayClusterConfig"),
        (ray("RayCluster", **CLUSTER, workerGroupSpecs=[{"template": TEMPLATE}]), "spec.workerGroupSpecs[0].groupName"),
    ],
)
def test_a_required_field_that_is_missing_is_an_error(body, path):
    result = run("check", save("it.yaml", body))
    assert result.exit_code == 1
    assert f"{path} is missing" in result.output


@pytest.mark.parametrize("kind", ["Config", "SchedulingShard"])
def test_the_namespace_of_a_cluster_scoped_object_is_no_change(kind):
    old, new = (manifest("kai.scheduler/v1", kind, "default", each, spec={}) for each in ({}, {"namespace": "kai"}))
    assert summaries(old, new) == []


def test_writing_out_a_default_is_no_change():
    def service(**options):
        return ray("RayService", rayClusterConfig=CLUSTER, upgradeStrategy={"clusterUpgradeOptions": options})

    assert summaries(service(), service(maxSurgePercent=100)) == []
    assert summaries(service(), service(maxSurgePercent=50)) != []
