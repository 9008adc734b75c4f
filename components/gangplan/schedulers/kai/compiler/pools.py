"""Node pools: a SchedulingShard for each, and the label that ties queues and workloads to it."""

from typing import Any

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.manifest import Owner
from gangplan.schedulers.kai.names import DEFAULT_SHARD, KAI_SHARD, MIN_RUNTIMES, USAGE_CLIENT_KEYS
from gangplan.source.tree import KeyPath
from gangplan.spec import Pool, Spec
from gangplan.spec.base import Model
from gangplan.spec.pools import Strategies
from gangplan.spec.scheduling import Labelled

_NOT_OF_THE_SHARD = {*Labelled.model_fields, "managed_by", "time_based_fair_share"}


def compile_pool(compilation: Compilation, name: str, pool: Pool) -> None:
    entry = ("kai", "pools", name)
    is_external = compilation.is_external(pool, entry, may_have=("partitionLabelValue",))
    if is_external or not compilation.report.is_sound(entry):
        compilation.external.add((KAI_SHARD[1], label_value(name, pool)))
        return
    usage, settings = (*entry, "timeBasedFairShare"), shard_settings(name, pool)
    if "usageDBConfig" in settings:
        settings["usageDBConfig"] = compilation.secrets.resolve(settings["usageDBConfig"], usage)
    origins: dict[KeyPath, KeyPath] = {
        ("metadata",): entry,
        ("spec",): entry,
        ("spec", "minRuntime"): entry,
        ("spec", "usageDBConfig"): usage,
        ("spec", "usageDBConfig", "usageParams"): usage,
    }
    compilation.emit(
        "kai-shard",
        entry,
        origins=origins,
        owner=Owner.CHART if pool.managed_by == "chart" else Owner.GANGPLAN,
        name=name,
        labels=pool.labels,
        annotations=pool.annotations | ignore_annotations(pool.ignore),
        settings=settings,
    )


def shard_settings(name: str, pool: Pool) -> dict[str, Any]:
    settings = _written(pool, exclude=_NOT_OF_THE_SHARD) | {"partitionLabelValue": label_value(name, pool)}
    if strategy := pool.placement_strategy:
        both = Strategies(gpu=strategy, cpu=strategy) if isinstance(strategy, str) else strategy
        settings["placementStrategy"] = {
            resource: "binpack" if word == "pack" else word for resource, word in _written(both).items()
        }
    if runtimes := {key: settings.pop(key) for key in MIN_RUNTIMES if key in settings}:
        settings["minRuntime"] = runtimes
    if usage := pool.time_based_fair_share:
        params = {"clientType": usage.client_type} | _written(usage)
        client = {key: params.pop(key) for key in USAGE_CLIENT_KEYS if key in params}
        settings["usageDBConfig"] = client | ({"usageParams": params} if params else {})
    return settings


def _written(model: Model, exclude: set[str] | None = None) -> dict[str, Any]:
    return model.model_dump(by_alias=True, exclude_defaults=True, exclude=exclude)


def label_value(name: str, pool: Pool) -> str:
    """Empty for the pool of all that has no label."""
    if pool.partition_label_value is not None:
        return pool.partition_label_value
    return "" if name == DEFAULT_SHARD else name


def pools_of(spec: Spec) -> dict[str, Pool]:
    """All that a queue can name. KAI's chart makes the default one."""
    return {DEFAULT_SHARD: Pool(external=True), **(spec.kai.pools if spec.kai else {})}


def queue_with_pool(compilation: Compilation, queue: str) -> str | None:
    """The queue itself or the nearest above it that names a pool."""
    queues = compilation.spec.queues
    lineage = (queue, *compilation.queue_ancestors.get(queue, ()))
    return next((each for each in lineage if each in queues and queues[each].pool), None)


def pool_label_value(compilation: Compilation, queue: str) -> str:
    """What the queue and its workloads must carry. Empty if they need no label."""
    holder = queue_with_pool(compilation, queue)
    name = (holder and compilation.spec.queues[holder].pool) or DEFAULT_SHARD
    return label_value(name, pool) if (pool := pools_of(compilation.spec).get(name)) else ""
