"""From an installation's objects to the spec that makes them again.

Each part of the input is read as entries of a spec. The spec is compiled, and a reading stands only if it gives the
same objects back. What no reading can claim is kept as it is, or is somebody else's, and is reported either way.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gangplan.catalogue.loading import PRODUCTS
from gangplan.findings import Finding, UnusableInputError, in_reading_order
from gangplan.importer import products
from gangplan.importer.layout import spec_text
from gangplan.importer.leftovers import Leftovers
from gangplan.importer.namespaces import enforcement_choices
from gangplan.importer.nodes import node_choices
from gangplan.importer.ownership import Candidates
from gangplan.importer.passwords import take_out_passwords
from gangplan.importer.queues import priority_class_choices, queue_choices
from gangplan.importer.readings import Choice, Reading, assemble, written
from gangplan.importer.scheduler import SchedulerImporter
from gangplan.importer.topologies import Topologies
from gangplan.importer.trial import settle
from gangplan.importer.workloads import workload_choices
from gangplan.inputs import Input
from gangplan.source.tree import KeyPath
from gangplan.spec.root import API_VERSION
from gangplan.view.cluster import Cluster

__all__ = ["Imported", "import_input"]


@dataclass(eq=False)
class Imported:
    text: str
    findings: Sequence[Finding]
    """About the import. The input has its own."""


def import_input(given: Input, stated: Sequence[str] = ()) -> Imported:
    """`stated` are the products whose version the user gave."""
    if given.plan:
        raise UnusableInputError(f"{given.name} is a spec already; import reads plain manifests")
    in_use = products.schedulers_in(given, stated)
    held = (each for name in in_use for each in SchedulerImporter.registered()[name].held_objects(given.cluster))
    candidates = Candidates.among([*given.cluster.resources, *held])
    gang_schedulers = products.gang_schedulers(given.cluster)
    cluster = replace(given.cluster, resources=candidates.resources, gang_schedulers=gang_schedulers)
    fixed = dict(products.fixed_entries(cluster, in_use, products.operators_in(given, stated)))
    settled = settle(_choices(cluster, in_use, candidates), fixed, cluster)
    leftovers = Leftovers(cluster, candidates, settled)

    spec = _spec(fixed, settled.readings, leftovers.extra_objects())
    findings = [
        *(finding for reading in settled.readings for finding in reading.findings),
        *leftovers.findings(),
        *products.assumptions(given, spec, stated),
    ]
    for scheduler in SchedulerImporter.registered().values():
        findings += scheduler.findings(cluster, spec, settled.failures)
    findings = take_out_passwords(spec, findings)
    return Imported(spec_text(spec), in_reading_order(findings))


def _choices(cluster: Cluster, in_use: Collection[str], candidates: Candidates) -> Iterator[Choice]:
    topologies = Topologies(cluster, in_use)
    for name in in_use:
        yield from SchedulerImporter.registered()[name].choices(cluster)
    yield from node_choices(cluster.nodes)
    yield from topologies.choices()
    yield from priority_class_choices(cluster, in_use)
    yield from queue_choices(cluster, in_use)
    yield from enforcement_choices(cluster, in_use)
    yield from workload_choices(cluster, topologies, candidates.from_server)


def _spec(fixed: dict[KeyPath, Any], readings: Sequence[Reading], extra_objects: dict[str, Any]) -> dict[str, Any]:
    entries = {path: value for reading in readings for path, value in reading.entries.items()}
    # An empty entry of a product's section is there only to own objects, which other entries imply.
    entries = {path: value for path, value in entries.items() if value != {} or path[0] not in PRODUCTS or path[2:]}
    sections = assemble([*fixed.items(), *sorted(entries.items())]) | written({"extraObjects": extra_objects})
    return {"apiVersion": API_VERSION, "adopt": True, "protect": True, **sections}
