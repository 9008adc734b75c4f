"""Which cluster of one side is which cluster of the other. A folder may hold several."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from gangplan.diff.loading import Source
from gangplan.findings import InputError, UnusableInputError
from gangplan.inputs import Input, Loaded
from gangplan.inputs.loading import NOTHING_FOUND
from gangplan.inputs.manifests import cluster_of


class ClusterPair(NamedTuple):
    name: str
    """Empty if the inputs hold only one cluster."""
    before: Input
    after: Input


def cluster_pairs(old: Source, new: Source) -> Iterator[ClusterPair]:
    """Either side may be empty. A change may be what mends the old one, so only the new one must be readable."""
    if not old.loaded.inputs and not new.loaded.inputs:
        raise UnusableInputError(NOTHING_FOUND)
    if _are_several(old.clusters, new.clusters):
        if gaps := [gap for each in new.clusters.values() for gap in each.gaps]:
            raise InputError(list(dict.fromkeys(gaps)))
        nothing = Input("nothing", cluster_of((), {}), ())
        for name in sorted(old.clusters.keys() | new.clusters.keys()):
            yield ClusterPair(name, old.clusters.get(name, nothing), new.clusters.get(name, nothing))
    else:
        before, after = _as_one(old.loaded), _as_one(new.loaded)
        yield ClusterPair("", before.inputs[0] if len(before.inputs) == 1 else before.only(), after.only())


def _are_several(old: Mapping[str, Input], new: Mapping[str, Input]) -> bool:
    """A spec is a cluster beyond doubt, so a folder of specs may also gain its second or lose its last."""
    fewer, more = sorted((old, new), key=len)
    if len(more) > 1 and not fewer:
        return any(each.plan for each in more.values())
    shared = old.keys() & new.keys()
    return len(more) > 1 and any(len(fewer) > 1 or more[name].plan for name in shared)


def _as_one(loaded: Loaded) -> Loaded:
    """An edit may be what makes manifests look like several clusters, so without counterparts they go together."""
    inputs = loaded.inputs
    if not inputs:
        documents = (each for file in loaded.files for each in file.parsed.documents)
        return replace(loaded, inputs=[Input("nothing", cluster_of(documents, {}), ())])
    if len(inputs) == 1 or any(each.plan for each in inputs):
        return loaded
    resources = dict.fromkeys(resource for each in inputs for resource in each.cluster.resources)
    nodes = {node.name: node for each in inputs for node in each.cluster.nodes}
    whole = replace(
        inputs[0],
        cluster=replace(inputs[0].cluster, resources=list(resources), nodes=list(nodes.values())),
        reading=list(dict.fromkeys(finding for each in inputs for finding in each.reading)),
        left_out=list(dict.fromkeys(entry for each in inputs for entry in each.left_out)),
    )
    return replace(loaded, inputs=[whole])
