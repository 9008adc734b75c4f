"""Topologies that KAI refuses or misreads."""

from collections.abc import Iterator

from gangplan.findings import Severity
from gangplan.kube.field import Field
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.names import is_label_key
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.kai.view.topologies import kai_topologies
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import label_pairs
from gangplan.view.topologies import LabelTopology

_MOST_LEVELS = 16


@rule(
    "topology-refused",
    Severity.ERROR,
    summary="The levels of a KAI Topology break the rules of its CRD.",
    reason="It has 1 to 16 levels, each with its own label and alias. The hostname can only be the last.",
    sources=["kai:pkg/apis/kai/v1alpha1/topology_types.go"],
)
def topology_refused(cluster: Cluster) -> Findings:
    for topology in kai_topologies(cluster).values():
        for at, message, fix in _rejections(topology):
            yield FindingAt(at, f"topology {topology.name} {message}", fix)


def _rejections(topology: LabelTopology) -> Iterator[tuple[Field, str, str]]:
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
    "topology-levels-reversed",
    Severity.WARNING,
    summary="A level of a KAI Topology is finer than the one after it.",
    reason="Levels go from coarsest to finest. Reversed, the later level divides nothing, and a workload that requires "
    "it is held to the finer one.",
    sources=["kai:pkg/scheduler/plugins/topology/topology_plugin.go"],
)
def levels_reversed(cluster: Cluster) -> Findings:
    for topology in kai_topologies(cluster).values():
        labels = topology.labels
        for level, upper, lower in zip(topology.levels, labels, labels[1:], strict=False):
            pairs = label_pairs(cluster, upper, lower)
            uppers, lowers = len({pair[0] for pair in pairs}), len({pair[1] for pair in pairs})
            if upper != HOSTNAME and lowers < uppers == len(pairs):
                message = f"topology {topology.name} lists {upper} ({uppers} values) above {lower} ({lowers})"
                yield FindingAt(level, message, "list the levels coarsest first")
                break
