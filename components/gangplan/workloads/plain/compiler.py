"""Kubernetes' own kinds in a spec. A Job is a gang; replicas become one only to share a domain."""

from gangplan.compiler.draft import Draft
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube import kinds
from gangplan.kube.field import Field
from gangplan.kube.go_values import parse_integer
from gangplan.schedulers.kai.compiler.placement import KaiPlacer
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER, KAI_POD_GROUP_KEY
from gangplan.schedulers.volcano.compiler.placement import Bound, VolcanoPlacer
from gangplan.schedulers.volcano.names import (
    BASE_POLICY,
    TOPOLOGY_MODE,
    VOLCANO_MIN_MEMBER,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_TIER,
)
from gangplan.source.tree import KeyPath
from gangplan.spec.rules import UNSUPPORTED_KEY
from gangplan.view.workload import Role
from gangplan.view.workload_kind import WorkloadKind
from gangplan.workloads.plain.view import CRON_JOB


def _metadata(draft: Draft) -> Field:
    return WorkloadKind.registered()[draft.kind.name].metadata(draft.resource)


def _gang_size(draft: Draft, key: str) -> int:
    """A size that the manifest asks for under this annotation stands."""
    is_gang = draft.workload.placement or draft.resource.id.group_kind in (kinds.JOB, CRON_JOB)
    return parse_integer(_metadata(draft)["annotations"][key].text) or (max(draft.roles[0].count, 1) if is_gang else 1)


def _annotate_gang_size(draft: Draft, key: str) -> None:
    annotations = _metadata(draft)["annotations"]
    if not annotations[key] and (size := _gang_size(draft, key)) > 1:
        draft.put(annotations.path, key, str(size), because=("manifest",))


class PlainVolcanoPlacer(VolcanoPlacer):
    """Volcano's controller makes the PodGroup where it can, since it also deletes it."""

    def needs_own_pod_group(self) -> bool:
        draft = self.draft
        if draft.resource.id.group_kind == CRON_JOB:  # all its runs would share one
            return False
        # Each ReplicaSet would get a gang of its own, which a rolling update never fills.
        is_rolled = draft.resource.id.group_kind == kinds.DEPLOYMENT
        reads_topology = draft.compilation.spec.release("volcano").has("pod-topology-annotations")
        return self.policy != BASE_POLICY or bool(draft.workload.placement and (is_rolled or not reads_topology))

    def min_member(self, role: Role) -> int:
        return _gang_size(self.draft, VOLCANO_MIN_MEMBER)

    def join_own_pod_group(self, bound: Bound | None) -> None:
        why = "which nothing reads once the pods join a PodGroup of gangplan's"
        self.draft.refuse_on_pods([TOPOLOGY_MODE, VOLCANO_POD_TIER], why, "remove it, and ask for a placement instead")
        super().join_own_pod_group(bound)

    def leave_pod_group_to_operator(self, bound: Bound | None) -> None:
        draft, role = self.draft, self.draft.roles[0]
        draft.refuse_on_pods([VOLCANO_POD_GROUP_KEY], "so that PodGroup would decide its queue", "remove it")
        _annotate_gang_size(draft, VOLCANO_MIN_MEMBER)
        self.pass_to_controller(role, bound)


class PlainKaiPlacer(KaiPlacer):
    def needs_own_pod_group(self) -> bool:
        is_enough = self._is_a_gang() or self.draft.resource.id.kind in ("Pod", "CronJob")
        return bool(self.draft.workload.placement) and not is_enough

    def gang_metadata(self) -> KeyPath:
        return _metadata(self.draft).path

    def min_member(self, role: Role) -> int:
        return _gang_size(self.draft, KAI_MIN_MEMBER)

    def default_priority_class(self) -> str:
        is_served = self.draft.resource.id.group_kind == kinds.DEPLOYMENT
        return "inference" if is_served else super().default_priority_class()

    def leave_pod_group_to_grouper(self) -> None:
        draft = self.draft
        draft.refuse_on_pods([KAI_POD_GROUP_KEY], "so that PodGroup would decide its queue", "remove it")
        if self._is_a_gang():
            _annotate_gang_size(draft, KAI_MIN_MEMBER)
        elif draft.workload.placement and draft.roles[0].count > 1:
            message = f"KAI starts the pods of a CronJob one by one, so it keeps no room in a domain for {draft.name}"
            draft.report(UNSUPPORTED_KEY, ("placement",), message, "remove placement, or submit each run as a Job")
        super().leave_pod_group_to_grouper()

    def _is_a_gang(self) -> bool:
        """To the pod-grouper."""
        draft = self.draft
        return draft.resource.id.group_kind == kinds.JOB and draft.compilation.spec.release("kai").has("job-gangs")


class PlainCompiler(KindCompiler):
    kinds = ("Pod", "Job", "CronJob", "Deployment", "StatefulSet")
    placers = (PlainVolcanoPlacer, PlainKaiPlacer)

    def is_well_formed(self, draft: Draft) -> bool:
        if draft.workload.placed_groups:
            message = f"a {draft.resource.id.kind} has neither groups nor segments"
            fix = "write placement for the whole workload, or use a kind that has them, such as a JobSet"
            draft.report(UNSUPPORTED_KEY, ("groups",), message, fix)
            return False
        if draft.workload.placement and draft.roles[0].starts_in_order:
            message = f"{draft.name} starts its pods one by one, so the first may take a domain too small for the rest"
            draft.report(UNSUPPORTED_KEY, ("placement",), message, "set podManagementPolicy: Parallel in the manifest")
            return False
        return True
