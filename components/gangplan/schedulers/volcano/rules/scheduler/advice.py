"""What the author of an unknown key most likely meant: another version, place, nesting, plugin or spelling."""

from collections.abc import Iterator, Mapping

from gangplan.catalogue import Argument, Release
from gangplan.catalogue.entries import argument_for
from gangplan.findings import did_you_mean, listing, nearest
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.rules.scheduler.wording import Advice, in_other_versions
from gangplan.schedulers.volcano.view.arguments import Setting
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse

_FORK = "if a fork reads it, declare it under extensions"


def about_key(setting: Setting) -> Advice:
    """From the keys of its own map alone."""
    return _misshapen(setting) or _misspelt(setting)


def about_argument(setting: Setting, use: PluginUse | None) -> Advice:
    """For an argument of an action, or of the plugin `use`."""
    key, release = setting.key, setting.among.release
    for proposed, working in use.known.proposed_prefixes.items() if use and use.known else ():
        if key.startswith(proposed):
            entry = argument_for(working + key.removeprefix(proposed), setting.among.known)
            needs = (
                f", on {release.product.name} {entry.versions}" if entry and in_other_versions(entry, release) else ""
            )
            return Advice("no release reads that spelling", f"write {working}* in place of {proposed}*{needs}")
    if use and (switch := nearest(key, release.product.switches, cutoff=0.9)):
        return Advice("it is a switch, not an argument", f"move {switch} out of arguments, beside the plugin's name")
    if advice := _misshapen(setting) or _elsewhere(key, release):
        return advice
    return _misspelt(setting, f"; {_FORK}")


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
    places = {f"the {name} plugin": each.arguments for name, each in release.only(release.product.plugins).items()}
    places |= {
        f"the {name} action, in configurations": each.arguments
        for name, each in release.only(release.product.actions).items()
    }
    found = [(place, key) for place, known in places.items() if argument_for(key, known)] or [
        (place, name)
        for place, known in places.items()
        for name in known
        if "." in key and key.endswith("Enable") and name.partition(".")[2] == key.partition(".")[2]
    ]
    return Advice("it belongs elsewhere", f"set {found[0][1]} on {found[0][0]}") if len(found) == 1 else None
