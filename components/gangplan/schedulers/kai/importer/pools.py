"""Shards as the pools of a spec, and the label on a queue as its pool."""

from collections.abc import Iterator, Mapping
from typing import Any

from gangplan.importer.readings import EXTERNAL, Choice, Reading, metadata_keys, written
from gangplan.kube.names import is_dns_label
from gangplan.schedulers.kai.names import DEFAULT_SHARD, KEPT_BY_HELM, USAGE_CLIENT_KEYS
from gangplan.schedulers.kai.view.queues import KaiQueue, kai_queues
from gangplan.schedulers.kai.view.shards import Shard, pool_of, shards
from gangplan.source.tree import plain
from gangplan.spec.pools import LONGEST_NAME
from gangplan.view.cluster import Cluster, per_cluster

_USUAL_MEMORY_RATIO = 0.9


def pool_choices(cluster: Cluster) -> Iterator[Choice]:
    own = {shard.name: shard for shard in shards(cluster) if _can_name_a_pool(shard.name)}
    for shard in own.values():
        yield _readings(shard)
    for name in sorted(set(_pool_names(cluster).values()) - {*own, DEFAULT_SHARD}):
        yield [Reading({("kai", "pools", name): EXTERNAL})]


def _readings(shard: Shard) -> Choice:
    path, settings, value = ("kai", "pools", shard.name), _settings(shard), shard.spec["partitionLabelValue"].text
    usual = "" if shard.name == DEFAULT_SHARD else shard.name
    label = {"partitionLabelValue": value} if value != usual else {}
    if shard.name == DEFAULT_SHARD and shard.resource.annotations[KEPT_BY_HELM]:
        yield Reading({path: {"managedBy": "chart"} | label | settings}, [shard.resource])
    yield Reading({path: label | settings | written(metadata_keys(shard.resource))}, [shard.resource])
    yield Reading({path: EXTERNAL | label})


def _settings(shard: Shard) -> dict[str, Any]:
    spec = shard.spec
    gpu, cpu = (spec["placementStrategy"][resource].text or "binpack" for resource in ("gpu", "cpu"))
    strategy = gpu if gpu == cpu else written({"gpu": gpu, "cpu": cpu}, gpu="binpack", cpu="binpack")
    reworded = ("partitionLabelValue", "placementStrategy", "minRuntime", "usageDBConfig")
    others = {key: plain(each.raw) for key, each in sorted(spec.entries().items()) if key not in reworded}
    settings = {"placementStrategy": strategy, **spec["minRuntime"].text_map, **others}
    settings = written(settings, placementStrategy="binpack", goMemLimitRatio=_USUAL_MEMORY_RATIO)
    if usage := spec["usageDBConfig"]:
        client = written({key: usage[key].text for key in USAGE_CLIENT_KEYS}, clientType="prometheus")
        params = {key: plain(each.raw) for key, each in sorted(usage["usageParams"].entries().items())}
        settings["timeBasedFairShare"] = client | written(params)
    return settings


@per_cluster
def _pool_names(cluster: Cluster) -> Mapping[str | None, str]:
    """By label value. A pool whose shard is not in the input goes by that value."""
    taken = {DEFAULT_SHARD, *(shard.name for shard in shards(cluster))}
    values = {pool_of(cluster, queue.resource) for queue in kai_queues(cluster).queues.values()}
    names: dict[str | None, str] = {value: value for value in values if value and value not in taken}
    if not any(shard.name == DEFAULT_SHARD for shard in shards(cluster)):
        names[None] = DEFAULT_SHARD
    names |= {shard.spec["partitionLabelValue"].text or None: shard.name for shard in reversed(shards(cluster))}
    return {value: name for value, name in names.items() if _can_name_a_pool(name)}


def pool_name(cluster: Cluster, queue: KaiQueue) -> str | None:
    """None if a spec has no name for the queue's pool, so that the label must stay."""
    return _pool_names(cluster).get(pool_of(cluster, queue.resource))


def stated_pool(cluster: Cluster, queue: KaiQueue) -> str | None:
    """The `pool` that the queue's entry must state. None where the queue inherits the right one."""
    parent, name = kai_queues(cluster).queues.get(queue.parent), pool_name(cluster, queue)
    if parent and (inherited := pool_name(cluster, parent)):
        return name if name != inherited else None
    return name if pool_of(cluster, queue.resource) else None


def _can_name_a_pool(name: str) -> bool:
    return is_dns_label(name) and len(name) <= LONGEST_NAME
