"""A policy with everything that it inherits filled in: the whole of one volcano-scheduler.conf."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gangplan.catalogue import Action, Plugin, product
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.templates import fill
from gangplan.findings import did_you_mean, nearest
from gangplan.schedulers.volcano.compiler.settings import (
    Settings,
    read_arguments,
    read_plugin_arguments,
    with_resource_lists,
)
from gangplan.source.scalars import as_text
from gangplan.source.tree import KeyPath, plain
from gangplan.spec import PluginSettings, Policy
from gangplan.spec.rules import CONFLICTING_SETTINGS, UNKNOWN_KEY, UNKNOWN_REFERENCE


@dataclass(eq=False)
class ResolvedPolicy:
    actions: Sequence[str] = ()
    tiers: Sequence[Sequence[str]] = ()
    plugins: Mapping[str, Settings] = field(default_factory=dict)
    configurations: Mapping[str, Settings] = field(default_factory=dict)
    metrics: Settings = field(default_factory=Settings)
    actions_at: KeyPath = ()
    tiers_at: KeyPath = ()
    added_at: Mapping[str, KeyPath] = field(default_factory=dict)

    def extended_by(self, compilation: Compilation, policy: Policy, path: KeyPath) -> "ResolvedPolicy":
        """Actions and tiers replace those inherited. Settings merge, for what the result lists."""
        catalogue = product("volcano")
        actions = self.actions if policy.actions is None else policy.actions
        tiers, added_at = self._tiers_with(compilation, policy, path)

        plugins = {name: self.plugins.get(name, Settings()) for tier in tiers for name in tier}
        for name, written in policy.plugins.items():
            settings = _read_plugin(compilation, name, written, (*path, "plugins", name))
            if _is_listed(compilation, name, list(plugins), (*path, "plugins", name)):
                plugins[name] |= settings

        configurations = {name: settings for name, settings in self.configurations.items() if name in actions}
        for name, action in policy.configurations.items():
            known = catalogue.actions.get(name, Action()).arguments
            settings = read_arguments(
                compilation, action.arguments, known, (*path, "configurations", name, "arguments")
            )
            settings.origins[()] = (*path, "configurations", name)
            configurations[name] = configurations.get(name, Settings()) | settings

        metrics = read_arguments(compilation, policy.metrics, catalogue.metrics, (*path, "metrics"))
        metrics.arguments.update({key: _text(value) for key, value in metrics.arguments.items()})
        return ResolvedPolicy(
            actions,
            tiers,
            plugins,
            configurations,
            self.metrics | metrics,
            self.actions_at if policy.actions is None else (*path, "actions"),
            self.tiers_at if policy.tiers is None else (*path, "tiers"),
            added_at,
        )

    def _tiers_with(
        self, compilation: Compilation, policy: Policy, path: KeyPath
    ) -> tuple[Sequence[Sequence[str]], Mapping[str, KeyPath]]:
        """The tiers, and where each added plugin was named. One that is listed already keeps its place."""
        at = (*path, "addPlugins")
        if policy.tiers is not None:
            if policy.add_plugins:
                message = f"policy {path[1]} has both tiers and addPlugins"
                fix = "list these plugins in tiers; or remove tiers, which an overlay does with tiers: null"
                compilation.report.add(CONFLICTING_SETTINGS, at, message, fix)
            return policy.tiers, {}
        listed = {name for tier in self.tiers for name in tier}
        added = {name: (*at, index) for index, name in enumerate(policy.add_plugins) if name not in listed}
        return [*self.tiers[:-1], *([*last, *added] for last in self.tiers[-1:])], {**self.added_at, **added}

    def conf(self) -> tuple[str, dict[KeyPath, KeyPath]]:
        """The file's text, and where in the spec each of its paths was set."""
        known = product("volcano").plugins
        plugins = {name: with_resource_lists(each, known.get(name, Plugin())) for name, each in self.plugins.items()}
        origins: dict[KeyPath, KeyPath] = {("actions",): self.actions_at, ("tiers",): self.tiers_at}
        for tier_index, tier in enumerate(self.tiers):
            for index, name in enumerate(tier):
                here = ("tiers", tier_index, "plugins", index)
                origins[here] = self.added_at.get(name, (*self.tiers_at, tier_index, index))
                origins |= {(*here, *path): origin for path, origin in plugins[name].origins.items()}
        for index, (_, settings) in enumerate(sorted(self.configurations.items())):
            origins |= {("configurations", index, *path): origin for path, origin in settings.origins.items()}
        origins |= {("metrics", *path[1:]): origin for path, origin in self.metrics.origins.items()}
        return fill("scheduler-conf", policy=self, plugins=plugins), origins


def _read_plugin(compilation: Compilation, name: str, written: PluginSettings, path: KeyPath) -> Settings:
    switches = plain(written.model_extra or {})
    if "name" in switches:
        del switches["name"]
        compilation.report.note(UNKNOWN_KEY, (*path, "name"), f"{name} is named by its key", "remove name")
    plugin = product("volcano").plugins.get(name, Plugin())
    arguments = read_plugin_arguments(compilation, name, written.arguments, plugin, (*path, "arguments"))
    return arguments | Settings(switches, origins={(switch,): (*path, switch) for switch in switches})


def _is_listed(compilation: Compilation, name: str, listed: list[str], path: KeyPath) -> bool:
    if name in listed:
        return True
    known = product("volcano").plugins
    typo_is_in_tiers = name in known and nearest(name, set(listed) - set(known))  # the rules will report that one
    if not typo_is_in_tiers and all(compilation.report.is_sound((*path[:2], key)) for key in ("tiers", "addPlugins")):
        key = "addPlugins" if compilation.spec.policies[str(path[1])].tiers is None else "tiers"
        message = f"{name} has settings, but is not in the tiers of policy {path[1]}"
        fix = did_you_mean(name, listed, f"add {name} to {key}, or remove its settings")
        compilation.report.note(UNKNOWN_REFERENCE, path, message, fix)
    return False


def _text(value: object) -> object:
    return as_text(value) if isinstance(value, str | int | float) else value
