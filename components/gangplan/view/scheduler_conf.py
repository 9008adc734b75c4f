"""One volcano-scheduler.conf, as the scheduler would read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gangplan.catalogue import Plugin, Release
from gangplan.catalogue.entries import argument_for
from gangplan.kube import keys
from gangplan.kube.field import Field, Resource
from gangplan.source.reader import Parsed, read_text
from gangplan.view.cluster import Cluster, per_cluster


@dataclass(frozen=True, eq=False)
class PluginUse:
    """One entry of a tier."""

    entry: Field
    name: str
    tier: int
    release: Release

    @property
    def known(self) -> Plugin | None:
        """None for a plugin that this release does not have."""
        plugin = self.release.product.plugins.get(self.name)
        return plugin if plugin and self.release.version in plugin.versions else None

    @property
    def arguments(self) -> Field:
        return self.entry["arguments"]

    def provides(self, callback: str) -> bool:
        """Whether the plugin has the callback in this release, and no switch turns it off."""
        span = self.known.callbacks.get(callback) if self.known else None
        if span is None or self.release.version not in span:
            return False
        switches = self.release.only(self.release.product.switches).items()
        return all(self.entry[name].boolean(each.default) for name, each in switches if callback in each.gates)

    def argument(self, key: str) -> Any:
        """The value in effect: the default, when the written one is missing or has the wrong type."""
        argument = argument_for(key, self.release.only(self.known.arguments)) if self.known else None
        if argument is None:
            return None
        value = self.arguments[key].value
        accepted = {"int": (int,), "float": (int, float), "bool": (bool,), "list": (list,), "map": (dict,)}
        fits = isinstance(value, accepted.get(argument.type, (str,))) and (type(value) is bool) == (
            argument.type == "bool"
        )
        return value if fits else argument.default


@dataclass(frozen=True, eq=False)
class SchedulerConf:
    config_map: Resource
    parsed: Parsed
    root: Field
    """The embedded document. Paths below it lead to lines inside the ConfigMap."""
    release: Release

    @cached_property
    def actions(self) -> Sequence[str]:
        text = self.root["actions"].text
        return [name.strip() for name in text.split(",")] if text else []

    @cached_property
    def tiers(self) -> Sequence[Sequence[PluginUse]]:
        return [
            [PluginUse(entry, entry["name"].text, index, self.release) for entry in tier["plugins"]]
            for index, tier in enumerate(self.root["tiers"])
        ]

    @cached_property
    def plugins(self) -> Mapping[str, PluginUse]:
        return {use.name: use for tier in self.tiers for use in tier}

    def provides(self, plugin: str, callback: str) -> bool:
        return plugin in self.plugins and self.plugins[plugin].provides(callback)


@per_cluster
def scheduler_confs(cluster: Cluster) -> Sequence[SchedulerConf]:
    """Found by their data key, whatever the ConfigMap is called."""
    confs = []
    for config_map in cluster.of_kind("", "ConfigMap"):
        if isinstance((text := config_map["data"][keys.SCHEDULER_CONF]).raw, str):
            parsed = read_text(text.raw)
            root = Field(config_map, text.path, parsed.documents[0] if parsed.documents else None)
            confs.append(SchedulerConf(config_map, parsed, root, cluster.volcano))
    return confs
