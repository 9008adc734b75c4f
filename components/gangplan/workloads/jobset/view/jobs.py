"""The replicated jobs of a JobSet, as roles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gangplan.kube.field import Field
from gangplan.view.workload import Role, Workload
from gangplan.workloads.jobset.names import (
    EXCLUSIVE_TOPOLOGY,
    JOB_GLOBAL_INDEX,
    JOB_INDEX,
    JOB_SET_NAME,
    NODE_SELECTOR_STRATEGY,
    REPLICATED_JOB_NAME,
)


@dataclass(eq=False, kw_only=True)
class ReplicatedJob(Role):
    entry: Field
    """In `replicatedJobs`."""
    replicas: int
    parallelism: int
    completions: int | None
    after: frozenset[str]
    """The replicated jobs that must be ready, or complete, before it is created."""
    ordered_by: Field
    exclusive: Field | None
    """The annotation that gives each Job a domain to itself."""
    waits_for_first_pod: bool
    """Whether a Job's other pods are refused until its first is scheduled."""

    @property
    def job_metadata(self) -> Field:
        return self.entry["template"]["metadata"]

    @property
    def job_size(self) -> int:
        """How many pods of one Job exist at once."""
        return self.count // self.replicas if self.replicas else 0

    def one_job(self) -> "ReplicatedJob":
        return replace(self, count=self.job_size, replicas=1)


@dataclass(eq=False, kw_only=True)
class JobSetWorkload(Workload):
    job_set: Field
    """With a JobSet's `metadata` and `spec`, wherever they are written."""
    all_jobs: Sequence[ReplicatedJob]
    """Also those that get other PodGroups."""

    @property
    def is_finished(self) -> bool:
        reached = (each["type"].text for each in self.resource["status"]["conditions"] if each["status"].text == "True")
        return not {"Complete", "Completed", "Failed"}.isdisjoint(reached)

    def inner_metadata(self) -> dict[str, list[Field]]:
        return {"a Job template's": [job.job_metadata for job in jobs_of(self)]}


def job_set_of(workload: Workload) -> Field:
    assert isinstance(workload, JobSetWorkload)
    return workload.job_set


def jobs_of(workload: Workload) -> Sequence[ReplicatedJob]:
    """Other objects may have joined its PodGroup."""
    return [role for role in workload.roles if isinstance(role, ReplicatedJob)]


def is_in_order(job_set: Field) -> bool:
    return job_set["spec"]["startupPolicy"]["startupPolicyOrder"].text == "InOrder"


def _written_size(entry: Field) -> tuple[int, int | None]:
    spec = entry["template"]["spec"]
    parallelism = spec["parallelism"].integer(1)
    return parallelism, spec["completions"].integer(parallelism) if spec["completions"] else None


def replicated_jobs(
    name: str, job_set: Field, size_of: Callable[[Field], tuple[int, int | None]] = _written_size
) -> tuple[ReplicatedJob, ...]:
    """`size_of` gives an entry's parallelism and completions."""
    jobs: list[ReplicatedJob] = []
    for entry in job_set["spec"]["replicatedJobs"]:
        replicas, (parallelism, completions) = max(entry["replicas"].integer(1), 0), size_of(entry)
        at_once = max(min(parallelism, parallelism if completions is None else completions), 0)
        labels = {JOB_SET_NAME: name, REPLICATED_JOB_NAME: entry["name"].text}
        if replicas == 1:
            labels |= {JOB_INDEX: "0", JOB_GLOBAL_INDEX: str(sum(job.replicas for job in jobs))}
        needs = {each["name"].text for each in entry["dependsOn"]}
        before = [job for job in jobs if job.replicas and (job.name in needs or is_in_order(job_set))]
        places = (entry["template"]["metadata"]["annotations"], job_set["metadata"]["annotations"])
        exclusive = [each for each in places if each[EXCLUSIVE_TOPOLOGY]]
        job = ReplicatedJob(
            entry["name"].text,
            entry["template"]["spec"]["template"],
            replicas * at_once,
            labels,
            entry=entry,
            replicas=replicas,
            parallelism=parallelism,
            completions=completions,
            after=frozenset(job.name for job in before).union(*(job.after for job in before)),
            ordered_by=entry["dependsOn"] or job_set["spec"]["startupPolicy"]["startupPolicyOrder"],
            exclusive=exclusive[0][EXCLUSIVE_TOPOLOGY] if exclusive else None,
            waits_for_first_pod=bool(exclusive) and not any(each[NODE_SELECTOR_STRATEGY] for each in exclusive),
        )
        jobs.append(job)
    return tuple(jobs)
