"""From an installation's objects to the spec that makes them again.

Each part of the input is read as entries of a spec. The spec is compiled, and a reading stands only if it gives the
same objects back. What no reading can claim is kept as it is, or is somebody else's, and is reported either way.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gangplan.findings import Finding, UnusableInputError, in_reading_order
from gangplan.importer import products
from gangplan.importer.layout import spec_text
from gangplan.importer.leftovers import Leftovers
from gangplan.importer.nodes import node_choices
from gangplan.importer.ownership import Candidates
from gangplan.importer.passwords import Passwords
from gangplan.importer.queues import priority_class_choices, queue_choices
from gangplan.importer.readings import Choice, Reading, assemble, written
from gangplan.importer.topologies import Topologies
from gangplan.importer.trial import settle
from gangplan.inputs import Input
from gangplan.schedulers.volcano.compiler.scheduler import SETTINGS_AT
from gangplan.schedulers.volcano.importer.schedulers import Schedulers
from gangplan.source.tree import KeyPath, value_at
from gangplan.spec import Volcano
from gangplan.spec.root import API_VERSION
from gangplan.view.cluster import Cluster
from gangplan.workloads.kuberay.importer import ray_choices

__all__ = ["Imported", "import_input"]


@dataclass(eq=False)
class Imported:
    text: str
    notes: Sequence[Finding]
    """About the import. The input's own faults are in its findings."""


def import_input(given: Input, stated: Sequence[str] = ()) -> Imported:
    """`stated` are the products whose version the user gave."""
    if given.plan:
        raise UnusableInputError(f"{given.name} is a spec already; import reads plain manifests")
    in_use, candidates = products.schedulers_in(given, stated), Candidates.among(given.cluster.resources)
    operator = products.operator_setting(given.cluster)
    cluster = replace(
        given.cluster, resources=candidates.resources, gang_schedulers={"kuberay": operator} if operator else {}
    )

    fixed = products.fixed_entries(cluster, in_use)
    schedulers = Schedulers(cluster, Volcano.model_validate(products.volcano_section(cluster)))
    settled = settle(_choices(cluster, in_use, schedulers), fixed, cluster)
    leftovers = Leftovers(cluster, candidates, settled, schedulers.companions)

    spec = _spec(fixed, settled.readings, leftovers.extra_objects())
    notes = [
        *(note for reading in settled.readings for note in reading.notes),
        *leftovers.notes(),
        *products.assumptions(given, spec, stated),
    ]
    if value_at(spec, (*SETTINGS_AT, "managedBy")):
        notes.append(schedulers.why_left_to_chart(settled.objections))
    passwords = Passwords(spec)
    notes = [*map(passwords.hidden_in, notes), *passwords.take_out()]
    return Imported(spec_text(spec), in_reading_order(notes))


def _choices(cluster: Cluster, in_use: Collection[str], schedulers: Schedulers) -> Iterator[Choice]:
    topologies = Topologies(cluster, in_use)
    if "volcano" in in_use:
        yield schedulers.choice()
        yield from products.volcano_choices(cluster)
    yield from node_choices(cluster.nodes)
    yield from topologies.choices()
    yield from priority_class_choices(cluster, in_use)
    yield from queue_choices(cluster, in_use)
    yield from ray_choices(cluster, topologies)


def _spec(fixed: dict[KeyPath, Any], readings: Sequence[Reading], extra_objects: dict[str, Any]) -> dict[str, Any]:
    entries = {path: value for reading in readings for path, value in reading.entries.items()}
    if entries.get(SETTINGS_AT) == {}:  # the policies imply it
        del entries[SETTINGS_AT]
    sections = assemble([*fixed.items(), *sorted(entries.items())]) | written({"extraObjects": extra_objects})
    return {"apiVersion": API_VERSION, "adopt": True, "protect": True, **sections}
