"""The operator's configuration, and the topologies that it knows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gangplan.kube import kinds
from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.embedded import Embedded

BINDING = ("grove.io", "ClusterTopologyBinding")
GROVE_VALUES = ("gangplan", "GroveValues")
"""Not a real kind: values for Grove's chart, wrapped as an object."""
KUBE_PROFILE = "default-scheduler"
_CHART_PROFILES = ("kai-scheduler",)


class Configuration(NamedTuple):
    profiles: Sequence[str]
    default_profile: str
    has_topology: bool


@per_cluster
def configuration_of(cluster: Cluster) -> Configuration | None:
    """None when the input does not say."""
    for text in (each["data"]["config.yaml"] for each in cluster.of_kind(kinds.CONFIG_MAP)):
        if "operator.config.grove.io/" in text.text and (conf := Embedded.of(text).root):
            return _read(conf, ())
    return next((_read(each["config"], _CHART_PROFILES) for each in cluster.of_kind(GROVE_VALUES)), None)


def _read(conf: Field, usual_profiles: Sequence[str]) -> Configuration:
    listed = conf["scheduler"]["profiles"]
    return Configuration(
        [KUBE_PROFILE, *([each["name"].text for each in listed] if listed else usual_profiles)],
        conf["scheduler"]["defaultProfileName"].text or KUBE_PROFILE,
        conf["topologyAwareScheduling"]["enabled"].boolean(False),
    )


@per_cluster
def bindings(cluster: Cluster) -> Mapping[str, Mapping[str, str]]:
    """By ClusterTopologyBinding, the node label of each domain, coarsest first."""
    return {each.name: labels_by_domain(each) for each in cluster.of_kind(BINDING)}


def labels_by_domain(binding: Field) -> dict[str, str]:
    return {level["domain"].text: level["key"].text for level in binding["spec"]["levels"]}
