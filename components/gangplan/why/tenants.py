"""What holds room on the nodes, and the least that must end for a pod to fit on one."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from typing import NamedTuple

from gangplan.kube.quantity import Resources, total
from gangplan.usage import Job, Pod, usage
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.why.words import gpus_in

_ONE_POD = {"pods": Decimal(1)}


class Cost(NamedTuple):
    lasting: int
    """How many of the jobs never end by themselves."""
    size: float
    """One for each job and one for each of its GPUs, so that two notebooks are less than one large gang."""

    def per(self, gain: float) -> "Cost":
        return Cost(self.lasting, self.size / gain)


@dataclass(eq=False)
class Tenant:
    """The pods of a job that go together: those that are terminating, or the others."""

    job: Job
    is_leaving: bool
    pods: Sequence[Pod]

    @cached_property
    def on(self) -> Mapping[str, Resources]:
        """By the name of a node, what it holds there."""
        parts: dict[str, list[Resources]] = defaultdict(list)
        for pod in self.pods:
            parts[pod.node] += (pod.requests, _ONE_POD)
        return {node: total(amounts) for node, amounts in parts.items()}

    @cached_property
    def cost(self) -> Cost:
        if self.is_leaving:
            return Cost(0, 0)
        return Cost(int(never_ends(self.job)), 1 + gpus_in(self.job.held))


def never_ends(job: Job) -> bool:
    return not job.scheduler and job.kind == "DaemonSet"


def cost_of(tenants: Collection[Tenant]) -> Cost:
    return Cost(sum(each.cost.lasting for each in tenants), sum(each.cost.size for each in tenants))


class Tenants:
    def __init__(self, cluster: Cluster) -> None:
        self._usage = usage(cluster)
        self.of = cache(self._of)
        self.on = cache(self._on)
        self._covering = cache(_covering)
        self.cheapest_nodes = cache(self._cheapest_nodes)

    def to_end(self, node: str, lacking: Resources, gone: Collection[Tenant], own: Job) -> Sequence[Tenant] | None:
        """Few and small tenants of a node that together hold what is lacking there."""
        left = (each for each in self.on(node) if each not in gone and (each.is_leaving or each.job is not own))
        return self._covering(node, tuple(lacking.items()), tuple(left))

    def _of(self, job: Job, is_leaving: bool) -> Tenant:
        return Tenant(job, is_leaving, [pod for pod in job.bound if pod.is_terminating == is_leaving])

    def _on(self, node: str) -> Sequence[Tenant]:
        return list(dict.fromkeys(self.of(job, pod.is_terminating) for job, pod in self._usage.on_node.get(node, ())))

    def _cheapest_nodes(self, resource: str, amount: Decimal) -> Sequence[str]:
        """By what is free, and then by how many pods must end. It only says where to look first."""

        def pods_to_end(node: str) -> tuple[Decimal, int]:
            free, pods = self._usage.free[node].get(resource, Decimal(0)), self._usage.on_node.get(node, ())
            sizes, lacking = sorted(pod.requests.get(resource, 0) for _, pod in pods), amount - free
            while lacking > 0 and sizes:
                lacking -= sizes.pop()
            return -min(free, amount), len(pods) - len(sizes)

        return sorted(self._usage.free, key=pods_to_end)


def _covering(node: str, amounts: Sequence[tuple[str, Decimal]], left: Sequence[Tenant]) -> Sequence[Tenant] | None:
    """Again and again, the tenant that frees the most of what is still lacking for its size."""
    lacking, chosen = dict(amounts), list[Tenant]()
    while lacking:
        parts = {each: _part_of(lacking, each.on[node]) for each in left if each not in chosen}
        if not (useful := [each for each in parts if parts[each]]):
            return None
        chosen.append(min(useful, key=lambda each: (each.cost.per(parts[each]), -parts[each])))
        held = chosen[-1].on[node]
        lacking = {name: rest for name, amount in lacking.items() if (rest := amount - held.get(name, 0)) > 0}
    return chosen


def _part_of(lacking: Resources, held: Resources) -> float:
    return sum(min(float(held.get(name, 0) / amount), 1.0) for name, amount in lacking.items())


@per_cluster
def tenants_in(cluster: Cluster) -> Tenants:
    return Tenants(cluster)
