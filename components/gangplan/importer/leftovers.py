"""The objects that no reading has claimed: kept under `extraObjects`, or left alone."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gangplan.diff.scope import is_of_upstream
from gangplan.findings import Finding, listing
from gangplan.importer.hooks import hook_note
from gangplan.importer.layout import in_order
from gangplan.importer.notes import grouped, note
from gangplan.importer.ownership import Candidates
from gangplan.importer.trial import Settled
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.rules.import_notes import KEPT_AS_IS, LEFT_ALONE, NOT_CARRIED_OVER
from gangplan.schedulers.volcano.view.deployments import schedulers
from gangplan.schedulers.volcano.view.hypernodes import hypernodes
from gangplan.schedulers.volcano.view.scheduler_conf import scheduler_confs
from gangplan.source.tree import dotted
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads

_MARKS_OF_NO_RIVAL = ("deployment.kubernetes.io/", "gangplan/")
_MOST_NAMED = 200  # a note is the only trace of what is left alone, but a dump can hold thousands of pods


@dataclass(eq=False)
class Leftovers:
    cluster: Cluster
    candidates: Candidates
    settled: Settled
    companions: Sequence[Resource]
    """The base scheduler's account, role, binding and Service."""

    def extra_objects(self) -> dict[str, Any]:
        """Keyed by name, and by more of the identity where names repeat."""
        spellings = {each: (each.name, str(each.id), f"{each.id.group}/{each.id}") for each in self._kept}
        uses = Counter(key for keys in spellings.values() for key in keys)
        return {min(keys, key=uses.__getitem__): in_order(each.raw) for each, keys in spellings.items()}

    def notes(self) -> Iterator[Finding]:
        reasons = self._reasons_to_keep()
        kept = ((each, reasons.get(each.id, "the spec has no words of its own for this")) for each in self._kept)
        yield from grouped(KEPT_AS_IS, kept, "kept under extraObjects", "remove whatever gangplan should not own")
        alone = {**self.candidates.never_ours, **self._not_kept}
        yield from grouped(
            LEFT_ALONE, alone.items(), "left alone", "go on managing these as you do now", most=_MOST_NAMED
        )
        yield from map(hook_note, self.candidates.hooks)
        yield from self._marks_note()
        yield from self._dropped_notes()

    @cached_property
    def _unclaimed(self) -> Mapping[ObjectId, Resource]:
        claimed = {claim.id for reading in self.settled.readings for claim in reading.claims}
        return {each.id: each for each in self.cluster.resources if each.id not in claimed}

    @cached_property
    def _kept(self) -> Sequence[Resource]:
        return [each for each in self._unclaimed.values() if each not in self._not_kept]

    @cached_property
    def _not_kept(self) -> Mapping[Resource, str]:
        parts, work = self._scheduler_parts(), {workload.resource.id for workload in workloads(self.cluster)}
        reasons = {}
        for object_id, resource in self._unclaimed.items():
            if kinds.facts_of(object_id.group_kind).in_spec or object_id in parts:
                continue
            if object_id not in work and is_of_upstream(resource):
                reasons[resource] = "part of the installation, which stays with its chart"
            elif object_id in self.candidates.from_server:
                reasons[resource] = "in the cluster, but of a kind that a spec does not describe"
        return reasons

    def _scheduler_parts(self) -> Collection[ObjectId]:
        """A base scheduler that is kept as it is needs its account and Service kept with it."""
        deployments = [each.deployment.id for each in schedulers(self.cluster) if each.deployment]
        kept = {deployment.name for deployment in deployments if deployment in self._unclaimed}
        companions = self.companions if any(each.name in kept for each in self.companions) else ()
        config_maps = (conf.config_map for conf in scheduler_confs(self.cluster))
        return {*deployments, *(each.id for each in (*config_maps, *companions))}

    def _reasons_to_keep(self) -> Mapping[ObjectId, str]:
        ungenerated = "a topology generates HyperNodes " + (
            "with names and selectors of its own" if self.cluster.nodes else "from nodes, which --nodes can supply"
        )
        rejected = {
            conf.config_map.id: f"Volcano rejects the whole file, because {conf.rejection}; mend it and import again"
            for conf in scheduler_confs(self.cluster)
            if conf.rejection
        }
        by_kind = {each.resource.id: ungenerated for each in hypernodes(self.cluster).values()}
        return {**by_kind, **self.settled.objections, **rejected}

    def _marks_note(self) -> Iterator[Finding]:
        owned = (each for each in self.cluster.resources if each not in self._not_kept)
        marked = [
            (each, mark)
            for each in owned
            for mark in self.candidates.marks[each.id]
            if not mark.startswith(_MARKS_OF_NO_RIVAL)
        ]
        if marked:
            marks = listing(sorted({mark for _, mark in marked}), most=_MOST_NAMED)
            message = f"the labels and annotations by which other tools track objects are left out: {marks}"
            fix = "once gangplan has adopted the objects, see that those tools no longer change or delete them"
            yield note(NOT_CARRIED_OVER, marked[0][0]["metadata"], message, fix)

    def _dropped_notes(self) -> Iterator[Finding]:
        alone = {each.id for each in self._not_kept}
        cases = [
            (each.resource, f"{dotted(each.path)} {listing(each.texts, _MOST_NAMED)}".rstrip())
            for each in self.candidates.dropped
            if each.resource.id not in alone
        ]
        fix = "leave these to the controllers; a finalizer of your own can go in a manifest under extraObjects"
        verb = "imported without what controllers manage"
        yield from grouped(NOT_CARRIED_OVER, cases, verb, fix, most=_MOST_NAMED)
