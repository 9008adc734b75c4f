"""The files that `--nodes` and `--extensions` name."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from gangplan.catalogue.entries import ValueType
from gangplan.findings import InputError, UnusableInputError, did_you_mean
from gangplan.inputs.files import File
from gangplan.inputs.manifests import cluster_of
from gangplan.kube.field import Field, Resource
from gangplan.kube.nodes import Node, with_slices
from gangplan.source.tree import dotted, plain


def read_nodes(path: Path) -> list[Node]:
    if (cluster := cluster_of(_documents(path), {})).nodes:
        return with_slices(cluster.nodes, cluster.resources)
    raise UnusableInputError(f"{path} holds no Node; save what kubectl get nodes -o yaml prints in it")


def read_extensions(path: Path) -> Mapping[str, Any]:
    documents = _documents(path)
    if len(documents) != 1 or not isinstance(documents[0], Mapping):
        raise UnusableInputError(f"{path} must hold one map of actions, plugins and flags")
    for at, message in _findings(Resource(documents[0])):
        raise UnusableInputError(f"{at.position}: {dotted(at.path)}: {message}")
    extensions: Mapping[str, Any] = plain(documents[0])
    return extensions


def _documents(path: Path) -> list[Any]:
    parsed = File.read(str(path)).parsed
    if parsed.findings:
        raise InputError(parsed.findings)
    return parsed.documents


def _findings(extensions: Field) -> Iterator[tuple[Field, str]]:
    yield from _not_a_map_of(extensions, ("actions", "plugins", "flags"))
    typed = [extensions["flags"]]
    for section in (extensions["actions"], extensions["plugins"]):
        yield from _not_a_map_of(section)
        for extension in section.entries().values():
            yield from _not_a_map_of(extension, ("arguments",))
            typed.append(extension["arguments"])
    for types in typed:
        yield from _not_a_map_of(types)
        for written in types.entries().values():
            if written.text not in get_args(ValueType):
                yield written, f"this is not a type; {did_you_mean(written.text, get_args(ValueType))}"


def _not_a_map_of(field: Field, keys: Collection[str] = ()) -> Iterator[tuple[Field, str]]:
    if field and not isinstance(field.raw, Mapping):
        yield field, "this must be a map"
    for key, entry in field.entries().items():
        if keys and key not in keys:
            yield entry, f"there is no such key; {did_you_mean(key, keys)}"
