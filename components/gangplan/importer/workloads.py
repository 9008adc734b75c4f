"""Workloads as entries of a spec. The keys are guessed from the PodGroup that each gets, whatever its kind."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import combinations
from typing import Any

from gangplan.compiler.workload_kind import placeable_kinds
from gangplan.importer.layout import in_order
from gangplan.importer.readings import Choice, Reading, silenced_rules, written
from gangplan.importer.scheduler import SchedulerImporter
from gangplan.importer.topologies import Topologies
from gangplan.importer.workload_kind import WorkloadImporter
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.names import to_dns_label
from gangplan.kube.objects import ObjectId
from gangplan.source.tree import KeyPath, value_at
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload, is_implied, namespace_of
from gangplan.view.workloads import pod_groups, workloads

_OPTIONAL = ("priorityClass", "placement", "groups", "scoring")
"""A manifest can say these itself. The last is given up first."""


def workload_choices(cluster: Cluster, topologies: Topologies, from_server: Collection[ObjectId]) -> Iterator[Choice]:
    """What merely runs in a live cluster is not taken over."""
    placeable, found = placeable_kinds(WorkloadImporter.section), dict[Resource, Workload]()
    for workload in (each for each in workloads(cluster) if each.scheduler):
        resource = _placed_object(workload)
        kind = resource.id.group_kind
        if kind in placeable and (kinds.facts_of(kind).in_spec or resource.id not in from_server):
            found.setdefault(resource, workload)
    uses = Counter(each.name for each in found)
    for resource, workload in found.items():
        section = WorkloadImporter.registered().get(placeable[resource.id.group_kind].name, WorkloadImporter).section
        in_full = ".".join(map(to_dns_label, (namespace_of(resource), resource.id.kind, resource.name)))
        path = section, resource.name if uses[resource.name] == 1 else in_full
        yield _readings(path, resource, workload, _keys(cluster, resource, workload, topologies))


def without_restated(reading: Reading, restated: Sequence[KeyPath]) -> Reading:
    """The reading with nothing in its manifest that its keys say too, so that an edit to a key is enough."""
    ((path, entry),) = reading.entries.items()
    manifest = deepcopy(entry["manifest"])
    for each in restated:
        _remove(manifest, each)
    return replace(reading, entries={path: entry | {"manifest": manifest}})


def _placed_object(workload: Workload) -> Resource:
    """Plain pods that join a PodGroup go by that."""
    makers = {role.template.resource for role in workload.roles}
    return makers.pop() if workload.resource is workload.pod_group and len(makers) == 1 else workload.resource


def _keys(cluster: Cluster, resource: Resource, workload: Workload, topologies: Topologies) -> dict[str, Any]:
    named = {"queue": workload.queue, "priorityClass": workload.priority_class}
    keys: dict[str, Any] = {key: each.text for key, each in named.items() if not is_implied(each)}
    if group := pod_groups(cluster).get(workload):
        scheduler = SchedulerImporter.registered()[str(workload.scheduler)]
        keys |= scheduler.placement(cluster, workload, group, topologies.levels_on(scheduler.name))
    return written(keys | {"ignore": silenced_rules(resource.annotations)})


def _readings(path: KeyPath, resource: Resource, workload: Workload, keys: dict[str, Any]) -> Choice:
    claims = [resource, workload.pod_group] if workload.joins and workload.pod_group else [resource]
    manifest, optional = in_order(resource.raw), [key for key in reversed(_OPTIONAL) if key in keys]
    for count in range(len(optional) + 1):
        for dropped in combinations(optional, count):
            entry = {key: value for key, value in keys.items() if key not in dropped}
            yield Reading({path: entry | {"manifest": manifest}}, claims)


def _remove(body: Any, path: KeyPath) -> None:
    """A key, and the maps that it leaves empty."""
    if isinstance(holder := value_at(body, path[:-1]), dict):
        holder.pop(path[-1], None)
        if not holder:
            _remove(body, path[:-1])
