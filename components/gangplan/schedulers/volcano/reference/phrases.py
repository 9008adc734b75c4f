"""The catalogue's facts in words, for hover text and for the reference pages."""

from gangplan.catalogue import Argument, Span, Switch
from gangplan.catalogue.entries import Entry
from gangplan.findings import listing
from gangplan.reference.markdown import literal, with_range

TYPES = {
    "int": "whole number",
    "float": "number",
    "bool": "true or false",
    "string": "text",
    "duration": "duration",
    "names": "list of names",
    "list": "list",
    "map": "map",
    "any": "any value",
}


def versions_of(entry: Entry) -> str:
    return "" if entry.versions == Span() else str(entry.versions)


def kind_of(argument: Argument) -> str:
    if argument.choices:
        return " or ".join(argument.choices)
    return with_range(TYPES[argument.type], argument.minimum, argument.maximum)


def purpose_of(switch: Switch) -> str:
    return switch.about or f"Whether the scheduler asks the plugin for {listing(switch.gates)}."


def hover_text(entry: Entry) -> str:
    sentences = [purpose_of(entry) if isinstance(entry, Switch) else entry.about]
    if isinstance(entry, Argument):
        sentences += [f"Takes: {kind_of(entry)}.", f"Needs {entry.needs}." if entry.needs else ""]
    if isinstance(entry, Argument | Switch) and entry.default is not None:
        sentences.append(f"Default: {literal(entry.default)}.")
    if versions := versions_of(entry):
        sentences.append(f"Volcano {versions}.")
    return " ".join(filter(None, sentences))
