"""Volcano's controller manager: the schedulers that it serves, and how it discovers HyperNodes."""

from collections.abc import Sequence
from dataclasses import dataclass

from gangplan.kube import kinds
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, CONTROLLER_CONF
from gangplan.schedulers.volcano.view.chart import chart_values
from gangplan.schedulers.volcano.view.command_line import volcano_flags
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.containers import deployed_containers
from gangplan.view.embedded import Embedded


@dataclass(eq=False)
class ControllerConf:
    root: Field
    file: Embedded | None = None
    """None in the chart's values, where it is not text."""

    @property
    def sources(self) -> list[Field]:
        return list(self.root["networkTopologyDiscovery"])

    @property
    def running(self) -> dict[str, Field]:
        """By source, the first entry that is enabled."""
        return {each["source"].text: each for each in reversed(self.sources) if each["enabled"].boolean(False)}

    @property
    def label_topologies(self) -> dict[str, Field]:
        """By name, the lists of levels that the running label source is given."""
        source = self.running.get("label")
        return source["config"]["networkTopologyTypes"].entries() if source else {}


@per_cluster
def controller_confs(cluster: Cluster) -> Sequence[ControllerConf]:
    texts = (config_map["data"][CONTROLLER_CONF] for config_map in cluster.of_kind(kinds.CONFIG_MAP))
    files = [Embedded.of(text) for text in texts if isinstance(text.raw, str)]
    overrides = (values["custom"]["controller_config_override"] for values in chart_values(cluster))
    return [
        *(ControllerConf(file.root, file) for file in files),
        *(ControllerConf(override) for override in overrides if override.entries()),
    ]


@per_cluster
def scheduler_names_served(cluster: Cluster) -> Sequence[str] | None:
    """The schedulers whose plain pods get a PodGroup. None if the input has no controller."""
    program, known = "vc-controller-manager", cluster.releases["volcano"].product.flags
    containers = [each for each in deployed_containers(cluster) if program in each["image"].text]
    flags = (flag for container in containers for flag in volcano_flags(container, program, known))
    names = [flag.value for flag in flags if flag.name == "scheduler-name" and flag.value]
    return (list(dict.fromkeys(names)) or [BASE_SCHEDULER]) if containers else None
