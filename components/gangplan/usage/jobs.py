"""Pods as jobs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from gangplan.kube.field import Resource
from gangplan.kube.quantity import Resources, total
from gangplan.usage.owners import Owner, owner_named, owners_of
from gangplan.usage.pods import Pod, is_submitted
from gangplan.usage.scheduler import SchedulerUsage
from gangplan.usage.times import time_of
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import priority_classes
from gangplan.view.scheduler import SchedulerView


@dataclass(eq=False)
class Job:
    """The pods of one PodGroup, or else those of one top owner. An owner with several PodGroups is several jobs."""

    cluster: Cluster = field(repr=False)
    namespace: str
    scheduler: str | None
    """None for the pods of any other scheduler."""
    group_name: str = ""
    """The PodGroup that its pods name, even if the dump lacks it."""
    pod_group: Resource | None = None
    bound: list[Pod] = field(default_factory=list)
    """Those that hold room on a node, also while they terminate."""
    pending: list[Pod] = field(default_factory=list)
    finished: list[Pod] = field(default_factory=list)

    @property
    def pods(self) -> list[Pod]:
        return [*self.bound, *self.pending, *self.finished]

    @cached_property
    def owners(self) -> Sequence[Owner]:
        """Nearest first. Without any, the PodGroup or the pod stands for itself."""
        first, group = self._first, self.pod_group
        chain = owners_of(self.cluster, group) if group else []
        if not chain or chain[-1].kind == "Pod":
            chains = [owners_of(self.cluster, pod.resource) for pod in self.pods]
            chain = chains[0] if len({each[-1] if each else None for each in chains}) == 1 and chains[0] else chain
        is_open = self.scheduler and not (chain and chain[-1].resource)
        for noted in SchedulerView.registered()[str(self.scheduler)].noted_owners(first) if is_open else ():
            owner = owner_named(self.cluster, self.namespace, noted["kind"].text, noted["name"].text)
            if owner.name and owner not in chain:
                chain = [*chain, owner, *(owners_of(self.cluster, owner.resource) if owner.resource else ())]
        is_only_named = self.group_name and not group
        return chain or [Owner("PodGroup", self.group_name, None) if is_only_named else Owner.of(first)]

    @property
    def name(self) -> str:
        return self.owners[-1].name

    @property
    def names(self) -> set[str]:
        """It answers to that of any of its owners, its PodGroup and its pods, with or without the namespace."""
        names = {self.group_name, *(owner.name for owner in self.owners), *(pod.resource.name for pod in self.pods)}
        names |= {owner.name.rpartition("-")[0] for owner in self.owners if owner.kind == "ReplicaSet"}
        return {each for name in names - {""} for each in (name, f"{self.namespace}/{name}")}

    @property
    def kind(self) -> str:
        return self.owners[-1].kind

    @property
    def has_owner(self) -> bool:
        """Whether something other than its own PodGroup or pod stands behind it."""
        return self.kind not in ("Pod", "PodGroup")

    @cached_property
    def queue(self) -> str:
        """Empty without a PodGroup."""
        if not (self.scheduler and self.pod_group):
            return ""
        return SchedulerView.registered()[self.scheduler].queue_of(self.cluster, self.pod_group).text

    @property
    def priority_class(self) -> str:
        return self._first["spec"]["priorityClassName"].text if self.pod_group or self.pods else ""

    @cached_property
    def priority(self) -> int:
        """The PodGroup's, by which our schedulers order and evict. A class that the dump lacks is on the pods."""
        known = priority_classes(self.cluster).get(self.priority_class)
        if known and (known.resource or not _has_every_class(self.cluster)):
            return known.value
        usual = self._accounts.default_priority(self.cluster) if self.scheduler else 0
        specs = (pod.resource["spec"] for pod in self.pods if self.priority_class or not self.scheduler)
        alike = (each for each in specs if each["priorityClassName"].text == self.priority_class)
        return next((each["priority"].integer(usual) for each in alike), usual)

    @cached_property
    def created(self) -> datetime | None:
        if self.pod_group and (time := time_of(self.pod_group.metadata["creationTimestamp"])):
            return time
        return min(
            filter(None, (time_of(pod.resource.metadata["creationTimestamp"]) for pod in self.pods)), default=None
        )

    @cached_property
    def minimum(self) -> int:
        return self._accounts.minimum(self.pod_group) if self.pod_group else 1

    @cached_property
    def started(self) -> Sequence[Pod]:
        """The pods that count towards its minimum."""
        succeeded = (pod for pod in self.finished if pod.phase == "Succeeded")
        return [*(pod for pod in self.bound if not pod.is_terminating), *succeeded]

    @cached_property
    def is_submitted(self) -> bool:
        return bool(self.bound) or any(map(is_submitted, (self._first, *(pod.resource for pod in self.pods))))

    @cached_property
    def held(self) -> Resources:
        """What its bound pods count for in its queue."""
        return self.charged(self.bound)

    @cached_property
    def allocated(self) -> Resources:
        """Without the pods that are terminating, which a scheduler no longer counts against the queue."""
        staying = [pod for pod in self.bound if not pod.is_terminating]
        return self.held if len(staying) == len(self.bound) else self.charged(staying)

    @cached_property
    def wanted(self) -> Resources:
        """What its pending pods would. A PodGroup that has no pods yet wants its `minResources`."""
        if (
            self.pending
            or self.started
            or not self.pod_group
            or self.pod_group["status"]["phase"].text not in ("", "Pending", "Inqueue")
        ):
            return self.charged(self.pending)
        asked = self.pod_group["spec"]["minResources"].resources
        return {name: each for name, each in asked.items() if not name.startswith(("count/", "requests.", "limits."))}

    def charged(self, pods: Iterable[Pod]) -> Resources:
        if not self.scheduler:
            return total(pod.requests for pod in pods)
        return total(self._accounts.charged(self.cluster, pod.resource.annotations, pod.requests) for pod in pods)

    @property
    def _accounts(self) -> SchedulerUsage:
        return SchedulerUsage.registered()[str(self.scheduler)]

    @property
    def _first(self) -> Resource:
        return self.pod_group or (self.bound or self.pending or self.finished)[0].resource


def _has_every_class(cluster: Cluster) -> bool:
    """A full list has Kubernetes' own classes. Only without one is a class of a scheduler's chart taken to exist."""
    own = priority_classes(cluster)["system-node-critical"]
    return own.resource is not None
