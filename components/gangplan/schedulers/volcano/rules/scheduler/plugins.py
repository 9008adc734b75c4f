"""Plugins that clash, and settings that only one plugin has."""

import re
from datetime import time

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.rules.sources import CACHE_GO, DEVICESHARE_GO, SCORING_GO
from gangplan.schedulers.volcano.rules.wording import VOIDS_THE_FILE
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, scheduler_confs
from gangplan.view.cluster import Cluster

_DEVICE_MODES = ("deviceshare.GPUSharingEnable", "deviceshare.GPUNumberEnable", "deviceshare.VGPUEnable")
_MEASURED_PERIOD = "10m"


def _uses(cluster: Cluster, name: str) -> list[PluginUse]:
    return [use for conf in scheduler_confs(cluster) if (use := conf.plugins.get(name)) and use.known]


@rule(
    "conflicting-plugins",
    Severity.ERROR,
    summary="proportion is listed together with capacity, or with hierarchical drf.",
    reason="Each works out its own share for a queue, and a pod must satisfy both. Volcano catches only one such case.",
    sources=["volcano:pkg/scheduler/util.go", "volcano:docs/user-guide/how_to_use_capacity_plugin.md"],
)
def conflicting_plugins(cluster: Cluster) -> Findings:
    for conf in scheduler_confs(cluster):
        if "proportion" in conf.plugins and "capacity" in conf.plugins:
            message = "proportion and capacity are both listed, and they give each queue two different shares"
            fix = "keep capacity to share by deserved amounts, or proportion to share by weight"
            yield FindingAt(conf.plugins["proportion"].entry, message, fix)
        for rival in conf.rivals_of_hierarchical_drf:
            effect = VOIDS_THE_FILE if rival.tier == conf.plugins["drf"].tier else "both order queues and pick victims"
            message = f"proportion is listed with drf, which has enableHierarchy: true, so {effect}"
            yield FindingAt(rival.entry, message, "remove proportion, or enableHierarchy from drf")


@rule(
    "conflicting-device-modes",
    Severity.ERROR,
    summary="deviceshare has more than one way of sharing GPUs switched on.",
    reason="The plugin ends the process in its first cycle, and again after every restart.",
    sources=[DEVICESHARE_GO],
)
def device_modes(cluster: Cluster) -> Findings:
    for use in _uses(cluster, "deviceshare"):
        if len(modes := [mode for mode in _DEVICE_MODES if use.argument(mode)]) > 1:
            message = f"{listing(modes)} are on together, so the scheduler exits"
            yield FindingAt(use.arguments[modes[0]], message, "keep the one that your device plugin serves")


@rule(
    "metrics-source-missing",
    Severity.WARNING,
    summary="usage or rescheduling is listed, but gets no measurements.",
    reason="Both read node load that is collected only from a source under metrics, and kept only for a period of 10m.",
    sources=[CACHE_GO, "volcano:pkg/scheduler/plugins/rescheduling/rescheduling.go"],
)
def metrics_missing(cluster: Cluster) -> Findings:
    for conf in filter(lambda each: each.has_plain_tiers, scheduler_confs(cluster)):
        source, readers = conf.metrics["type"], [use for use in conf.uses if use.name in ("usage", "rescheduling")]
        if readers and not source.field:
            message = f"metrics has no type, so every node looks idle to {listing(use.name for use in readers)}"
            yield FindingAt(readers[0].entry, message, "add metrics with a type, such as prometheus, and an address")
        elif source.value in ("prometheus", "elasticsearch") and not conf.metrics["address"].field:
            yield FindingAt(source.field, f"metrics come from {source.value}, but have no address", "add address")
    for use in _uses(cluster, "rescheduling"):
        period = use.settings["metricsPeriod"]
        if period.value != _MEASURED_PERIOD and not period.is_mistyped:
            message = f"rescheduling reads the load for a metricsPeriod of {period.value}, which is always 0"
            yield FindingAt(period.field, f"{message}, so it never evicts", f"set metricsPeriod: {_MEASURED_PERIOD}")


@rule(
    "invalid-revocable-zone",
    Severity.ERROR,
    summary="The hours of a tdm zone are malformed, or run past midnight.",
    reason="A zone that does not parse is never open. The window is laid on today's date, so it closes at midnight.",
    sources=["volcano:pkg/scheduler/plugins/tdm/tdm.go"],
)
def revocable_zone(cluster: Cluster) -> Findings:
    for use in _uses(cluster, "tdm"):
        for zone in use.settings:
            if not zone.key.startswith("tdm.revocable-zone.") or zone.typed is None:
                continue
            if not (window := _window(zone.typed)):
                message = f"{zone.key} is {zone.typed}, which is not two times of day, so the zone is never open"
                yield FindingAt(zone.field, message, "write it like 10:00-21:00")
            elif time.min < window[1] <= window[0]:
                message = f"{zone.key} is {zone.typed}, but the zone closes at midnight"
                yield FindingAt(zone.field, message, "use a window within one day", Severity.WARNING)


def _window(text: str) -> tuple[time, time] | None:
    clock = r"([01]?[0-9]|2[0-3]):([0-5][0-9])"
    match = re.fullmatch(f"{clock}-{clock}", text.strip())
    return (time(int(match[1]), int(match[2])), time(int(match[3]), int(match[4]))) if match else None


@rule(
    "invalid-resource-pattern",
    Severity.ERROR,
    summary="A resource pattern of resource-strategy-fit has a * that is not at the end of a prefix.",
    reason="The plugin drops such an entry, and does not score those resources.",
    sources=[SCORING_GO],
)
def resource_pattern(cluster: Cluster) -> Findings:
    for use in _uses(cluster, "resource-strategy-fit"):
        for pattern, field in use.arguments["resources"].entries().items():
            if not re.fullmatch(r"[^*]*|[^*]+\*", pattern):
                message = f"resource-strategy-fit drops the resource pattern {pattern}"
                fix = "use a full name, or a prefix with one * at its end, as in nvidia.com/*"
                yield FindingAt(field, message, fix)
