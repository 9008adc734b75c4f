"""One volcano-scheduler.conf, as the scheduler would read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gangplan.catalogue import Action, Plugin, Release
from gangplan.catalogue.extensions import extended
from gangplan.findings import nearest
from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.objects import ObjectId
from gangplan.schedulers.volcano.names import EXTENSIONS, SCHEDULER_CONF
from gangplan.schedulers.volcano.view.arguments import Arguments
from gangplan.schedulers.volcano.view.chart import scheduler_values
from gangplan.schedulers.volcano.view.conf_shape import Mismatch, mismatches
from gangplan.source.reader import read_text
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.embedded import Embedded

SECTIONS = ("actions", "tiers", "configurations", "metrics")
QUEUE_PLUGINS = ("capacity", "proportion")


@dataclass(eq=False)
class PluginUse:
    """One entry of a tier."""

    entry: Field
    name: str
    tier: int
    release: Release

    @cached_property
    def known(self) -> Plugin | None:
        """None for a plugin that this release does not have."""
        plugin = self.release.product.plugins.get(self.name)
        return plugin if plugin and self.release.version in plugin.versions else None

    @property
    def is_opaque(self) -> bool:
        """Whether it may do anything, being a fork's own or a newer release's."""
        return self.known.opaque if self.known else self.release.is_newer

    @property
    def arguments(self) -> Field:
        return self.entry["arguments"]

    @cached_property
    def settings(self) -> Arguments:
        return Arguments(self.arguments, self.known.arguments if self.known else {}, self.release)

    @cached_property
    def switches(self) -> Mapping[str, bool]:
        """The value in effect of each switch that governs something in this plugin."""
        return {
            name: self.entry[name].boolean(switch.default)
            for name, switch in self.release.only(self.release.product.switches).items()
            if any(map(self.has, switch.gates)) or (self.known and self.known.opaque)
        }

    def has(self, callback: str) -> bool:
        """Whether the plugin registers the callback, in this release and with these settings."""
        if not self.known or callback not in self.known.callbacks:
            return False
        condition = self.known.conditions.get(callback)
        return self.release.version in self.known.callbacks[callback] and (not condition or self.is_set(condition))

    def provides(self, callback: str) -> bool:
        """Whether the plugin has the callback, and no switch turns it off."""
        return callback in self._provided

    @cached_property
    def _provided(self) -> frozenset[str]:
        callbacks = self.known.callbacks if self.known else ()
        return frozenset(each for each in callbacks if self.has(each) and self.switch_against(each) is None)

    def switch_against(self, callback: str) -> str | None:
        known = self.release.product.switches
        return next(
            (name for name, is_on in self.switches.items() if not is_on and callback in known[name].gates), None
        )

    def argument(self, key: str) -> Any:
        """The value in effect: the default, when the written one is missing or is not taken."""
        return self.settings[key].value

    def is_set(self, key: str) -> bool:
        """Whether an argument, or a switch that is off by default, is on."""
        return self.entry[key].boolean(False) if key in self.release.product.switches else bool(self.argument(key))


@dataclass(eq=False)
class SchedulerConf:
    """As it is written. `in_effect` is what runs."""

    config_map: Resource
    """Or the chart's values."""
    file: Embedded
    release: Release
    """With a fork's extensions."""

    @property
    def root(self) -> Field:
        return self.file.root

    @cached_property
    def actions(self) -> Sequence[str]:
        text = self.root["actions"].text
        return [name.strip() for name in text.split(",")] if text else []

    @cached_property
    def known_actions(self) -> Mapping[str, Action]:
        """The listed actions that exist in this release."""
        known = self.release.only(self.release.product.actions)
        return {name: known[name] for name in self.actions if name in known}

    @cached_property
    def tiers(self) -> Sequence[Sequence[PluginUse]]:
        return [
            [PluginUse(entry, entry["name"].text, index, self.release) for entry in tier["plugins"]]
            for index, tier in enumerate(self.root["tiers"])
        ]

    @cached_property
    def uses(self) -> Sequence[PluginUse]:
        return [use for tier in self.tiers for use in tier]

    @cached_property
    def plugins(self) -> Mapping[str, PluginUse]:
        return {use.name: use for use in self.uses}

    @property
    def metrics(self) -> Arguments:
        return Arguments(self.root["metrics"], self.release.product.metrics, self.release, all_text=True)

    def provides(self, plugin: str, callback: str) -> bool:
        return plugin in self.plugins and self.plugins[plugin].provides(callback)

    def action_settings(self, action: str) -> Arguments:
        """Those of the first entry with its name."""
        entries = self.root["configurations"]
        entry = next((each for each in entries if each["name"].text == action), entries[action])
        return Arguments(entry["arguments"], self.known_actions.get(action, Action()).arguments, self.release)

    def lacks(self, *plugins: str) -> bool:
        """Whether none of these is listed, nor misspelt or misplaced, which is a finding of its own."""
        meant = {use.name if use.known else nearest(use.name, self.release.product.plugins) for use in self.uses}
        return self.has_plain_tiers and meant.isdisjoint(plugins)

    def lacks_action(self, *actions: str) -> bool:
        """Whether none of these is listed, nor misspelt, which is a finding of its own."""
        words = [word for name in self.actions for word in name.split()]
        return bool(words) and {nearest(word, self.release.product.actions) for word in words}.isdisjoint(actions)

    @cached_property
    def has_plain_tiers(self) -> bool:
        """Whether every plugin that the author meant to list has reached a tier."""
        is_stray = not self.root["tiers"] and set(self.root.entries()) - set(SECTIONS)
        tiers_are_plain = all(set(tier.entries()) <= {"plugins"} for tier in self.root["tiers"])
        is_whole = self.is_readable and bool(self.root) and not self.file.repeated_keys
        return is_whole and not is_stray and tiers_are_plain and all(use.name for use in self.uses)

    @property
    def is_stock(self) -> bool:
        """Whether the catalogue knows all that its plugins do."""
        return self.has_plain_tiers and all(use.known and not use.known.opaque for use in self.uses)

    @cached_property
    def mismatches(self) -> Sequence[Mismatch]:
        return list(mismatches(self.root, self.release.only(self.release.product.switches)))

    @property
    def is_readable(self) -> bool:
        return not self.file.syntax_error and not self.mismatches

    @cached_property
    def rejection(self) -> str | None:
        """Why the scheduler would refuse the whole file."""
        if not self.is_readable:
            return (
                f"{self.mismatches[0].what} is not {self.mismatches[0].expected}"
                if self.mismatches
                else "it is not YAML"
            )
        if any(use.tier == self.plugins["drf"].tier for use in self.rivals_of_hierarchical_drf):
            return "drf with enableHierarchy shares a tier with proportion"
        unknown = [name for name in self.actions or [""] if name not in self.known_actions]
        if self.release.is_newer:  # which may have any action that has a name
            unknown = [name for name in unknown if not name]
        if unknown and self.release.has("strict-actions"):
            return f"there is no action {unknown[0]}" if unknown[0] else "an action's name is missing"
        return None

    @property
    def rivals_of_hierarchical_drf(self) -> list[PluginUse]:
        return [use for use in self.uses if use.name == "proportion" and self.provides("drf", "Hierarchy")]

    @cached_property
    def in_effect(self) -> "SchedulerConf":
        """This one, or the built-in one that a scheduler starts with when it rejects this one."""
        return built_in_conf(self.release, self.file.text) if self.rejection else self


def built_in_conf(release: Release, in_place_of: Field) -> SchedulerConf:
    text = Field(in_place_of.resource, in_place_of.path, release.product.fallback)
    return SchedulerConf(in_place_of.resource, Embedded.of(text), release)


@per_cluster
def volcano_with_extensions(cluster: Cluster) -> Release:
    return extended(cluster.releases["volcano"], cluster.extensions)


@per_cluster
def scheduler_confs(cluster: Cluster) -> Sequence[SchedulerConf]:
    """Found by their data key, whatever the ConfigMap is called, and in values for the chart."""
    texts = [config_map["data"][SCHEDULER_CONF] for config_map in cluster.of_kind(kinds.CONFIG_MAP)]
    overrides = (values["custom"]["scheduler_config_override"] for values in scheduler_values(cluster))
    texts += [override for override in overrides if override.text]
    return [
        SchedulerConf(text.resource, Embedded.of(text), _release_of(text.resource, cluster))
        for text in texts
        if isinstance(text.raw, str)
    ]


@per_cluster
def confs_by_config_map(cluster: Cluster) -> Mapping[ObjectId, SchedulerConf]:
    return {conf.config_map.id: conf for conf in scheduler_confs(cluster)}


def _release_of(config_map: Resource, cluster: Cluster) -> Release:
    declared = read_text(config_map.annotations[EXTENSIONS].text).documents
    return extended(volcano_with_extensions(cluster), next(iter(declared), None))
