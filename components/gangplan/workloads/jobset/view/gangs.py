"""Whether the pods that a PodGroup waits for are created before it starts."""

from collections.abc import Iterator, Sequence

from gangplan.findings import listing
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER, KAI_STALENESS
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.scheduler import SchedulerView, scheduler_answering
from gangplan.view.words import pods_of
from gangplan.view.workload import Role, Workload
from gangplan.view.workload_kind import integration_of
from gangplan.workloads.jobset.names import EXCLUSIVE_TOPOLOGY
from gangplan.workloads.jobset.view.jobs import ReplicatedJob, jobs_of
from gangplan.workloads.jobset.view.kai import JobSetOnKai, leaf_minimum, too_few_pods
from gangplan.workloads.jobset.view.obstacles import (
    JobSetCause,
    created_at_first,
    is_held_back,
    waits_for_earlier_jobs,
    waits_for_first_pod,
)

NEVER_STALE = f'{KAI_STALENESS}: "-1s"'


def gang_obstacles(cluster: Cluster, workload: Workload, group: PodGroup) -> Iterator[Reason]:
    integration = integration_of(cluster, workload)
    if isinstance(integration, JobSetOnKai) and integration.has_sub_groups and not workload.joins:
        yield from _by_sub_groups(cluster, workload, group)
    else:
        yield from _by_count(cluster, workload, group)
    if exclusive := [job.name for job in jobs_of(workload) if job.exclusive]:
        yield f"{listing(exclusive)} uses {EXCLUSIVE_TOPOLOGY}, which gangplan does not simulate"


def _by_sub_groups(cluster: Cluster, workload: Workload, group: PodGroup) -> Iterator[Reason]:
    """Once enough replicated jobs have started, KAI binds whatever pods the others have, however few."""
    jobs, needed = jobs_of(workload), group.spec["minSubGroup"].integer(1)
    yield from (f"{job.name} has no replicas, which KAI's webhook may refuse" for job in jobs if not job.replicas)
    short = {job: list(too_few_pods(job)) for job in jobs}
    for job in (job for job in jobs if _goes_elsewhere(cluster, workload, job)):
        short[job].append(_bypasses(cluster, workload, job))
    stuck = [job for job in jobs if job.replicas and job.waits_for_first_pod and leaf_minimum(job).value > 1]
    first = [job for job in jobs if not is_held_back(job, jobs)]
    faults = [each for job in jobs for each in short[job]]
    if sum(not short[job] and job not in stuck for job in first) < needed:
        yield from (*faults, *(waits_for_first_pod(job) for job in stuck if job in first or needed == len(jobs)))
        if len(first) < needed and any(job.count for job in jobs if job not in first):
            fix = f'annotate the {workload.resource.id.kind} with {KAI_MIN_MEMBER}: "{len(first)}" and {NEVER_STALE}'
            yield waits_for_earlier_jobs(jobs, fix)
    elif needed < len(jobs):
        yield f"its gang starts with {needed} of its {len(jobs)} replicated jobs, and room for the rest is not judged"
        if not group.spec["stalenessGracePeriod"].text.startswith("-"):
            yield from (
                each._replace(reason=f"{each.reason}, and is evicted for it", is_certain=False) for each in faults
            )


def _by_count(cluster: Cluster, workload: Workload, group: PodGroup) -> Iterator[Reason]:
    key, spec = SchedulerView.registered()[str(workload.scheduler)].pod_group_key, group.spec
    joined = [role for role in workload.roles if not workload.joins or role.annotations[key].text == workload.joins]
    strays = [role for role in joined if _goes_elsewhere(cluster, workload, role)]
    jobs = [role for role in joined if isinstance(role, ReplicatedJob) and role not in strays]
    size, pods = _size(group), sum(role.count for role in joined)
    reaching = pods - sum(role.count for role in strays)
    at_first = reaching - sum(job.count - created_at_first(job, jobs) for job in jobs)
    if reaching < size <= pods:
        yield _bypasses(cluster, workload, strays[0])
    elif at_first < size <= pods:
        yield _deadlock(workload, jobs, size, at_first)
    elif strays or (at_first < pods and spec.has_any("subGroups", "subGroupPolicy", "minTaskMember")):
        yield "some of its pods are created later or go to another scheduler, and its gang may need those"


def _size(group: PodGroup) -> int:
    """KAI's subgroups decide it where there are any. Optional ones leave it open."""
    spec, sub_groups = group.spec, list(group.spec["subGroups"])
    if any(each["minSubGroup"] for each in (spec, *sub_groups)):
        return 0
    return sum(each["minMember"].integer(0) for each in sub_groups or [spec])


def _deadlock(workload: Workload, jobs: Sequence[ReplicatedJob], size: int, at_first: int) -> Obstacle:
    if not any(job.count and is_held_back(job, jobs) for job in jobs):
        return waits_for_first_pod(next(job for job in jobs if created_at_first(job, jobs) < job.count))
    if workload.joins:
        fix = f"lower the PodGroup's minimum from {size} to {at_first}, or start all the Jobs together"
    else:
        fix = f"start all the Jobs together, or have the pods join a PodGroup of your own with minMember: {at_first}"
    return waits_for_earlier_jobs(jobs, fix)


def _goes_elsewhere(cluster: Cluster, workload: Workload, role: Role) -> bool:
    reached = scheduler_answering(cluster, role.spec["schedulerName"].text)
    return isinstance(role, ReplicatedJob) and role.count > 0 and reached != workload.scheduler


def _bypasses(cluster: Cluster, workload: Workload, role: Role) -> Obstacle:
    name = SchedulerView.registered()[str(workload.scheduler)].scheduler_names(cluster)[0]
    reason = f"waits for {pods_of(role.count, [role.name])}, whose template does not ask for {name}"
    fix = f"set schedulerName: {name} on every template"
    return Obstacle(JobSetCause.BYPASSES_SCHEDULER, role.spec["schedulerName"], reason, fix)
