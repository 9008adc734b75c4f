"""Topologies. One that names no scheduler serves all that the spec has."""

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.scheduler import SchedulerCompiler


def compile_topologies(compilation: Compilation) -> None:
    for name, topology in sorted(compilation.spec.topologies.items()):
        entry = ("topologies", name)
        if topology.scheduler and not compilation.has_scheduler(topology.scheduler, (*entry, "scheduler")):
            continue
        if compilation.is_external(topology, entry, may_have=("levels", "scheduler")):
            continue
        schedulers = [topology.scheduler] if topology.scheduler else sorted(compilation.spec.schedulers)
        compilation.refuse_keys_of_others(topology, entry, schedulers)
        for scheduler in schedulers:
            SchedulerCompiler.registered()[scheduler].compile_topology(compilation, name, topology)
