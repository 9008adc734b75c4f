"""The shard and the queues that KAI's chart makes, where its values say anything about them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gangplan.findings import Position
from gangplan.kube.field import Field, Resource
from gangplan.kube.kinds import GroupKind
from gangplan.schedulers.kai.names import DEFAULT_SHARD, KAI_QUEUE, KAI_SHARD, KEPT_BY_HELM, SHARD_VALUES
from gangplan.schedulers.kai.view.installation import DEFAULT_POOL, DEFAULT_QUEUES, chart_has, chart_values, turned_off
from gangplan.source.tree import KeyPath
from gangplan.view.cluster import Cluster, per_cluster


def with_those_of_chart(cluster: Cluster, kind: GroupKind) -> Sequence[Resource]:
    """The chart's come first, so that an object of the same name takes their place."""
    return [*(each for each in _made_by_chart(cluster) if each.id.group_kind == kind), *cluster.of_kind(kind)]


def chart_queues(cluster: Cluster) -> list[str]:
    """The names of those that its values describe."""
    return [each.name for each in _made_by_chart(cluster) if each.id.group_kind == KAI_QUEUE]


def lacks_default_queue(cluster: Cluster, name: str) -> bool:
    """Whether the values leave it out, or give it another name."""
    return bool(turned_off(cluster, DEFAULT_QUEUES)) or name not in (chart_queues(cluster) or [name])


@per_cluster
def _made_by_chart(cluster: Cluster) -> Sequence[Resource]:
    if not (values := chart_values(cluster)):
        return ()
    shards = () if turned_off(cluster, DEFAULT_POOL) else _shard(cluster, values["scheduler"])
    return [*shards, *(() if turned_off(cluster, DEFAULT_QUEUES) else _queues(cluster, values["defaultQueue"]))]


def _shard(cluster: Cluster, values: Field) -> Iterator[Resource]:
    read = (key for key in SHARD_VALUES if chart_has(cluster.releases["kai"], f"scheduler.{key}"))
    if spec := {key: values[key].raw for key in read if values[key].raw}:
        if "placementStrategy" in spec:
            spec["placementStrategy"] = dict.fromkeys(("cpu", "gpu"), values["placementStrategy"].text)
        yield _made(KAI_SHARD, "v1", DEFAULT_SHARD, spec, {(): values, ("spec",): values})


def _queues(cluster: Cluster, values: Field) -> Iterator[Resource]:
    if not values.has_any("parentName", "childName", "parentResources", "childResources"):
        return
    kai, parent = cluster.releases["kai"].product, ""
    for role, usual in zip(("parent", "child"), reversed(kai.queues), strict=True):
        name, written = values[f"{role}Name"], values[f"{role}Resources"]
        resources = {
            resource: {**numbers, **{key: each.raw for key, each in written[resource].entries().items()}}
            for resource, numbers in kai.queue_specs[usual]["resources"].items()
        }
        spec = {"parentQueue": parent, "resources": resources}
        yield _made(KAI_QUEUE, "v2", parent := name.text or usual, spec, {(): name, ("spec", "resources"): written})


def _made(kind: GroupKind, version: str, name: str, spec: Any, origins: Mapping[KeyPath, Field]) -> Resource:
    def locate(path: KeyPath) -> Position | None:
        start = max((each for each in origins if path[: len(each)] == each), key=len)
        return origins[start].resource.locate((*origins[start].path, *path[len(start) :]))

    metadata = {"name": name, "annotations": {KEPT_BY_HELM: "keep"} if kind == KAI_SHARD else {}}
    body = {"apiVersion": f"{kind[0]}/{version}", "kind": kind[1], "metadata": metadata, "spec": spec}
    return Resource(body, locate)
