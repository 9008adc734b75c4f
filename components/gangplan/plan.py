"""A spec, taken through the whole flow: loaded, compiled and checked. Every target starts from a Plan."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from gangplan.catalogue.loading import OPERATORS, PRODUCTS, section_path
from gangplan.compiler import Compiled, Manifest, Owner, Secrets, compile_spec
from gangplan.findings import Finding, InputError, Position, has_errors, in_reading_order
from gangplan.kube.field import Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.lineage import too_deep
from gangplan.kube.nodes import Node
from gangplan.kube.sizes import SURELY_FITS, oversized
from gangplan.rules import check_cluster
from gangplan.rules.newer_releases import VERSION_NEWER, about_newer
from gangplan.rules.silencing import check_spec_ignores
from gangplan.source.locate import locate
from gangplan.source.reader import INPUT_TOO_LARGE, Parsed, read_file
from gangplan.source.tree import KeyPath, dotted
from gangplan.spec import Spec
from gangplan.spec.base import Entry
from gangplan.spec.inventory import nodes_of
from gangplan.spec.loading import load_parsed, load_value
from gangplan.spec.python_values import is_unicode
from gangplan.spec.report import Report
from gangplan.spec.rules import CONFLICTING_SETTINGS, UNSET_VARIABLE
from gangplan.view.cluster import Cluster
from gangplan.view.declared_kinds import DeclaredKind
from gangplan.view.workload_kind import workload_kinds

_KINDS: Mapping[str | int, str] = {
    "queues": "Queue",
    "priorityClasses": "PriorityClass",
    "topologies": "Topology",
    "policies": "Policy",
}


@dataclass(eq=False)
class Plan:
    spec: Spec
    compiled: Compiled
    """With placeholders for secrets, and fit to apply only if no finding is an error."""
    cluster: Cluster
    findings: Sequence[Finding]
    _report: Report
    _secrets: Secrets

    @property
    def has_secrets(self) -> bool:
        return self._secrets.has_placeholders

    def release(self, environ: Mapping[str, str]) -> Compiled:
        """The objects to apply, with their secrets. Raises InputError if there is any error."""
        self._refuse(self._unusable_variables(environ))
        if not self.has_secrets:
            return self.compiled
        released = compile_spec(self.spec, self.cluster.nodes, Report(), Secrets(environ))
        self._refuse(_oversized(released, self._report))
        return released

    def _unusable_variables(self, environ: Mapping[str, str]) -> Iterator[Finding]:
        for path, name in self._secrets.variables.items():
            if name not in environ or not is_unicode(environ[name]):
                message = f"{name} is not {'UTF-8 text' if name in environ else 'set'}"
                yield UNSET_VARIABLE.finding(message, f"export {name}", locate(self._report.tree, path), dotted(path))

    def _refuse(self, errors: Iterable[Finding]) -> None:
        if has_errors(findings := [*self.findings, *errors]):
            raise InputError(in_reading_order(findings))


def plan_file(path: Path, nodes: Sequence[Node] | None = None) -> Plan:
    """Raises OSError if the file cannot be opened, and InputError if it is too broken to yield a spec."""
    return plan_parsed(read_file(path), path, nodes)


def plan_parsed(parsed: Parsed, path: Path, nodes: Sequence[Node] | None = None) -> Plan:
    """`nodes` stand in for those that the spec says there are today."""
    return _plan(*load_parsed(parsed, path), nodes)


def plan_value(spec: Spec | Mapping[str, Any]) -> Plan:
    return _plan(*load_value(spec), None)


def _plan(spec: Spec | None, report: Report, nodes: Sequence[Node] | None) -> Plan:
    if spec is None:
        raise InputError(in_reading_order(report.findings))
    if found := too_deep({name: queue.parent for name, queue in spec.queues.items()}):
        name, message, fix = found
        report.note(INPUT_TOO_LARGE, ("queues", name, "parent"), message, fix)
        raise InputError(in_reading_order(report.findings))
    for name, section in spec.products.items():
        if section.upstream.is_newer:
            report.note(VERSION_NEWER, (*section_path(name), "version"), *about_newer(section.upstream))
    nodes = nodes_of(spec, report, nodes)
    secrets = Secrets()
    compiled = compile_spec(spec, nodes, report, secrets)
    report.findings += _oversized(compiled, report)
    cluster = _view(spec, compiled, nodes, report)
    findings = in_reading_order(
        [*report.findings, *check_spec_ignores(report.tree), *check_cluster(cluster, spec.ignore)]
    )
    return Plan(spec, compiled, cluster, findings, report, secrets)


def _view(spec: Spec, compiled: Compiled, nodes: Sequence[Node], report: Report) -> Cluster:
    """What an error has damaged is left out, so that the rules do not report that error's echoes."""

    def is_sound(entry: KeyPath) -> bool:
        # Policies inherit from one another, so they stand or fall together.
        return report.is_sound(entry[:1] if entry[0] == "policies" else entry)

    sound = (manifest for manifest in compiled.manifests if is_sound(manifest.entry))
    return Cluster(
        resources=[Resource(manifest.body, partial(_locate, report, manifest)) for manifest in sound],
        nodes=nodes if report.is_sound(("nodes",)) else (),
        releases={name: spec.release(name) for name in PRODUCTS},
        gang_schedulers={
            name: chosen
            for name, chosen in spec.gang_schedulers.items()
            if name not in OPERATORS or report.is_sound(section_path(name))
        },
        external=compiled.external.union(_external(spec, report)),
        declared_kinds=dict(_declared_kinds(spec, report)),
        from_spec=True,
    )


def _declared_kinds(spec: Spec, report: Report) -> Iterator[tuple[GroupKind, DeclaredKind]]:
    for name, kind in spec.kinds.items():
        if (kind.api_group, name) in workload_kinds():
            message = f"gangplan knows {name} of {kind.api_group} already"
            report.add(CONFLICTING_SETTINGS, ("kinds", name), message, "remove it from kinds")
        elif report.is_sound(("kinds", name)):
            paths = {role: (each.template, each.count) for role, each in kind.roles.items()}
            yield (kind.api_group, name), DeclaredKind(paths)


def _oversized(compiled: Compiled, report: Report) -> Iterator[Finding]:
    large = (each for each in compiled.manifests if len(each.text) > SURELY_FITS and each.owner is not Owner.NOBODY)
    return oversized(Resource(manifest.body, partial(_locate, report, manifest)) for manifest in large)


def _locate(report: Report, manifest: Manifest, path: KeyPath) -> Position | None:
    return locate(report.tree, manifest.origin_of(path))


def _external(spec: Spec, report: Report) -> Iterator[tuple[str, str]]:
    sections: list[Mapping[str, Entry]] = [spec.queues, spec.priority_classes, spec.topologies, spec.policies]
    for kind, entries in zip(_KINDS.values(), sections, strict=True):
        yield from ((kind, name) for name, entry in entries.items() if entry.external)
    yield from ((_KINDS[path[0]], str(path[1])) for path in report.damaged if len(path) > 1 and path[0] in _KINDS)
