"""A topology as HyperNodes, or as the settings by which Volcano's controller discovers them."""

import hashlib
import re
from collections import defaultdict
from typing import cast

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.manifest import Owner
from gangplan.compiler.templates import fill
from gangplan.findings import did_you_mean, listing
from gangplan.kube.names import to_dns_label
from gangplan.kube.objects import ObjectId
from gangplan.schedulers.volcano.names import CONTROLLER_CONF, LONGEST_DISCOVERED_NAME
from gangplan.spec import Topology, Volcano
from gangplan.spec.rules import INVALID_VALUE, MANUAL_STEP, MISSING_KEY, UNSUPPORTED_KEY

Domain = tuple[str, ...]
"""The label values from the top level down. Equal rack names under two spines are two racks."""

_LONGEST_NAME = 63  # the strictest version's limit, so that no upgrade renames anything
_DIGEST_LENGTH = 8
_PLAIN_PART = re.compile("[a-z0-9]+")


def compile_hypernodes(compilation: Compilation, name: str, topology: Topology) -> None:
    if not topology.tiered_levels:
        message = f"topology {name} has no level above the host, and a single host is not a HyperNode"
        compilation.report.add(INVALID_VALUE, ("topologies", name, "levels"), message, "add a level such as a rack")
    elif topology.hyper_nodes == "generate":
        _generate(compilation, name, topology)


def _generate(compilation: Compilation, name: str, topology: Topology) -> None:
    """They select by label, so they outlive the nodes that they were made from."""
    entry, levels = ("topologies", name), topology.tiered_levels
    labels = [level.label for level in levels]
    paths = {tuple(map(node.labels.get, labels)) for node in compilation.nodes}
    below: dict[Domain, list[ObjectId]] = {cast(Domain, path): [] for path in paths if all(path)}
    if not below:
        _report_no_domains(compilation, name, topology)
    annotations, has_names = ignore_annotations(topology.ignore), compilation.spec.release("volcano").has("tier-names")
    for tier, level in enumerate(reversed(levels), start=1):
        above: defaultdict[Domain, list[ObjectId]] = defaultdict(list)
        for domain, children in sorted(below.items()):
            hypernode = compilation.emit(
                "hypernode",
                entry,
                after=children,
                name=hypernode_name(name, domain),
                annotations=annotations,
                tier=tier,
                tier_name=level.name if has_names else None,
                children=[child.name for child in children],
                selector=zip(labels, domain, strict=False),
            )
            above[domain[:-1]].append(hypernode.id)
        below = above


def hypernode_name(topology: str, domain: Domain) -> str:
    """Depends on this domain alone. A digest tells apart the names that joining or tidying would make equal."""
    parts = (topology, *domain)
    joined = "-".join(parts)
    if len(joined) <= _LONGEST_NAME and all(map(_PLAIN_PART.fullmatch, parts)):
        return joined
    digest = hashlib.sha256("/".join(parts).encode()).hexdigest()[:_DIGEST_LENGTH]
    return f"{to_dns_label(joined)[: _LONGEST_NAME - _DIGEST_LENGTH - 1].rstrip('-')}-{digest}"


def _report_no_domains(compilation: Compilation, name: str, topology: Topology) -> None:
    report, entry = compilation.report, ("topologies", name)
    if not report.is_sound(("nodes",)):
        return
    if not compilation.nodes:
        message = f"the HyperNodes of {name} are generated from node labels, and the spec has no nodes"
        report.add(MISSING_KEY, (*entry, "hyperNodes"), message, "add nodes, or set hyperNodes: discovery or external")
        return
    present = {label for node in compilation.nodes for label in node.labels}
    for index, level in enumerate(topology.tiered_levels):
        if level.label not in present:
            fix = did_you_mean(level.label, present, "label the nodes, or remove the level")
            report.add(INVALID_VALUE, (*entry, "levels", index, "label"), f"no node has the label {level.label}", fix)
    message = f"no node has all of {listing(level.label for level in topology.tiered_levels)}"
    report.add(INVALID_VALUE, (*entry, "levels"), message, "give each node a label for every level")


def configure_discovery(compilation: Compilation, volcano: Volcano) -> None:
    """The controller's ConfigMap belongs to Volcano's chart, so the settings travel as chart values."""
    report = compilation.report
    topologies = {
        name: topology
        for name, topology in compilation.topologies_on("volcano").items()
        if topology.hyper_nodes == "discovery" and topology.tiered_levels and not topology.external
    }
    if not topologies:
        return
    for name in topologies:
        if not volcano.upstream.has("label-discovery"):
            message = f"discovery by label needs {volcano.upstream.needs('label-discovery')}"
            report.add(UNSUPPORTED_KEY, ("topologies", name, "hyperNodes"), message, "use hyperNodes: generate")
        elif len(name) > LONGEST_DISCOVERED_NAME:
            message = f"discovery skips {name}: its name is longer than {LONGEST_DISCOVERED_NAME} characters"
            report.add(INVALID_VALUE, ("topologies", name), message, "shorten the name")
    entry = ("topologies", next(iter(topologies)))
    compilation.emit(
        "config-map",
        entry,
        owner=Owner.CHART,
        name=f"{volcano.release}-controller-configmap",
        namespace=volcano.namespace,
        annotations=ignore_annotations(*(topology.ignore for topology in topologies.values())),
        data={CONTROLLER_CONF: fill("controller-conf", topologies=topologies.items())},
    )
    message = f"Volcano's controller discovers {listing(topologies)} only once its chart has our values"
    fix = "give Volcano's chart what gangplan render --format values prints, or the component's chart_values"
    report.add(MANUAL_STEP, (*entry, "hyperNodes"), message, fix)
