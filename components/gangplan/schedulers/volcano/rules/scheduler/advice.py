"""Keys that are not read: what their author most likely meant, and whether they do any harm."""

from collections.abc import Iterable, Iterator, Mapping

from gangplan.catalogue import Argument, Release
from gangplan.catalogue.entries import argument_for
from gangplan.findings import Severity, did_you_mean, listing, nearest
from gangplan.kube.field import Field
from gangplan.kube.go_values import GO_BOOLEANS
from gangplan.rules.engine import Findings
from gangplan.schedulers.volcano.rules.wording import Advice, in_other_versions, together
from gangplan.schedulers.volcano.view.arguments import Setting
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf

_FORK = "if a fork reads it, declare it under extensions"
_LEFT_TO_FEATURE_GATES = ("predicate.DynamicResourceAllocationEnable",)
"""Where these are no longer read, a feature gate decides, and that is on."""


def about_key(setting: Setting) -> Advice:
    """From the keys of its own map alone."""
    return _misshapen(setting) or _misspelt(setting)


def about_argument(setting: Setting, use: PluginUse | None) -> Advice:
    """For an argument of an action, or of the plugin `use`."""
    key, release = setting.key, setting.among.release
    for proposed, working in use.known.proposed_prefixes.items() if use and use.known else ():
        if key.startswith(proposed):
            entry = argument_for(working + key.removeprefix(proposed), setting.among.known)
            product = release.product.name
            needs = f", on {product} {entry.versions}" if entry and in_other_versions(entry, release) else ""
            return Advice("no release reads that spelling", f"write {working}* in place of {proposed}*{needs}")
    if use and (switch := nearest(key, release.product.switches, cutoff=0.9)):
        return Advice("it is a switch, not an argument", f"move {switch} out of arguments, beside the plugin's name")
    return _misshapen(setting) or _elsewhere(key, release) or _misspelt(setting, f"; {_FORK}")


def about_plugin_key(key: str, field: Field, use: PluginUse) -> Advice:
    """For a key beside a plugin's name."""
    switches, arguments = use.release.product.switches, use.settings.known
    if advice := in_other_versions(switches.get(key), use.release):
        return advice
    if argument_for(key, arguments) or any(_dotted_keys(key, field, arguments)):
        return Advice("it is an argument, and is not under arguments", "indent it under arguments")
    if argument := nearest(key, arguments, cutoff=0.85):
        return Advice("it is not under arguments", f"write {argument} under arguments")
    if key == "args":
        return Advice("", "did you mean arguments?")
    otherwise = f"remove it: {use.name} takes {listing(['arguments', *use.switches], most=12)}"
    return Advice("", did_you_mean(key, ["name", "arguments", *use.release.only(switches)], otherwise))


def _misshapen(setting: Setting) -> Advice | None:
    key, known = setting.key, setting.among.known
    if advice := in_other_versions(argument_for(key, known), setting.among.release):
        return advice
    if dotted := sorted(_dotted_keys(key, setting.field, known)):
        return Advice("its keys are flat, with dots in their names", f"write {listing(dotted)} without nesting")
    outer, _, inner = key.partition(".")
    if inner and outer in known and known[outer].fields:
        return Advice(f"{outer} is a map", f"nest {inner} under {outer}")
    longer = [name for name in sorted(known) if name.lower().endswith(f".{key.lower()}")]
    return Advice("", f"did you mean {longer[0]}?") if longer else None


def _misspelt(setting: Setting, last_resort: str = "") -> Advice:
    known = setting.among.release.only(setting.among.known)
    # A pattern is compared with the key's own ending, so that binpack.resource.x is near binpack.resources.x.
    ending = setting.key.split(".", 2)[-1] if setting.key.count(".") > 1 else "*"
    names = [name.replace("*", ending) for name in known]
    choices = f"it reads {listing(sorted(known), most=8)}" if known else "it takes none"
    return Advice("", did_you_mean(setting.key, names, f"remove it: {choices}{last_resort}"))


def _dotted_keys(key: str, field: Field, known: Mapping[str, Argument]) -> Iterator[str]:
    for name, inner in field.entries().items():
        if argument_for(f"{key}.{name}", known):
            yield f"{key}.{name}"
        else:
            yield from _dotted_keys(f"{key}.{name}", inner, known)


def _elsewhere(key: str, release: Release) -> Advice | None:
    """An argument of exactly one other plugin or action, perhaps under that one's prefix."""
    plugins, actions = release.only(release.product.plugins), release.only(release.product.actions)
    places = {f"the {name} plugin": each.arguments for name, each in plugins.items()}
    places |= {f"the {name} action, in configurations": each.arguments for name, each in actions.items()}
    found = [(place, key) for place, known in places.items() if argument_for(key, known)]
    if not found and "." in key and key.endswith("Enable"):
        ending = key.partition(".")[2]
        found = [(place, name) for place, known in places.items() for name in known if name.partition(".")[2] == ending]
    return Advice("it belongs elsewhere", f"set {found[0][1]} on {found[0][0]}") if len(found) == 1 else None


def says_off(field: Field) -> bool:
    return field.value == 0 or GO_BOOLEANS.get(field.text) is False


def unread_keys(
    owner: str, unread: Iterable[tuple[str, Field, Advice]], conf: SchedulerConf, use: PluginUse | None
) -> Findings:
    """One that would only switch off what is off already is harmless."""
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
    meant = {key} if key in known else {name for name in known if _unprefixed(name) == _unprefixed(key)}
    meant = meant or set(filter(None, [nearest(key, known, cutoff=0.85)]))
    return bool(meant) and not any(_is_on(name, conf, use) for name in meant)


def _unprefixed(key: str) -> str:
    return key.split(".", 1)[-1].lower()


def _is_on(name: str, conf: SchedulerConf, use: PluginUse | None) -> bool:
    if name in conf.release.product.switches:
        return any(each.switches.get(name) for each in ([use] if use else conf.uses))
    settings = [*(each.settings for each in conf.uses), *map(conf.action_settings, conf.known_actions)]
    readings = (each[name] for each in settings if name in each.known)
    return any(each.value if each.is_read else name in _LEFT_TO_FEATURE_GATES for each in readings)
