"""What an object says that it is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from gangplan.catalogue.kinds import Kind
from gangplan.findings import Severity
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.names import is_dns_label, is_subdomain, to_dns_label
from gangplan.kube.objects import normalised
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.typos import Typos
from gangplan.view.cluster import Cluster
from gangplan.view.known_kinds import KnownKind, known_kinds, known_objects
from gangplan.view.workload_kind import workload_kinds

_OBJECT_META = "kubernetes:staging/src/k8s.io/apimachinery/pkg/api/validation/objectmeta.go"


@rule(
    "kind-not-served",
    Severity.ERROR,
    summary="An object's apiVersion or kind is wrong.",
    reason="The API server serves each kind under one group and a fixed set of versions, and refuses any other.",
    sources=sources.KIND_NOT_SERVED,
)
def kind_not_served(cluster: Cluster) -> Findings:
    by_type = defaultdict(list)
    for resource in cluster.resources:
        by_type[resource["apiVersion"].text, resource.id.kind].append(resource)
    for (api_version, kind), resources in by_type.items():
        meant = _kinds_meant(api_version, kind, known_kinds(cluster))
        if not meant:
            yield from _among_built_in(api_version, kind, resources)
        served = [each for each in meant if api_version in (each.kind.api_version, *each.kind.also_served)]
        for resource in resources:
            if served and served[0].name != kind:
                message = f"{api_version} has no kind {kind}"
                yield FindingAt(
                    resource["kind"], message, f"write kind: {served[0].name}", unknown_to=served[0].release
                )
            elif meant and not served:
                right = " or ".join(each.kind.api_version for each in meant)
                message = f"{meant[0].name} {resource.name} is served as {right}, not as {api_version or 'nothing'}"
                unknown_to = meant[0].release if resource.id.group == meant[0].kind.group else None
                yield FindingAt(resource["apiVersion"], message, f"write apiVersion: {right}", unknown_to=unknown_to)


def _among_built_in(api_version: str, kind: str, resources: Sequence[Resource]) -> Findings:
    """Kubernetes' own workloads, and the other kinds of its own that decide where a pod fits."""
    group, built_in = resources[0].id.group, _built_in_kinds()
    if kind not in built_in:
        if name := Typos(name for name, each in built_in.items() if each.api_version == api_version).meant_by(kind):
            message = f"{api_version} has no kind {kind}"
            yield from (FindingAt(each["kind"], message, f"write kind: {name}") for each in resources)
        return
    right, removed_in = built_in[kind].api_version, built_in[kind].removed_in.get(api_version)
    if removed_in or (group and group == built_in[kind].group and api_version != right):
        since = f", which Kubernetes {removed_in} removed" if removed_in else ""
        for resource in resources:
            message = f"{kind} {resource.name} is served as {right}, not as {api_version}{since}"
            yield FindingAt(resource["apiVersion"], message, f"write apiVersion: {right}")


@cache
def _built_in_kinds() -> Mapping[str, Kind]:
    core = {name: Kind(api_version="v1") for _, name in (kinds.NODE, kinds.LIMIT_RANGE, kinds.RESOURCE_QUOTA)}
    return core | {name: kinds.facts_of((group, name)) for group, name in workload_kinds() if "." not in group}


def _kinds_meant(api_version: str, kind: str, known: Sequence[KnownKind]) -> list[KnownKind]:
    """Other products have a Queue, a Topology or a PodGroup too, so the group must point at one of ours."""
    names, groups = {each.name for each in known}, {each.kind.group for each in known}
    name = kind if kind in names else Typos(names).meant_by(kind)
    named = [each for each in known if each.name == name]
    group = api_version.partition("/")[0] if "/" in api_version or "." in api_version else ""
    if not group:
        return [each for each in named if each.name == kind and not each.kind.common_name]
    group = group if group in groups else Typos(groups).meant_by(group) or group
    products = {each.release.product for each in known if each.kind.group.endswith(f".{group}")}
    products |= {each.release.product for each in known if each.kind.group == group}
    in_group = [each for each in named if each.kind.group == group]
    return in_group or [each for each in named if each.release.product in products and "k8s.io" not in group]


@rule(
    "object-name-invalid",
    Severity.ERROR,
    summary="An object's name or namespace is missing, or is not one that Kubernetes allows.",
    reason="A name is a DNS subdomain and a namespace is a DNS label: no capitals, underscores or spaces.",
    sources=[_OBJECT_META],
)
def name_invalid(cluster: Cluster) -> Findings:
    for resource, known in known_objects(cluster):
        metadata, namespace = resource.metadata, resource.id.namespace
        if not resource.name:
            if not metadata["generateName"]:
                yield FindingAt(metadata, f"this {known.name} has no name", "set metadata.name")
        elif not is_subdomain(resource.name):
            yield FindingAt(metadata["name"], f"{resource.name} cannot name a {known.name}", _rename(resource.name))
        if namespace and not is_dns_label(namespace):
            yield FindingAt(metadata["namespace"], f"{namespace} cannot name a namespace", _rename(namespace))


def _rename(name: str) -> str:
    return f"use lower-case letters, digits and dashes, such as {to_dns_label(name) or 'team-a'}"


@rule(
    "object-defined-twice",
    Severity.WARNING,
    summary="The input has the same object twice, with different content.",
    reason="Whichever is applied last wins, and nothing says that the other was lost.",
    sources=["kubernetes:staging/src/k8s.io/kubectl/pkg/cmd/apply/apply.go"],
)
def defined_twice(cluster: Cluster) -> Findings:
    first: dict[object, Resource] = {}
    for resource, _ in known_objects(cluster):
        earlier = first.setdefault(resource.id, resource)
        if resource.name and earlier is not resource and normalised(earlier.raw) != normalised(resource.raw):
            where = earlier.metadata["name"].position or "another place"
            message = f"{resource.id} is also defined at {where}, with different content"
            fix = "keep one or rename one; check the files of different clusters in separate runs"
            yield FindingAt(resource.metadata["name"], message, fix)
