"""Plain manifests as clusters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import Any

from gangplan.catalogue import Release, product
from gangplan.catalogue.loading import OPERATORS, PRODUCTS
from gangplan.findings import Finding
from gangplan.inputs.alternatives import clusters_among
from gangplan.inputs.coverage import outside_queues, unknown_kinds
from gangplan.inputs.files import File
from gangplan.inputs.installed import has_kinds_of, installed_version, stated_version
from gangplan.inputs.model import Input, Live, Settings
from gangplan.inputs.open_values import variants
from gangplan.inputs.parts import Part, parts_of
from gangplan.inputs.products import ProductInputs
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.lineage import too_deep
from gangplan.kube.nodes import Node
from gangplan.kube.objects import ObjectId, identity, objects_in
from gangplan.kube.sizes import oversized
from gangplan.source.reader import INPUT_TOO_LARGE
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload_kind import WorkloadKind


def cluster_of(documents: Iterable[Any], releases: Mapping[str, Release]) -> Cluster:
    return _cluster_with([Resource(body) for body in objects_in(documents)], releases)


def _cluster_with(resources: Sequence[Resource], releases: Mapping[str, Release]) -> Cluster:
    nodes = (Node.of(resource) for resource in resources if resource.id.group_kind == kinds.NODE)
    return Cluster(
        resources=[resource for resource in resources if resource.id.group_kind != kinds.NODE],
        nodes=[node for _, node in sorted({node.name: node for node in nodes}.items())],
        releases={name: releases.get(name) or product(name).newest for name in PRODUCTS},
    )


def manifests_inputs(
    files: Sequence[File],
    settings: Settings,
    nodes: Sequence[Node] | None,
    extensions: Mapping[str, Any],
    declared: Mapping[kinds.GroupKind, WorkloadKind],
) -> list[Input]:
    """One for each cluster, and none when no file has anything to do with scheduling."""
    whole, parts = files[0].name if len(files) == 1 else "the manifests", parts_of(files, declared)
    if settings.live:
        named = [(str(settings.live), _in_the_cluster(Part.joined(parts), settings.live))]
    else:
        named = [(str(place or whole), Part.joined(own)) for place, own in clusters_among(parts)]
    return list(filter(None, (_input(name, part, settings, nodes, extensions, declared) for name, part in named)))


def _in_the_cluster(given: Part, live: Live) -> Part:
    """What is given takes the place of the cluster's object of that name, as if it were applied. A pod stays."""
    from gangplan.inputs.live import read_cluster

    found = read_cluster(live.context, [*live.expected, *(each.id._replace(name="") for each in given.judged)])
    pods = {identity(each.id) for each in found.resources if each.id.group_kind == kinds.POD}
    applied = [each for each in given.resources if identity(each.id) not in pods]
    replaced = {identity(each.id) for each in applied}
    kept = [each for each in found.resources if identity(each.id) not in replaced]
    return Part.joined([replace(found, resources=kept), replace(given, resources=applied)])


def _input(
    name: str,
    part: Part,
    settings: Settings,
    nodes: Sequence[Node] | None,
    extensions: Mapping[str, Any],
    declared: Mapping[kinds.GroupKind, WorkloadKind],
) -> Input | None:
    bodies = [each.raw for each in part.resources]
    written = replace(_cluster_with(part.resources, {}), declared_kinds=declared)
    is_ours = part.reading or part.charts or (part.subjects and part.resources) or any(map(written.of_kind, declared))
    bypasses_spec = settings.against and any(outside_queues(written, written.resources))
    if not (is_ours or bypasses_spec or part.left_out or any(unknown_kinds(written))):
        return None
    endless = list(_endless_queues(written))
    versions = {
        each: stated_version(each, settings.releases[each])
        if each in settings.releases
        else installed_version(each, written, part.charts)
        for each in PRODUCTS
    }
    subjects = [
        each for each in PRODUCTS if (has_kinds_of(each, written) if each in OPERATORS else each in part.subjects)
    ]
    products = ProductInputs.registered().values()
    installed = {each.name: chosen for each in products if (chosen := each.gang_scheduler(written, part.charts))}

    def as_installed(cluster: Cluster) -> Cluster:
        return replace(
            cluster,
            resources=[each for each in cluster.resources if not (endless and each.id.kind == "Queue")],
            nodes=cluster.nodes if nodes is None else nodes,
            releases={name: used.release for name, used in versions.items()},
            gang_schedulers={**installed, **settings.gang_schedulers},
            extensions=extensions,
            unsettled={ObjectId.of(each.body): each.why for each in part.open_values if each.path[-1] != "image"},
            listed=part.listed,
            unread=part.unread,
        )

    return Input(
        name,
        as_installed(written),
        [versions[each] for each in subjects if is_ours],
        [*part.reading, *oversized(filterfalse(is_from_server, written.resources)), *endless],
        left_out=part.left_out,
        open_values=part.open_values,
        variants=[as_installed(cluster_of(each, {})) for each in variants(bodies, part.open_values)],
    )


def _endless_queues(cluster: Cluster) -> Iterator[Finding]:
    for scheduler in SchedulerView.registered().values():
        parents = {queue.name: queue["spec"][scheduler.parent_key] for queue in cluster.of_kind(scheduler.queue_kind)}
        if found := too_deep({name: parent.text for name, parent in parents.items()}):
            name, message, fix = found
            yield INPUT_TOO_LARGE.finding(message, fix, parents[name].position, f"Queue/{name}")
