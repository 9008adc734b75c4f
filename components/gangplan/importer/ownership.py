"""The objects of the input that a spec could own, without what the server and other tools have added to them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from gangplan.diff.bookkeeping import without_bookkeeping
from gangplan.kube import keys, kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId, normalised
from gangplan.records import record
from gangplan.view.origins import is_built_in_priority_class, is_from_server, is_made_by_a_controller
from gangplan.view.queues import ROOT

_NEVER_CREATED = (("", "Namespace"), ("apiextensions.k8s.io", "CustomResourceDefinition"))
_MEANT_BY_PEOPLE = (keys.IGNORE_PREFIX, keys.EXTENSIONS, keys.SHARES_NODES, "helm.sh/resource-policy")


@record
class Candidates:
    resources: Sequence[Resource]
    """Cleaned, and sorted. They still point at the user's lines."""
    marks: Mapping[ObjectId, Collection[str]]
    """The labels and annotations of other tools that were taken off."""
    from_server: Collection[ObjectId]
    never_ours: Mapping[Resource, str]
    """The other objects, and why."""

    @classmethod
    def among(cls, given: Iterable[Resource]) -> "Candidates":
        """Of two objects with one identity the later counts, as it does for kubectl."""
        unique = [resource for _, resource in sorted({each.id: each for each in given}.items())]
        never_ours = {each: reason for each in unique if (reason := _why_never_ours(each))}
        bodies = {each: normalised(each.raw) for each in unique if each not in never_ours}
        marks = {each.id: _take_off_marks(body["metadata"]) for each, body in bodies.items()}
        resources = [Resource(body, each.locate) for each, body in bodies.items()]
        return cls(resources, marks, {each.id for each in unique if is_from_server(each)}, never_ours)


def _why_never_ours(resource: Resource) -> str | None:
    kind = resource.id.group_kind
    if kind == kinds.CHART_VALUES:
        return "values for Volcano's chart are not objects; import what helm template makes of them"
    has_kind = resource["kind"].text and isinstance(resource["kind"].value, str)
    if not (has_kind and resource["apiVersion"].text and resource.metadata["name"].text):
        return "an object without apiVersion, kind and name cannot be adopted"
    if is_made_by_a_controller(resource):
        return "made by a controller"
    if kind in _NEVER_CREATED:
        return "gangplan creates no namespaces and no CRDs"
    is_root = (kind, resource.name) == (kinds.VOLCANO_QUEUE, ROOT)
    return "built in" if is_root or (kind == kinds.PRIORITY_CLASS and is_built_in_priority_class(resource)) else None


def _take_off_marks(metadata: dict[str, Any]) -> list[str]:
    metadata.pop("finalizers", None)
    marks: list[str] = []
    for section in ("labels", "annotations"):
        if isinstance(entries := metadata.get(section), dict):
            kept = without_bookkeeping(entries)
            kept |= {key: text for key, text in entries.items() if key.startswith(_MEANT_BY_PEOPLE)}
            marks += entries.keys() - kept.keys()
            metadata[section] = kept
            if not kept:
                del metadata[section]
    return marks
