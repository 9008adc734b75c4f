"""A kind that says only what it is called is placed by the shared compiler and the schedulers."""

import pytest
import yaml

import gangplan
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.registry import WORKLOAD_SECTIONS

CONTAINER = {"name": "main", "image": "trainer", "resources": {"limits": {"nvidia.com/gpu": 1}}}
JOB = {
    "apiVersion": "batch/v1",
    "kind": "Job",
    "spec": {"parallelism": 3, "template": {"spec": {"restartPolicy": "Never", "containers": [CONTAINER]}}},
}


class JobCompiler(KindCompiler):
    kinds = ("Job",)


@pytest.fixture(autouse=True)
def _only_jobs_are_placed(monkeypatch):
    monkeypatch.setattr(KindCompiler, "registered", lambda: {"plain": JobCompiler("plain")})
    monkeypatch.setitem(WORKLOAD_SECTIONS, "ray", ("plain",))


def rendered_by_kind(**scheduler):
    spec = scheduler | {"queues": {"team": {}}, "ray": {"train": {"manifest": JOB, "queue": "team"}}}
    return {body["kind"]: body for body in yaml.safe_load_all(gangplan.render(spec))}


def test_on_volcano_its_pods_join_a_pod_group_of_ours():
    objects = rendered_by_kind(volcano={"version": "v1.15.1"})

    template = objects["Job"]["spec"]["template"]
    assert objects["PodGroup"]["spec"] == {"queue": "team", "minMember": 3, "minResources": {"nvidia.com/gpu": "3"}}
    assert template["metadata"]["annotations"]["scheduling.k8s.io/group-name"] == "job-train-pg"
    assert template["spec"]["schedulerName"] == "volcano"


def test_on_kai_it_gets_the_queue_label_and_the_scheduler_name():
    job = rendered_by_kind(kai={"version": "v0.17.0"})["Job"]

    assert job["metadata"]["labels"] == {"kai.scheduler/queue": "team"}
    assert job["spec"]["template"]["spec"]["schedulerName"] == "kai-scheduler"
