"""Volcano's queues, in base units."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from gangplan.kube.field import Field, Resource
from gangplan.kube.names import is_label_key
from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.names import BASE_POLICY, QUEUE_POLICY, VOLCANO_QUEUE, scheduler_name
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.queues import Queue, QueueTree

ROOT = "root"
DEFAULT = "default"
AMOUNTS = ("guarantee", "deserved", "capability")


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


@dataclass(eq=False)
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
    has_valid_amounts: bool
    """Whether every amount could be read. Sums over the rest would only repeat that finding."""

    @classmethod
    def of(cls, resource: Resource) -> "VolcanoQueue":
        spec, policy = resource["spec"], resource.annotations[QUEUE_POLICY].text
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


@per_cluster
def volcano_queues(cluster: Cluster) -> QueueTree[VolcanoQueue]:
    resources = sorted(cluster.of_kind(VOLCANO_QUEUE), key=lambda queue: queue.name)
    return QueueTree({resource.name: VolcanoQueue.of(resource) for resource in resources if resource.name})


@per_cluster
def volcano_leaves(cluster: Cluster) -> Sequence[VolcanoQueue]:
    """The queues that can hold jobs."""
    tree = volcano_queues(cluster)
    return [queue for name, queue in tree.queues.items() if name != ROOT and not tree.children(name)]
