"""Compile a guessed spec, and see which guesses give the input's objects back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gangplan.compiler import Manifest, Owner, Secrets, compile_spec
from gangplan.diff.edits import edits_between
from gangplan.diff.meaning import Body, meaning_of
from gangplan.findings import Rule, Severity
from gangplan.importer.readings import Choice, Reading, assemble
from gangplan.importer.scheduler import SchedulerImporter
from gangplan.importer.workloads import without_restated
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.source.tree import KeyPath, dotted
from gangplan.spec.inventory import nodes_of
from gangplan.spec.python_values import tree_of
from gangplan.spec.report import Report
from gangplan.spec.validation import validate
from gangplan.view.cluster import Cluster

_COMPARED_METADATA = ("name", "namespace", "labels", "annotations")


class Settled(NamedTuple):
    readings: Sequence[Reading]
    failures: Mapping[ObjectId, str]
    """Why the last reading that claimed an object was not used."""


@dataclass
class _Errors(Report):
    by_path: dict[KeyPath, str] = field(default_factory=dict)

    def note(self, rule: Rule, path: KeyPath, message: str, fix: str) -> None:
        if rule.severity is Severity.ERROR:
            self.by_path.setdefault(path, message)


class _Trial(NamedTuple):
    failed: Mapping[Reading, str]
    restated: Mapping[Reading, Sequence[KeyPath]]


def settle(choices: Iterable[Choice], fixed: Mapping[KeyPath, Any], cluster: Cluster) -> Settled:
    """The best reading of each choice that stands. A second pass drops from manifests what their keys say too."""
    settled, restated = _first_that_stand(choices, fixed, cluster)
    if not restated:
        return settled
    shorter = (
        [without_restated(each, restated[each]), each] if each in restated else [each] for each in settled.readings
    )
    return settled._replace(readings=_first_that_stand(shorter, fixed, cluster)[0].readings)


def _first_that_stand(
    choices: Iterable[Choice], fixed: Mapping[KeyPath, Any], cluster: Cluster
) -> tuple[Settled, Mapping[Reading, Sequence[KeyPath]]]:
    """Each round moves every failed choice on to its next reading, so the rounds are few however large the input."""
    current = {reading: choice for choice in map(iter, choices) if (reading := next(choice, None))}
    failures: dict[ObjectId, str] = {}
    while failed := (trial := _try(list(current), fixed, cluster)).failed:
        # A workload may have failed only because its queue did, and then it gets another chance.
        underlying = [each for each in failed if any(path[0] not in WORKLOAD_SECTIONS for path in each.entries)]
        for reading in underlying or failed:
            failures.update((claim.id, failed[reading]) for claim in reading.claims)
            choice = current.pop(reading)
            if following := next(choice, None):
                current[following] = choice
    return Settled(list(current), failures), trial.restated


def _try(readings: Sequence[Reading], fixed: Mapping[KeyPath, Any], cluster: Cluster) -> _Trial:
    owners = {path: reading for reading in readings for path in reading.entries}

    def owner_of(path: KeyPath) -> Reading | None:
        """An entry is in a section, or in a map of a product's section."""
        return owners.get(path[:2]) or owners.get(path[:3])

    guessed = ((path, reading.entries[path]) for path, reading in owners.items())
    errors = _Errors(tree_of(assemble([*fixed.items(), *guessed])))
    spec = validate(errors.tree, errors, python_names=False)
    manifests = compile_spec(spec, nodes_of(spec, errors), errors, Secrets(defaultdict(str))).manifests
    compiled = replace(cluster, resources=[Resource(manifest.body) for manifest in manifests])
    made: defaultdict[Reading, list[tuple[Manifest, Resource]]] = defaultdict(list)
    for manifest, resource in zip(manifests, compiled.resources, strict=True):
        if owner := owner_of(manifest.entry):
            made[owner].append((manifest, resource))
    failed = {owner: message for path, message in reversed(errors.by_path.items()) if (owner := owner_of(path))}
    for reading in readings:
        if reading not in failed and (failure := _failure(reading, cluster, made[reading], compiled)):
            failed[reading] = failure
    return _Trial(failed, {owners[each.entry[:2]]: each.restated for each in manifests if each.restated})


def _failure(
    reading: Reading, given: Cluster, made: Sequence[tuple[Manifest, Resource]], compiled: Cluster
) -> str | None:
    claims = {claim.id._replace(namespace=""): claim for claim in reading.claims}
    for manifest, resource in made:
        if claim := claims.pop(resource.id._replace(namespace=""), None):
            if place := _difference(claim, given, resource, compiled, by_chart=manifest.owner is Owner.CHART):
                return f"the spec's own keys would change {place} of the {claim.id.kind}"
        elif manifest.owner.is_emitted:
            return f"the spec's own keys would add a {resource.id.kind}"
        elif any(each.name == resource.name for each in given.of_kind(resource.id.group_kind)):
            return f"the spec's own keys would take the place of {resource.id}"
    return "the spec's own keys would not make it" if claims else None


def _difference(claim: Resource, given: Cluster, made: Resource, compiled: Cluster, *, by_chart: bool) -> str | None:
    if claim["apiVersion"].text != made["apiVersion"].text:
        return "apiVersion"
    if len({claim.id.namespace, made.id.namespace} - {""}) > 1:
        return "metadata.namespace"
    for key, each in claim.metadata.entries().items():
        if key not in _COMPARED_METADATA and each.raw and not by_chart and each.raw != made.metadata[key].raw:
            return f"metadata.{key}"
    edits = edits_between(_meaning(claim, given), _meaning(made, compiled))
    schedulers = SchedulerImporter.registered().values()
    ours = (edit for edit in edits if not by_chart or any(each.is_set_through_values(edit) for each in schedulers))
    return next((dotted(edit.path) for edit in ours), None)


def _meaning(resource: Resource, cluster: Cluster) -> Body:
    body = meaning_of(resource)
    for scheduler in SchedulerImporter.registered().values():
        scheduler.put_in_effect(body, resource, cluster)
    return body
