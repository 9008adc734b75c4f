"""The one compiler: a spec in, Kubernetes objects out, in the order in which they can be applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.extra_objects import compile_extra_objects
from gangplan.compiler.manifest import Manifest, Owner
from gangplan.compiler.priority_classes import compile_priority_classes
from gangplan.compiler.queues import compile_queues
from gangplan.compiler.secrets import Secrets
from gangplan.compiler.topologies import compile_topologies
from gangplan.kube.nodes import Node
from gangplan.schedulers.volcano.compiler.chart_values import chart_values
from gangplan.schedulers.volcano.compiler.policies import compile_policies
from gangplan.spec import Spec
from gangplan.spec.report import Report
from gangplan.spec.rules import MISSING_KEY
from gangplan.workloads.kuberay.compiler import compile_ray

__all__ = ["Compiled", "Manifest", "Owner", "Secrets", "compile_spec"]


@dataclass(eq=False)
class Compiled:
    manifests: Sequence[Manifest]
    """Those that Volcano's chart makes and those of unused policies too, since the rules need to see them."""
    chart_values: Mapping[str, Any]
    """Values for Volcano's own chart."""

    @property
    def emitted(self) -> list[Manifest]:
        return [manifest for manifest in self.manifests if manifest.owner.is_emitted]


def compile_spec(spec: Spec, nodes: Sequence[Node], report: Report, secrets: Secrets) -> Compiled:
    """Mistakes go to `report`. What comes back is fit to apply only if none of them is an error."""
    if not spec.schedulers:
        if report.is_sound(("kai",)):
            report.add(MISSING_KEY, ("volcano",), "the spec names no scheduler", "add volcano or kai, with its version")
        return Compiled((), {})
    compilation = Compilation(spec, nodes, report, secrets)
    compile_priority_classes(compilation)
    compile_policies(compilation)
    compile_topologies(compilation)
    compile_queues(compilation)
    compile_extra_objects(compilation)
    compile_ray(compilation)
    return Compiled(list(compilation.manifests.values()), chart_values(compilation))
