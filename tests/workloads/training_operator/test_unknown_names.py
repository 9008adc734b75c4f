"""Versions, fields and flags that Kubeflow's operators do not have."""

import pytest

from tests.workloads.jobset.objects import explained, report, rules
from tests.workloads.training_operator.objects import job

ROLES = {"Launcher": 1, "Worker": 2}


def fixes(manifest):
    return [(each["rule"], each["fix"]) for each in report("check", [manifest])["findings"]]


@pytest.mark.parametrize(
    ("spec", "fix"),
    [
        ({"runPolicy": {"minAvailable": 2}}, "write spec.runPolicy.schedulingPolicy.minAvailable"),
        ({"runPolicy": {"priorityClassName": "high"}}, "write spec.runPolicy.schedulingPolicy.priorityClass"),
        ({"policy": {"minMember": 2}}, "did you mean minAvailable?"),
        ({"policy": {"queueName": "team"}}, "did you mean queue?"),
        ({"policy": {"schedulerName": "volcano"}}, "write it in the spec of each pod template"),
        ({"schedulerName": "volcano"}, "write it in the spec of each pod template"),
    ],
)
def test_a_scheduling_field_that_the_crd_lacks(spec, fix):
    assert fixes(job("MPIJob", ROLES, **spec)) == [("field-unknown", fix)]


def test_every_field_of_a_policy_is_accepted():
    policy = {"queue": "a", "priorityClass": "b", "minAvailable": 3, "minResources": {}, "scheduleTimeoutSeconds": 9}
    assert rules([job("MPIJob", ROLES, version="v2beta1", policy=policy)]) == []


@pytest.mark.parametrize(
    ("kind", "roles", "version"), [("MPIJob", ROLES, "v1alpha2"), ("TFJob", {"Worker": 2}, "v2beta1")]
)
def test_a_version_that_is_not_served(kind, roles, version):
    manifest = job(kind, roles, version=version, scheduler="volcano", policy={"minAvailable": 2})
    assert rules([manifest]) == ["kind-not-served"]
    assert "never" in str(explained([manifest])["verdict"])


@pytest.mark.parametrize(
    ("image", "flag", "is_wrong"),
    [
        ("training-operator:v1.9.4", "--enable-gang-scheduling=true", True),
        ("training-operator:v1.5.0", "--enable-gang-scheduling=true", False),
        ("training-operator:v1-3f15cb8", "--enable-gang-scheduling=true", False),
        ("training-operator:v1.9.4", "-gang-scheduler-name=volcano", False),
        ("mpi-operator:latest", "--gang-scheduler-name=volcano", True),
        ("mpi-operator:0.8.0", "--enable-gang-scheduling", True),
        ("mpi-operator:0.8.0", "--gang-scheduling=true", True),
        ("mpi-operator:0.8.0", "--gang-scheduling=scheduler-plugins", False),
    ],
)
def test_an_operators_gang_flag(image, flag, is_wrong):
    spec = {"template": {"spec": {"containers": [{"name": "main", "image": image, "args": [flag]}]}}}
    deployment = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "operator"}, "spec": spec}
    assert rules([deployment]) == ["operator-gang-scheduler-unsupported"] * is_wrong
