"""The identity of an object, and its body as the API server wants it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from gangplan.kube.kinds import GroupKind, facts_of, is_of_a_product
from gangplan.kube.text_fields import schema_of, typed
from gangplan.source.scalars import as_text
from gangplan.source.tree import new_map

_SET_BY_SERVER = ("creationTimestamp", "generation", "managedFields", "resourceVersion", "selfLink", "uid")
_LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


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


def identity(object_id: ObjectId) -> ObjectId:
    """The server ignores the namespace of a cluster-scoped object, and a missing one is `default`."""
    is_unsaid = object_id.namespace == "default" or facts_of(object_id.group_kind).cluster_scoped
    return object_id._replace(namespace="") if is_unsaid else object_id


def list_items(document: Any) -> list[Any]:
    """The objects of a `List`, or else the document alone."""
    is_list = isinstance(document, Mapping) and str(document.get("kind")).endswith("List") and "items" in document
    if not is_list:
        return [document]
    items = document["items"] if isinstance(document["items"], list) else []
    if kind := document["kind"].removesuffix("List"):  # the API server leaves these off the items of a typed list
        return [_of_type(item, document.get("apiVersion"), kind) if isinstance(item, dict) else item for item in items]
    return items


def _of_type(item: Mapping[str, Any], api_version: Any, kind: str) -> Mapping[str, Any]:
    whole = new_map(item)
    whole.update(apiVersion=item.get("apiVersion") or api_version, kind=item.get("kind") or kind)
    return whole


def objects_in(documents: Iterable[Any]) -> Iterator[Mapping[str, Any]]:
    """Through Lists, and the bare arrays that `jq .items` prints."""
    for document in documents:
        items = document if isinstance(document, list) else list_items(document)
        if len(items) != 1 or items[0] is not document:
            yield from objects_in(items)
        elif isinstance(document, Mapping) and ("kind" in document or "metadata" in document):
            yield document


def applicable(body: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of a user's manifest that is ready to apply, and otherwise as it was written.

    It lacks what a server once added. The kinds of schedulers and operators also lack their status and their nulls,
    which mean nothing there and which server-side apply can refuse. In another kind they may mean something.
    """
    object_id = ObjectId.of(body)
    clean: dict[str, Any] = typed(body, schema_of(object_id.group_kind))
    if is_of_a_product(object_id.group):
        clean = without_nulls(clean | {"status": None})
    if isinstance(metadata := clean.get("metadata"), dict):
        clean["metadata"] = metadata = without_nulls(metadata)
        if [metadata.pop(key) for key in _SET_BY_SERVER if key in metadata]:
            clean.pop("status", None)
        if isinstance(annotations := metadata.get("annotations"), dict):
            annotations.pop(_LAST_APPLIED, None)
    return clean


def normalised(body: Mapping[str, Any]) -> dict[str, Any]:
    """A manifest to compare with another, such as a cluster's copy of it, which has a status and no nulls."""
    clean: dict[str, Any] = without_nulls(applicable(body) | {"status": None})
    return clean


def without_nulls(tree: Any) -> Any:
    if isinstance(tree, dict):
        return {key: without_nulls(item) for key, item in tree.items() if item is not None}
    return list(map(without_nulls, tree)) if isinstance(tree, list) else tree
