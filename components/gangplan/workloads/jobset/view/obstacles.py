"""What JobSet's controller and webhooks do that keeps pods from being created."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from gangplan.findings import did_you_mean, listing
from gangplan.kube.field import Field
from gangplan.view.obstacles import Obstacle, Obstacles
from gangplan.workloads.jobset.names import EXCLUSIVE_TOPOLOGY
from gangplan.workloads.jobset.view.jobs import ReplicatedJob, is_in_order

_LONGEST_NAME = 63


class JobSetCause(Enum):
    REFUSED = auto()
    MINIMUM_INVALID = auto()
    WAITS_FOR_ITSELF = auto()
    BYPASSES_SCHEDULER = auto()


def refusals(name: Field, job_set: Field, jobs: Sequence[ReplicatedJob]) -> Obstacles:
    for at, why, fix in _faults(name, job_set, jobs):
        yield Obstacle(JobSetCause.REFUSED, at, f"cannot run, since {why}", fix)


def _faults(name: Field, job_set: Field, jobs: Sequence[ReplicatedJob]) -> Iterator[tuple[Field, str, str]]:
    earlier: list[str] = []
    for job in jobs:
        needs, spec = job.entry["dependsOn"], job.entry["template"]["spec"]
        if needs.raw and is_in_order(job_set):
            yield needs, "it has both dependsOn and startupPolicyOrder: InOrder", "remove startupPolicy"
        for need in (each["name"] for each in needs if each["name"].text not in earlier):
            is_later = any(each.name == need.text for each in jobs)
            fix = f"list {need.text} first" if is_later else did_you_mean(need.text, earlier, "remove it")
            yield need, f"{job.name} depends on {need.text}, which is not listed before it", fix
        earlier.append(job.name)
        is_indexed = spec["completionMode"].text != "NonIndexed"
        if is_indexed and spec["parallelism"] and job.completions is None:
            why = f"the Jobs of {job.name} are Indexed, as JobSet's are by default, and have no completions"
            yield spec["parallelism"], why, f"set completions: {job.parallelism}"
        longest = f"{name.text}-{job.name}-{max(job.replicas - 1, 0)}"
        longest += f"-{job.completions - 1}-xxxxx" if is_indexed and job.completions else ""
        if (excess := len(longest) - _LONGEST_NAME) > 0:
            why = f"a name like {longest} has more than {_LONGEST_NAME} characters"
            yield name, why, f"shorten its name, or that of {job.name}, by {excess}"


def created_at_first(job: ReplicatedJob, gang: Sequence[ReplicatedJob]) -> int:
    """How many of its pods exist before any pod of the gang is scheduled."""
    if is_held_back(job, gang):
        return 0
    return min(job.count, job.replicas) if job.waits_for_first_pod else job.count


def is_held_back(job: ReplicatedJob, gang: Sequence[ReplicatedJob]) -> bool:
    return bool(job.after) and any(each.name in job.after for each in gang)


def waits_for_earlier_jobs(gang: Sequence[ReplicatedJob], fix: str) -> Obstacle:
    later = [job for job in gang if job.count and is_held_back(job, gang)]
    first = (job.name for job in gang if job.name in later[0].after)
    reason = (
        f"waits for the pods of {listing(job.name for job in later)}, "
        f"which {later[0].ordered_by.path[-1]} holds back until those of {listing(first)} have started"
    )
    return Obstacle(JobSetCause.WAITS_FOR_ITSELF, later[0].ordered_by, reason, fix)


def waits_for_first_pod(job: ReplicatedJob) -> Obstacle:
    assert job.exclusive
    reason = f"waits for all pods of a Job of {job.name}, but {EXCLUSIVE_TOPOLOGY} admits only one until that is bound"
    fix = "remove it, and hold each Job to a domain with the scheduler's own topology keys"
    return Obstacle(JobSetCause.WAITS_FOR_ITSELF, job.exclusive, reason, fix)
