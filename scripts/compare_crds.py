"""Lists how a folder of CRDs differs from what the catalogue says of a product's release.

Exit status: 0 they agree, 1 they differ, 2 could not run.
"""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from gangplan.catalogue import Release, product
from gangplan.catalogue.kinds import Kind, Shape
from gangplan.catalogue.loading import PRODUCTS
from gangplan.kube.objects import objects_in

Keys = tuple[str, ...]
Schema = Mapping[str, Any]
Crds = Mapping[tuple[str, str], Schema]
"""The `spec` of each CRD, by its group and kind."""

_IN_EVERY_KIND = ("apiVersion", "kind", "metadata", "status")
_CONTAINERS = {"containers", "initContainers"}
_VARIABLE_SOURCES = ("envFrom", "valueFrom")
"""Kubernetes' own types, which operators also use outside a pod."""
_LARGEST_INT32 = 2**31 - 1
_CRD_TYPES = {
    "bool": "boolean",
    "duration": "string",
    "int": "integer",
    "list": "array",
    "map": "object",
    "number": "number",
    "quantity": "int-or-string",
    "string": "string",
}


class Fact(NamedTuple):
    path: Keys
    name: str
    in_crd: object
    in_catalogue: object

    def __str__(self) -> str:
        if self.name == "field":
            return "not in the catalogue" if self.in_crd else "not in the CRD"
        crd, catalogue = ("not set" if each is None else json.dumps(each) for each in (self.in_crd, self.in_catalogue))
        return f"{self.name} is {crd} in the CRD, and {catalogue} in the catalogue"


def read_crds(files: Iterable[Path]) -> Crds:
    documents: list[Any] = []
    for file in files:
        with file.open("rb") as stream:
            documents += yaml.load_all(stream, yaml.CSafeLoader)
    specs = (each["spec"] for each in objects_in(documents) if each.get("kind") == "CustomResourceDefinition")
    return {(spec["group"], spec["names"]["kind"]): spec for spec in specs}


def differences(release: Release, crds: Crds) -> Iterator[str]:
    every = (*release.product.kinds.items(), *release.product.other_kinds.items())
    kinds = {(kind.group, name): kind for name, kind in every}
    for (group, name), crd in sorted(crds.items()):
        if not (kind := kinds.get((group, name))):
            yield f"{name}: this kind of {group} is not in the catalogue"
            continue
        for fact in _facts_of_kind(release, kind, crd):
            path = ".".join(fact.path)
            if fact.in_crd != fact.in_catalogue and fact.name not in kind.unlike_crd.get(path, ()):
                yield f"{name} {path}".rstrip() + f": {fact}"


def not_compared(release: Release, crds: Crds) -> list[str]:
    """A folder often holds only some of the CRDs, so a missing one is no difference."""
    return [name for name, kind in release.product.kinds.items() if (kind.group, name) not in crds]


def _facts_of_kind(release: Release, kind: Kind, crd: Schema) -> Iterator[Fact]:
    served = {f"{crd['group']}/{each['name']}": each for each in crd["versions"] if each["served"]}
    yield Fact((), "apiVersion", sorted(served), sorted((kind.api_version, *kind.also_served)))
    yield Fact((), "scope", crd["scope"], "Cluster" if kind.cluster_scoped else "Namespaced")
    if kind.fields and kind.api_version in served:
        whole = served[kind.api_version]["schema"]["openAPIV3Schema"]
        own = {key: inner for key, inner in _inside(whole).items() if key not in _IN_EVERY_KIND}
        schema = {**whole, "properties": own}
        yield from _facts_of_fields(release, Shape(fields=kind.fields), schema, ())
        yield from _defaults(kind, schema, ())


def _facts_of_fields(release: Release, holder: Shape, schema: Schema, path: Keys) -> Iterator[Fact]:
    """Of a pod, the catalogue lists the keys of the newest release, and leaves their values to Kubernetes."""
    listed, actual = release.only(holder.fields), _inside(schema)
    is_in_pod = _is_pod(schema) or not _CONTAINERS.isdisjoint(path)
    may_lack_keys = is_in_pod and release.version < release.product.releases[-1]
    for key in sorted(listed.keys() | actual.keys()):
        shape, inner, here = listed.get(key), actual.get(key), (*path, key)
        if inner is None:
            if key != "*" and not may_lack_keys:
                yield Fact(here, "field", False, True)
        elif shape is None:
            if "*" not in listed or key in holder.fields:
                yield Fact(here, "field", True, False)
        elif shape.type == "any":
            continue
        elif _type_of(inner) != _CRD_TYPES[shape.type]:
            yield Fact(here, "type", _type_of(inner), _CRD_TYPES[shape.type])
        else:
            if not is_in_pod:
                is_required = key in schema.get("required", ()) and "default" not in inner
                yield Fact(here, "required", is_required, shape.required)
                yield from _facts_of_value(release, shape, inner, here)
            yield from _facts_of_fields(release, shape, inner, here)


def _facts_of_value(release: Release, shape: Shape, schema: Schema, path: Keys) -> Iterator[Fact]:
    minimum, maximum = shape.bounds_in(release.version)
    implied = _LARGEST_INT32 if schema.get("format") == "int32" and maximum == _LARGEST_INT32 else None
    yield Fact(path, "enum", sorted(schema.get("enum", ())), sorted(shape.choices))
    yield Fact(path, "minimum", schema.get("minimum"), minimum)
    yield Fact(path, "maximum", schema.get("maximum", implied), maximum)


def _defaults(kind: Kind, schema: Schema, path: Keys) -> Iterator[Fact]:
    """Only the CRD's own: the catalogue also has those that webhooks and controllers fill in."""
    listed = kind.defaults.get(".".join(path), {})
    for key, inner in _inside(schema).items():
        if "default" in inner:
            yield Fact((*path, key), "default", inner["default"], listed.get(key))
        if not _is_pod(inner) and key not in _VARIABLE_SOURCES:
            yield from _defaults(kind, inner, (*path, key))


def _is_pod(schema: Schema) -> bool:
    return "containers" in _inside(schema)


def _type_of(schema: Schema) -> str | None:
    return "int-or-string" if schema.get("x-kubernetes-int-or-string") else schema.get("type")


def _inside(schema: Schema) -> Mapping[str, Schema]:
    each = schema.get("items") or schema.get("additionalProperties")
    return schema.get("properties") or ({"*": each} if isinstance(each, dict) else {})


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("product", choices=PRODUCTS)
    parser.add_argument("version", help="such as v1.15.1")
    parser.add_argument("folder", type=Path, help="searched for *.yaml, with its subfolders")
    options = parser.parse_args(arguments)
    try:
        release = product(options.product).release(options.version)
        crds = read_crds(sorted(options.folder.rglob("*.yaml")))
    except (OSError, ValueError, yaml.YAMLError) as error:
        parser.error("; ".join(error.args) if type(error) is ValueError else str(error))
    if not crds:
        parser.error(f"there is no CRD in {options.folder}")

    found = list(differences(release, crds))
    for line in found:
        print(f"- {line}")
    if missing := not_compared(release, crds):
        print(f"Not compared, as the folder has no CRD for them: {', '.join(missing)}", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
