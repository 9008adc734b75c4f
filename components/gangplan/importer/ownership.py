"""The objects of the input that a spec could own, without what the server and other tools have added to them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.diff.vocabulary import without_bookkeeping
from gangplan.importer.scheduler import SchedulerImporter
from gangplan.kube import keys, kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.objects import ObjectId, applicable
from gangplan.view.origins import hook_of, is_built_in_priority_class, is_from_server, is_made_by_a_controller

_NEVER_CREATED = (("", "Namespace"), ("apiextensions.k8s.io", "CustomResourceDefinition"))
_MEANT_BY_PEOPLE = (keys.IGNORE_PREFIX, "helm.sh/resource-policy")


@dataclass(eq=False)
class Candidates:
    resources: Sequence[Resource]
    """Cleaned, and sorted. They still point at the user's lines."""
    marks: Mapping[ObjectId, Collection[str]]
    """The labels and annotations of other tools that were taken off."""
    dropped: Sequence[Field]
    """What else was taken off, and may be missed."""
    from_server: Collection[ObjectId]
    never_ours: Mapping[Resource, str]
    """The other objects, and why."""
    hooks: Sequence[Resource]
    """Helm or Argo CD apply these only at one moment. Deployed with the rest, one may undo the installation."""

    @classmethod
    def among(cls, given: Sequence[Resource]) -> "Candidates":
        """Of two objects with one identity the later counts, as it does for kubectl."""
        hooks = [each for each in given if hook_of(each)]
        never_ours = {each: reason for each in given if not hook_of(each) and (reason := _why_never_ours(each))}
        possible = [each for each in given if not hook_of(each) and each not in never_ours]
        latest = {each.id: each for each in possible}
        bodies = {each: applicable(each.raw) for _, each in sorted(latest.items())}
        for each in possible:
            if each not in bodies and applicable(each.raw) != bodies[latest[each.id]]:
                never_ours[each] = "a later definition of the same object differs, and takes its place"
        marks = {each.id: _take_off_marks(body["metadata"]) for each, body in bodies.items()}
        dropped = [field for each, body in bodies.items() for field in _take_off_state(each, body)]
        resources = [Resource(body, each.locate) for each, body in bodies.items()]
        from_server = {each.id for each in bodies if is_from_server(each)}
        return cls(resources, marks, dropped, from_server, never_ours, hooks)


def _why_never_ours(resource: Resource) -> str | None:
    kind = resource.id.group_kind
    for scheduler in SchedulerImporter.registered().values():
        if reason := scheduler.why_never_ours(resource):
            return reason
    has_kind = resource["kind"].text and isinstance(resource["kind"].value, str)
    if not (has_kind and resource["apiVersion"].text and resource.metadata["name"].text):
        return "an object without apiVersion, kind and name cannot be adopted"
    if resource.metadata["deletionTimestamp"]:
        return "being deleted"
    if is_made_by_a_controller(resource):
        return "made by a controller"
    if kind in _NEVER_CREATED:
        return "gangplan creates no namespaces and no CRDs"
    if _holds_from_env(resource.raw):
        return "a spec would take its key fromEnv for a request to read the environment"
    return "built in" if kind == kinds.PRIORITY_CLASS and is_built_in_priority_class(resource) else None


def _take_off_state(resource: Resource, body: dict[str, Any]) -> list[Field]:
    """In a cluster, finalizers and the status are the controllers' own. In a file, a person wrote them."""
    if is_from_server(resource):
        return [resource.metadata["finalizers"]] if body["metadata"].pop("finalizers", None) else []
    return [resource["status"]] if resource["status"].raw and "status" not in body else []


def _holds_from_env(tree: Any) -> bool:
    if isinstance(tree, dict):
        return tree.keys() == {"fromEnv"} or any(map(_holds_from_env, tree.values()))
    return isinstance(tree, list) and any(map(_holds_from_env, tree))


def _take_off_marks(metadata: dict[str, Any]) -> list[str]:
    schedulers = SchedulerImporter.registered().values()
    meant = (*_MEANT_BY_PEOPLE, *(key for each in schedulers for key in each.kept_annotations))
    marks: list[str] = []
    for section in ("labels", "annotations"):
        if isinstance(entries := metadata.get(section), dict):
            kept = without_bookkeeping(entries)
            kept |= {key: text for key, text in entries.items() if key.startswith(meant)}
            marks += entries.keys() - kept.keys()
            metadata[section] = kept
            if not kept:
                del metadata[section]
    return marks
