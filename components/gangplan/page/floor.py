"""The nodes, in their racks and spines."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby

from gangplan.analysis.domains import Domain, Network
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.kube.nodes import Node
from gangplan.page import model
from gangplan.page.order import natural
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import NodeSet, all_nodes
from gangplan.why.words import gpus_in


class Floor:
    """Each node is drawn once, so of several topologies the one with the most nodes lays them out."""

    def __init__(self, cluster: Cluster) -> None:
        self.nodes: list[model.Node] = []
        self.areas: dict[model.Ranges, int] = {}
        self._places: dict[str, int] = {}
        self._seen: set[Domain] = set()
        self.area = cache(self._area)
        networks = (one for each in SchedulerAnalysis.registered().values() for one in each.networks(cluster).values())
        widest = max(networks, key=lambda each: len(each.nodes), default=Network((), False))
        self.domains = list(self._drawn(widest.tops, ""))
        self.domains += self._outside(cluster)

    def node(self, name: str) -> model.Node | None:
        return self.nodes[self._places[name]] if name in self._places else None

    def _area(self, names: tuple[str, ...]) -> int:
        """Hundreds of jobs may each name the same thousands of nodes, so `area` keeps its answers."""
        places = sorted(self._places[name] for name in names if name in self._places)
        runs = (list(run) for _, run in groupby(enumerate(places), key=lambda each: each[1] - each[0]))
        return self.areas.setdefault(tuple((run[0][1], run[-1][1] + 1) for run in runs), len(self.areas))

    def _drawn(self, domains: Sequence[Domain], path: str) -> Iterator[model.Domain]:
        for domain in (each for each in sorted(domains, key=_by_name) if each not in self._seen):
            self._seen.add(domain)
            # A level of hosts would put a box around each node.
            boxed = [] if all(len(each.nodes) <= 1 for each in domain.children) else domain.children
            children = list(self._drawn(boxed, f"{path}{domain.name}/"))
            if (own := self._placed(domain.nodes)) or children:
                yield model.Domain(
                    path + domain.name, domain.name, domain.level or f"tier {domain.tier}", own, children
                )

    def _outside(self, cluster: Cluster) -> Iterator[model.Domain]:
        """Nodes that no topology has, with those of one size together."""
        left = NodeSet(node for node in all_nodes(cluster) if node.name not in self._places)
        level = "in no domain" if self.domains else ""

        def gpus_of(node: Node) -> float:
            return gpus_in(node.allocatable)

        for gpus, nodes in groupby(sorted(left, key=gpus_of, reverse=True), key=gpus_of):
            name = f"Nodes with {gpus or 'no'} GPU{'s' * (gpus != 1)}"
            if places := self._placed(nodes):
                yield model.Domain(name, name, level, places, is_rack=False)

    def _placed(self, nodes: Iterable[Node]) -> list[int]:
        first = len(self.nodes)
        for node in (each for each in sorted(nodes, key=_by_name) if each.exists and each.name not in self._places):
            self._places[node.name] = len(self.nodes)
            self.nodes.append(model.Node(node.name, gpus_in(node.allocatable)))
        return list(range(first, len(self.nodes)))


def _by_name(each: Domain | Node) -> list[tuple[int, str]]:
    return natural(each.name)
