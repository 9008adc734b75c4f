"""A spec as KAI's objects."""

from collections.abc import Callable
from copy import copy
from typing import Any, Self

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.schedulers.kai.compiler.chart_values import chart_values
from gangplan.schedulers.kai.compiler.installation import compile_config, label_key
from gangplan.schedulers.kai.compiler.placement import KaiPlacer
from gangplan.schedulers.kai.compiler.pools import compile_pool
from gangplan.schedulers.kai.compiler.queues import KaiQueues
from gangplan.schedulers.kai.names import KAI_POD_GROUP, KAI_QUEUE_KEY, KAI_SCHEDULER
from gangplan.schedulers.kai.view.installation import QUEUE_LABEL
from gangplan.spec import Queue, Spec, Topology


class KaiCompiler(SchedulerCompiler):
    scheduler_name = KAI_SCHEDULER
    queue_holders = ((KAI_POD_GROUP[0], "podgroups"),)
    pod_queue_keys = (("labels", KAI_QUEUE_KEY),)
    queue_label = KAI_QUEUE_KEY
    placer = KaiPlacer

    def as_installed(self, spec: Spec) -> Self:
        installed = copy(self)
        installed.queue_label = label_key(spec, QUEUE_LABEL)
        installed.pod_queue_keys = (("labels", installed.queue_label),)
        return installed

    def compile_settings(self, compilation: Compilation) -> None:
        if kai := compilation.spec.kai:
            compile_config(compilation, kai)
            for name, pool in sorted(kai.pools.items()):
                compile_pool(compilation, name, pool)

    def compile_topology(self, compilation: Compilation, name: str, topology: Topology) -> None:
        entry = ("topologies", name)
        compilation.emit(
            "kai-topology",
            entry,
            origins={("spec",): entry},
            name=name,
            annotations=ignore_annotations(topology.ignore),
            levels=topology.levels,
            aliases=compilation.spec.release("kai").has("level-aliases"),
        )

    def queue_compiler(self, compilation: Compilation) -> Callable[[str, Queue], None]:
        return KaiQueues(compilation).compile

    def chart_values(self, compilation: Compilation) -> dict[str, Any]:
        return chart_values(compilation, kai) if (kai := compilation.spec.kai) else {}

    def helm_release(self, spec: Spec) -> str:
        return "a release of any name"
