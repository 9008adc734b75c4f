"""The nodes as they are and as they would be if empty. Both are indexed alike, so a mask means the same in each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cache, lru_cache

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.analysis.fit.node_index import Mask, union
from gangplan.analysis.fit.placement import Placement, Placer
from gangplan.analysis.fit.shapes import ALWAYS_THERE
from gangplan.analysis.fit.spaces import Division, Spaces
from gangplan.kube.nodes import Node, Taint
from gangplan.kube.quantity import Resources
from gangplan.usage import Job, usage
from gangplan.usage.totals import left_on
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import NodeSet, all_nodes
from gangplan.why.requests import Request
from gangplan.why.scheduler import SchedulerWhy
from gangplan.why.tenants import never_ends

CORDON = Taint("node.kubernetes.io/unschedulable", "", "NoSchedule")
_NOT_READY = ("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable")


class Room:
    def __init__(self, cluster: Cluster) -> None:
        self.usage, self.nodes = usage(cluster), all_nodes(cluster)
        # A cordon and an outage are conditions of their own here, so the taints that repeat them are left out.
        self._taints = {
            node: tuple(each for each in node.taints if each.key not in (CORDON.key, *_NOT_READY))
            for node in self.nodes
        }
        self.empty = self._spaces(lambda node: node.allocatable)
        self.now = self._spaces(lambda node: self.usage.free[node.name])
        self.daemon_sets = [job for job in self.usage.jobs if job.bound and never_ends(job)]
        self.beside_daemon_sets = self._beside(self.daemon_sets) if self.daemon_sets else self.empty
        self.index = self.empty.index
        self.cordoned = self.index.mask(filter(_is_cordoned, self.nodes))
        self.unready = cache(self._unready)
        self.area = cache(self._area)
        self.names = lru_cache(maxsize=1 << 12)(self._names)
        self.name_set = lru_cache(maxsize=1 << 12)(lambda mask: frozenset(self.names(mask)))
        self.free = cache(self._free)
        self.domains = cache(self._domains)
        self.values_of = cache(self._values_of)

    def open_to(self, request: Request) -> Mask:
        """The nodes of its queue that take pods."""
        scheduler, shapes = request.scheduler, (member.shape for member in request.members)
        tolerates = all(any(each.covers(CORDON) for each in shape.tolerations) for shape in shapes)
        cordoned = 0 if tolerates and scheduler.honours_cordon_tolerations and request.pods else self.cordoned
        return self.index.in_area(scheduler.area(request.job)) & ~self.unready(scheduler) & ~cordoned

    def usable(self, member: Member, within: Mask) -> Mask:
        """The nodes that would take such a pod if they were empty."""
        return self.empty.room(member.shape, None, surely=True).nodes & within

    def usable_by(self, gang: Gang, within: Mask) -> Mask:
        domains = self.empty.divided(gang.constraint and gang.constraint.division).nodes
        return union(self.usable(member, within & domains) for member in gang.members if member.count)

    def place(self, spaces: Spaces, gang: Gang, within: Mask) -> Placement | None:
        return Placer(spaces, self.area(within), spreads=False).place(gang)

    def at_best(self, request: Request) -> Spaces:
        """The nodes once all has ended that can. DaemonSets stay, and so do the bound pods of a gang that waits."""
        if not request.own_pods:
            return self.beside_daemon_sets
        own = self.index.mask(
            self.nodes.by_name[pod.node] for pod in request.own_pods if pod.node in self.nodes.by_name
        )
        fits_elsewhere = self.place(self.beside_daemon_sets, request.gang, self.open_to(request) & ~own)
        return self.beside_daemon_sets if fits_elsewhere else self._beside([*self.daemon_sets, request.job])

    def _beside(self, jobs: Iterable[Job]) -> Spaces:
        staying = defaultdict(list)
        for pod in (pod for job in jobs for pod in job.bound if not pod.is_terminating):
            staying[pod.node].append(pod)
        return self._spaces(
            lambda node: {name: max(each, Decimal(0)) for name, each in left_on(node, staying[node.name]).items()}
        )

    def _spaces(self, amounts: Callable[[Node], Resources]) -> Spaces:
        return Spaces(
            Node(each.name, each.labels, amounts(each), self._taints[each], each.written) for each in self.nodes
        )

    def _unready(self, scheduler: SchedulerWhy) -> Mask:
        return self.index.mask(node for node in self.nodes if _is_unready(node, scheduler))

    def _area(self, mask: Mask) -> Area:
        return Area("", None, NodeSet(self.index.nodes(mask)))

    def _names(self, mask: Mask) -> Sequence[str]:
        return sorted(node.name for node in self.index.nodes(mask))

    def _values_of(self, label: str) -> Sequence[str]:
        return sorted(value for value in self.nodes.by_label(label) if value is not None)

    def _free(self, resource: str, mask: Mask) -> Decimal:
        unlisted = Decimal("Infinity" if resource in ALWAYS_THERE else 0)
        return sum((self.usage.free[name].get(resource, unlisted) for name in self.names(mask)), Decimal(0))

    def _domains(self, division: Division, resource: str) -> Sequence[tuple[str, Mask]]:
        """Those with the most of the resource free come first."""
        masks = [(name, self.index.mask(nodes)) for name, nodes in division.domains]
        return sorted(masks, key=lambda each: -self.free(resource, each[1]))


@per_cluster
def room_in(cluster: Cluster) -> Room:
    return Room(cluster)


def _is_cordoned(node: Node) -> bool:
    return node.written.resource["spec"]["unschedulable"].boolean(False) or CORDON in node.taints


def _is_unready(node: Node, scheduler: SchedulerWhy) -> bool:
    conditions = {each["type"].text: each["status"].text for each in node.written.resource["status"]["conditions"]}
    is_unfit = any(conditions.get(each, "False") != "False" for each in scheduler.unfit_conditions)
    return conditions.get("Ready", "True") != "True" or is_unfit or any(each.key in _NOT_READY for each in node.taints)
