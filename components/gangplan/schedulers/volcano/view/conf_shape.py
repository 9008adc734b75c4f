"""The shape that Go's decoder demands of volcano-scheduler.conf. One value of another shape voids the file."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from gangplan.kube.field import Field


class Mismatch(NamedTuple):
    at: Field
    what: str
    expected: str


Mismatches = Iterator[Mismatch]


def mismatches(root: Field, switches: Collection[str]) -> Mismatches:
    yield from _map(root, "the configuration", "a map with actions and tiers")
    yield from _scalar(root["actions"], "actions", "one string, such as enqueue, allocate, backfill")
    yield from _list(root["tiers"], "tiers")
    for tier in root["tiers"]:
        yield from _map(tier, "a tier", "a map that starts with plugins:")
        yield from _named_entries(tier["plugins"], "plugins")
        for entry in tier["plugins"]:
            for key, switch in entry.entries().items():
                if key in switches and switch and not isinstance(switch.value, bool):
                    yield Mismatch(switch, key, "true or false, without quotes")
    yield from _named_entries(root["configurations"], "configurations")
    yield from _map(root["metrics"], "metrics", "a map")
    for key, value in root["metrics"].entries().items():
        yield from _scalar(value, f"metrics.{key}", "one value: nested keys are joined by dots here")


def _named_entries(entries: Field, key: str) -> Mismatches:
    yield from _list(entries, key)
    for entry in entries:
        yield from _map(entry, f"an entry of {key}", f"a map, such as name: {entry.text or '...'}")
        yield from _scalar(entry["name"], "name", "one name")
        yield from _map(entry["arguments"], f"arguments of {entry['name'].text}", "a map")


def _map(field: Field, what: str, expected: str) -> Mismatches:
    if field and not isinstance(field.raw, dict):
        yield Mismatch(field, what, expected)


def _list(field: Field, what: str) -> Mismatches:
    if field and not isinstance(field.raw, list):
        yield Mismatch(field, what, "a list, with a dash before each entry")


def _scalar(field: Field, what: str, expected: str) -> Mismatches:
    if isinstance(field.raw, dict | list):
        yield Mismatch(field, what, expected)
