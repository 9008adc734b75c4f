"""Which of the input's objects a spec should own."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from gangplan.catalogue import product
from gangplan.diff import kinds
from gangplan.diff.bookkeeping import without_bookkeeping
from gangplan.diff.scope import _OF_UPSTREAM
from gangplan.findings import Finding, listing
from gangplan.importer.notes import NOT_CARRIED_OVER, note
from gangplan.kube import keys
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId, normalised
from gangplan.view.queues import ROOT
from gangplan.view.topologies import HyperNode

_NEVER_CREATED = (("", "Namespace"), ("apiextensions.k8s.io", "CustomResourceDefinition"))
_MEANT_BY_PEOPLE = (keys.IGNORE_PREFIX, keys.EXTENSIONS, keys.SHARES_NODES, "helm.sh/resource-policy")
_INSTALLED = "part of the installation, which stays with its chart"


class Cleaned(NamedTuple):
    resource: Resource
    """It still points at the user's lines."""
    marks: Collection[str]
    """The labels and annotations of other tools that were taken off."""


def why_never_ours(resource: Resource) -> str | None:
    kind, name = resource.id[:2], resource.name
    if kind == kinds.CHART_VALUES:
        return "values for Volcano's chart are not objects; import what helm template makes of them"
    if not (name and resource.id.kind and resource["apiVersion"].text):
        return "an object without apiVersion, kind and name cannot be adopted"
    if any(resource["metadata"]["ownerReferences"]) or (
        kind == kinds.HYPERNODE and HyperNode.of(resource).is_discovered
    ):
        return "made by a controller"
    if kind in _NEVER_CREATED:
        return "gangplan creates no namespaces and no CRDs"
    is_built_in = (kind, name) == (kinds.VOLCANO_QUEUE, ROOT) or (kind == kinds.PRIORITY_CLASS and _is_stock(resource))
    return "built in" if is_built_in else None


def why_not_kept(resource: Resource, *, of_scheduler: bool, is_workload: bool, was_live: bool) -> str | None:
    """For an object that the spec has no words for."""
    if resource.id[:2] in kinds.SCHEDULING or of_scheduler:
        return None
    if not is_workload and is_of_upstream(resource):
        return _INSTALLED
    return "in the cluster, but no part of its scheduling configuration" if was_live else None


def cleaned(resource: Resource) -> Cleaned:
    """Without what the server and other tools have added."""
    body, marks = normalised(resource.raw), []
    metadata = body["metadata"]
    metadata.pop("finalizers", None)
    for section in ("labels", "annotations"):
        if isinstance(entries := metadata.get(section), dict):
            kept = without_bookkeeping(entries)
            kept |= {key: text for key, text in entries.items() if key.startswith(_MEANT_BY_PEOPLE)}
            marks += entries.keys() - kept.keys()
            metadata[section] = kept
            if not kept:
                del metadata[section]
    return Cleaned(Resource(body, resource.locate), marks)


def marks_note(objects: Collection[Cleaned], owned: Collection[ObjectId]) -> Iterator[Finding]:
    marked = sorted(
        (each for each in objects if each.marks and each.resource.id in owned), key=lambda each: each.resource.id
    )
    if marks := sorted(
        {mark for each in marked for mark in each.marks if not mark.startswith(("gangplan/", "deployment."))}
    ):
        message = (
            f"the labels and annotations by which other tools track objects are left out: {listing(marks, most=12)}"
        )
        fix = "once gangplan has adopted the objects, see that those tools no longer change or delete them"
        yield note(NOT_CARRIED_OVER, marked[0].resource["metadata"], message, fix)


def _is_stock(priority_class: Resource) -> bool:
    is_kais = product("kai").priority_classes.get(priority_class.name) == priority_class["value"].value
    return priority_class.name in product("kubernetes").priority_classes or (is_kais and is_live(priority_class))


def is_live(resource: Resource) -> bool:
    return any(resource["metadata"][key] for key in ("uid", "resourceVersion", "creationTimestamp"))


def is_of_upstream(resource: Resource) -> bool:
    is_routing = resource.id.group == kinds.ADMISSION and "Webhook" not in resource.id.kind
    return not is_routing and _OF_UPSTREAM.search(resource.name) is not None
