"""A workload, whatever its kind."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from gangplan.kube.field import Field, Resource
from gangplan.kube.pods import pod_requests
from gangplan.kube.quantity import Resources, total

if TYPE_CHECKING:
    from gangplan.view.workload_kind import WorkloadKind

_ENDS = ("abort", "complet", "error", "failed", "succeed", "terminat")
"""How the phases of one that has ended or is ending begin."""


@dataclass(eq=False)
class Role:
    """Pods that are made from one template."""

    name: str
    template: Field
    count: int
    """How many are created at first. The gang may need fewer, or more."""
    added_labels: Mapping[str, str] = field(default_factory=dict)
    added_requests: Resources = field(default_factory=dict)
    """Both are what a controller puts on the pods, beyond the template."""
    intended: int = 0
    """How many its author means the gang to start with, where it could be made up in several ways."""
    starts_in_order: bool = False
    """Whether each pod is created only once the one before it is ready."""

    @property
    def spec(self) -> Field:
        return self.template["spec"]

    @property
    def labels(self) -> Field:
        return self.template["metadata"]["labels"]

    @property
    def annotations(self) -> Field:
        return self.template["metadata"]["annotations"]

    @property
    def all_labels(self) -> Mapping[str, str]:
        return {**self.labels.text_map, **self.added_labels}

    @cached_property
    def requests(self) -> Resources:
        """Of one pod."""
        amounts = total([pod_requests(self.spec), self.added_requests])
        return {name: amounts[name] for name in sorted(amounts) if amounts[name] > 0}


@dataclass(eq=False)
class Workload:
    """The pods of one PodGroup. An object whose PodGroups differ is several workloads, with one `resource`."""

    kind: "WorkloadKind"
    resource: Resource
    scheduler: str | None
    """None when its pods go to another scheduler, or when nothing says where they go."""
    roles: tuple[Role, ...]
    """Empty for a PodGroup whose pods are not in the input."""
    queue: Field
    priority_class: Field
    """The `text` of both is the name in effect, or empty if there is none or the input does not say."""
    pod_group: Resource | None = None
    """Its PodGroup, if the input has that too."""
    joins: str = ""
    """The PodGroup that its pods name themselves, so that none is made for them."""
    copies: int = 1
    """How many PodGroups like this one its object gets. `roles` are the pods of one of them."""

    @property
    def name(self) -> str:
        return self.resource.name or self.resource.metadata["generateName"].text

    @property
    def namespace(self) -> str:
        return namespace_of(self.resource)

    @property
    def is_a_pod(self) -> bool:
        return any(role.template is self.resource for role in self.roles)

    @property
    def is_finished(self) -> bool:
        return self._phase.startswith(_ENDS)

    @property
    def is_running(self) -> bool:
        return self._phase in ("running", "ready")

    @property
    def _phase(self) -> str:
        status = self.resource["status"]
        inner = status["state"]["phase"], status["applicationState"]["state"]
        phases = [*inner, status["phase"], status["jobDeploymentStatus"], status["state"]]
        conditions = [each["type"] for each in status["conditions"] if each["status"].text == "True"]
        return first_set([*phases, *conditions[-1:]], status["state"]).text.lower()

    @property
    def labels(self) -> Field:
        return self.kind.gang_metadata(self)["labels"]

    @property
    def annotations(self) -> Field:
        return self.kind.gang_metadata(self)["annotations"]

    def inner_metadata(self) -> dict[str, list[Field]]:
        """That of the objects between it and its pods, by words such as `a Job template's`."""
        return {}


def namespace_of(resource: Resource) -> str:
    return resource.id.namespace or "default"


def implied(resource: Resource, value: str | None) -> Field:
    """A value that nobody wrote. It points at the object's name."""
    return Field(resource, ("metadata", "name"), value)


def is_implied(setting: Field) -> bool:
    return setting.path == ("metadata", "name")


def first_set(candidates: Iterable[Field], otherwise: Field) -> Field:
    return next((candidate for candidate in candidates if candidate.text), otherwise)
