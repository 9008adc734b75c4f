"""Volcano's files that are not objects: a bare scheduler configuration, and values for its chart."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import yaml

from gangplan.catalogue import product
from gangplan.inputs.charts import Chart
from gangplan.inputs.files import File
from gangplan.inputs.products import ProductInputs, Quiet, scheduler_configured_by
from gangplan.kube import kinds
from gangplan.kube.field import Field
from gangplan.kube.objects import ObjectId
from gangplan.schedulers.volcano.names import CHART_VALUES, CHART_VALUES_TYPE, SCHEDULER_CONF, VOLCANO_QUEUE
from gangplan.schedulers.volcano.view.chart import chart_values
from gangplan.schedulers.volcano.view.deployments import schedulers
from gangplan.schedulers.volcano.view.scheduler_conf import scheduler_confs
from gangplan.source.reader import INPUT_TOO_LARGE
from gangplan.source.tree import Block, Map, new_map, value_at
from gangplan.view.cluster import Cluster
from gangplan.view.containers import mounted_config_maps
from gangplan.view.workloads import workloads

_CHART_KEYS = ("admission_", "controller_", "image_tag_version", "scheduler_")
_CHART_TAGS = ("scheduler_image_tag_version", "image_tag_version")

_OF_A_RELEASE = (
    *((kinds.CONFIG_MAP, f"{program}-configmap") for program in ("scheduler", "controller", "admission")),
    (kinds.SERVICE_ACCOUNT, "scheduler"),
    ((kinds.RBAC_GROUP, "ClusterRole"), "scheduler"),
    ((kinds.RBAC_GROUP, "ClusterRoleBinding"), "scheduler-role"),
    (kinds.SERVICE, "scheduler-service"),
)


class VolcanoInputs(ProductInputs):
    values_kind = CHART_VALUES

    def wrapped_conf(self, file: File) -> Map | None:
        """Under the name that the chart gives it."""
        if not self._is_conf(file):
            return None
        conf = Block(file.text)
        conf.mark = _mark(file, -1)  # a block starts on the line after its mark
        metadata = {"name": "volcano-scheduler-configmap", "namespace": "volcano-system"}
        config_map = new_map({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})
        config_map["data"] = {SCHEDULER_CONF: conf}
        config_map.marks["apiVersion"] = _mark(file, 0)
        return config_map

    def wrapped_values(self, values: Any, chart: Chart | None) -> Map | None:
        own = values if chart and chart.product == self.name else _own_values(values)
        if own is None:
            return None
        wrapped = new_map(own)
        wrapped.update(CHART_VALUES_TYPE)
        return wrapped

    def image_tags(self, cluster: Cluster) -> Iterable[Field]:
        return (values["basic"][key] for values in chart_values(cluster) for key in _CHART_TAGS)

    def installed_objects(self, deployments: Cluster, served: Collection[kinds.GroupKind]) -> Iterator[ObjectId]:
        """The chart names them after its release."""
        running = [each.deployment for each in schedulers(deployments) if each.deployment]
        yield from (config_map for each in running for config_map in mounted_config_maps(each))
        named = (each.id for each in running if each.name.endswith("-scheduler"))
        releases = [(each.namespace, each.name.removesuffix("-scheduler")) for each in named]
        for namespace, release in (releases or [("volcano-system", "volcano")]) if VOLCANO_QUEUE in served else ():
            yield from (ObjectId(*kind, namespace, f"{release}-{suffix}") for kind, suffix in _OF_A_RELEASE)

    def quiet_rules(self, cluster: Cluster) -> Iterable[Quiet]:
        is_used = cluster.of_kind(VOLCANO_QUEUE) or any(each.scheduler == self.name for each in workloads(cluster))
        if is_used and not scheduler_confs(cluster):
            yield Quiet("plugins", "Volcano's configuration")

    def _is_conf(self, file: File) -> bool:
        if any(finding.rule == INPUT_TOO_LARGE.id for finding in file.parsed.findings):
            return False  # or the rules would read it all the same
        is_named_so = any(re.search(pattern, file.name) for pattern in product(self.name).signs.conf_files)
        documents = file.parsed.documents
        if len(documents) != 1 or not isinstance(conf := documents[0], Map):
            return is_named_so
        has_steps = value_at(conf, ("tiers", 0, "plugins")) is not None or "allocate" in str(conf.get("actions"))
        is_own = is_named_so or (has_steps and scheduler_configured_by(conf) in (self.name, None))
        return is_own and "kind" not in conf


def _own_values(document: Any) -> Any:
    """Known by their keys, also where the chart is the subchart `volcano` of another."""
    if not isinstance(document, Map) or "kind" in document:
        return None
    for values in (document, document.get("volcano")):
        sections = (value_at(values, (name,)) for name in ("basic", "custom"))
        if any(key.startswith(_CHART_KEYS) for section in sections if isinstance(section, Map) for key in section):
            return values
    return None


def _mark(file: File, line: int) -> yaml.Mark:
    return yaml.Mark(file.name, 0, line, 0, None, 0)
