"""The objects that no reading has claimed: kept under `extraObjects`, or left alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gangplan.diff.scope import is_of_upstream
from gangplan.findings import Finding, Rule, Severity, listing
from gangplan.importer.layout import in_order
from gangplan.importer.ownership import Candidates
from gangplan.importer.readings import finding_at
from gangplan.importer.scheduler import SchedulerImporter
from gangplan.importer.trial import Settled
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.rules.importing import HOOK_LEFT_OUT, KEPT_AS_IS, LEFT_ALONE, NOT_CARRIED_OVER
from gangplan.source.tree import dotted
from gangplan.view.cluster import Cluster
from gangplan.view.origins import hook_of, is_made_by_a_controller
from gangplan.view.workloads import workloads

_MARKS_OF_NO_RIVAL = ("deployment.kubernetes.io/", "gangplan/")
_MOST_NAMED = 200  # a finding is the only trace of what is left alone
_FEW = 6


@dataclass(eq=False)
class Leftovers:
    cluster: Cluster
    candidates: Candidates
    settled: Settled

    def extra_objects(self) -> dict[str, Any]:
        """Keyed by name, and by more of the identity where names repeat."""
        spellings = {each: (each.name, str(each.id), f"{each.id.group}/{each.id}") for each in self._kept}
        uses = Counter(key for keys in spellings.values() for key in keys)
        return {min(keys, key=uses.__getitem__): in_order(each.raw) for each, keys in spellings.items()}

    def findings(self) -> Iterator[Finding]:
        reasons = {**self._kept_by_schedulers, **self.settled.failures}
        kept = ((each, reasons.get(each.id) or "the spec has no words of its own for this") for each in self._kept)
        yield from _grouped(KEPT_AS_IS, kept, "kept under extraObjects", "remove whatever gangplan should not own")
        alone = {**self.candidates.never_ours, **self._not_kept}.items()
        yield from _grouped(LEFT_ALONE, alone, "left alone", "go on managing these as you do now", most=_MOST_NAMED)
        yield from map(_left_out_hook, self.candidates.hooks)
        yield from self._marks_left_out()
        yield from self._state_left_out()

    @cached_property
    def _unclaimed(self) -> Mapping[ObjectId, Resource]:
        claimed = {claim.id for reading in self.settled.readings for claim in reading.claims}
        return {each.id: each for each in self.cluster.resources if each.id not in claimed}

    @cached_property
    def _kept(self) -> Sequence[Resource]:
        return [each for each in self._unclaimed.values() if each not in self._not_kept]

    @cached_property
    def _not_kept(self) -> Mapping[Resource, str]:
        work = {workload.resource.id for workload in workloads(self.cluster)}
        reasons = {}
        for object_id, resource in self._unclaimed.items():
            if kinds.facts_of(object_id.group_kind).in_spec or object_id in self._kept_by_schedulers:
                continue
            if object_id not in work and is_of_upstream(resource):
                reasons[resource] = "part of the installation, which stays with its chart"
            elif object_id in self.candidates.from_server:
                reasons[resource] = "in the cluster, but of a kind that a spec does not describe"
        return reasons

    @cached_property
    def _kept_by_schedulers(self) -> Mapping[ObjectId, str | None]:
        kept = (each.kept_objects(self.cluster, self._unclaimed) for each in SchedulerImporter.registered().values())
        return {object_id: reason for each in kept for object_id, reason in each.items()}

    def _marks_left_out(self) -> Iterator[Finding]:
        owned = (each for each in self.cluster.resources if each not in self._not_kept)
        taken_off = ((each, mark) for each in owned for mark in self.candidates.marks[each.id])
        if marked := [(each, mark) for each, mark in taken_off if not mark.startswith(_MARKS_OF_NO_RIVAL)]:
            marks = listing(sorted({mark for _, mark in marked}), most=_MOST_NAMED)
            message = f"the labels and annotations by which other tools track objects are left out: {marks}"
            fix = "once gangplan has adopted the objects, see that those tools no longer change or delete them"
            yield finding_at(NOT_CARRIED_OVER, marked[0][0]["metadata"], message, fix)

    def _state_left_out(self) -> Iterator[Finding]:
        alone = {each.id for each in self._not_kept}
        cases = [
            (each.resource, f"{dotted(each.path)} {listing(each.texts, _MOST_NAMED)}".rstrip())
            for each in self.candidates.dropped
            if each.resource.id not in alone
        ]
        fix = "leave these to the controllers; a finalizer of your own can go in a manifest under extraObjects"
        verb = "imported without what controllers manage"
        yield from _grouped(NOT_CARRIED_OVER, cases, verb, fix, most=_MOST_NAMED)


def _name_of(resource: Resource) -> str:
    """One that the server is to name goes by the start of that name."""
    return str(resource.id._replace(name=resource.name or resource.metadata["generateName"].text)) or "an object"


def _names(resources: Sequence[Resource]) -> list[str]:
    """Pods, and what controllers make, come and go. Where a kind has many such, they are only counted."""
    passing = {each for each in resources if each.id.group_kind == kinds.POD or is_made_by_a_controller(each)}
    many = {kind: count for kind, count in Counter(each.id.kind for each in passing).items() if count > _FEW}
    named = (each for each in resources if not (each in passing and each.id.kind in many))
    return [*(f"{many[kind]:,} objects of kind {kind}" for kind in sorted(many)), *map(_name_of, named)]


def _grouped(
    rule: Rule, cases: Iterable[tuple[Resource, str]], verb: str, fix: str, *, most: int = _FEW
) -> Iterator[Finding]:
    """One finding for all the objects that share a reason, since a dump can hold thousands."""
    by_reason: defaultdict[str, list[Resource]] = defaultdict(list)
    for resource, reason in cases:
        by_reason[reason].append(resource)
    for reason, resources in by_reason.items():
        resources.sort(key=lambda resource: resource.id)
        names = listing(_names(resources), most)
        yield finding_at(rule, resources[0], f"{names} {'are' if resources[1:] else 'is'} {verb}: {reason}", fix)


def _left_out_hook(resource: Resource) -> Finding:
    """A chart often makes its queues in a hook, to wait for their CRD. Those are meant to last, and will be missed."""
    hook, kind = hook_of(resource) or resource, resource.id.group_kind
    message = f"{_name_of(resource)} is left out: it is a hook ({hook.path[-1]}: {hook.text})"
    is_lasting = any(kind in each.lasting_kinds for each in SchedulerImporter.registered().values())
    if kinds.facts_of(kind).in_spec or is_lasting:
        fix = "for gangplan to own it, take it out of the chart, and import it without the annotation"
        return finding_at(HOOK_LEFT_OUT, hook, message, fix)
    return replace(finding_at(HOOK_LEFT_OUT, hook, message, "leave it to Helm or Argo CD"), severity=Severity.INFO)
