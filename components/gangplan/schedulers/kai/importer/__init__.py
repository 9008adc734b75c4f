"""KAI's objects as entries of a spec."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from gangplan.catalogue import product
from gangplan.diff.edits import Edit
from gangplan.importer.readings import Choice, amount, level_names, metadata_keys, silenced_rules, written
from gangplan.importer.scheduler import FoundQueue, FoundTopology, Levels, SchedulerImporter
from gangplan.kube.field import Field, Resource
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.names import is_label_key
from gangplan.kube.quantity import format_quantity
from gangplan.schedulers.kai.importer.pools import pool_choices, pool_name, stated_pool
from gangplan.schedulers.kai.names import (
    KAI_CONFIG,
    KAI_GPU_CONTAINER,
    KAI_PREFERRED_LEVEL,
    KAI_REQUIRED_LEVEL,
    KAI_SHARD,
    KAI_TOPOLOGY_KEY,
    KAI_UNITS,
    MEBIBYTE,
    SHARD_VALUES,
)
from gangplan.schedulers.kai.view.gpu_shares import gpu_share
from gangplan.schedulers.kai.view.installation import (
    GPU_SHARING,
    POOL_LABEL,
    QUEUE_LABEL,
    Setting,
    kai_config,
    setting_in,
)
from gangplan.schedulers.kai.view.integration import on_kai
from gangplan.schedulers.kai.view.queues import KaiQueue, kai_queues
from gangplan.schedulers.kai.view.shards import node_pool_key
from gangplan.schedulers.kai.view.topologies import kai_topologies
from gangplan.source.tree import KeyPath
from gangplan.spec.values import UNLIMITED
from gangplan.view.cluster import Cluster
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Role, Workload
from gangplan.view.workloads import workloads

_DEFAULT_PRIORITY = 100


class KaiImporter(SchedulerImporter):
    lasting_kinds = (KAI_SHARD,)

    def section(self, cluster: Cluster) -> Mapping[str, Any]:
        said = {each: at.value for each in (QUEUE_LABEL, POOL_LABEL, GPU_SHARING) if (at := setting_in(cluster, each))}
        return {each.spec_key: value for each, value in said.items() if _is_changed(each, value)}

    def choices(self, cluster: Cluster) -> Iterable[Choice]:
        return pool_choices(cluster)

    def is_set_through_values(self, edit: Edit) -> bool:
        return len(edit.path) > 1 and edit.path[0] == "spec" and edit.path[1] in SHARD_VALUES

    def held_objects(self, cluster: Cluster) -> Iterable[Resource]:
        config = kai_config(cluster)
        return [config] if config and config not in cluster.of_kind(KAI_CONFIG) else []

    def reads_environment(self, path: KeyPath) -> bool:
        return path[:2] == ("kai", "pools") and path[3:] == ("timeBasedFairShare", "connectionString")

    def queues(self, cluster: Cluster) -> Iterator[FoundQueue]:
        queues = kai_queues(cluster).queues.values()
        with_quota = {resource for queue in queues for resource in queue.quota}
        for queue in queues:
            settings = _queue_settings(queue, with_quota)
            if pool_name(cluster, queue):
                settings.get("labels", {}).pop(node_pool_key(cluster), None)
            yield FoundQueue(queue, written(settings), written({"pool": stated_pool(cluster, queue)}))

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
        return {name: sorted(labels, key=lambda label: label == HOSTNAME) for name, labels in named.items()}

    def placement(self, cluster: Cluster, workload: Workload, group: PodGroup, levels: Levels) -> Mapping[str, Any]:
        roles = {each.template.path: each for each in workload.kind.roles(workload.resource)}
        by_leaf: dict[str, Sequence[Role]] = {each.name.lower(): [each] for each in roles.values()}
        by_leaf.update(on_kai(cluster, workload).sub_group_roles())
        groups: dict[str, Any] = {}
        for sub_group in group.spec["subGroups"]:
            placement, pods = _placement(sub_group, levels), by_leaf.get(sub_group["name"].text, ())
            if placement and pods and (role := roles.get(pods[-1].template.path)):
                segment = pods[-1].count if pods[-1].count < role.count else None
                groups.setdefault(role.name, written({"segment": segment, "placement": placement}))
        for role in roles.values():
            if share := _gpu_share(role):
                groups[role.name] = groups.get(role.name, {}) | share
        return {"placement": _placement(group.spec, levels), "groups": groups}


def _is_changed(setting: Setting, value: Any) -> bool:
    """Whether the value differs from the default, and is one that a spec takes."""
    if setting is GPU_SHARING:
        return value is True
    return isinstance(value, str) and is_label_key(value) and value != setting.default


def _gpu_share(role: Role) -> dict[str, Any]:
    """Empty for a number that is spelt otherwise than the compiler would."""
    if not (share := gpu_share(role)) or share.at.text not in (str(float(share.fraction)), str(share.mebibytes)):
        return {}
    keys = {
        "gpuFraction": float(share.fraction) or None,
        "gpuMemory": format_quantity("memory", Decimal(share.mebibytes * MEBIBYTE)) if share.mebibytes else None,
        "gpuDevices": share.devices,
        "gpuContainer": role.annotations[KAI_GPU_CONTAINER].text,
    }
    return written(keys, gpuDevices=1)


def _placement(holder: Field, levels: Levels) -> dict[str, str] | None:
    constraint = holder["topologyConstraint"]
    topology = constraint["topology"].text
    labels = written({key: constraint[f"{key}TopologyLevel"].text for key in ("required", "preferred")})
    names = {key: levels.get(topology, {}).get(label, label) for key, label in labels.items()}
    return {"topology": topology, **names} if topology and names else None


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
