"""What the compiler needs from a scheduler. The keys that only it honours are `own_spec_keys` in its catalogue."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Self

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.placer import Placer
from gangplan.registry import Interface
from gangplan.spec import Queue, Spec, Topology


class SchedulerCompiler(Interface):
    scheduler_name: ClassVar[str]
    """Its usual `schedulerName`, which is also what an operator's setting calls it."""
    queue_label: str
    """The label by which a manifest names its queue."""
    pod_queue_annotation: ClassVar[str] = ""
    """The annotation by which a pod does, if there is one."""
    placer: ClassVar[type[Placer]]
    """For a kind that brings none of its own."""
    queue_holders: ClassVar[tuple[tuple[str, str], ...]]
    """The API groups and resources whose `spec.queue` names one of its queues."""
    pod_queue_keys: tuple[tuple[str, str], ...]
    """The `labels` and `annotations` by which a pod names one. The first that is set counts."""
    unnamed_queue: ClassVar[str] = ""
    """The queue that an empty `spec.queue` stands for, if any."""

    root_queue: ClassVar[str] = ""
    """The queue that stands for the whole cluster, if it has one."""

    def with_assumed_settings(self, spec: Spec) -> Spec:
        """The spec, configuring the scheduler as it must be configured where that is left to someone else."""
        return spec

    def as_installed(self, spec: Spec) -> Self:
        """With the keys that this spec's installation reads, where those can be changed."""
        return self

    def compile_settings(self, compilation: Compilation) -> None:
        """Its own configuration. Called even for a spec that lacks it, which may have sections that need it."""

    @abstractmethod
    def compile_topology(self, compilation: Compilation, name: str, topology: Topology) -> None: ...

    @abstractmethod
    def queue_compiler(self, compilation: Compilation) -> Callable[[str, Queue], None]:
        """What to call with each of its queues, parents first."""

    def chart_values(self, compilation: Compilation) -> dict[str, Any]:
        """For its own Helm chart, once all objects are compiled."""
        return {}

    def helm_release(self, spec: Spec) -> str:
        """In words, the release that those values are for."""
        return f"the release {self.name}"
