"""The switches and arguments of one plugin or action, layered, each with the place in the spec that set it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gangplan.catalogue import Argument, Plugin
from gangplan.catalogue.entries import argument_for
from gangplan.compiler.compilation import Compilation
from gangplan.findings import listing
from gangplan.schedulers.volcano.rules.specs import PROPOSED_SPELLING
from gangplan.source.scalars import ambiguity, as_text
from gangplan.source.tree import KeyPath, plain
from gangplan.spec.rules import CONFLICTING_SETTINGS, INVALID_VALUE


@dataclass(eq=False)
class Settings:
    switches: dict[str, Any] = field(default_factory=dict)
    arguments: dict[str, Any] = field(default_factory=dict)
    origins: dict[KeyPath, KeyPath] = field(default_factory=dict)

    def __or__(self, other: "Settings") -> "Settings":
        return Settings(self.switches | other.switches, self.arguments | other.arguments, self.origins | other.origins)


def read_arguments(
    compilation: Compilation, written: Mapping[str, Any], known: Mapping[str, Argument], path: KeyPath
) -> Settings:
    """Arguments typed as Volcano will want them. Whether they make sense is for the rules to say."""
    settings = Settings(origins={("arguments",): path})
    for key, raw in written.items():
        argument, secrets = argument_for(key, known), compilation.secrets
        value = (secrets.password if argument and argument.secret else secrets.resolve)(raw, (*path, key))
        if argument and argument.type == "names" and isinstance(value, list):
            value = ", ".join(map(as_text, value))
        wants_text = argument and argument.type in ("string", "duration", "names")
        if not wants_text and (words := ambiguity(value)):
            compilation.report.note(INVALID_VALUE, (*path, key), f"{key}: {words[0]}", words[1])
        settings.arguments[key] = as_text(value) if wants_text and not isinstance(value, dict | list) else plain(value)
        settings.origins["arguments", key] = (*path, key)
    return settings


def read_plugin_arguments(
    compilation: Compilation, name: str, written: Mapping[str, Any], plugin: Plugin, path: KeyPath
) -> Settings:
    """The same, with spellings that no release reads turned into those that work."""
    renamed = {
        key: working + key.removeprefix(proposed)
        for key in written
        for proposed, working in plugin.proposed_prefixes.items()
        if key.startswith(proposed)
    }
    for old, new in renamed.items():
        if written.get(new, written[old]) != written[old]:
            compilation.report.note(CONFLICTING_SETTINGS, (*path, old), f"{old} and {new} disagree", f"keep {new}")
    if renamed:
        message = f"no release of {name} reads {listing(sorted(renamed))}; the keys that work are rendered instead"
        fix = f"write {listing(sorted(renamed.values()))}"
        compilation.report.note(PROPOSED_SPELLING, (*path, min(renamed)), message, fix)
    working_keys = {renamed.get(key, key): value for key, value in written.items()}
    settings = read_arguments(compilation, working_keys, plugin.arguments, path)
    settings.origins.update({("arguments", new): (*path, old) for old, new in renamed.items()})
    return settings


def with_resource_lists(settings: Settings, plugin: Plugin) -> Settings:
    """Volcano reads a resource's weight only if a comma list names the resource too, so the list is derived."""
    derived = Settings()
    for key in sorted(settings.arguments):
        argument = argument_for(key, plugin.arguments)
        if not (argument and (list_key := argument.listed_in)):
            continue
        listed = derived.arguments.get(list_key) or settings.arguments.get(list_key, "")
        if isinstance(listed, str):
            names = [*map(str.strip, listed.split(",")), key.removeprefix(f"{list_key}.")]
            derived.arguments[list_key] = ", ".join(dict.fromkeys(filter(None, names)))
            origin = settings.origins.get(("arguments", list_key)) or settings.origins["arguments", key]
            derived.origins["arguments", list_key] = origin
    return settings | derived
