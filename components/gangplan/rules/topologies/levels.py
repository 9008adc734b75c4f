"""Topologies whose levels are node labels, against the labels that the nodes have."""

from collections.abc import Iterator, Mapping

from gangplan.analysis.domains import volcano_network
from gangplan.findings import Severity, did_you_mean, listing
from gangplan.kube.field import Field
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.names import is_label_key
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes, label_pairs
from gangplan.view.topologies import LabelTopology, discovered_topologies, hypernodes, kai_topologies

_KAI_TREE = "kai:pkg/scheduler/plugins/topology/topology_plugin.go"
_MOST_LEVELS = 16


@rule(
    "topology-refused",
    Severity.ERROR,
    summary="The levels of a KAI Topology break the rules of its CRD.",
    reason="It has 1 to 16 levels, each with its own label and alias. The hostname can only be the last.",
    sources=["kai:pkg/apis/kai/v1alpha1/topology_types.go"],
)
def topology_refused(cluster: Cluster) -> Faults:
    for topology in kai_topologies(cluster).values():
        for at, complaint, fix in _refusals(topology):
            yield Fault(at, f"topology {topology.name} {complaint}", fix)


def _refusals(topology: LabelTopology) -> Iterator[tuple[Field, str, str]]:
    levels = topology.written["levels"]
    if levels.raw == [] or len(topology.levels) > _MOST_LEVELS:
        yield levels, f"has {len(topology.levels)} levels", f"list 1 to {_MOST_LEVELS}"
    names = [level[key] for key in ("nodeLabel", "alias") for level in topology.levels if level[key]]
    first: dict[str, Field] = {}
    for name in names:
        if first.setdefault(name.text, name) is not name:
            yield name, f"uses {name.text} twice", "give each level a label and an alias of its own"
        elif not is_label_key(name.text):
            yield name, f"has the level '{name.text}', which is not a label key", "write a key such as example.com/rack"
    if HOSTNAME in topology.labels[:-1]:
        at = topology.levels[topology.labels.index(HOSTNAME)]
        yield at, f"has {HOSTNAME} above another level", "list the levels coarsest first"


@rule(
    "topology-label-unknown",
    Severity.ERROR,
    summary="No node has the label of one of a topology's levels.",
    reason="KAI counts a node only if it has the label of every level, and Volcano's discovery stops at the first that "
    "is missing. Workloads that need the level never start.",
    sources=[_KAI_TREE],
)
def topology_label_unknown(cluster: Cluster) -> Faults:
    for topology in _by_labels(cluster) if cluster.nodes else ():
        present = all_nodes(cluster).label_keys | {HOSTNAME}  # every real node has it
        for level, label in zip(topology.levels, topology.labels, strict=True):
            if is_label_key(label) and label not in present:
                message = f"no node has the label {label}, so that level of topology {topology.name} is empty"
                fix = did_you_mean(label, present.difference(topology.labels), "label the nodes, or remove the level")
                yield Fault(level["nodeLabel"], message, fix)


@rule(
    "node-outside-topology",
    Severity.WARNING,
    summary="Nodes have some of a topology's labels, but not all.",
    reason="KAI gives such a node no workload with a topology, not even a preferred one. On Volcano it is missing from "
    "the HyperNodes of that level.",
    sources=[_KAI_TREE, "volcano:pkg/controllers/hypernode/discovery/label/label.go"],
)
def node_outside_topology(cluster: Cluster) -> Faults:
    seen = set()
    for name, places in _label_sets(cluster) if cluster.nodes else ():
        labels = frozenset(places.keys() - {HOSTNAME})
        if labels in seen or not labels <= all_nodes(cluster).label_keys:
            continue
        seen.add(labels)
        partial = [node for node in all_nodes(cluster) if 0 < len(labels & node.labels.keys()) < len(labels)]
        if missing := [label for label in places if label in labels and any(label not in n.labels for n in partial)]:
            message = f"{name} leaves out {listing(node.name for node in partial)}, for lack of {' or '.join(missing)}"
            yield Fault(places[missing[0]], message, "give these nodes a label for every level")


def _by_labels(cluster: Cluster) -> list[LabelTopology]:
    return [*kai_topologies(cluster).values(), *discovered_topologies(cluster)]


def _label_sets(cluster: Cluster) -> Iterator[tuple[str, Mapping[str, Field]]]:
    for topology in _by_labels(cluster):
        yield f"topology {topology.name}", dict(zip(topology.labels, topology.levels, strict=True))
    network = volcano_network(cluster)
    if not network or len(network.nodes) >= len(all_nodes(cluster)):
        return
    selectors = [
        labels
        for hypernode in hypernodes(cluster).values()
        for member in hypernode.members
        if (labels := member.selector["labelMatch"]["matchLabels"]).text_map
    ]
    key_sets = {frozenset(labels.raw) for labels in selectors}
    # HyperNodes that all select by the same labels are a topology with those levels.
    if len(key_sets) == 1:
        yield "the HyperNode tree", dict(sorted(selectors[0].entries().items()))


@rule(
    "topology-levels-reversed",
    Severity.WARNING,
    summary="A level of a KAI Topology is finer than the one after it.",
    reason="Levels go from coarsest to finest. Reversed, the later level divides nothing, and a workload that requires "
    "it is held to the finer one.",
    sources=[_KAI_TREE],
)
def levels_reversed(cluster: Cluster) -> Faults:
    for topology in kai_topologies(cluster).values():
        labels = topology.labels
        for level, upper, lower in zip(topology.levels, labels, labels[1:], strict=False):
            pairs = label_pairs(cluster, upper, lower)
            uppers, lowers = len({pair[0] for pair in pairs}), len({pair[1] for pair in pairs})
            if upper != HOSTNAME and lowers < uppers == len(pairs):
                message = f"topology {topology.name} lists {upper} ({uppers} values) above {lower} ({lowers})"
                yield Fault(level, message, "list the levels coarsest first")
                break
