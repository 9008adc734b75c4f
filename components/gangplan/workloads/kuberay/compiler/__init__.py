"""RayClusters and RayJobs in a spec. On KAI they are placed as any kind is."""

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.draft import Draft
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.spec.rules import INVALID_VALUE, MISSING_KEY
from gangplan.workloads.kuberay.compiler.volcano import RayVolcanoPlacer
from gangplan.workloads.kuberay.names import PLACEABLE_RAY, RAY_PRIORITY_CLASS
from gangplan.workloads.kuberay.shape import RayShape


class RayCompiler(KindCompiler):
    kinds = tuple(kind for _, kind in PLACEABLE_RAY)
    noun = "Ray cluster"
    priority_label = RAY_PRIORITY_CLASS

    def check_operator(self, compilation: Compilation) -> None:
        kuberay, report = compilation.spec.kuberay, compilation.report
        if compilation.spec.ray and not kuberay and report.is_sound(("kuberay",)):
            message = (
                "ray needs kuberay, since the operator's version and batch scheduler decide what a cluster must carry"
            )
            fix = f"add kuberay: {{version: {product('kuberay').newest.version}, batchScheduler: ...}}"
            report.note(MISSING_KEY, ("ray",), message, fix)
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

    def place(self, draft: Draft, queue: str, scheduler: SchedulerCompiler) -> None:
        if scheduler.name == "volcano":
            RayVolcanoPlacer(draft, queue).place()
        else:
            scheduler.place(draft, queue)
