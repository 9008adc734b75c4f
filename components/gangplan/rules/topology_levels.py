"""Topologies whose levels are node labels, against the labels that the nodes have."""

from collections.abc import Iterable, Mapping

from gangplan.findings import Severity, did_you_mean, listing
from gangplan.kube.field import Field
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.names import is_label_key
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.scheduler import SchedulerView
from gangplan.view.topologies import LabelTopology


@rule(
    "topology-label-unknown",
    Severity.ERROR,
    summary="No node has the label of one of a topology's levels.",
    reason="KAI counts a node only if it has the label of every level, and Volcano's discovery stops at the first that "
    "is missing. Workloads that need the level never start.",
    sources=sources.TOPOLOGY_LABEL_UNKNOWN,
)
def topology_label_unknown(cluster: Cluster) -> Findings:
    for topology in _label_topologies(cluster) if cluster.nodes else ():
        present = all_nodes(cluster).label_keys | {HOSTNAME}  # every real node has it
        for level, label in zip(topology.levels, topology.labels, strict=True):
            if is_label_key(label) and label not in present:
                message = f"no node has the label {label}, so that level of topology {topology.name} is empty"
                fix = did_you_mean(label, present.difference(topology.labels), "label the nodes, or remove the level")
                yield FindingAt(level["nodeLabel"], message, fix)


@rule(
    "node-outside-topology",
    Severity.WARNING,
    summary="Nodes have some of a topology's labels, but not all.",
    reason="KAI gives such a node no workload with a topology, not even a preferred one. On Volcano it is missing from "
    "the HyperNodes of that level.",
    sources=sources.NODE_OUTSIDE_TOPOLOGY,
)
def node_outside_topology(cluster: Cluster) -> Findings:
    return nodes_left_out(cluster, levels_by_label(cluster))


def levels_by_label(cluster: Cluster) -> list[tuple[str, Mapping[str, Field]]]:
    topologies = _label_topologies(cluster)
    return [(f"topology {each.name}", dict(zip(each.labels, each.levels, strict=True))) for each in topologies]


def nodes_left_out(cluster: Cluster, topologies: Iterable[tuple[str, Mapping[str, Field]]]) -> Findings:
    """Each topology is its name in words, and its levels by their label."""
    seen = set()
    for name, places in topologies if cluster.nodes else ():
        labels = frozenset(places.keys() - {HOSTNAME})
        if labels in seen or not labels <= all_nodes(cluster).label_keys:
            continue
        seen.add(labels)
        partial = [node for node in all_nodes(cluster) if 0 < len(labels & node.labels.keys()) < len(labels)]
        if missing := [label for label in places if label in labels and any(label not in n.labels for n in partial)]:
            message = f"{name} leaves out {listing(node.name for node in partial)}, for lack of {' or '.join(missing)}"
            yield FindingAt(places[missing[0]], message, "give these nodes a label for every level")


def _label_topologies(cluster: Cluster) -> list[LabelTopology]:
    return [each for scheduler in SchedulerView.registered().values() for each in scheduler.label_topologies(cluster)]
