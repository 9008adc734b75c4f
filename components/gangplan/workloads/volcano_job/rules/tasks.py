"""Volcano Jobs whose tasks, minimums and priorities do not fit together."""

from collections.abc import Iterator

from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.schedulers.volcano.analysis.queues import volcano_conf
from gangplan.schedulers.volcano.rules.sources import VOLCANO_JOB_INFO_GO
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups
from gangplan.workloads.volcano_job.rules.admission.tasks import size_findings
from gangplan.workloads.volcano_job.view import volcano_jobs
from gangplan.workloads.volcano_job.view.jobs import job_spec, task_minimum

_CONTROLLER = "volcano:pkg/controllers/job/job_controller_actions.go"


def _jobs(cluster: Cluster) -> Iterator[tuple[Workload, Field]]:
    return ((each, job_spec(each)) for each in volcano_jobs(cluster))


@rule(
    "volcano-job-deadlocked",
    Severity.ERROR,
    summary="A Volcano Job's gang counts tasks that wait for the gang to run.",
    reason="A task with dependsOn gets no pods until the tasks that it names are ready, and those do not start "
    "until minAvailable pods exist. Left out, minAvailable counts every task.",
    sources=[_CONTROLLER, "volcano:pkg/scheduler/plugins/gang/gang.go"],
)
def volcano_job_deadlocked(cluster: Cluster) -> Findings:
    for job, spec in _jobs(cluster):
        group, conf = pod_groups(cluster).get(job), volcano_conf(cluster, job)
        later = {
            role.name: role.count
            for role, task in zip(job.roles, spec["tasks"], strict=True)
            if task["dependsOn"]["name"].texts
        }
        if group and later and not (conf and conf.lacks("gang")):
            size, first = (
                group.spec["minMember"].integer(0),
                sum(role.count for role in job.roles) - sum(later.values()),
            )
            if 0 < first < size <= first + sum(later.values()):
                message = (
                    f"{title(job)} waits for a minAvailable of {size} pods, but dependsOn holds back "
                    f"{listing(later)} until the first {first} run"
                )
                yield FindingAt(spec["minAvailable"], message, f"set the Job's minAvailable to {first} or less")


@rule(
    "task-minimum-ignored",
    Severity.WARNING,
    summary="A Volcano Job's minAvailable is below the sum of its tasks' minimums.",
    reason="The scheduler then checks no task's minimum, and starts the job with any of its pods.",
    sources=[VOLCANO_JOB_INFO_GO],
)
def task_minimum_ignored(cluster: Cluster) -> Findings:
    for job, spec in _jobs(cluster):
        tasks, size = list(spec["tasks"]), spec["minAvailable"]
        # The webhook writes a minimum into every task, and a job with dependencies has no other choice.
        if (
            is_from_server(job.resource)
            or any(task["dependsOn"] for task in tasks)
            or any(size_findings(cluster.releases["volcano"], spec))
        ):
            continue
        wanted = sum(task_minimum(cluster.releases["volcano"], task) for task in tasks)
        if 0 < size.integer(0) < wanted and any(task["minAvailable"].integer(0) for task in tasks):
            message = f"{title(job)} has minAvailable {size.text}, so its tasks' minimums, {wanted} in all, are ignored"
            yield FindingAt(size, message, f"set the Job's minAvailable to {wanted}, or leave it out")


@rule(
    "volcano-job-priority-unset",
    Severity.WARNING,
    summary="Every task of a Volcano Job has the same priority class, and the Job has none.",
    reason="Jobs are ordered, and preempt one another, by the class of their PodGroup. That comes from the Job alone.",
    sources=[_CONTROLLER, "volcano:pkg/scheduler/plugins/priority/priority.go"],
)
def volcano_job_priority_unset(cluster: Cluster) -> Findings:
    for job, _ in _jobs(cluster):
        classes = {name.text: name for name in (role.spec["priorityClassName"] for role in reversed(job.roles))}
        if job.scheduler and len(classes) == 1 and "" not in classes and not job.priority_class.text:
            [(name, at)] = classes.items()
            message = (
                f"{title(job)} has priorityClassName {name} only on its pods, so as a job it has the default priority"
            )
            yield FindingAt(at, message, f"set priorityClassName: {name} in the Job's spec")
