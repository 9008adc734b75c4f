"""A cluster as it would be with each side's settings in it. Its jobs stay as they are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gangplan.catalogue import Release
from gangplan.diff.nodes import NodePairs
from gangplan.diff.pairs import Pair
from gangplan.diff.scope import is_upstreams_queue
from gangplan.diff.sides import Item, Side, known_releases
from gangplan.inputs import Input
from gangplan.kube.field import Resource
from gangplan.kube.nodes import Node
from gangplan.kube.objects import ObjectId, identity
from gangplan.view.cluster import Cluster
from gangplan.view.declared_kinds import kinds_of
from gangplan.view.scheduler import pod_group_kinds


def applied_to(base: Input, old: Side, new: Side, pairs: Sequence[Pair]) -> tuple[Cluster, Cluster]:
    """The cluster of `base` with the old settings, and with the new ones. `base` may be one of the sides."""
    settings = [pair for pair in pairs if not pair.is_overridden and _is_a_setting(pair)]
    before = _with(base, old, {pair.id: pair.old for pair in settings if pair.old or not _is_always_there(pair)})
    after = _with(base, new, {pair.id: pair.new for pair in settings if pair.new or not _is_always_there(pair)})
    if base.cluster.nodes and old.cluster.nodes and new.cluster.nodes and old.is_like(new):
        after = replace(after, nodes=_edited_nodes(Side(base, old.cluster), old, new))
    return before, after


def _is_a_setting(pair: Pair) -> bool:
    item = pair.old or pair.new
    assert item
    return item.is_of_a_scheduler or not (item.kind in kinds_of(item.side.cluster) or item.kind in pod_group_kinds())


def _is_always_there(pair: Pair) -> bool:
    return any(map(is_upstreams_queue, filter(None, (pair.old, pair.new))))


def _with(base: Input, side: Side, items: Mapping[ObjectId, Item | None]) -> Cluster:
    cluster = base.cluster
    replaced = {key: each for each in cluster.resources if (key := identity(each.id)) in items}
    kept = (each for each in cluster.resources if identity(each.id) not in items)
    releases: dict[str, Release] = {**side.cluster.releases, **known_releases(base), **known_releases(side.input)}
    return replace(
        cluster,
        resources=[*kept, *(_updated(replaced.get(key), item) for key, item in items.items() if item)],
        nodes=cluster.nodes or side.cluster.nodes or side.other.nodes,
        releases=releases,
        extensions=side.cluster.extensions or cluster.extensions,
        declared_kinds=side.cluster.declared_kinds,
    )


def _updated(existing: Resource | None, item: Item) -> Resource:
    """Applying leaves an object its status, such as that a queue is closed, and its age, which breaks ties."""
    if existing is None or item.is_live:
        return item.resource
    lasting = {key: existing.metadata[key].raw for key in ("creationTimestamp", "namespace", "uid")}
    metadata = {**(item.resource.metadata.raw or {}), **{key: value for key, value in lasting.items() if value}}
    return Resource({"status": existing["status"].raw, **item.resource.raw, "metadata": metadata})


def _edited_nodes(base: Side, old: Side, new: Side) -> list[Node]:
    """The real nodes, with what the change does to those that stand for them."""
    change, real = NodePairs.of(old, new), NodePairs.of(old, base)
    kept = set(change.successors.values())
    nodes = {node.name: node for node in (*(each for each in change.new if each not in kept), *base.cluster.nodes)}
    for written, node in real.successors.items():
        if (later := change.successors.get(written)) is None:
            del nodes[node.name]
        elif (written.labels, written.allocatable, written.taints) != (later.labels, later.allocatable, later.taints):
            labels = {key: text for key, text in node.labels.items() if key not in written.labels}
            taints = [each for each in node.taints if each not in written.taints]
            nodes[node.name] = replace(
                node,
                labels={**labels, **later.labels},
                allocatable={**node.allocatable, **later.allocatable},
                taints=(*taints, *later.taints),
            )
    return list(nodes.values())
