"""What the compiler needs from a kind of workload, beyond the roles that the view knows."""

from typing import Any, ClassVar

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.draft import Draft
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.kube.field import Resource
from gangplan.registry import WORKLOAD_SECTIONS, Interface
from gangplan.source.tree import KeyPath
from gangplan.view.workload import Role
from gangplan.view.workload_kind import WorkloadKind


class KindCompiler(Interface):
    """Only `kinds` is needed. The rest is for a kind whose operator has a say in scheduling."""

    kinds: ClassVar[tuple[str, ...]]
    """Those of its home's kinds that a spec can place."""
    noun: ClassVar[str] = "job"
    priority_label: ClassVar[str] = ""
    """The label by which it names its priority class, if it has one."""

    def check_operator(self, compilation: Compilation) -> None:
        """Called once for each spec, even one without such workloads."""

    def is_well_formed(self, draft: Draft) -> bool:
        """Report what would hide some of its roles."""
        return True

    def place(self, draft: Draft, queue: str, scheduler: SchedulerCompiler) -> None:
        scheduler.place(draft, queue)

    def roles(self, body: dict[str, Any]) -> tuple[Role, ...]:
        return WorkloadKind.registered()[self.name].roles(Resource(body))


def placeable_kinds(entry: KeyPath) -> dict[str, KindCompiler]:
    """By `kind`, what this entry of a spec may hold."""
    homes = (KindCompiler.registered()[home] for home in WORKLOAD_SECTIONS[str(entry[0])])
    return {kind: home for home in homes for kind in home.kinds}
