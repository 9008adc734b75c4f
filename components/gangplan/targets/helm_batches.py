"""Objects, grouped and written so that Helm keeps their order and their text.

Helm sorts documents by kind, but leaves the items of a List in order. It then creates all neighbours of one kind at
once, and Volcano refuses a queue whose parent is not there yet. An object of another kind in between makes Helm wait.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import yaml

from gangplan.compiler.manifest import USERS_SECTIONS
from gangplan.kube.objects import ObjectId
from gangplan.source.writer import dump
from gangplan.targets.lifecycle import HELM_KEEP, Step

_MAX_BATCH_BYTES = 3 * 2**20  # with its indentation, a batch must stay below Helm's 5 MiB a file
# Helm installs the kinds that it knows first, and the rest, List among them, in alphabetical order.
_OTHER_EARLY_KINDS = ("Pod", "ReplicaSet", "ReplicationController", "StatefulSet")
_NO_VALUE = "<no value>"
_LOST_IN_HELM = re.compile(rf"{_NO_VALUE}|[^\S\n]\n*\Z")  # it deletes the one, and trims the other off a document


class Sort(NamedTuple):
    """What the objects of one batch have in common."""

    section: str
    kept: bool
    in_list: bool


@dataclass
class Batch:
    sort: Sort
    needs_barrier: bool
    texts: list[str] = field(default_factory=list)
    size: int = 0

    def as_yaml(self) -> str:
        if not self.sort.in_list:
            return "---\n".join(self.texts)
        # An uninstall looks for the keep policy on the List, and an upgrade on the object.
        metadata = {"name": self.sort.section.lower()} | ({"annotations": HELM_KEEP} if self.sort.kept else {})
        items = ("- " + re.sub(r"\n(?=.)", "\n  ", text) for text in self.texts)
        return dump({"apiVersion": "v1", "kind": "List", "metadata": metadata}) + "items:\n" + "".join(items)


def batches_of(steps: Iterable[Step]) -> list[Batch]:
    batches: list[Batch] = []
    racing: set[ObjectId] = set()
    for step in steps:
        sort, text = _sort_of(step), _verbatim(dump(step.annotated()))
        size = len(text.encode())
        needs_barrier = not racing.isdisjoint(step.manifest.after) and step.manifest.id.kind == "Queue"
        if needs_barrier or not batches or batches[-1].sort != sort or batches[-1].size + size > _MAX_BATCH_BYTES:
            batches.append(Batch(sort, needs_barrier))
        batches[-1].texts.append(text)
        batches[-1].size += size
        if needs_barrier:
            racing.clear()
        if step.manifest.id.kind == "Queue":
            racing.add(step.manifest.id)
    return batches


def _sort_of(step: Step) -> Sort:
    """A user's manifest stays out of a List where it can: there, Helm demands fields that the server would fill in."""
    section, kind = str(step.manifest.entry[0]), step.manifest.id.kind
    would_come_early = step.wave > 0 and (kind < "List" or kind in _OTHER_EARLY_KINDS)
    return Sort(section, step.kept, in_list=section not in USERS_SECTIONS or would_come_early)


def _verbatim(text: str) -> str:
    if not _LOST_IN_HELM.search(text):
        return text
    events = list(yaml.parse(text, yaml.CSafeLoader))
    for event in events:
        if isinstance(event, yaml.ScalarEvent) and _LOST_IN_HELM.search(event.value):
            event.style, event.implicit = '"', (False, True)
    quoted: str = yaml.emit(events, Dumper=yaml.CSafeDumper, allow_unicode=True, width=2**30)
    return quoted.replace(_NO_VALUE, r"<no\x20value>")
