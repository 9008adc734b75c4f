"""The spec of a Volcano Job, whether it is the Job's own, a CronJob's or a JobTemplate's."""

from collections.abc import Iterator, Mapping

from gangplan.catalogue import Release
from gangplan.kube.field import Field, Resource
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.scheduler import scheduler_answering
from gangplan.view.workload import Role, Workload, first_set, implied, namespace_of

CRON_JOB = ("batch.volcano.sh", "CronJob")
JOB_FLOW, JOB_TEMPLATE = ("flow.volcano.sh", "JobFlow"), ("flow.volcano.sh", "JobTemplate")


def spec_in(resource: Resource) -> Field:
    return resource["spec"]["jobTemplate"]["spec"] if resource.id.group_kind == CRON_JOB else resource["spec"]


def job_spec(job: Workload) -> Field:
    return spec_in(job.roles[0].template.resource if job.roles else job.resource)


def named_tasks(spec: Field) -> Iterator[tuple[str, Field]]:
    """With the name that the webhook gives to a task that has none."""
    return ((task["name"].text or f"default{index}", task) for index, task in enumerate(spec["tasks"]))


def tasks_of(job: Workload) -> dict[Role, Field]:
    return dict(zip(job.roles, job_spec(job)["tasks"], strict=True))


def task_minimum(release: Release, task: Field) -> int:
    """Its minAvailable, once the webhook has filled that in."""
    policy = task["partitionPolicy"]
    partitioned = policy["minPartitions"].integer(0) * policy["partitionSize"].integer(0)
    return task["minAvailable"].integer(
        partitioned if is_sized_by_partitions(release, task) else task["replicas"].integer(0)
    )


def is_sized_by_partitions(release: Release, task: Field) -> bool:
    policy = task["partitionPolicy"]
    if not policy or not release.has("sub-groups"):
        return False
    return policy["minPartitions"].integer(0) > 0 or not release.has("optional-min-partitions")


def queue_in(spec: Field) -> Field:
    return first_set([spec["queue"]], implied(spec.resource, DEFAULT))


def is_volcanos(cluster: Cluster, resource: Resource) -> bool:
    return scheduler_answering(cluster, spec_in(resource)["schedulerName"].text or BASE_SCHEDULER) == "volcano"


def templates_of(cluster: Cluster, flow: Resource) -> dict[str, Resource | None]:
    """By the name that a JobFlow gives. None for one that is not in the input."""
    names = (step["name"].text for step in flow["spec"]["flows"])
    return {name: job_templates(cluster).get((namespace_of(flow), name)) for name in names}


@per_cluster
def job_templates(cluster: Cluster) -> Mapping[tuple[str, str], Resource]:
    return {(namespace_of(each), each.name): each for each in cluster.of_kind(JOB_TEMPLATE)}


@per_cluster
def used_templates(cluster: Cluster) -> set[Resource | None]:
    return {each for flow in cluster.of_kind(JOB_FLOW) for each in templates_of(cluster, flow).values()}


def unjudged_steps(cluster: Cluster, flow: Resource) -> Iterator[str]:
    for name, template in templates_of(cluster, flow).items():
        if not template:
            yield f"JobTemplate {name} is not in the input"
        elif not (is_volcanos(cluster, template) and any(template["spec"]["tasks"])):
            yield f"JobTemplate {name} gives Volcano no pods"
