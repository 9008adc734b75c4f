"""The identity of an object, and its body as the API server wants it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gangplan.kube.kinds import GroupKind
from gangplan.source.scalars import as_text, as_value

_SET_BY_SERVER = ("creationTimestamp", "generation", "managedFields", "resourceVersion", "selfLink", "uid")
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_TEXT_MAPS = {"annotations", "data", "labels", "matchLabels", "nodeSelector", "rayStartParams", "stringData"}
_TEXT_FIELDS = {"args", "command", "entrypoint", "image", "key", "name", "namespace", "path", "value", "values"}
_TEXT_SUFFIXES = ("Id", "Key", "Name", "Path", "Version")


class ObjectId(NamedTuple):
    group: str
    kind: str
    namespace: str
    name: str

    @classmethod
    def of(cls, body: Mapping[str, Any]) -> "ObjectId":
        if not isinstance(metadata := body.get("metadata"), dict):
            metadata = {}
        group, kind = as_text(body.get("apiVersion")).rpartition("/")[0], as_text(body.get("kind"))
        return cls(group, kind, as_text(metadata.get("namespace", "")), as_text(metadata.get("name")))

    @property
    def group_kind(self) -> GroupKind:
        return self.group, self.kind

    def __str__(self) -> str:
        return "/".join(filter(None, (self.kind, self.namespace, self.name)))


def list_items(document: Any) -> list[Any]:
    """The objects of a `List`, or else the document alone."""
    is_list = isinstance(document, Mapping) and as_text(document.get("kind")).endswith("List") and "items" in document
    if not is_list:
        return [document]
    return document["items"] if isinstance(document["items"], list) else []


def normalised(body: Mapping[str, Any]) -> dict[str, Any]:
    """A user's manifest, ready to apply: typed field by field, without nulls or what a server once added."""
    clean = {key: _typed(value, key) for key, value in body.items() if key != "status" and value is not None}
    if "value" in clean:  # a PriorityClass: the one `value` that is a number
        clean["value"] = as_value(body["value"])
    if isinstance(metadata := clean.get("metadata"), dict):
        for key in _SET_BY_SERVER:
            metadata.pop(key, None)
        if isinstance(annotations := metadata.get("annotations"), dict):
            annotations.pop(_LAST_APPLIED, None)
    return clean


def _typed(value: Any, key: str, parent: str = "") -> Any:
    """`zone: 08` among labels is text, `defaultMode: 0644` is octal, and `cpu: 0.5` is refused unless quoted."""
    if isinstance(value, Mapping):
        return {name: _typed(item, name, key) for name, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_typed(item, key, parent) for item in value]
    if parent in ("limits", "requests"):
        return value if type(value) is int else as_text(value)
    if parent in _TEXT_MAPS or key in _TEXT_FIELDS or key.endswith(_TEXT_SUFFIXES):
        return as_text(value)
    return as_value(value)
