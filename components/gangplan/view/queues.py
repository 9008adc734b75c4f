"""Queues of both schedulers, in base units."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar

from gangplan.kube import keys, kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.kai_units import KAI_UNITS, NO_BOUND
from gangplan.kube.lineage import ancestors
from gangplan.kube.names import is_label_key
from gangplan.kube.quantity import Resources, parse_quantity
from gangplan.kube.schedulers import BASE_POLICY, scheduler_name
from gangplan.records import record
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.shards import is_in_flat_shard

ROOT = "root"
DEFAULT = "default"
AMOUNTS = ("guarantee", "deserved", "capability")


@record
class Queue:
    resource: Resource
    name: str
    parent: str
    """Empty at the top of the tree."""
    spec: Field


class Affinity(NamedTuple):
    required: tuple[str, ...]
    preferred: tuple[str, ...]
    forbidden: tuple[str, ...]
    avoided: tuple[str, ...]

    @classmethod
    def of(cls, affinity: Field) -> "Affinity":
        return cls(*(tuple(names.texts) for names in affinity_lists(affinity)))

    @property
    def allowed(self) -> frozenset[str]:
        """The groups that pass the nodegroup plugin's filter. To avoid a group is to allow it, at the lowest score."""
        return frozenset({*self.required, *self.preferred}.difference(self.forbidden).union(self.avoided))


def affinity_lists(affinity: Field) -> list[Field]:
    """The four lists, in the order of `Affinity`."""
    return [
        affinity[side][f"{strength}DuringSchedulingIgnoredDuringExecution"]
        for side in ("nodeGroupAffinity", "nodeGroupAntiAffinity")
        for strength in ("required", "preferred")
    ]


@record
class VolcanoQueue(Queue):
    guarantee: Resources
    deserved: Resources
    capability: Resources
    written_weight: int
    affinity: Affinity | None
    """None when it is not written, which unlike `{}` lets an ancestor's apply."""
    policy: str
    """Empty for the base scheduler."""
    scheduler_name: str
    is_legible: bool
    """Whether every amount could be read. Sums over the rest would only echo that mistake."""

    @classmethod
    def of(cls, resource: Resource) -> "VolcanoQueue":
        spec, policy = resource["spec"], resource.annotations[keys.QUEUE_POLICY].text
        guarantee, affinity = spec["guarantee"], spec["affinity"]
        written = (guarantee["resource"], spec["deserved"], spec["capability"])
        amounts = guarantees, deserved, capability = [each.resources for each in written]
        is_misplaced = guarantee.raw and not written[0]
        return cls(
            resource,
            resource.name,
            spec["parent"].text or ("" if resource.name == ROOT else ROOT),
            spec,
            guarantees,
            deserved,
            capability,
            spec["weight"].integer(1),
            Affinity.of(affinity) if affinity else None,
            policy,
            scheduler_name(policy or BASE_POLICY),
            not is_misplaced and all(map(_is_read_in_full, written, amounts)),
        )

    @property
    def weight(self) -> int:
        return max(self.written_weight, 1)

    def written(self, key: str) -> Field:
        """The map behind `guarantee`, `deserved` or `capability`."""
        return self.spec[key]["resource"] if key == "guarantee" else self.spec[key]

    def amounts(self, key: str) -> Resources:
        amounts: Resources = getattr(self, key)
        return amounts

    def counted(self, key: str) -> Resources:
        """The amounts, without the names that the scheduler drops."""
        return {name: amount for name, amount in self.amounts(key).items() if is_counted(name)}

    @cached_property
    def limits(self) -> Resources:
        """The capability as the scheduler reads it: no CPU or no memory means no limit."""
        capability = self.counted("capability").items()
        return {name: amount for name, amount in capability if amount > 0 or name not in ("cpu", "memory")}


def _is_read_in_full(written: Field, amounts: Resources) -> bool:
    return not written.raw or (isinstance(written.raw, dict) and len(written.raw) == len(amounts))


@lru_cache(maxsize=1 << 10)
def is_counted(resource: str) -> bool:
    """Whether Volcano takes this for the name of a resource."""
    if "/" in resource:
        is_extended = not resource.startswith(("count/", "requests.")) and is_label_key(f"requests.{resource}")
        return is_extended or "kubernetes.io/" in resource
    is_native = resource in ("cpu", "memory", "pods", "ephemeral-storage")
    return is_native or resource.startswith(("hugepages-", "attachable-volumes-"))


@record
class KaiQueue(Queue):
    quota: Resources
    limit: Resources
    """Both by `cpu`, `memory` and `gpu`. What KAI calls -1 is left out here, and what it leaves out is 0."""

    @classmethod
    def of(cls, resource: Resource) -> "KaiQueue":
        spec = resource["spec"]
        parent = spec["parentQueue"].text
        return cls(resource, resource.name, parent, spec, _bounds(spec, "quota"), _bounds(spec, "limit"))


def _bounds(spec: Field, key: str) -> Resources:
    numbers = {name: parse_quantity(str(spec["resources"][name][key].value)) or 0 for name in KAI_UNITS}
    return {name: number * KAI_UNITS[name] for name, number in numbers.items() if number != NO_BOUND}


AnyQueue = TypeVar("AnyQueue", bound=Queue)


@record
class QueueTree(Generic[AnyQueue]):
    """The queues in the input. The tree may have holes and cycles."""

    queues: Mapping[str, AnyQueue]

    def ancestors(self, name: str) -> list[AnyQueue]:
        """Nearest first, as far as the input goes."""
        return [self.queues[above] for above in ancestors(name, self._parents)]

    def children(self, name: str) -> Sequence[AnyQueue]:
        return self._children.get(name, ())

    @cached_property
    def top_down(self) -> Sequence[AnyQueue]:
        """Every queue after its parent. Those in or below a cycle are left out."""
        order = [queue for queue in self.queues.values() if queue.parent not in self.queues]
        for queue in order:  # grows as it is walked
            order.extend(self.children(queue.name))
        return order

    @cached_property
    def cycles(self) -> Sequence[Sequence[AnyQueue]]:
        """Each from its first name, child before parent."""
        cycles, seen = [], {queue.name for queue in self.top_down}
        for name in self.queues:
            walked = []
            while name not in seen:
                seen.add(name)
                walked.append(name)
                name = self.queues[name].parent
            if name in walked:
                first = min(walked[walked.index(name) :])
                cycles.append([self.queues[first], *self.ancestors(first)])
        return cycles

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
    resources = sorted(cluster.of_kind(kinds.VOLCANO_QUEUE), key=lambda queue: queue.name)
    return QueueTree({resource.name: VolcanoQueue.of(resource) for resource in resources if resource.name})


@per_cluster
def volcano_leaves(cluster: Cluster) -> Sequence[VolcanoQueue]:
    """The queues that can hold jobs."""
    tree = volcano_queues(cluster)
    return [queue for name, queue in tree.queues.items() if name != ROOT and not tree.children(name)]


@per_cluster
def kai_queues(cluster: Cluster) -> QueueTree[KaiQueue]:
    resources = sorted(cluster.of_kind(kinds.KAI_QUEUE), key=lambda queue: queue.name)
    return QueueTree({resource.name: KaiQueue.of(resource) for resource in resources if resource.name})


@per_cluster
def kai_hierarchy(cluster: Cluster) -> QueueTree[KaiQueue]:
    """The tree as the shards see it. Without full hierarchy fairness, no queue has a parent of its own."""
    return QueueTree(
        {
            name: replace(queue, parent="") if is_in_flat_shard(cluster, queue.resource) else queue
            for name, queue in kai_queues(cluster).queues.items()
        }
    )


def is_dropped(cluster: Cluster, queue: KaiQueue) -> bool:
    """Without full hierarchy fairness, a shard takes a queue that names no parent for a department, and ignores it."""
    return not queue.spec["parentQueue"].text and is_in_flat_shard(cluster, queue.resource)
