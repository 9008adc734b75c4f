"""gangplan finds an error in exactly the Jobs that Volcano's CRD and webhook refuse, and sizes the others alike."""

import pytest
import yaml

from gangplan.view.workloads import pod_groups
from tests.conformance.recording import confirm, replayed
from tests.conformance.releases import VOLCANO_RELEASES
from tests.harness.api import ApiError
from tests.harness.cluster import start_cluster
from tests.harness.stand_ins import create_builtin_queues
from tests.harness.volcano_webhook import upstream_program, volcano_webhook
from tests.harness.waiting import wait_until
from tests.support import cluster_from
from tests.workloads.volcano_job.objects import CASES, errors, job

_REFUSALS = ("denied the request", "is invalid", "failed to create typed patch object")


def answer_of(api, case):
    """The minAvailable with which the Job is admitted."""
    try:
        return api.apply(job(case), dry_run=True)["spec"]["minAvailable"]
    except ApiError as error:
        if not any(words in str(error) for words in _REFUSALS):
            raise
        return "refused"


@pytest.mark.cluster
@pytest.mark.parametrize("release", VOLCANO_RELEASES, ids=str)
def test_the_webhook_answers_as_recorded(release, tmp_path):
    upstream_program("vc-webhook-manager", release)
    cases = [{key: value for key, value in case.items() if key != "refused"} for case in CASES]
    with start_cluster(tmp_path, (release,)) as cluster:
        create_builtin_queues(cluster.api)
        with volcano_webhook(cluster, release=release):
            wait_until(lambda: answer_of(cluster.api, {}) != "refused", "the default queue is open")
            answers = [answer_of(cluster.api, case) for case in cases]

    confirm("job-admission", release, cases, answers)


@replayed("job-admission")
def test_the_rules_refuse_the_same_jobs(source, case, answer):
    volcano = source.removeprefix("volcano-")

    assert bool(errors(case, volcano)) == (answer == "refused")
    if answer != "refused":
        [group] = pod_groups(cluster_from(yaml.safe_dump(job(case)), volcano=volcano)).values()
        assert group.spec["minMember"].value == answer
