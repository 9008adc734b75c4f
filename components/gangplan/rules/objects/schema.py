"""Compare objects with the fields that the catalogue lists for their kind."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

from gangplan.catalogue import Release
from gangplan.catalogue.kinds import Shape
from gangplan.findings import did_you_mean, nearest
from gangplan.kube.field import Field
from gangplan.registry import SCHEDULERS
from gangplan.rules.engine import FindingAt
from gangplan.rules.objects.values import Cause, Mismatch, misplaced_collection, scalar_mismatch
from gangplan.source.accidents import accidental_key
from gangplan.source.tree import KeyPath, dotted
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.known_kinds import known_objects
from gangplan.view.workload_kind import workload_kinds
from gangplan.view.workloads import workloads

_ANY, _TEXT = Shape(type="any"), Shape(type="string")
_TEXTS, _QUANTITIES = Shape(fields={"*": _TEXT}), Shape(fields={"*": Shape(type="quantity")})
_OTHER_METADATA = (
    *("creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "finalizers", "generateName"),
    *("generation", "managedFields", "ownerReferences", "resourceVersion", "selfLink", "uid"),
)
_LABELLED = {"labels": _TEXTS, "annotations": _TEXTS}
_METADATA = Shape(fields={"name": _TEXT, "namespace": _TEXT, **_LABELLED, **dict.fromkeys(_OTHER_METADATA, _ANY)})
_EVERY_OBJECT = {"apiVersion": _ANY, "kind": _ANY, "metadata": _METADATA, "status": _ANY}

_CONTAINER = Shape(
    fields={"resources": Shape(fields={"limits": _QUANTITIES, "requests": _QUANTITIES, "*": _ANY}), "*": _ANY}
)
_CONTAINERS = Shape(type="list", fields={"*": _CONTAINER})
_POD = Shape(fields={"containers": _CONTAINERS, "initContainers": _CONTAINERS, "nodeSelector": _TEXTS, "*": _ANY})
_WITH_METADATA = Shape(fields={"metadata": Shape(fields={**_LABELLED, "*": _ANY}), "*": _ANY})
_TEMPLATE = Shape(fields={**_WITH_METADATA.fields, "spec": _POD})


@per_cluster
def schema_findings(cluster: Cluster) -> Mapping[Cause, Sequence[FindingAt]]:
    findings: dict[Cause, list[FindingAt]] = {cause: [] for cause in Cause}
    for start, shape, walk in _walks(cluster):
        walk.visit(start.raw, shape, start.path)
        for path, (cause, words, fix, may_be_new) in walk.found:
            at = reduce(getitem, path[len(start.path) :], start)  # an assembled template leads to what was written
            message = f"{at.resource.id.kind} {at.resource.name}: {dotted(at.path)} {words}"
            findings[cause].append(FindingAt(at, message, fix, unknown_to=walk.release if may_be_new else None))
    return findings


def _walks(cluster: Cluster) -> Iterator[tuple[Field, Shape, "_Walk"]]:
    shapes: dict[int, Shape] = {}
    for resource, known in known_objects(cluster):
        if id(known) not in shapes:
            shapes[id(known)] = Shape(fields={**_EVERY_OBJECT, **(known.kind.fields or {"*": _ANY})})
        whole = shapes[id(known)]
        yield resource, whole, _Walk(known.release, whole)
        if kind := workload_kinds().get(resource.id.group_kind):  # of its many fields, scheduling depends on these
            for parts, shape in ((kind.templates(resource), _TEMPLATE), (kind.text_maps(resource), _TEXTS)):
                yield from ((part, shape, _Walk(known.release, whole)) for part in parts)
    walked = {resource for resource, _ in known_objects(cluster)}
    for workload, role in ((each, role) for each in workloads(cluster) for role in each.roles):
        if (resource := role.template.resource) not in walked:
            release = cluster.releases[workload.scheduler or SCHEDULERS[0]]
            if role.template is not resource:
                yield resource, _WITH_METADATA, _Walk(release, _ANY)
            yield role.template, _TEMPLATE, _Walk(release, _ANY)


class _Walk:
    """Works on the raw tree, because nearly every value is fine and needs no `Field`."""

    def __init__(self, release: Release, whole: Shape) -> None:
        self.release, self.whole = release, whole
        self.found: list[tuple[KeyPath, Mismatch]] = []

    def visit(self, raw: Any, shape: Shape, path: KeyPath) -> None:
        if shape.type == "map" and isinstance(raw, dict):
            self._visit_map(raw, shape, path)
        elif raw is None or shape.type == "any":
            return
        elif not isinstance(raw, (dict, list)):
            if mismatch := scalar_mismatch(raw, shape, self.release.version):
                self.found.append((path, mismatch))
        elif shape.type == "list" and isinstance(raw, list):
            for index, item in enumerate(raw):
                self.visit(item, shape.fields["*"], (*path, index))
        else:
            self.found.append((path, misplaced_collection(raw, shape)))

    def _visit_map(self, raw: Mapping[str, Any], shape: Shape, path: KeyPath) -> None:
        known, any_key = shape.fields, shape.fields.get("*")
        for key, value in raw.items():
            if value is None and key not in known and (fix := _torn_off(raw, key, any_key)):
                self.found.append(((*path, key), Mismatch(Cause.UNKNOWN, "is read as a key with no value", fix)))
            elif (inner := known.get(key, any_key)) is None:
                fix, may_be_new = self._place_for(key, shape, path), shape is not _METADATA
                self.found.append(((*path, key), Mismatch(Cause.UNKNOWN, "is not a field", fix, may_be_new)))
            elif inner.is_versioned and self.release.version not in inner.versions:
                message = f"is not a field in {self.release}"
                fix = f"remove it, or run {self.release.product.name} {inner.versions}"
                self.found.append(((*path, key), Mismatch(Cause.OTHER_VERSION, message, fix)))
            elif type(value) is not str or not inner.takes_any_text:
                self.visit(value, inner, (*path, key))
        for key in shape.required_keys:
            # Beside an unknown key, the missing one is most likely that key, misspelt.
            if raw.get(key) is None and (any_key or raw.keys() <= known.keys()):
                self.found.append(((*path, key), Mismatch(Cause.INVALID, "is missing", f"set {key}")))

    def _place_for(self, key: str, shape: Shape, path: KeyPath) -> str:
        if not nearest(key, shape.fields, cutoff=0.8):
            if homes := sorted(_homes_of(key, self.whole, ()), key=len):
                return f"move it to {dotted(homes[0])}"
            if len(shape.fields) == 1 and all("*" in inner.fields for inner in shape.fields.values()):
                return f"put it under {dotted((*path, *shape.fields))}, or remove it"
        return did_you_mean(key, shape.fields.keys() - _OTHER_METADATA)


def _torn_off(holder: Mapping[str, Any], key: str, any_key: Shape | None) -> str | None:
    """Where the fields are not listed, a word after a comma may well be one of them."""
    return None if any_key and any_key.type == "any" and key.isidentifier() else accidental_key(holder, key)


def _homes_of(key: str, shape: Shape, path: KeyPath) -> Iterator[KeyPath]:
    for name, inner in shape.fields.items():
        if name == key:
            yield (*path, name)
        yield from _homes_of(key, inner, (*path, name))
