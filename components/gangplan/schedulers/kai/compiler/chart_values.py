"""Values for KAI's own chart: what the spec says and needs of the installation, and the default shard."""

from collections.abc import Iterator
from typing import Any

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.manifest import Manifest
from gangplan.kube.field import Resource
from gangplan.schedulers.kai.compiler.installation import nested, stated_settings
from gangplan.schedulers.kai.compiler.pools import shard_settings
from gangplan.schedulers.kai.names import DEFAULT_SHARD, SHARD_VALUES
from gangplan.schedulers.kai.view.gpu_shares import gpu_share
from gangplan.schedulers.kai.view.installation import (
    DEFAULT_POOL,
    GPU_SHARING,
    PROMETHEUS,
    SCALE_ADJUSTER,
    Setting,
    chart_has,
)
from gangplan.source.scalars import as_text
from gangplan.source.tree import KeyPath, dotted
from gangplan.spec import Kai, Pool
from gangplan.spec.rules import MANUAL_STEP, UNSUPPORTED_KEY
from gangplan.view.workload_kind import workload_kinds

_FEED_THE_CHART = "give KAI's chart what gangplan render --format values prints, or the component's chart_values"
_WAYS_AROUND_THE_CHART = "remove it, or remove managedBy so that gangplan makes the shard"


def chart_values(compilation: Compilation, kai: Kai) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for setting, value, at, need in _settings(compilation, kai):
        if not chart_has(kai.upstream, setting.in_values):
            if value != setting.default:
                message = (
                    f"{dotted(at)} needs {need or 'a setting'}, for which the chart of {kai.upstream} has no value"
                )
                fix = f"set spec.{setting.in_config} to {as_text(value)} in KAI's Config"
                compilation.report.note(MANUAL_STEP, at, message, fix)
        elif setting.in_values not in values:
            values[setting.in_values] = value
            if need:
                message = f"{dotted(at)} needs {need}, which KAI's chart leaves out by default"
                compilation.report.note(MANUAL_STEP, at, message, _FEED_THE_CHART)
    for name, pool in kai.pools.items():
        if compilation.report.is_sound(("kai", "pools", name)) and not pool.external:
            values |= _of_pool(compilation, kai, name, pool)
    return nested(values)


def _settings(compilation: Compilation, kai: Kai) -> Iterator[tuple[Setting, str | bool, KeyPath, str]]:
    """Each with the key that asks for it. One that the spec does not state comes with words for what is needed."""
    yield from ((each, value, ("kai", each.spec_key), "") for each, value in stated_settings(kai).items())
    if sharing := next(filter(_shares_gpus, compilation.manifests.values()), None):
        yield GPU_SHARING, True, sharing.entry, "GPU sharing"
        if any(not node.exists for node in compilation.nodes):
            yield SCALE_ADJUSTER, True, sharing.entry, "the service that shows parts of GPUs to an autoscaler"
    for name, pool in sorted(kai.pools.items()):
        usage = pool.time_based_fair_share
        if (
            usage
            and usage.client_type == "prometheus"
            and not (usage.connection_string or usage.connection_string_env_var)
        ):
            yield PROMETHEUS, True, ("kai", "pools", name, "timeBasedFairShare"), "a Prometheus"


def _shares_gpus(manifest: Manifest) -> bool:
    kind = workload_kinds().get(manifest.id.group_kind)
    return bool(kind and "gpu-" in manifest.text and any(map(gpu_share, kind.roles(Resource(manifest.body)))))


def _of_pool(compilation: Compilation, kai: Kai, name: str, pool: Pool) -> dict[str, Any]:
    report, entry = compilation.report, ("kai", "pools", name)
    if name != DEFAULT_SHARD:
        if pool.managed_by == "chart":
            message = f"KAI's chart makes only the pool {DEFAULT_SHARD}"
            report.note(UNSUPPORTED_KEY, (*entry, "managedBy"), message, "remove managedBy")
        return {}
    values = _carried(kai, pool)
    if pool.managed_by == "chart":
        carried = {key.partition(".")[2] for key in values}
        for key in sorted(pool.given() - carried - {"managedBy", "ignore", "external"}):
            why = " for gpu and cpu apart" if key == "placementStrategy" else ""
            message = f"the chart of {kai.upstream} has no value for {key}{why}"
            report.note(UNSUPPORTED_KEY, (*entry, key), message, _WAYS_AROUND_THE_CHART)
        return values
    message = f"KAI's chart makes the shard {DEFAULT_SHARD} too"
    fix = f"write managedBy: chart, or take it over: set adopt: true, and {_FEED_THE_CHART}"
    if not compilation.spec.adopt:
        report.note(MANUAL_STEP, entry, message, fix)
    # A chart that always makes it must at least not undo our settings.
    return {DEFAULT_POOL.in_values: False} if chart_has(kai.upstream, DEFAULT_POOL.in_values) else values


def _carried(kai: Kai, pool: Pool) -> dict[str, Any]:
    """The chart has one strategy for both resources."""
    settings = shard_settings(DEFAULT_SHARD, pool)
    if strategies := settings.pop("placementStrategy", None):
        gpu, cpu = (strategies.get(resource, "binpack") for resource in ("gpu", "cpu"))
        settings |= {"placementStrategy": gpu} if gpu == cpu else {}
    values = {f"scheduler.{key}": settings[key] for key in SHARD_VALUES if key in settings}
    return {key: value for key, value in values.items() if chart_has(kai.upstream, key)}
