"""KAI Topologies, generated HyperNodes and Volcano's discovery settings, as `topologies`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from gangplan.importer.readings import EXTERNAL, Choice, Reading, silenced_rules, written
from gangplan.kube import keys
from gangplan.kube.field import Resource
from gangplan.schedulers.kai.names import KAI_PREFERRED_LEVEL, KAI_REQUIRED_LEVEL, KAI_TOPOLOGY_KEY
from gangplan.schedulers.kai.view.topologies import kai_topologies
from gangplan.schedulers.volcano.importer.hypernodes import Fabric, generated_fabrics
from gangplan.schedulers.volcano.view.hypernodes import discovered_topologies
from gangplan.view.cluster import Cluster
from gangplan.view.topologies import LabelTopology
from gangplan.view.workloads import workloads

Levels = Mapping[str, str]
"""Each level's name by its label, coarsest first."""


class Topologies:
    """A name stands for one topology: KAI's comes first, then generated HyperNodes, then discovered ones."""

    def __init__(self, cluster: Cluster, in_use: Collection[str]) -> None:
        self._cluster, self._in_use = cluster, in_use
        self._kai = kai_topologies(cluster)
        self._fabrics = {
            name: fabric for name, fabric in generated_fabrics(cluster).items() if self._can_share(name, fabric.levels)
        }
        discovered = (each for each in discovered_topologies(cluster) if each.name not in self._fabrics)
        self._discovered = {each.name: each for each in discovered if self._can_share(each.name, each.labels)}

    @cached_property
    def levels(self) -> Mapping[str, Levels]:
        levels: dict[str, Levels] = {name: _levels(each) for name, each in self._discovered.items()}
        levels |= {name: _levels(topology) for name, topology in self._kai.items()}
        for name, fabric in self._fabrics.items():
            tier_names = {label: level for label, level in fabric.levels.items() if level != label}
            levels[name] = {**levels.get(name, fabric.levels), **tier_names}
        return dict(sorted(levels.items()))

    def at_tier(self, tier: int) -> tuple[str, str] | None:
        """A Volcano topology, and its level with this tier."""
        for name, levels in self.levels.items():
            tiered = [level for label, level in levels.items() if label != keys.HOSTNAME]
            if self._is_on_volcano(name) and 1 <= tier <= len(tiered):
                return name, tiered[-tier]
        return None

    def choices(self) -> Iterator[Choice]:
        yield from (self._with_own_objects(name) for name in self.levels if name not in self._discovered)
        if self._discovered:
            yield self._with_discovery()
        for name, labels in self._named_levels().items():
            entry = EXTERNAL | self._scheduler("kai") | {"levels": labels}
            yield iter([Reading({("topologies", name): entry})] if name not in self.levels else [])

    def _with_own_objects(self, name: str) -> Choice:
        path, objects = ("topologies", name), self._kai_objects([name])
        if fabric := self._fabrics.get(name):
            if self._cluster.nodes:
                yield Reading({path: self._entry(name)}, [*objects, *_resources(fabric)])
            yield Reading({path: self._entry(name, hyperNodes="external")}, objects)
        else:
            yield Reading({path: self._entry(name)}, objects)
        yield Reading({path: EXTERNAL | self._entry(name, ignore=None)})

    def _with_discovery(self) -> Choice:
        """They share the controller's ConfigMap, so they stand or fall together."""
        names, objects = list(self._discovered), self._kai_objects(self._discovered)
        config_map = self._discovered[names[0]].written.resource
        for source, claims in (("discovery", [config_map, *objects]), ("external", objects)):
            yield Reading({("topologies", name): self._entry(name, hyperNodes=source) for name in names}, claims)
        yield Reading({("topologies", name): EXTERNAL | self._entry(name, ignore=None) for name in names})

    def _entry(self, name: str, **settings: Any) -> dict[str, Any]:
        levels = [
            label if level == label else {"name": level, "label": label} for label, level in self.levels[name].items()
        ]
        on_volcano = self._is_on_volcano(name)
        scheduler = {} if on_volcano and name in self._kai else self._scheduler("volcano" if on_volcano else "kai")
        objects = self._kai_objects([name]) or (_resources(self._fabrics[name]) if name in self._fabrics else [])
        ignore = silenced_rules(objects[0].annotations) if objects else {}
        return written({**scheduler, "levels": levels, "ignore": ignore, **settings})

    def _named_levels(self) -> dict[str, list[str]]:
        """Of a topology outside the input, only the levels that workloads name are known."""
        named: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for workload in (each for each in workloads(self._cluster) if each.scheduler == "kai"):
            for place in (workload.resource.annotations, *(each.annotations for each in workload.roles)):
                for key in (KAI_REQUIRED_LEVEL, KAI_PREFERRED_LEVEL):
                    if place[KAI_TOPOLOGY_KEY].text and place[key].text:
                        named[place[KAI_TOPOLOGY_KEY].text][place[key].text] = None
        return {name: sorted(labels, key=keys.HOSTNAME.__eq__) for name, labels in named.items()}

    def _scheduler(self, kind: str) -> dict[str, Any]:
        return {"scheduler": kind} if len(self._in_use) > 1 else {}

    def _is_on_volcano(self, name: str) -> bool:
        return name in self._fabrics or name in self._discovered

    def _kai_objects(self, names: Collection[str]) -> list[Resource]:
        return [self._kai[name].written.resource for name in names if name in self._kai]

    def _can_share(self, name: str, labels: Collection[str]) -> bool:
        return name not in self._kai or [each for each in self._kai[name].labels if each != keys.HOSTNAME] == [*labels]


def _levels(topology: LabelTopology) -> Levels:
    return {level["nodeLabel"].text: level["alias"].text or level["nodeLabel"].text for level in topology.levels}


def _resources(fabric: Fabric) -> Sequence[Resource]:
    return [member.resource for member in fabric.members]
