"""The one compiler: a spec in, Kubernetes objects out, in the order in which they can be applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.extra_objects import compile_extra_objects
from gangplan.compiler.manifest import Manifest, Owner
from gangplan.compiler.namespaces import compile_enforcement
from gangplan.compiler.priority_classes import compile_priority_classes
from gangplan.compiler.queues import compile_queues
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.secrets import Secrets
from gangplan.compiler.shares import with_shares_worked_out
from gangplan.compiler.topologies import compile_topologies
from gangplan.compiler.workloads import compile_workloads
from gangplan.kube.nodes import Node
from gangplan.spec import Spec
from gangplan.spec.report import Report
from gangplan.spec.rules import MISSING_KEY

__all__ = ["Compiled", "Manifest", "Owner", "Secrets", "compile_spec"]


@dataclass(eq=False)
class Compiled:
    manifests: Sequence[Manifest]
    """Those that a scheduler's chart makes and those of unused policies too, since the rules need to see them."""
    values_by_scheduler: Mapping[str, Mapping[str, Any]]
    """For the own chart of each of the spec's schedulers."""
    external: frozenset[tuple[str, str]] = frozenset()

    @property
    def chart_values(self) -> Mapping[str, Any]:
        """Those of the first."""
        return next(iter(self.values_by_scheduler.values()), {})

    @property
    def emitted(self) -> list[Manifest]:
        return [manifest for manifest in self.manifests if manifest.owner.is_emitted]


def compile_spec(spec: Spec, nodes: Sequence[Node], report: Report, secrets: Secrets) -> Compiled:
    """Findings go to `report`. What comes back is fit to apply only if none of them is an error."""
    schedulers = SchedulerCompiler.registered()
    if not spec.schedulers:
        if all(report.is_sound((name,)) for name in schedulers):
            fix = f"add {' or '.join(schedulers)}, with its version"
            report.add(MISSING_KEY, (next(iter(schedulers)),), "the spec names no scheduler", fix)
        return Compiled((), {})
    spec = with_shares_worked_out(Compilation(spec, nodes, report, secrets))
    compilation = Compilation(spec, nodes, report, secrets)
    compile_priority_classes(compilation)
    for scheduler in schedulers.values():
        scheduler.compile_settings(compilation)
    compile_topologies(compilation)
    compile_queues(compilation)
    compile_enforcement(compilation)
    compile_extra_objects(compilation)
    compile_workloads(compilation)
    values = {name: schedulers[name].chart_values(compilation) for name in spec.schedulers}
    return Compiled(list(compilation.manifests.values()), values, frozenset(compilation.external))
