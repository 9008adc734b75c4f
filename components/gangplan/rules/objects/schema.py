"""Compare objects with the fields that the catalogue lists for their kind."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from gangplan.catalogue import Release
from gangplan.catalogue.entries import Shape
from gangplan.findings import did_you_mean, nearest
from gangplan.kube.field import Field, Resource
from gangplan.kube.go_values import parse_duration
from gangplan.kube.quantity import parse_quantity, quantity_fix
from gangplan.kube.ray import RayShape
from gangplan.rules.engine import Fault
from gangplan.source.scalars import as_text, as_value
from gangplan.source.tree import KeyPath, dotted, value_at
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.kinds import known_objects
from gangplan.view.workloads import workloads


class Problem(Enum):
    UNKNOWN = auto()
    OTHER_VERSION = auto()
    INVALID = auto()
    NOT_TEXT = auto()
    NOT_A_QUANTITY = auto()


class _Mismatch(NamedTuple):
    problem: Problem
    path: KeyPath
    complaint: str
    fix: str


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
_WORKLOAD_GROUPS = ("batch.volcano.sh", "ray.io")

_TYPES: Mapping[str, tuple[tuple[type, ...], str]] = {
    "map": ((dict,), "a map"),
    "list": ((list,), "a list"),
    "bool": ((bool,), "true or false"),
    "int": ((int,), "a whole number"),
    "number": ((int, float), "a plain number"),
    "string": ((str,), "text"),
    "duration": ((str,), "a duration"),
    "quantity": ((str, int, float), "a quantity"),
}


@per_cluster
def schema_faults(cluster: Cluster) -> Mapping[Problem, Sequence[Fault]]:
    faults: dict[Problem, list[Fault]] = {problem: [] for problem in Problem}
    for resource, walk in _walks(cluster):
        for problem, path, complaint, fix in walk.found:
            at = Field(resource, path, value_at(resource.raw, path))
            faults[problem].append(Fault(at, f"{resource.id.kind} {resource.name}: {dotted(path)} {complaint}", fix))
    return faults


def _walks(cluster: Cluster) -> Iterator[tuple[Resource, "_Walk"]]:
    shapes: dict[int, Shape] = {}
    for resource, known in known_objects(cluster):
        if id(known) not in shapes:
            shapes[id(known)] = Shape(fields={**_EVERY_OBJECT, **(known.kind.fields or {"*": _ANY})})
        walk = _Walk(known.release, shapes[id(known)])
        walk.visit(resource.raw, walk.whole, ())
        for part, shape in _workload_parts(resource) if resource.id.group in _WORKLOAD_GROUPS else ():
            walk.visit(part.raw, shape, part.path)
        yield resource, walk
    for pods in (pods for workload in workloads(cluster) for pods in workload.pods):
        if (resource := pods.template.resource).id.group not in _WORKLOAD_GROUPS:
            walk = _Walk(cluster.volcano, _ANY)
            for holder in {each.path: each for each in (resource, pods.template)}.values():
                walk.visit(holder.raw, _WITH_METADATA, holder.path)
            yield resource, walk


def _workload_parts(workload: Resource) -> Iterator[tuple[Field, Shape]]:
    """Workloads have thousands of fields. These are the ones that scheduling depends on."""
    for group in RayShape.of(workload).groups:
        yield group.template, _TEMPLATE
        yield group.spec["rayStartParams"], _TEXTS
    yield workload["spec"]["submitterPodTemplate"], _TEMPLATE
    for task in workload["spec"]["tasks"]:
        yield task["template"], _TEMPLATE


class _Walk:
    """Works on the raw tree, because nearly every value is fine and needs no `Field`."""

    def __init__(self, release: Release, whole: Shape) -> None:
        self.release, self.whole = release, whole
        self.found: list[_Mismatch] = []

    def visit(self, raw: Any, shape: Shape, path: KeyPath) -> None:
        if raw is None or shape.type == "any" or (type(raw) is str and shape.type == "string" and not shape.choices):
            return
        if shape.type == "map" and isinstance(raw, dict):
            self._visit_map(raw, shape, path)
        elif shape.type == "list" and isinstance(raw, list):
            for index, item in enumerate(raw):
                self.visit(item, shape.fields["*"], (*path, index))
        elif mismatch := _wrong_type(raw, shape, path) or self._wrong_value(raw, shape, path):
            self.found.append(mismatch)

    def _visit_map(self, raw: Mapping[str, Any], shape: Shape, path: KeyPath) -> None:
        for key, value in raw.items():
            if (inner := shape.fields.get(key) or shape.fields.get("*")) is None:
                fix = self._place_for(key, shape, path)
                self.found.append(_Mismatch(Problem.UNKNOWN, (*path, key), "is not a field", fix))
            elif inner.versions.ranges != _ANY.versions.ranges and self.release.version not in inner.versions:
                complaint = f"is not a field in {self.release}"
                fix = f"remove it, or run {self.release.product.name} {inner.versions}"
                self.found.append(_Mismatch(Problem.OTHER_VERSION, (*path, key), complaint, fix))
            else:
                self.visit(value, inner, (*path, key))
        for key in shape.required_keys:
            # Beside an unknown key, the missing one is most likely that key, misspelt.
            if raw.get(key) is None and raw.keys() <= shape.fields.keys():
                self.found.append(_Mismatch(Problem.INVALID, (*path, key), "is missing", f"set {key}"))

    def _place_for(self, key: str, shape: Shape, path: KeyPath) -> str:
        if not nearest(key, shape.fields, cutoff=0.8):
            if homes := sorted(_homes_of(key, self.whole, ()), key=len):
                return f"move it to {dotted(homes[0])}"
            if len(shape.fields) == 1:
                return f"put it under {dotted((*path, *shape.fields))}, or remove it"
        return did_you_mean(key, shape.fields.keys() - _OTHER_METADATA)

    def _wrong_value(self, raw: Any, shape: Shape, path: KeyPath) -> _Mismatch | None:
        text, value = as_text(raw), as_value(raw)
        if shape.type == "quantity":
            return _wrong_quantity(text, value, path)
        if shape.type == "duration" and parse_duration(text) is None:
            fix = "write it like 90s, 10m or 2h; there is no unit for days"
            return _Mismatch(Problem.INVALID, path, f"is {text}, which is not a duration", fix)
        if shape.choices and text not in shape.choices:
            complaint = f"is {text}, not {' or '.join(shape.choices)}"
            return _Mismatch(Problem.INVALID, path, complaint, did_you_mean(text, shape.choices))
        if isinstance(value, (int, float)) and self.release.version in shape.bounded:
            if shape.minimum is not None and value < shape.minimum:
                return _Mismatch(Problem.INVALID, path, f"is {text}, which is too low", f"use {shape.minimum} or more")
            if shape.maximum is not None and value > shape.maximum:
                return _Mismatch(Problem.INVALID, path, f"is {text}, which is too high", f"use {shape.maximum} or less")
        return None


def _wrong_type(raw: Any, shape: Shape, path: KeyPath) -> _Mismatch | None:
    value = as_value(raw)
    if isinstance(value, float) and value.is_integer():  # kubectl sends 2.0 as 2
        value = int(value)
    types, wanted = _TYPES[shape.type]
    if isinstance(value, types) and isinstance(value, bool) == (shape.type == "bool"):
        return None
    if isinstance(raw, dict | list):
        complaint = f"is {'a map' if isinstance(raw, dict) else 'a list'}, not {wanted}"
        return _Mismatch(Problem.INVALID, path, complaint, f"write it as {wanted}")
    text = as_text(raw)
    if shape.type == "string":
        complaint = f"is {text}, which YAML reads as a {'boolean' if isinstance(value, bool) else 'number'}"
        return _Mismatch(Problem.NOT_TEXT, path, complaint, f'put it in quotes: "{text}"')
    if shape.type == "list":
        return _Mismatch(Problem.INVALID, path, f"is {text}, not a list", f"write [{text}]")
    if isinstance(value, str) and shape.type != "map":
        return _Mismatch(Problem.INVALID, path, f'is the text "{text}"', f"write {wanted}, with no quotes or unit")
    return _Mismatch(Problem.INVALID, path, f"is {text}, not {wanted}", f"write it as {wanted}")


def _wrong_quantity(text: str, value: object, path: KeyPath) -> _Mismatch | None:
    if isinstance(value, str) and parse_quantity(text) is None:
        return _Mismatch(Problem.NOT_A_QUANTITY, path, f"is {text}, which is not a quantity", quantity_fix(text))
    if isinstance(value, float) and not value.is_integer():
        complaint = f"is {text}, and a custom resource takes a fraction only as text"
        return _Mismatch(Problem.NOT_A_QUANTITY, path, complaint, f'put it in quotes: "{text}"')
    return None


def _homes_of(key: str, shape: Shape, path: KeyPath) -> Iterator[KeyPath]:
    for name, inner in shape.fields.items():
        if name == key:
            yield (*path, name)
        yield from _homes_of(key, inner, (*path, name))
