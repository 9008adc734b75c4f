"""JobSets in a spec. A segment is one Job, since no label of a pod tells a smaller set apart."""

from collections.abc import Sequence

from gangplan.compiler.draft import ANNOTATIONS, Draft
from gangplan.compiler.placer import RolePlacement
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.schedulers.kai.compiler.placement import KaiPlacer
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER
from gangplan.schedulers.volcano.compiler.placement import Bound, SubGroups, VolcanoPlacer
from gangplan.schedulers.volcano.names import (
    VOLCANO_MIN_MEMBER,
)
from gangplan.spec.rules import MISSING_KEY, UNSUPPORTED_KEY
from gangplan.view.workload import Role
from gangplan.workloads.jobset.names import JOB_INDEX, JOB_SET, REPLICATED_JOB_NAME
from gangplan.workloads.jobset.view.jobs import ReplicatedJob


def _job(role: Role) -> ReplicatedJob:
    assert isinstance(role, ReplicatedJob)
    return role


def _jobs(draft: Draft) -> Sequence[ReplicatedJob]:
    return [_job(role) for role in draft.roles]


def _instead_of_segment(role: Role, size: int) -> str | None:
    if size == (pods := _job(role).job_size):
        return None
    return f"a segment is one Job: write segment: {pods}, or give {role.name} a parallelism and completions of {size}"


class JobSetVolcanoPlacer(VolcanoPlacer):
    """Jobs that start in stages cannot be one gang, so each of those is left a PodGroup of Volcano's making."""

    def needs_own_pod_group(self) -> bool:
        return not any(job.after for job in _jobs(self.draft))

    def instead_of_segment(self, role: Role, size: int) -> str | None:
        return _instead_of_segment(role, size)

    def sub_groups(self, asked: RolePlacement) -> SubGroups:
        job, labels = _job(asked.role), {REPLICATED_JOB_NAME: asked.role.name}
        if asked.segment:
            return SubGroups(job.name, labels, [JOB_INDEX], job.job_size, job.replicas)
        return super().sub_groups(asked)._replace(labels=labels, keys=list(labels))

    def leave_pod_group_to_operator(self, bound: Bound | None) -> None:
        draft, in_stages = self.draft, f"{self.draft.name} starts in stages, so each of its Jobs is placed by itself"
        if bound:
            fix = "move placement into groups, or start all the Jobs together"
            draft.report(UNSUPPORTED_KEY, ("placement",), in_stages, fix)
        for job in _jobs(draft):
            self.pass_to_controller(job, None)
            if job.job_size > 1 and not (annotations := job.job_metadata["annotations"])[VOLCANO_MIN_MEMBER]:
                draft.put(annotations.path, VOLCANO_MIN_MEMBER, str(job.job_size), because=("manifest",))
        for asked in self.role_placements("pod-topology-annotations"):
            if (job := _job(asked.role)).replicas > 1 and not asked.segment:
                fix = f"add segment: {job.job_size}, or start all the Jobs together"
                draft.report(UNSUPPORTED_KEY, asked.at, in_stages, fix)
            elif own := self.bound(asked.placement, asked.at):
                self.pass_to_controller(job, own, asked.at)


class JobSetKaiPlacer(KaiPlacer):
    def needs_own_pod_group(self) -> bool:
        """The pod-grouper places a Job, but not a replicated job of several."""
        groups, has_sub_groups = self.draft.workload.groups, self._has("jobset-sub-groups")
        return any(
            (group := groups.get(job.name)) and group.placement and not group.segment
            for job in _jobs(self.draft)
            if job.replicas > 1 or not has_sub_groups
        )

    def instead_of_segment(self, role: Role, size: int) -> str | None:
        if not self._has("jobset-sub-groups"):
            return f"run {self.draft.compilation.spec.release('kai').needs('jobset-sub-groups')}, or remove segment"
        return _instead_of_segment(role, size)

    def place_role(self, asked: RolePlacement) -> None:
        self.annotate(_job(asked.role).job_metadata["annotations"].path, asked.placement, asked.at)

    def leave_pod_group_to_grouper(self) -> None:
        draft, jobs = self.draft, _jobs(self.draft)
        is_sized = self._has("jobset-sub-groups") or self._has("jobset-pods-counted")
        if not (is_sized or draft.resource.annotations[KAI_MIN_MEMBER] or any(job.after for job in jobs)):
            draft.put(ANNOTATIONS, KAI_MIN_MEMBER, str(sum(job.count for job in jobs)), because=("manifest",))
        super().leave_pod_group_to_grouper()

    def _has(self, trait: str) -> bool:
        return self.draft.compilation.spec.release("kai").has(trait)


class JobSetCompiler(KindCompiler):
    kinds = (JOB_SET[1],)
    placers = (JobSetVolcanoPlacer, JobSetKaiPlacer)

    def is_well_formed(self, draft: Draft) -> bool:
        if not draft.roles:
            draft.report(MISSING_KEY, ("manifest", "spec"), f"{draft.name} has no replicatedJobs", "add one")
        return bool(draft.roles)
