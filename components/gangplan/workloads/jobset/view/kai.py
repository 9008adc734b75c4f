"""A JobSet on KAI, whose pod-grouper makes a subgroup of each replicated job, and below it one of each Job."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from gangplan.kube.field import Field
from gangplan.kube.go_values import parse_integer
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER, KAI_PLACEMENT_KEYS
from gangplan.schedulers.kai.view.integration import KaiIntegration, topology_constraint
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.places import Place, Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.words import pods_of
from gangplan.view.workload import Role
from gangplan.workloads.jobset.view.jobs import ReplicatedJob, is_in_order, job_set_of, jobs_of
from gangplan.workloads.jobset.view.obstacles import JobSetCause

_MOST_JOBS = 20_000


class JobSetOnKai(KaiIntegration):
    @property
    def has_sub_groups(self) -> bool:
        return self.cluster.releases["kai"].has("jobset-sub-groups")

    def job_set_uid(self) -> str:
        return uid_of(self.workload.resource)

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        return [((job,), 1) for job in jobs_of(self.workload) if job.count] if self._is_split() else ()

    def _is_split(self) -> bool:
        return not self.has_sub_groups and is_in_order(job_set_of(self.workload))

    def pod_group(self) -> PodGroup:
        jobs, name = jobs_of(self.workload), f"pg-{self.workload.name}-{self.job_set_uid()}"
        kai, asked = self.cluster.releases["kai"], self.workload.annotations[KAI_MIN_MEMBER]
        if not self.has_sub_groups:
            size = sum(max(job.replicas, 1) * max(job.job_size, 1) for job in jobs)
            usual = size if kai.has("jobset-pods-counted") else 1
            members = _minimum(asked, usual) if kai.has("job-gangs") else usual
            return self.named(f"{name}-{jobs[0].name}" if self._is_split() else name, {"minMember": members})
        needed = _minimum(asked, 1 if is_in_order(job_set_of(self.workload)) else len(jobs))
        fields = {
            "minSubGroup": Sourced(min(needed.value, len(jobs)), needed.source),
            "subGroups": [Sourced(each, job.entry) for job in jobs for each in _sub_groups(job)],
        }
        return self.named(name, fields)

    def sub_group_roles(self) -> Mapping[str, Sequence[Role]]:
        return {leaf: [job.one_job()] for job in jobs_of(self.workload) for leaf in _leaves(job)}

    def missing_pods(self, sub_group: str, roles: Sequence[Role], size: int) -> Iterator[Reason]:
        """`WorkloadKind.obstacles` has those of its own Jobs, once for all the replicas."""
        return super().missing_pods(sub_group, roles, size) if self.workload.joins else iter(())

    def rejections(self) -> Iterable[Reason]:
        return super().rejections() or self._refusals()

    def _refusals(self) -> Iterator[Reason]:
        jobs = jobs_of(self.workload) if self.has_sub_groups else ()
        places = [self.workload.annotations] if self.cluster.releases["kai"].has("job-gangs") else []
        for asked in (each[KAI_MIN_MEMBER] for each in (*places, *(job.job_metadata["annotations"] for job in jobs))):
            number = parse_integer(asked.text)
            if asked.text and (number is None or (number < 1 and self.has_sub_groups)):
                cause = Cause.ELSEWHERE if number is None else JobSetCause.MINIMUM_INVALID
                reason = f"gets no PodGroup from KAI, since {KAI_MIN_MEMBER} is {asked.text}"
                yield Obstacle(cause, asked, reason, "write a whole number of 1 or more")
        if sum(job.replicas for job in jobs) > _MOST_JOBS:
            yield f"its PodGroup would have over {_MOST_JOBS:,} subgroups, which is not worked out"

    def settings(self) -> Iterator[Setting]:
        on_jobs = [job.job_metadata["annotations"] for job in jobs_of(self.workload)]
        for setting in super().settings():
            if setting.key in (KAI_MIN_MEMBER, *KAI_PLACEMENT_KEYS):
                yield setting._replace(read_in=[*setting.read_in, Place("a Job template's annotations", on_jobs)])
            else:
                yield setting

    def own_settings(self, places: Places) -> Iterable[Setting]:
        yield Setting(KAI_MIN_MEMBER, [places.annotations])


def too_few_pods(job: ReplicatedJob) -> Iterator[Obstacle]:
    """If its Jobs never have as many pods as their subgroups wait for."""
    size = leaf_minimum(job)
    if job.replicas and size.value > job.job_size:
        reason = f"waits for {pods_of(size.value, [job.name])} in each Job, which has only {job.job_size}"
        if size.value == job.parallelism:
            fix = f"lower parallelism to {job.job_size}; KAI does not read completions"
            yield Obstacle(Cause.PODS_MISSING, job.entry["template"]["spec"]["completions"], reason, fix)
        else:
            yield Obstacle(Cause.PODS_MISSING, size.source, reason, f"ask for at most {job.job_size}")


def leaf_minimum(job: ReplicatedJob) -> Sourced:
    return _minimum(job.job_metadata["annotations"][KAI_MIN_MEMBER], job.parallelism)


def _minimum(asked: Field, usual: int) -> Sourced:
    return Sourced(parse_integer(asked.text) or usual, asked)


def _leaves(job: ReplicatedJob) -> Iterator[str]:
    return (f"{job.name}-replica-{index}" for index in range(job.replicas))


def _sub_groups(job: ReplicatedJob) -> Iterator[dict[str, Any]]:
    asked = topology_constraint(job.job_metadata["annotations"])
    topology, *levels = (each.text for each in asked.values())
    shared = {"minMember": leaf_minimum(job), "parent": job.name}
    constraint = {"topologyConstraint": asked} if topology and any(levels) else {}
    yield {"name": job.name, "minSubGroup": job.replicas}
    yield from ({"name": leaf, **shared, **constraint} for leaf in _leaves(job))
