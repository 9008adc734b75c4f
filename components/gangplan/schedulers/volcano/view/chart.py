"""Values for Volcano's own Helm chart."""

from collections.abc import Sequence

from gangplan.kube.field import Field, Resource
from gangplan.schedulers.volcano.names import CHART_VALUES
from gangplan.view.cluster import Cluster


def chart_values(cluster: Cluster) -> Sequence[Resource]:
    return cluster.of_kind(CHART_VALUES)


def scheduler_values(cluster: Cluster) -> list[Resource]:
    """Those that leave the chart's scheduler on."""
    return [values for values in chart_values(cluster) if values["custom"]["scheduler_enable"].boolean(True)]


def value_named(values: Resource, dotted_key: str) -> Field:
    section, key = dotted_key.split(".")
    return values[section][key]
