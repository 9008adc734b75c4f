"""KAI's objects as entries of a spec."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from gangplan.catalogue import product
from gangplan.importer.readings import amount, level_names, metadata_keys, silenced_rules, written
from gangplan.importer.scheduler import FoundQueue, FoundTopology, SchedulerImporter
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.quantity import format_quantity
from gangplan.schedulers.kai.names import (
    KAI_PREFERRED_LEVEL,
    KAI_REQUIRED_LEVEL,
    KAI_SHARD,
    KAI_TOPOLOGY_KEY,
    KAI_UNITS,
)
from gangplan.schedulers.kai.view.queues import KaiQueue, kai_queues
from gangplan.schedulers.kai.view.topologies import kai_topologies
from gangplan.spec.values import UNLIMITED
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads

_DEFAULT_PRIORITY = 100


class KaiImporter(SchedulerImporter):
    lasting_kinds = (KAI_SHARD,)

    def queues(self, cluster: Cluster) -> Iterator[FoundQueue]:
        queues = kai_queues(cluster).queues.values()
        with_quota = {resource for queue in queues for resource in queue.quota}
        return (FoundQueue(queue, _queue_settings(queue, with_quota), {}) for queue in queues)

    def topologies(self, cluster: Cluster) -> Mapping[str, FoundTopology]:
        found = {}
        for name, topology in kai_topologies(cluster).items():
            resource = topology.written.resource
            found[name] = FoundTopology(level_names(topology), silenced_rules(resource.annotations), [({}, [resource])])
        return found

    def named_topologies(self, cluster: Cluster) -> Mapping[str, Sequence[str]]:
        named: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for workload in (each for each in workloads(cluster) if each.scheduler == self.name):
            for place in (workload.resource.annotations, *(role.annotations for role in workload.roles)):
                for key in (KAI_REQUIRED_LEVEL, KAI_PREFERRED_LEVEL):
                    if place[KAI_TOPOLOGY_KEY].text and place[key].text:
                        named[place[KAI_TOPOLOGY_KEY].text][place[key].text] = None
        return {name: sorted(labels, key=HOSTNAME.__eq__) for name, labels in named.items()}


def _queue_settings(queue: KaiQueue, with_quota: Collection[str]) -> dict[str, Any]:
    """KAI reads a number that is left out as 0, which a spec must spell out."""
    weights = {_spec_name(each): queue.spec["resources"][each]["overQuotaWeight"].value or 0 for each in KAI_UNITS}
    first, *others = weights.values()
    settings = {
        "displayName": queue.spec["displayName"].text,
        "parent": queue.parent,
        "deserved": _amounts({resource: queue.quota.get(resource) for resource in with_quota}),
        "limit": _amounts(queue.limit),
        "weight": first if others == [first, first] else {name: each for name, each in weights.items() if each != 1},
        "priority": queue.spec["priority"].value,
        "preemptMinRuntime": queue.spec["preemptMinRuntime"].text,
        "reclaimMinRuntime": queue.spec["reclaimMinRuntime"].text,
    }
    return written(settings | metadata_keys(queue.resource), weight=1, priority=_DEFAULT_PRIORITY)


def _amounts(amounts: Mapping[str, Decimal | None]) -> dict[str, Any]:
    quantities = {name: UNLIMITED if each is None else format_quantity(name, each) for name, each in amounts.items()}
    return dict(sorted((_spec_name(name), amount(quantity)) for name, quantity in quantities.items()))


def _spec_name(resource: str) -> str:
    return product("kai").resources.get(resource, (resource,))[0]
