"""A scheduler's configuration as a policy. Only what is in effect is written, so that nothing inert wakes up."""

from collections.abc import Iterator, Mapping
from typing import Any

from gangplan.catalogue import Plugin
from gangplan.findings import Finding, listing
from gangplan.importer.readings import finding_at, silenced_rules, written
from gangplan.kube.field import Field
from gangplan.rules.importing import NOT_CARRIED_OVER
from gangplan.schedulers.volcano.analysis.effective import effective_policy
from gangplan.schedulers.volcano.names import SHARES_NODES
from gangplan.schedulers.volcano.view.arguments import Arguments, is_acceptable, split_names
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf
from gangplan.source.tree import dotted, plain

_SETTINGS = ("plugins", "configurations", "metrics")


def policy_in_effect(conf: SchedulerConf, *, defaults: bool) -> dict[str, Any]:
    """A plugin or action that the catalogue lacks may be a fork's, so it stays as it was written."""
    policy = effective_policy(conf, defaults=defaults, secrets=True)
    policy["actions"] = list(filter(None, conf.actions))
    policy["tiers"] = list(filter(None, ([use.name for use in tier if use.name] for tier in conf.tiers)))
    for name, use in conf.plugins.items():
        if name and _is_foreign(use):
            policy["plugins"][name] = {key: value for key, value in plain(use.entry.raw).items() if key != "name"}
    for name in policy["actions"]:
        if name not in conf.known_actions:
            policy["configurations"][name] = written({"arguments": plain(conf.action_settings(name).written.raw)})
    return policy | {key: written(policy[key]) for key in _SETTINGS}


def policy_entry(conf: SchedulerConf, base: SchedulerConf | None = None) -> dict[str, Any]:
    """With a base, what differs from it."""
    own, full = policy_in_effect(conf, defaults=False), policy_in_effect(conf, defaults=True)
    inherited = policy_in_effect(base, defaults=False) if base else {}
    policy = {key: own[key] for key in ("actions", "tiers") if own[key] != inherited.get(key)}
    settings = {
        key: _overrides(own[key], full[key], inherited.get(key, {}), is_nested=key != "metrics") for key in _SETTINGS
    }
    for name, plugin in settings["plugins"].items():
        _drop_derived_lists(plugin.get("arguments", {}), conf.plugins[name].known or Plugin())
    annotations = conf.config_map.annotations
    marks = {"sharesNodes": annotations[SHARES_NODES].text == "true", "ignore": silenced_rules(annotations)}
    return policy | written(settings | marks, sharesNodes=False)


def inert_keys_left_out(conf: SchedulerConf) -> Iterator[Finding]:
    if inert := list(_inert_keys(conf)):
        names = sorted(dotted(key.path[len(conf.root.path) :]) for key in inert)
        message = f"{conf.release} does not take these as written, so they are left out: {listing(names, most=20)}"
        fix = "add to the policy what was meant; if a fork reads them, declare them with --extensions and import again"
        yield finding_at(NOT_CARRIED_OVER, inert[0], message, fix)


def _is_foreign(use: PluginUse) -> bool:
    return use.known is None or use.known.opaque


def _overrides(
    own: Mapping[str, Any], full: Mapping[str, Any], inherited: Mapping[str, Any], is_nested: bool
) -> dict[str, Any]:
    """Settings merge, so an inherited one that does not apply here must be set back to its default."""
    changed: dict[str, Any] = {}
    for key in sorted({*own, *inherited}.intersection(full), key=lambda key: (key == "arguments", key)):
        if is_nested and isinstance(full[key], dict):
            inner = _overrides(own.get(key, {}), full[key], inherited.get(key, {}), is_nested=key != "arguments")
            changed |= {key: inner} if inner else {}
        elif full[key] != inherited.get(key):
            changed[key] = full[key]
    return changed


def _drop_derived_lists(arguments: dict[str, Any], plugin: Plugin) -> None:
    """The compiler lists each resource that has a weight."""
    for key in filter(None, (argument.listed_in for argument in plugin.arguments.values())):
        if key in arguments and all(f"{key}.{name}" in arguments for name in split_names(arguments[key])):
            del arguments[key]


def _inert_keys(conf: SchedulerConf) -> Iterator[Field]:
    yield from _others(conf.root, "actions", "tiers", "configurations", "metrics")
    for tier in conf.root["tiers"]:
        yield from _others(tier, "plugins")
    for use in conf.uses:
        if not use.name:
            yield use.entry
        elif not _is_foreign(use):
            yield from _others(use.entry, "name", "arguments", *use.switches)
            yield from _not_taken(use.settings)
    for entry in conf.root["configurations"]:
        settings = conf.action_settings(name := entry["name"].text)
        if name not in conf.actions or settings.written.path[:-1] != entry.path:
            yield entry
        elif name in conf.known_actions:
            yield from (*_others(entry, "name", "arguments"), *_not_taken(settings))
    yield from _not_taken(conf.metrics) if conf.metrics["type"].value else _others(conf.root["metrics"])


def _others(holder: Field, *known: str) -> Iterator[Field]:
    return (value for key, value in holder.entries().items() if value and key not in known)


def _not_taken(settings: Arguments) -> Iterator[Field]:
    for setting in (each for each in settings if each.field):
        argument = setting.argument
        is_unread = not setting.is_read or setting.is_mistyped
        if not argument or is_unread or (argument.resets and not is_acceptable(setting.typed, argument)):
            yield setting.field
        else:
            yield from (key for nested in setting.nested for key in _not_taken(nested))
