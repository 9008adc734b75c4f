"""The keys of a ResourceQuota, as Kubernetes and the resourcequota plugin read them."""

import pytest

from tests.queue_objects import GPU, conf
from tests.workload_objects import findings_on, manifest, task, template, volcano_job

POD = template(gpu=1, cpu=1)
POD["spec"]["containers"][0]["resources"]["limits"]["cpu"] = 2
JOB = volcano_job(task("w", 4, POD))


def found(hard, *others, **spec):
    quota = manifest("v1", "ResourceQuota", "team", spec={"hard": hard, **spec})
    return [each for each in findings_on(quota, *others) if "resource-quota" in each.rule]


@pytest.mark.parametrize(
    ("key", "needed"),
    [("cpu", 4), ("requests.cpu", 4), ("limits.cpu", 8), (f"requests.{GPU}", 4), ("pods", 4), ("count/pods", 4)],
)
def test_the_api_server_holds_a_gang_to_these_keys(key, needed):
    [finding] = found({key: needed - 1}, JOB)
    assert (finding.severity, finding.fix) == ("error", f"make the gang smaller, or raise {key}")
    assert found({key: needed}, JOB) == []
    assert found({key: 1}, JOB, scopes=["Terminating"]) == []


@pytest.mark.parametrize("key", [GPU, f"limits.{GPU}"])
@pytest.mark.parametrize("others", [[], [JOB]])
def test_these_keys_limit_nothing(key, others):
    [finding] = found({key: 2}, *others)
    assert (finding.severity, finding.fix) == ("warning", f"write requests.{GPU}")
    assert [each.severity for each in found({key: 4, f"requests.{GPU}": 4}, *others)] == ["info"]


def test_the_bare_name_binds_through_the_plugin():
    assert [each.rule for each in found({GPU: 2}, JOB, conf("resourcequota"))] == ["gang-above-resource-quota"]
    assert found({GPU: 4}, JOB, conf("resourcequota")) == []


def test_other_kinds_of_key_are_left_alone():
    keys = ("count/jobs.batch", "gold.storageclass.storage.k8s.io/requests.storage", "openshift.io/images", "secrets")
    assert found(dict.fromkeys(keys, 1), JOB) == []
