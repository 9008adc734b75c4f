import pytest

from tests.batch_objects import cron_job, findings, pod, unchecked, workload

QUEUE = {"labels": {"kai.scheduler/queue": "research"}}
SIZE = {"annotations": {"scheduling.volcano.sh/group-min-member": "4"}}


@pytest.mark.parametrize(("scheduler", "keys"), [("kai-scheduler", QUEUE), ("volcano", SIZE)])
def test_keys_count_only_in_the_job_template(scheduler, keys):
    [(rule, words)] = findings(cron_job(pod(scheduler), metadata=keys)).items()

    assert rule == "scheduling-key-misplaced"
    assert "in the CronJob's own" in words
    assert "in the jobTemplate's" in words
    assert findings(cron_job(pod(scheduler), job_metadata=keys)) == {}


def test_a_run_is_judged_as_a_gang():
    assert workload(cron_job(pod("volcano", 2), job_metadata=SIZE))["verdict"] == "possible"
    assert workload(cron_job(pod("volcano", 4), job_metadata=SIZE))["verdict"] == "never"


def test_a_queue_in_the_job_template_needs_a_scheduler_name():
    assert list(findings(cron_job(pod(), job_metadata=QUEUE))) == ["scheduler-name-missing"]


def test_one_for_another_scheduler_draws_nothing():
    assert findings(cron_job(pod())) == {}


def test_the_job_template_can_keep_the_pod_grouper_away():
    template = pod("kai-scheduler", annotations={"pod-group-name": "own"})
    skips = {"annotations": {"kai.scheduler/skip-podgrouper": "true"}}

    assert list(findings(cron_job(template))) == ["pod-group-overwritten"]
    assert list(findings(cron_job(template, job_metadata=skips))) == ["pod-group-shared-by-runs"]


def test_a_scheduler_name_is_judged_with_nothing_else_of_ours_in_the_input():
    assert "did you mean volcano?" in findings(cron_job(pod("volcanno")))["scheduler-name-unknown"]
    assert unchecked(cron_job(pod("vulkan"))) == ["its pods go to vulkan, a scheduler that gangplan does not know"]
    assert unchecked(cron_job(pod("default-scheduler"))) == []
