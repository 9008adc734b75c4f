import pytest

from tests.batch_objects import findings, job_flow, job_spec, job_template, unchecked, volcano_cron_job, workload

SMALL, LARGE = job_template("prepare", job_spec()), job_template("train", job_spec(4, gpus=4))
PREEMPTABLE = {"volcano.sh/preemptable": "true"}


def after(name, *targets):
    return {"name": name, "dependsOn": {"targets": list(targets)}}


def test_a_flow_has_a_pod_group_for_each_step_and_the_worst_verdict():
    found = workload(job_flow("prepare", after("train", "prepare")), SMALL, LARGE)

    groups = [each["podGroup"] for each in found["podGroups"]]
    assert [(each["metadata"]["name"], each["spec"]["minMember"]) for each in groups] == [
        ("pipeline-prepare-<uid>", 2),
        ("pipeline-train-<uid>", 4),
    ]
    assert found["verdict"] == "never"


@pytest.mark.parametrize("present", [[], [SMALL]])
def test_a_flow_with_a_template_outside_the_input_is_not_vouched_for(present):
    objects = [job_flow("prepare", "score"), *present]

    assert workload(*objects)["verdict"] == "unknown"
    assert unchecked(*objects)[0].endswith("score")
    assert findings(*objects) == {}


def test_a_template_alone_is_judged_as_a_job():
    assert workload(LARGE)["verdict"] == "never"


def test_a_cycle_of_steps_never_starts():
    assert workload(job_flow(after("prepare", "prepare")), SMALL)["verdict"] == "never"


@pytest.mark.parametrize(
    ("objects", "rule", "words"),
    [
        ([job_flow("perpare"), SMALL], "job-flow-stalls", "did you mean prepare?"),
        (
            [job_flow("a", namespace="x"), job_template("a", job_spec(), namespace="y")],
            "job-flow-stalls",
            "namespace y",
        ),
        ([job_flow("prepare", name="p" * 50), SMALL], "volcano-job-refused", "names of 67 characters"),
        ([job_flow("a"), job_template("a", job_spec(), annotations=PREEMPTABLE)], "scheduling-key-misplaced", "copied"),
        ([volcano_cron_job(job_spec(), annotations=PREEMPTABLE)], "scheduling-key-misplaced", "jobTemplate's"),
        ([volcano_cron_job(job_spec(), labels={"volcano.sh/queue-name": "a"})], "scheduling-key-misplaced", "queue"),
        ([volcano_cron_job(job_spec(), name="n" * 53)], "volcano-cron-job-refused", "the most is 52"),
        ([volcano_cron_job(job_spec(), name="n" * 50)], "volcano-job-refused", "names of 68 characters"),
        ([volcano_cron_job(job_spec(), schedule="0 0 2 * * *")], "volcano-cron-job-refused", "five fields"),
        ([volcano_cron_job(job_spec(minAvailable=3))], "gang-waits-for-missing-pods", "waits for 3 pods"),
        ([volcano_cron_job(job_spec(schedulerName="kai-scheduler"))], "scheduler-name-missing", "no gang"),
        (
            [volcano_cron_job(job_spec(schedulerName="volcano")) | {"apiVersion": "batch/v1"}],
            "kind-not-served",
            "batch.volcano.sh/v1alpha1",
        ),
    ],
)
def test_a_mistake_is_found(objects, rule, words):
    assert words in findings(*objects)[rule]


def test_an_old_volcano_has_no_cron_job():
    assert "v1.12" in "".join(findings(volcano_cron_job(job_spec()), flags=["--volcano=v1.12.4"]).values())


def test_a_step_with_only_a_probe_starts_at_once():
    def probing(probes):
        return job_flow({"name": "prepare", "dependsOn": {"probe": {"tcpSocketList": probes}}})

    assert "starts at once" in findings(probing([{"port": 80}]), SMALL)["job-flow-probe-ignored"]
    assert findings(probing([]), SMALL) == {}
