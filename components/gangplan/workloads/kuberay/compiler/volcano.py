"""Ray on Volcano: through the operator's own integration, or with a PodGroup of ours."""

from gangplan.compiler.draft import LABELS
from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.compiler.placement import Bound, VolcanoPlacer
from gangplan.schedulers.volcano.names import TOPOLOGY_MODE, TOPOLOGY_TIER
from gangplan.spec.rules import UNSUPPORTED_KEY
from gangplan.view.workload import Role
from gangplan.workloads.kuberay.names import RAY_PRIORITY_CLASS, RAY_SERVICE
from gangplan.workloads.kuberay.shape import RayShape

INSTEAD_OF_SEGMENT = "make each segment a worker group of its own, and place those"


class RayVolcanoPlacer(VolcanoPlacer):
    def pod_group_name(self) -> str:
        return f"ray-{self.draft.resource.name}-pg"

    def written_priority_class(self) -> str:
        return self.draft.resource.labels[RAY_PRIORITY_CLASS].text

    def instead_of_segment(self, role: Role, size: int) -> str:
        return INSTEAD_OF_SEGMENT

    def min_member(self, role: Role) -> int:
        return role.intended

    def min_resources(self) -> Resources:
        # Our PodGroup outlives a RayJob's cluster. With minResources it would go on holding the queue's quota.
        job = self.draft.resource["spec"]
        outlives_its_pods = job["shutdownAfterJobFinishes"].boolean(False) or job["deletionStrategy"]
        return {} if outlives_its_pods else RayShape.of(self.draft.resource).gang_resources

    def join_own_pod_group(self, bound: Bound | None) -> None:
        draft, strategy = self.draft, self.draft.resource["spec"]["upgradeStrategy"]["type"]
        if draft.resource.id.group_kind == RAY_SERVICE and strategy.text != "None":
            message = f"an upgrade of {draft.name} starts a second cluster, which would share the first one's PodGroup"
            fix = "run the operator with batchScheduler: volcano, or set upgradeStrategy: {type: None} in the manifest"
            draft.report(UNSUPPORTED_KEY, ("queue",), message, fix)
        else:
            super().join_own_pod_group(bound)

    def pass_to_operator(self, bound: Bound) -> None:
        draft, kuberay = self.draft, self.draft.compilation.spec.release("kuberay")
        if kuberay.has("topology-labels"):
            draft.put(LABELS, TOPOLOGY_MODE, bound.mode, because=("placement",))
            draft.put(LABELS, TOPOLOGY_TIER, str(bound.tier), because=("placement",))
        else:
            message = f"{kuberay} ignores topology labels; they need {kuberay.needs('topology-labels')}"
            draft.report(UNSUPPORTED_KEY, ("placement",), message, "upgrade the operator, or use batchScheduler: none")
