"""How KAI is installed, as its Config says, or else the values from which its chart makes that Config."""

from typing import NamedTuple

from gangplan.catalogue import Release
from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.schedulers.kai.names import (
    CHART_VALUES,
    CONFIG_NAME,
    KAI_CONFIG,
    KAI_NODE_POOL,
    KAI_QUEUE_KEY,
    KAI_SCHEDULER,
    PARTIAL,
)
from gangplan.source.reader import read_text
from gangplan.view.cluster import Cluster, per_cluster


class Setting(NamedTuple):
    in_config: str
    in_values: str
    """Both are dotted paths, and empty where there is no such setting."""
    default: str | bool

    @property
    def spec_key(self) -> str:
        """Under a spec's `kai`, for the few that it can state."""
        return self.in_config.rpartition(".")[2]


SCHEDULER_NAME = Setting("global.schedulerName", "", KAI_SCHEDULER)
QUEUE_LABEL = Setting("global.queueLabelKey", "podgrouper.queueLabelKey", KAI_QUEUE_KEY)
POOL_LABEL = Setting("global.nodePoolLabelKey", "global.nodePoolLabelKey", KAI_NODE_POOL)
GPU_SHARING = Setting("admission.gpuSharing", "global.gpuSharing", default=False)
PROMETHEUS = Setting("prometheus.enabled", "prometheus.enabled", default=False)
SCALE_ADJUSTER = Setting("nodeScaleAdjuster.service.enabled", "global.clusterAutoscaling", default=False)
POD_GROUPER = Setting("podGrouper.service.enabled", "podgrouper.enabled", default=True)
BINDER = Setting("binder.service.enabled", "binder.enabled", default=True)
SCHEDULER = Setting("scheduler.service.enabled", "scheduler.enabled", default=True)
DEFAULT_QUEUES = Setting("", "defaultQueue.createDefaultQueue", default=True)
DEFAULT_POOL = Setting("", "defaultShard.enabled", default=True)
PRIORITY_CLASSES = Setting("", "defaultPriorityClasses.enabled", default=True)


@per_cluster
def kai_config(cluster: Cluster) -> Resource | None:
    """The one Config that KAI's operator reads. The chart hands it to a hook, in a ConfigMap."""
    texts = (each["data"][f"{CONFIG_NAME}.yaml"] for each in cluster.of_kind(kinds.CONFIG_MAP))
    configs = [*cluster.of_kind(KAI_CONFIG), *filter(None, map(_embedded, texts))]
    return next((each for each in configs if each.id.group_kind == KAI_CONFIG and each.name == CONFIG_NAME), None)


def _embedded(text: Field) -> Resource | None:
    body = next(iter(read_text(text.text).documents), None) if text.text else None
    return Resource(body, lambda _: text.position) if isinstance(body, dict) else None


def chart_values(cluster: Cluster) -> Resource | None:
    return next(reversed(cluster.of_kind(CHART_VALUES)), None)


def chart_has(release: Release, dotted_key: str) -> bool:
    section, _, key = dotted_key.partition(".")
    known = release.only(release.product.chart_values).get(section)
    return known is not None and key in release.only(known.fields)


def field_of(resource: Field, dotted_key: str) -> Field:
    for key in dotted_key.split("."):
        resource = resource[key]
    return resource


def setting_in(cluster: Cluster, setting: Setting) -> Field | None:
    """Where the input sets it, or leaves it at its default. None if the input does not tell."""
    places = []
    if setting.in_config and (config := kai_config(cluster)):
        places.append(field_of(config["spec"], setting.in_config))
    if (values := chart_values(cluster)) and chart_has(cluster.releases["kai"], setting.in_values):
        places.append(field_of(values, setting.in_values))
    return next((each for each in places if each or not each.resource.annotations[PARTIAL]), None)


def name_in(cluster: Cluster, setting: Setting) -> str:
    return (at.text if (at := setting_in(cluster, setting)) else "") or str(setting.default)


class Off(NamedTuple):
    at: Field
    key: str
    """The one to turn on."""
    is_certain: bool
    """A key that some values leave out may be set by others."""


def turned_off(cluster: Cluster, setting: Setting) -> Off | None:
    at = setting_in(cluster, setting)
    if at is None or (at.text.lower() != "false" if at else setting.default):
        return None
    is_a_value = at.resource.id.group_kind == CHART_VALUES
    key = f"{setting.in_values} in its chart's values" if is_a_value else f"spec.{setting.in_config} in its Config"
    return Off(at, key, bool(at) or not is_a_value)
