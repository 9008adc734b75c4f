"""Someone else's manifests, placed in a spec's cluster as its own `workloads` would be."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from gangplan.compiler import Secrets
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.workload_kind import placed_through
from gangplan.compiler.workloads import compile_workloads
from gangplan.findings import (
    Finding,
    InputError,
    Position,
    UnusableInputError,
    did_you_mean,
    has_errors,
    in_reading_order,
)
from gangplan.inputs import Input, Unchecked
from gangplan.inputs.against import Against
from gangplan.inputs.files import File
from gangplan.inputs.manifests import cluster_of
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId, objects_in
from gangplan.source.locate import locate
from gangplan.source.tree import plain
from gangplan.source.writer import dump
from gangplan.spec import Placement, Workload
from gangplan.spec.report import Report
from gangplan.spec.rules import MISSING_KEY
from gangplan.spec.workloads import Group
from gangplan.view.workload_kind import workload_kinds

_FLAGS = {
    r"queue": "--queue",
    r"priorityClass": "--priority-class",
    r"placement\.required": "--required",
    r"placement\.preferred": "--preferred",
    r"placement\.topology": "--topology",
    r"groups\.\S+\.segment": "--segment",
    r"groups\.\S+": "--group",
}


@dataclass(eq=False)
class Request:
    """What the command line asks for."""

    queue: str
    priority_class: str | None = None
    topology: str | None = None
    required: str | None = None
    preferred: str | None = None
    levels: Mapping[str, str] = field(default_factory=dict)
    segments: Mapping[str, int] = field(default_factory=dict)
    """Both are by role."""
    names: Collection[str] = ()
    """Of the workloads to place. With none, all are."""


class Placed(NamedTuple):
    text: str
    findings: Sequence[Finding]
    unchecked: Sequence[Unchecked]


def place(files: Sequence[File], against: Against, request: Request) -> Placed:
    """Raises InputError if a workload cannot be placed, or would be refused or never run once it is."""
    written = [Resource(body) for file in files for body in _objects_in(file)]
    chosen, topology = _chosen(written, request), _topology(against, request)
    findings: list[Finding] = []
    made = {each: _compiled(each, _entry(each, request, topology), against, findings) for each in chosen}
    _refuse(findings)

    # What was placed before comes with its PodGroup.
    remade = {each.id for resources in made.values() for each in resources[:-1]}
    resources = [new for old in written if old.id not in remade for new in made.get(old, [old])]
    cluster = replace(cluster_of((), {}), resources=resources)
    submitted = against.submit(Input("the manifests", cluster, ()))
    findings += submitted.findings
    _refuse(findings)
    text = "".join(f"---\n{dump(each.raw)}" for each in resources)
    return Placed(text, in_reading_order(findings), submitted.unchecked)


def _refuse(findings: Sequence[Finding]) -> None:
    if has_errors(findings):
        raise InputError(in_reading_order(findings))


def _objects_in(file: File) -> Iterator[Mapping[str, Any]]:
    """In a folder, other YAML is passed over. In a file that was named, it would be lost."""
    if not file.named and (file.is_kustomization or file.is_source_of_yaml):
        return
    _refuse(file.parsed.findings)
    for document in filter(None, file.parsed.documents):
        found = list(objects_in([document]))
        if file.named and not found and not (isinstance(document, Mapping) and "items" in document):
            raise UnusableInputError(f"{locate(document, ()) or file.name} is not a Kubernetes object")
        yield from found


def _chosen(written: Sequence[Resource], request: Request) -> list[Resource]:
    kinds = {each.id.group_kind for each in written}
    known = [each for each in written if each.id.group_kind in workload_kinds()]
    known = [each for each in known if placed_through(each.id.group_kind) not in kinds]
    names = list(map(_name_of, known))
    for name in (each for each in request.names if each not in names):
        raise UnusableInputError(f"the input has no workload {name}; {did_you_mean(name, names)}")
    if not (chosen := [each for each in known if not request.names or _name_of(each) in request.names]):
        raise UnusableInputError("the input holds no workload of a kind that gangplan knows, so nothing was placed")
    roles = list(dict.fromkeys(role for each in chosen for role in _roles_of(each)))
    for role in (each for each in request.levels if each not in roles):
        raise UnusableInputError(f"no workload has a role {role}; {did_you_mean(role, roles)}")
    return chosen


def _name_of(resource: Resource) -> str:
    return resource.name or resource.metadata["generateName"].text.rstrip("-") or resource.id.kind.lower()


def _roles_of(resource: Resource) -> list[str]:
    return [role.name for role in workload_kinds()[resource.id.group_kind].roles(resource)]


def _topology(against: Against, request: Request) -> str:
    known = list(against.plan.spec.topologies)
    if request.topology in known or not (request.required or request.preferred or request.levels):
        return request.topology or ""
    if not known:
        raise UnusableInputError("the spec has no topologies, so there is no level to ask for")
    if request.topology:
        raise UnusableInputError(
            f"the spec has no topology {request.topology}; {did_you_mean(request.topology, known)}"
        )
    if len(known) > 1:
        raise UnusableInputError(f"the spec has several topologies; add --topology {' or '.join(known)}")
    return known[0]


def _entry(resource: Resource, request: Request, topology: str) -> Workload:
    """Names are not validated here: one that the spec lacks is reported when the entry is compiled."""
    groups = {
        role: Group.model_construct(
            placement=Placement.model_construct(topology=topology, required=level), segment=request.segments.get(role)
        )
        for role, level in request.levels.items()
        if role in _roles_of(resource)
    }
    whole = Placement.model_construct(topology=topology, required=request.required, preferred=request.preferred)
    return Workload.model_construct(
        manifest=resource.raw,
        queue=request.queue,
        priority_class=request.priority_class,
        placement=whole if request.required or request.preferred else None,
        groups=groups,
    )


def _compiled(written: Resource, entry: Workload, against: Against, findings: list[Finding]) -> list[Resource]:
    """Any PodGroup of ours, and then the workload. Only this entry is compiled, so the spec's policy stays as it is."""
    name, plan, secrets = _name_of(written), against.plan, Secrets()
    report = Report({"ignore": plan.spec.ignore, "workloads": {name: {"manifest": written.raw}}})
    spec = plan.spec.model_copy(update={"workloads": {name: entry}, "ray": {}})
    compilation = Compilation(spec, plan.cluster.nodes, report, secrets)
    compile_workloads(compilation)
    if secrets.variables:
        raise UnusableInputError(f"{written.id} has a fromEnv, which only a spec may have")
    if len(compilation.manifests) > 1 and not written.metadata["name"]:
        message = f"{name} needs a PodGroup of its own, which each object of that generateName would share"
        report.note(MISSING_KEY, ("workloads", name, "manifest", "metadata"), message, "give it a name")
    findings += (_in_users_words(each, written) for each in report.findings)

    resources = []
    for manifest in compilation.manifests.values():
        body = plain(manifest.body)
        for key in ("name", "namespace"):  # these are left to the API server and to kubectl
            if not written.metadata[key]:
                body["metadata"].pop(key, None)
        is_itself = ObjectId.of(body).group_kind == written.id.group_kind
        resources.append(Resource(body, written.locate if is_itself else partial(_at_name, written)))
    return resources


def _at_name(written: Resource, _path: object) -> Position | None:
    return written.metadata["name"].position


def _in_users_words(finding: Finding, written: Resource) -> Finding:
    message = finding.message
    for key, flag in _FLAGS.items():
        message = re.sub(rf"workloads\.{re.escape(_name_of(written))}\.{key}", flag, message)
    fix = finding.fix.partition(", and move the")[0]  # to extraObjects, which the spec's owner alone can do
    if "cannot place" in message and "extraObjects" in fix:
        fix = "leave it out with --workload"
    position = finding.position or written.metadata["name"].position
    return replace(finding, message=message, fix=fix, position=position, object=str(written.id))
