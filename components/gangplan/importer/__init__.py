"""From an installation's objects to the spec that makes them again.

Each part of the input is read as entries of a spec. The spec is compiled, and a reading stands only if it gives the
same objects back. What no reading can claim is kept as it is, or is somebody else's, and is reported either way.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gangplan.compiler.scheduler import SETTINGS_AT
from gangplan.findings import Finding, in_reading_order
from gangplan.importer import products
from gangplan.importer.layout import spec_text
from gangplan.importer.leftovers import extra_objects, reasons_to_keep, scheduler_parts
from gangplan.importer.nodes import node_choices
from gangplan.importer.notes import KEPT_AS_IS, LEFT_ALONE, grouped
from gangplan.importer.ownership import cleaned, is_live, marks_note, why_never_ours, why_not_kept
from gangplan.importer.passwords import Passwords
from gangplan.importer.queues import priority_class_choices, queue_choices
from gangplan.importer.ray import ray_choices
from gangplan.importer.readings import Choice, assemble, written
from gangplan.importer.schedulers import Schedulers
from gangplan.importer.topologies import Topologies
from gangplan.importer.trial import Settled, settle
from gangplan.inputs import Input, UnusableInputError
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.source.tree import KeyPath, value_at
from gangplan.spec import Volcano
from gangplan.spec.root import API_VERSION
from gangplan.spec.values import SchedulerKind
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads

__all__ = ["Imported", "import_input"]


@dataclass(frozen=True)
class Imported:
    text: str
    notes: Sequence[Finding]
    """About the import. The input's own faults are in its findings."""


def import_input(given: Input, stated: Sequence[str] = ()) -> Imported:
    """`stated` are the products whose version the user gave."""
    if given.plan:
        raise UnusableInputError(f"{given.name} is a spec already; import reads plain manifests")
    # Of two objects with one identity the later counts, as it does for kubectl.
    resources = [resource for _, resource in sorted({each.id: each for each in given.cluster.resources}.items())]
    alone = {each: reason for each in resources if (reason := why_never_ours(each))}
    objects = [cleaned(each) for each in resources if each not in alone]
    operator = products.operator_setting(given.cluster)
    cluster = replace(given.cluster, resources=[each.resource for each in objects], batch_scheduler=operator)
    kinds = products.schedulers_in(given, stated)

    fixed = _product_entries(cluster, kinds)
    running = Schedulers(cluster, Volcano.model_validate(products.volcano_section(cluster)))
    settled = settle(_choices(cluster, kinds, running), fixed, cluster)
    claimed = {claim.id for reading in settled.readings for claim in reading.claims}
    live = {each.id for each in resources if is_live(each)}
    alone |= _not_kept(cluster, running, claimed, live)
    kept = [each for each in cluster.resources if each.id not in claimed and each not in alone]

    spec = _spec(fixed, settled, kept)
    reasons = reasons_to_keep(cluster, settled.objections)
    notes = [
        *(note for reading in settled.readings for note in reading.notes),
        *Passwords().take_out_of(spec),
        *products.assumptions(given, spec, stated),
        *marks_note(objects, claimed.union(each.id for each in kept)),
        *grouped(
            KEPT_AS_IS,
            ((each, reasons.get(each.id, "the spec has no words of its own for this")) for each in kept),
            "kept under extraObjects",
            "nothing needs doing; remove from the spec whatever gangplan should not own",
        ),
        *grouped(LEFT_ALONE, alone.items(), "left alone", "nothing needs doing; gangplan will not touch these"),
    ]
    if value_at(spec, (*SETTINGS_AT, "managedBy")):
        notes.append(running.why_left_to_chart(settled.objections))
    return Imported(spec_text(spec), in_reading_order(notes))


def _product_entries(cluster: Cluster, kinds: Collection[SchedulerKind]) -> dict[KeyPath, Any]:
    sections: dict[str, dict[str, Any]] = {}
    if "volcano" in kinds:
        sections["volcano"] = products.volcano_section(cluster)
    if "kai" in kinds:
        sections["kai"] = {"version": str(cluster.kai.version)}
    if cluster.batch_scheduler:
        kuberay = {"version": str(cluster.kuberay.version), "batchScheduler": cluster.batch_scheduler}
        sections["kuberay"] = written(kuberay, batchScheduler="none")
    return {(name, key): value for name, section in sections.items() for key, value in section.items()}


def _choices(cluster: Cluster, kinds: Collection[SchedulerKind], running: Schedulers) -> Iterator[Choice]:
    topologies = Topologies(cluster, kinds)
    if "volcano" in kinds:
        yield running.choice()
        yield from products.volcano_choices(cluster)
    yield from node_choices(cluster.nodes)
    yield from topologies.choices()
    yield from priority_class_choices(cluster, kinds)
    yield from queue_choices(cluster, kinds)
    yield from ray_choices(cluster, topologies)


def _not_kept(
    cluster: Cluster, running: Schedulers, claimed: Collection[ObjectId], live: Collection[ObjectId]
) -> dict[Resource, str]:
    parts = scheduler_parts(cluster, running.companions, claimed)
    work = {workload.resource.id for workload in workloads(cluster)}
    reasons = {
        each: why_not_kept(each, of_scheduler=each.id in parts, is_workload=each.id in work, was_live=each.id in live)
        for each in cluster.resources
        if each.id not in claimed
    }
    return {resource: reason for resource, reason in reasons.items() if reason}


def _spec(fixed: dict[KeyPath, Any], settled: Settled, kept: Sequence[Resource]) -> dict[str, Any]:
    entries = sorted(
        (entry for reading in settled.readings for entry in reading.entries.items()), key=lambda each: each[0]
    )
    sections = assemble([*fixed.items(), *entries]) | written({"extraObjects": extra_objects(kept)})
    if value_at(sections, SETTINGS_AT) == {}:  # policies imply it
        del sections["volcano"]["scheduler"]
    return {"apiVersion": API_VERSION, "adopt": True, "protect": True, **sections}
