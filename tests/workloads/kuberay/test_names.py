"""The names of Ray objects, and of the scheduler that a pod asks for."""

import pytest

from tests.support import findings_of


def rejections(kind, metadata, kuberay="v1.7.0"):
    text = f"apiVersion: ray.io/v1\nkind: {kind}\nmetadata: {{{metadata}}}\nspec: {{}}\n"
    return findings_of(text, "ray-name-rejected", kuberay=kuberay)


@pytest.mark.parametrize(
    ("kind", "kuberay", "most"),
    [
        ("RayCluster", "v1.4.2", 53),
        ("RayJob", "v1.7.0", 47),
        ("RayService", "v1.7.0", 47),
        ("RayCronJob", "v1.6.2", 41),
        ("RayCronJob", "v1.7.0", 36),
    ],
)
def test_the_longest_name(kind, kuberay, most):
    [finding] = rejections(kind, f"name: {'x' * (most + 1)}", kuberay)
    assert (finding.position.line, finding.fix) == (3, f"shorten the name to {most} characters")
    assert rejections(kind, f"name: {'x' * most}", kuberay) == []


def test_a_generated_name_has_five_more_characters():
    [finding] = rejections("RayJob", f"generateName: {'x' * 42}-")
    assert finding.fix == "shorten the name to 42 characters"
    assert rejections("RayJob", f"generateName: {'x' * 41}-") == []


@pytest.mark.parametrize("name", ["2nd", "v1.2"])
def test_a_cron_job_needs_a_name_that_its_jobs_can_have(name):
    [finding] = rejections("RayCronJob", f"name: {name}")
    assert "DNS-1035" in finding.message


@pytest.mark.parametrize(("owners", "lines"), [("[]", [4]), ("[{kind: ReplicaSet, name: a}]", [])])
def test_an_empty_list_of_owners_is_no_owner(owners, lines):
    pod = f"apiVersion: v1\nkind: Pod\nmetadata: {{name: p, ownerReferences: {owners}}}\n"
    findings = findings_of(pod + "spec: {schedulerName: volcano-scheduler}", "scheduler-name-unknown")
    assert [each.position.line for each in findings] == lines
