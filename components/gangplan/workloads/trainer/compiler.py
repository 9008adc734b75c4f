"""TrainJobs in a spec. What belongs to the pods, such as their scheduler, only the runtime can set."""

from collections.abc import Iterable
from functools import reduce
from operator import getitem
from typing import ClassVar

from gangplan.compiler.draft import Draft
from gangplan.compiler.placer import Placer
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.workload_kind import KindCompiler
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.names import VOLCANO_POD_QUEUE_KEY
from gangplan.source.tree import KeyPath
from gangplan.spec.rules import INVALID_VALUE, UNSUPPORTED_KEY
from gangplan.workloads.trainer.names import CLUSTER_RUNTIME, RUNTIME, TRAIN_JOB

_MANAGER = "gangplan/queue"
_ON_JOB_SET = ("trainingRuntimeSpec", "template", "metadata", "annotations")


class TrainJobVolcanoPlacer(Placer):
    scheduler = "volcano"

    def place(self) -> None:
        draft, workload = self.draft, self.draft.workload
        for key, asked, instead in (
            ("placement", workload.placement, "podGroupPolicy.volcano.networkTopology"),
            ("priorityClass", workload.priority_class, "priorityClassName on its pod templates"),
            ("scoring", workload.scoring, "the scoring annotations on its pod templates"),
        ):
            if asked:
                message = f"on Volcano, only the runtime of a TrainJob can set its {key}"
                draft.report(UNSUPPORTED_KEY, (key,), message, f"remove it, and use a runtime with {instead}")
        draft.put(self._job_set_annotations(), VOLCANO_POD_QUEUE_KEY, self.queue, because=("queue",))

    def _job_set_annotations(self) -> KeyPath:
        """Those of the last patch that names a queue, or else of a new one."""
        if not self.draft.compilation.spec.release("trainer").has("runtime-patches"):
            return "spec", "annotations"
        if queues := _written_queues(self.draft):
            return queues[-1].path[:-1]
        patches = [*(self.draft.resource["spec"]["runtimePatches"].raw or ()), {"manager": _MANAGER}]
        self.draft.body["spec"]["runtimePatches"] = patches
        return "spec", "runtimePatches", len(patches) - 1, *_ON_JOB_SET


def _written_queues(draft: Draft) -> list[Field]:
    spec = draft.resource["spec"]
    maps = [spec["annotations"], *(reduce(getitem, _ON_JOB_SET, each) for each in spec["runtimePatches"])]
    return [each[VOLCANO_POD_QUEUE_KEY] for each in maps if each[VOLCANO_POD_QUEUE_KEY]]


class TrainJobCompiler(KindCompiler):
    kinds = (TRAIN_JOB[1],)
    placers = (TrainJobVolcanoPlacer,)
    placed_through: ClassVar = {kind: TRAIN_JOB[1] for _, kind in (RUNTIME, CLUSTER_RUNTIME)}

    def written_queues(self, draft: Draft, scheduler: SchedulerCompiler) -> Iterable[Field]:
        return _written_queues(draft) if scheduler.name == "volcano" else super().written_queues(draft, scheduler)

    def is_well_formed(self, draft: Draft) -> bool:
        spec = draft.resource["spec"]
        if not (spec["runtimeRef"] and isinstance(spec["runtimePatches"].raw or [], list)):
            message = f"{draft.name} needs a runtimeRef, and any runtimePatches must be a list"
            draft.report(INVALID_VALUE, ("manifest", "spec"), message, "correct the manifest")
            return False
        if draft.workload.groups:
            fix = "place the whole job, or write it as a JobSet"
            draft.report(
                UNSUPPORTED_KEY, ("groups",), "a TrainJob's groups are in its runtime, and cannot be placed", fix
            )
        return not draft.workload.groups
