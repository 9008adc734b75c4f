"""Settings that are not read, but that would only switch off what is off."""

from collections.abc import Iterable

from gangplan.findings import Severity, nearest
from gangplan.kube.field import Field
from gangplan.kube.go_values import GO_BOOLEANS
from gangplan.rules.engine import Findings
from gangplan.schedulers.volcano.rules.scheduler.wording import Advice, together
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf

_LEFT_TO_FEATURE_GATES = ("predicate.DynamicResourceAllocationEnable",)
"""Where these are no longer read, a feature gate decides, and that is on."""


def says_off(field: Field) -> bool:
    return field.value == 0 or GO_BOOLEANS.get(field.text) is False


def unread_keys(
    owner: str, unread: Iterable[tuple[str, Field, Advice]], conf: SchedulerConf, use: PluginUse | None
) -> Findings:
    harmful, harmless = [], []
    for key, field, advice in unread:
        if says_off(field) and _is_off(key, conf, use):
            harmless.append((key, field, Advice("what it would switch off is off already", "remove it")))
        else:
            harmful.append((key, field, advice))
    yield from together(owner, conf.release, harmful)
    yield from (finding._replace(severity=Severity.INFO) for finding in together(owner, conf.release, harmless))


def _is_off(key: str, conf: SchedulerConf, use: PluginUse | None) -> bool:
    """Whether all that the key may stand for is off. Not for a key that resembles nothing."""
    product = conf.release.product
    known = {*product.switches, *(name for each in product.plugins.values() for name in each.arguments)}
    known.update(name for each in product.actions.values() for name in each.arguments)
    if key in known:
        meant = {key}
    else:
        meant = {name for name in known if _unprefixed(name) == _unprefixed(key)}
        meant = meant or set(filter(None, [nearest(key, known, cutoff=0.85)]))
    return bool(meant) and not any(_is_on(name, conf, use) for name in meant)


def _unprefixed(key: str) -> str:
    return key.split(".", 1)[-1].lower()


def _is_on(name: str, conf: SchedulerConf, use: PluginUse | None) -> bool:
    if name in conf.release.product.switches:
        return any(each.switches.get(name) for each in ([use] if use else conf.uses))
    settings = [*(each.settings for each in conf.uses), *map(conf.action_settings, conf.known_actions)]
    return any(
        each[name].value if each[name].is_read else name in _LEFT_TO_FEATURE_GATES
        for each in settings
        if name in each.known
    )
