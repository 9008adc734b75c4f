"""A spec as Volcano's objects."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.schedulers.volcano.compiler.assumed_policies import with_assumed_policies
from gangplan.schedulers.volcano.compiler.chart_values import chart_values
from gangplan.schedulers.volcano.compiler.hypernodes import compile_hypernodes, configure_discovery
from gangplan.schedulers.volcano.compiler.placement import VolcanoPlacer
from gangplan.schedulers.volcano.compiler.policies import compile_policies
from gangplan.schedulers.volcano.compiler.queues import compile_queue
from gangplan.schedulers.volcano.names import (
    BASE_SCHEDULER,
    VOLCANO_JOB,
    VOLCANO_POD_GROUP,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_QUEUE_KEY,
)
from gangplan.schedulers.volcano.view.queues import DEFAULT, ROOT
from gangplan.spec import Queue, Spec, Topology


class VolcanoCompiler(SchedulerCompiler):
    scheduler_name = BASE_SCHEDULER
    queue_holders = ((VOLCANO_POD_GROUP[0], "podgroups"), (VOLCANO_JOB[0], "jobs"))
    pod_queue_keys = (("annotations", VOLCANO_POD_QUEUE_KEY), ("labels", VOLCANO_QUEUE_KEY))
    unnamed_queue = DEFAULT
    queue_label = VOLCANO_QUEUE_KEY
    pod_queue_annotation = VOLCANO_POD_QUEUE_KEY
    root_queue = ROOT
    placer = VolcanoPlacer

    def with_assumed_settings(self, spec: Spec) -> Spec:
        return with_assumed_policies(spec)

    def compile_settings(self, compilation: Compilation) -> None:
        if volcano := compilation.spec.volcano:
            compile_policies(compilation, volcano)
            configure_discovery(compilation, volcano)
        elif compilation.spec.policies:
            compilation.has_scheduler(self.name, ("policies",))

    def compile_topology(self, compilation: Compilation, name: str, topology: Topology) -> None:
        compile_hypernodes(compilation, name, topology)

    def queue_compiler(self, compilation: Compilation) -> Callable[[str, Queue], None]:
        return partial(compile_queue, compilation)

    def chart_values(self, compilation: Compilation) -> dict[str, Any]:
        return chart_values(compilation, volcano) if (volcano := compilation.spec.volcano) else {}

    def helm_release(self, spec: Spec) -> str:
        assert spec.volcano
        return f"the release {spec.volcano.release} in {spec.volcano.namespace}"
