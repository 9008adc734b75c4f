"""What is said of a Job that Volcano refuses."""

import pytest

from tests.support import findings_of
from tests.workloads.volcano_job.objects import CASES, errors

PARTITIONS = {"totalPartitions": 2, "partitionSize": 2}
JOB = """
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: j}
    spec:
      policies:
        - {event: PodFailed, action: RestartJob, exitCodes: [137]}
        - {event: PodFailed, action: AbortJob}
      volumes: [{mountPath: /data, volumeClaimName: data, volumeClaim: {}}]
      tasks: [{replicas: 1, template: {spec: {containers: [{name: c, image: x}]}}}]
"""


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("refused", "admitted"))
def test_one_mistake_is_one_error_that_names_it(case):
    messages = [each.message for each in errors(case, "v1.15.1")]
    assert len(messages) == ("refused" in case), messages
    assert all(case["refused"] in each for each in messages), messages


def test_each_mistake_is_on_its_line():
    assert sorted((each.position.line, each.rule) for each in findings_of(JOB)) == [
        (6, "field-unknown"),
        (7, "volcano-job-refused"),
        (8, "volcano-job-refused"),
    ]


def test_in_a_cluster_a_volume_has_the_name_of_the_claim_that_was_made_for_it():
    assert 8 not in [each.position.line for each in findings_of(JOB.replace("{name: j}", "{name: j, uid: a}"))]


@pytest.mark.parametrize(
    ("case", "refusing", "admitting"),
    [
        ({"spec": {"plugins": {"hcclrank": []}}}, "v1.12.2", "v1.12.3"),
        ({"spec": {"plugins": {"ray": []}}}, "v1.12.4", "v1.13.0"),
        ({"spec": {"plugins": {"mpi": ["--master=main"]}}}, "v1.14.4", "v1.15.0"),
        ({"spec": {"policies": [{"event": "PodFailed", "action": "RestartPartition"}]}}, "v1.13.3", "v1.14.0"),
        ({"spec": {"networkTopology": {"mode": "soft", "highestTierName": "Rack"}}}, "v1.14.4", "v1.15.0"),
        ({"task": {"partitionPolicy": PARTITIONS, "minAvailable": 4}}, "v1.14.2", "v1.14.3"),
        ({"task": {"partitionPolicy": PARTITIONS, "minAvailable": 4}}, "v1.15.0", "v1.15.1"),
        ({"task": {"maxRetry": -1}}, "v1.14.0", "v1.13.3"),
    ],
)
def test_versions_differ(case, refusing, admitting):
    assert len(errors(case, refusing)) == 1
    assert errors(case, admitting) == []
