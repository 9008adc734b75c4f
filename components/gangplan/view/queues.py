"""Queues of both schedulers, in base units."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from gangplan.kube import keys
from gangplan.kube.field import Field, Resource
from gangplan.kube.kai_units import KAI_UNITS, NO_BOUND
from gangplan.kube.lineage import ancestors
from gangplan.kube.quantity import Resources, parse_quantity
from gangplan.view.cluster import Cluster, per_cluster

ROOT = "root"


@dataclass(frozen=True, eq=False)
class Queue:
    resource: Resource
    name: str
    parent: str
    """Empty at the top of the tree."""

    @property
    def spec(self) -> Field:
        return self.resource["spec"]


class Affinity(NamedTuple):
    required: tuple[str, ...]
    preferred: tuple[str, ...]
    forbidden: tuple[str, ...]
    avoided: tuple[str, ...]

    @classmethod
    def of(cls, affinity: Field) -> "Affinity":
        return cls(
            *(
                tuple(affinity[side][f"{strength}DuringSchedulingIgnoredDuringExecution"].texts)
                for side in ("nodeGroupAffinity", "nodeGroupAntiAffinity")
                for strength in ("required", "preferred")
            )
        )


@dataclass(frozen=True, eq=False)
class VolcanoQueue(Queue):
    guarantee: Resources
    deserved: Resources
    capability: Resources
    affinity: Affinity | None
    """None when it is not written, which unlike `{}` lets an ancestor's apply."""
    policy: str
    """Empty for the base scheduler."""

    @classmethod
    def of(cls, resource: Resource) -> "VolcanoQueue":
        spec = resource["spec"]
        return cls(
            resource,
            resource.name,
            spec["parent"].text or ("" if resource.name == ROOT else ROOT),
            spec["guarantee"]["resource"].resources,
            spec["deserved"].resources,
            spec["capability"].resources,
            Affinity.of(spec["affinity"]) if spec["affinity"] else None,
            resource.annotations[keys.QUEUE_POLICY].text,
        )


@dataclass(frozen=True, eq=False)
class KaiQueue(Queue):
    quota: Resources
    limit: Resources
    """Both by `cpu`, `memory` and `gpu`. What KAI calls -1 is left out here, and what it leaves out is 0."""

    @classmethod
    def of(cls, resource: Resource) -> "KaiQueue":
        spec = resource["spec"]
        return cls(resource, resource.name, spec["parentQueue"].text, _bounds(spec, "quota"), _bounds(spec, "limit"))


def _bounds(spec: Field, key: str) -> Resources:
    numbers = {name: parse_quantity(str(spec["resources"][name][key].value)) or 0 for name in KAI_UNITS}
    return {name: number * KAI_UNITS[name] for name, number in numbers.items() if number != NO_BOUND}


AnyQueue = TypeVar("AnyQueue", bound=Queue)


@dataclass(frozen=True)
class QueueTree(Generic[AnyQueue]):
    """The queues in the input. The tree may have holes and cycles."""

    queues: Mapping[str, AnyQueue]

    def ancestors(self, name: str) -> list[AnyQueue]:
        """Nearest first, as far as the input goes."""
        return [self.queues[above] for above in ancestors(name, self._parents)]

    def children(self, name: str) -> Sequence[AnyQueue]:
        return self._children.get(name, ())

    @cached_property
    def _parents(self) -> Mapping[str, str]:
        return {name: queue.parent for name, queue in self.queues.items()}

    @cached_property
    def _children(self) -> Mapping[str, list[AnyQueue]]:
        children = defaultdict(list)
        for queue in self.queues.values():
            children[queue.parent].append(queue)
        return children


@per_cluster
def volcano_queues(cluster: Cluster) -> QueueTree[VolcanoQueue]:
    resources = sorted(cluster.of_kind("scheduling.volcano.sh", "Queue"), key=lambda queue: queue.name)
    return QueueTree({resource.name: VolcanoQueue.of(resource) for resource in resources})


@per_cluster
def kai_queues(cluster: Cluster) -> QueueTree[KaiQueue]:
    resources = sorted(cluster.of_kind("scheduling.run.ai", "Queue"), key=lambda queue: queue.name)
    return QueueTree({resource.name: KaiQueue.of(resource) for resource in resources})
