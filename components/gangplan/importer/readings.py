"""Ways to say some objects in a spec's words."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.findings import Finding, Rule
from gangplan.kube.field import Field, Resource
from gangplan.kube.keys import IGNORE_PREFIX
from gangplan.source.tree import KeyPath
from gangplan.view.topologies import LabelTopology


@dataclass(eq=False)
class Reading:
    """A guess. It is used only if compiling its entries gives back the objects that it claims, and no others."""

    entries: Mapping[KeyPath, Any]
    """By section and key, such as `("queues", "research")`."""
    claims: Sequence[Resource] = ()
    findings: Sequence[Finding] = ()


Choice = Iterable[Reading]
"""Readings of the same objects, the best first. An object that none of them can claim is kept as it is."""

EXTERNAL = {"external": True}


def finding_at(rule: Rule, at: Field, message: str, fix: str) -> Finding:
    return rule.finding(message, fix, at.position, str(at.resource.id))


def written(entries: Mapping[str, Any], **defaults: Any) -> dict[str, Any]:
    """The entries that a person would write: none that is empty, or has its default."""
    return {key: value for key, value in entries.items() if value not in (None, "", {}, [], defaults.get(key))}


def on_scheduler(name: str, in_use: Collection[str]) -> dict[str, Any]:
    """An entry names its scheduler only where there is a choice."""
    return {"scheduler": name} if len(in_use) > 1 else {}


def level_names(topology: LabelTopology) -> dict[str, str]:
    return {level["nodeLabel"].text: level["alias"].text or level["nodeLabel"].text for level in topology.levels}


def silenced_rules(annotations: Field) -> dict[str, str]:
    requests = ((key, reason) for key, reason in sorted(annotations.text_map.items()) if key.startswith(IGNORE_PREFIX))
    return {key.removeprefix(IGNORE_PREFIX): reason for key, reason in requests}


def metadata_keys(resource: Resource, *, lifted: Iterable[str] = ()) -> dict[str, Any]:
    """An entry's `labels`, `annotations` and `ignore`."""
    annotations = sorted(resource.annotations.text_map.items())
    return {
        "labels": dict(sorted(resource.labels.text_map.items())),
        "annotations": {key: text for key, text in annotations if not key.startswith((IGNORE_PREFIX, *lifted))},
        "ignore": silenced_rules(resource.annotations),
    }


def amount(quantity: str) -> str | int:
    """A count needs no quotes."""
    return int(quantity) if quantity.isascii() and quantity.isdecimal() and len(quantity) < 19 else quantity


def assemble(entries: Iterable[tuple[KeyPath, Any]]) -> dict[str, Any]:
    spec: dict[str, Any] = {}
    for (*sections, key), value in entries:
        holder: Any = spec
        for section in sections:
            holder = holder.setdefault(section, {})
        holder[key] = value
    return spec
