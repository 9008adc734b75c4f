"""RayClusters, RayJobs and RayServices in a spec."""

from collections.abc import Iterable

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.draft import Draft
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field
from gangplan.kube.objects import ObjectId
from gangplan.schedulers.kai.compiler.placement import KaiPlacer
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.spec.rules import INVALID_VALUE, MISSING_KEY
from gangplan.view.workload import Role
from gangplan.workloads.kuberay.compiler.volcano import INSTEAD_OF_SEGMENT, RayVolcanoPlacer
from gangplan.workloads.kuberay.names import PLACEABLE_RAY, RAY_PRIORITY_CLASS
from gangplan.workloads.kuberay.shape import RayShape


class RayKaiPlacer(KaiPlacer):
    def needs_own_pod_group(self) -> bool:
        return False

    def instead_of_segment(self, role: Role, size: int) -> str:
        return INSTEAD_OF_SEGMENT


class RayCompiler(KindCompiler):
    kinds = tuple(kind for _, kind in PLACEABLE_RAY)
    placers = (RayVolcanoPlacer, RayKaiPlacer)
    noun = "Ray cluster"
    priority_label = RAY_PRIORITY_CLASS

    def check_operator(self, compilation: Compilation) -> None:
        kuberay, report = compilation.spec.kuberay, compilation.report
        needed_at = (("ray",) if compilation.spec.ray else None) or next(
            (
                ("workloads", name)
                for name, each in compilation.spec.workloads.items()
                if isinstance(each.manifest, dict) and ObjectId.of(each.manifest).group_kind in PLACEABLE_RAY
            ),
            None,
        )
        if needed_at and not kuberay and report.is_sound(("kuberay",)):
            message = (
                f"{needed_at[-1]} needs kuberay, "
                "since the operator's version and batch scheduler decide what a cluster must carry"
            )
            fix = f"add kuberay: {{version: {product('kuberay').newest.version}, batchScheduler: ...}}"
            report.note(MISSING_KEY, needed_at, message, fix)
        if kuberay and kuberay.batch_scheduler == KAI_SCHEDULER and not kuberay.upstream.has("kai-batch-scheduler"):
            needed = kuberay.upstream.needs("kai-batch-scheduler")
            message = f"the operator refuses to start with kai-scheduler, which needs {needed}"
            fix = "use batchScheduler: none, which works with KAI"
            report.note(INVALID_VALUE, ("kuberay", "batchScheduler"), message, fix)

    def is_well_formed(self, draft: Draft) -> bool:
        if (workers := RayShape.of(draft.resource).spec["workerGroupSpecs"]) and not isinstance(workers.raw, list):
            path = ("manifest", *workers.path)
            draft.report(INVALID_VALUE, path, "workerGroupSpecs is not a list", "start each group with -")
            return False
        return True

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        return [draft.resource.labels[scheduler.queue_label]]
