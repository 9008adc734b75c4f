import pytest

from gangplan.workloads.kuberay.edits import ignored_edits
from tests.workloads.kuberay.objects import ray_cluster, ray_job

WORKER = "spec.workerGroupSpecs.workers"


def with_memory(amount):
    manifest = ray_cluster()
    manifest["spec"]["headGroupSpec"]["template"]["spec"]["containers"][0]["resources"]["limits"]["memory"] = amount
    return manifest


def recreating(manifest):
    manifest["spec"]["upgradeStrategy"] = {"type": "Recreate"}
    return manifest


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ray_cluster(replicas=2), ray_cluster(replicas=5, maxReplicas=9)),
        (ray_cluster(), ray_cluster(groups=["first", "workers"])),
        (ray_cluster(), ray_cluster(numOfHosts=1, rayStartParams={})),
        (with_memory("8Gi"), with_memory("8192Mi")),
        (ray_cluster(), ray_cluster() | {"metadata": {"labels": {"team": "vision"}}}),
        (recreating(ray_cluster()), recreating(ray_cluster(image="ray:3"))),
        (ray_job(), ray_job(suspend=True)),
    ],
    ids=["scaling", "new group", "defaults", "same amount", "other label", "recreate", "suspend"],
)
def test_an_edit_that_takes_effect_or_means_nothing_passes(old, new):
    assert ignored_edits(old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        (
            ray_cluster(gpus=1),
            ray_cluster(gpus=2),
            f"{WORKER}.template.spec.containers[0].resources.limits.nvidia.com/gpu",
        ),
        (ray_cluster(groups=["first", "workers"]), ray_cluster(groups=["first"]), WORKER),
        (
            ray_cluster(),
            ray_cluster() | {"metadata": {"labels": {"kai.scheduler/queue": "a"}}},
            "metadata.labels.kai.scheduler/queue",
        ),
        (ray_job(), ray_job(entrypoint="python other.py"), "spec.entrypoint"),
    ],
    ids=["template", "removed group", "queue", "entrypoint"],
)
def test_an_edit_that_a_running_cluster_ignores_is_named(old, new, path):
    assert ignored_edits(old, new) == [path]
