"""What a scheduler really runs with, as plain data: equal meaning gives equal data, and inert keys are left out."""

from typing import Any

from gangplan.catalogue import Flag
from gangplan.kube.go_values import GO_BOOLEANS, parse_duration
from gangplan.schedulers.volcano.view.arguments import Arguments, canonical, is_acceptable
from gangplan.schedulers.volcano.view.deployments import Scheduler
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf
from gangplan.source.passwords import without_url_passwords

HIDDEN = "(hidden)"


def effective_policy(written: SchedulerConf, *, defaults: bool = True, secrets: bool = False) -> dict[str, Any]:
    """In the shape of a spec's policy. For a file that is rejected, that of the built-in configuration.

    Without `defaults`, only what differs from them. Without `secrets`, a password reads as HIDDEN.
    """
    conf = written.in_effect
    tiers = ([use.name for use in tier if use.known] for tier in conf.tiers)
    plugins = {name: _plugin(use, defaults) for name, use in sorted(conf.plugins.items()) if use.known}
    actions = {name: _arguments(conf.action_settings(name), defaults) for name in sorted(conf.known_actions)}
    metrics = _values(conf.metrics, defaults) if conf.metrics["type"].value else {}
    hidden = {key: HIDDEN for key in metrics if conf.metrics.known[key].secret and not secrets}
    policy = {
        "actions": [name for name in conf.actions if name in conf.known_actions],
        "tiers": [tier for tier in tiers if tier],
        "plugins": {name: settings for name, settings in plugins.items() if settings},
        "configurations": {name: settings for name, settings in actions.items() if settings},
        "metrics": metrics | hidden,
    }
    return policy if secrets else dict(without_url_passwords(policy))


def effective_flags(scheduler: Scheduler, *, defaults: bool = True) -> dict[str, Any]:
    """Typed, by sorted name. `scheduler-name` is a list. Empty if the input has only the configuration."""
    if not (scheduler.container or scheduler.values):
        return {}
    flags = {}
    for name, flag in sorted(scheduler.release.only(scheduler.release.product.flags).items()):
        value, default = flag_value(scheduler, name), canonical(flag.default, flag)
        if value not in (None, "") and (defaults or value not in (default, [default])):
            flags[name] = value
    return flags


def flag_value(scheduler: Scheduler, name: str) -> Any:
    """The value in effect of a flag in the catalogue."""
    flag, texts = scheduler.release.product.flags[name], [text for text, _ in scheduler.flags.get(name, ())]
    if name == "scheduler-name":
        return scheduler.names
    value = parse_flag(",".join(texts) if flag.type == "names" else texts[-1], flag) if texts else None
    is_taken = value is not None and (not flag.resets or is_acceptable(value, flag))
    return canonical(value if is_taken else flag.default, flag)


def parse_flag(text: str, flag: Flag) -> Any:
    """None for a value that makes the scheduler exit."""
    if flag.type == "bool":
        return GO_BOOLEANS.get(text)
    if flag.type == "duration":
        return None if parse_duration(text) is None else text
    try:
        return {"int": int, "float": float}.get(flag.type, str)(text)
    except ValueError:
        return None


def _plugin(use: PluginUse, defaults: bool) -> dict[str, Any]:
    known = use.release.product.switches
    switches = {name: is_on for name, is_on in sorted(use.switches.items()) if defaults or is_on != known[name].default}
    return switches | _arguments(use.settings, defaults)


def _arguments(settings: Arguments, defaults: bool) -> dict[str, Any]:
    values = _values(settings, defaults)
    return {"arguments": values} if values else {}


def _values(settings: Arguments, defaults: bool) -> dict[str, Any]:
    unset = settings.unwritten
    return {key: value for key, value in settings.in_effect().items() if defaults or value != unset[key].value}
