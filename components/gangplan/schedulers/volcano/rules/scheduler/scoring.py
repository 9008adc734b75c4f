"""Node scores that do not pack as their author expects."""

from collections.abc import Sequence

from gangplan.catalogue.resources import is_accelerator
from gangplan.findings import Severity, listing
from gangplan.kube.nodes import Node
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.effective import flag_value
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.analysis.network import TOPOLOGY_PLUGIN, volcano_network
from gangplan.schedulers.volcano.rules.scope import leaves_among, served, whole_confs
from gangplan.schedulers.volcano.rules.sources import BINPACK_GO, TOPOLOGY_GO
from gangplan.schedulers.volcano.view.queues import DEFAULT, VolcanoQueue
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import NodeSet, all_nodes


def _scorer(conf: SchedulerConf, name: str) -> PluginUse | None:
    use = conf.plugins.get(name)
    return use if use and (use.provides("NodeOrder") or use.provides("BatchNodeOrder")) else None


def _accelerators(nodes: NodeSet) -> set[str]:
    return {name for name, amount in nodes.capacity.items() if amount and is_accelerator(name)}


def _is_well_written(use: PluginUse) -> bool:
    is_in_place = set(use.entry.entries()) <= {"name", "arguments", *use.release.product.switches}
    return is_in_place and all(each.is_read and not each.is_mistyped for each in use.settings)


@rule(
    "packing-ignores-accelerators",
    Severity.WARNING,
    summary="Packing is set up, but for none of the cluster's accelerators.",
    reason="Packing scores CPU and memory. Another resource counts only if it is in the plugin's list of resources.",
    sources=[BINPACK_GO, TOPOLOGY_GO],
)
def packing_ignores_accelerators(cluster: Cluster) -> Findings:
    for _, conf, queues, _ in served(cluster):
        named = (name for queue in queues for name in (*queue.capability, *queue.deserved) if is_accelerator(name))
        present = _accelerators(all_nodes(cluster)) or set(named)
        if not present or "deviceshare" in conf.plugins or "resource-strategy-fit" in conf.plugins:
            continue
        for name, list_key in (("binpack", "binpack.resources"), (TOPOLOGY_PLUGIN, "hypernode.binpack.resources")):
            use = _scorer(conf, name)
            if use and _means_to_pack(use, conf) and present.isdisjoint(use.settings[list_key].names):
                first = min(present)
                message = f"{name} does not pack {listing(sorted(present))}, which {list_key} does not list"
                fix = f"add {first} to {list_key}, with a weight such as {list_key}.{first}: 10"
                yield FindingAt(use.arguments[list_key], message, fix)


def _means_to_pack(use: PluginUse, conf: SchedulerConf) -> bool:
    """Volcano's chart lists binpack, untuned, beside a nodeorder that spreads. That says nothing of a wish to pack."""
    if use.name == TOPOLOGY_PLUGIN:
        return _is_well_written(use) and any(each.key.startswith("hypernode.binpack.") for each in use.settings)
    is_chosen = bool(use.arguments.entries()) or not _spreading_weight(conf)
    return is_chosen and _is_well_written(use) and use.argument("binpack.weight") > 0


def _spreading_weight(conf: SchedulerConf) -> int:
    use = _scorer(conf, "nodeorder")
    return use.argument("leastrequested.weight") if use else 0


@rule(
    "opposing-scores",
    Severity.WARNING,
    summary="One score packs nodes while another, at least as strong, spreads over them.",
    reason="The scores of all plugins are added up, and nodeorder spreads unless it is told not to.",
    sources=[BINPACK_GO, "volcano:pkg/scheduler/plugins/nodeorder/nodeorder.go"],
)
def opposing_scores(cluster: Cluster) -> Findings:
    for conf in whole_confs(cluster):
        binpack, nodeorder, fit = (_scorer(conf, name) for name in ("binpack", "nodeorder", "resource-strategy-fit"))
        packers = {"binpack.weight": binpack, "mostrequested.weight": nodeorder}
        weights = {key: use.argument(key) for key, use in packers.items() if use and use.arguments.entries()}
        weights = {key: weight for key, weight in weights.items() if weight > 0}
        packing, packs = sum(weights.values()), listing(f"{key} {weight}" for key, weight in weights.items())
        if nodeorder and _is_well_written(nodeorder) and 0 < packing <= (spreading := _spreading_weight(conf)):
            message = f"nodeorder spreads with leastrequested.weight {spreading}, which cancels the packing of {packs}"
            yield FindingAt(nodeorder.arguments["leastrequested.weight"], message, "set leastrequested.weight: 0")
        if binpack and fit and 0 < binpack.argument("binpack.weight") <= fit.argument("resourceStrategyFitWeight"):
            yield from _spread_by_fit(binpack, fit)


def _spread_by_fit(binpack: PluginUse, fit: PluginUse) -> Findings:
    packed = [name for name in ("cpu", "memory") if binpack.argument(f"binpack.{name}")]
    packed += binpack.settings["binpack.resources"].names
    strategies = fit.argument("resources")
    spread = [name for name in packed if strategies.get(name, {}).get("type") == "LeastAllocated"]
    if spread and all(each.typed in (None, each.value) for _, each in fit.settings.walk() if each.key == "type"):
        message = f"resource-strategy-fit spreads {listing(spread)} by LeastAllocated, which outweighs binpack"
        fix = "remove binpack, or give those resources type: MostAllocated"
        yield FindingAt(fit.arguments["resources"], message, fix)


@rule(
    "nodes-outside-topology-preferred",
    Severity.WARNING,
    summary="Some nodes are in no HyperNode, so ordinary pods go to them first.",
    reason="From v1.14 network-topology-aware packs pods without a topology too, and scores such a node as full.",
    sources=[TOPOLOGY_GO],
)
def nodes_outside_topology(cluster: Cluster) -> Findings:
    for _, conf, queues, _ in served(cluster):
        use = _scorer(conf, TOPOLOGY_PLUGIN)
        if not (use and use.argument("hypernode.binpack.normal-pod.enable") and use.argument("weight")):
            continue
        network = volcano_network(cluster)
        if not (network and network.is_complete and len(network.nodes) not in (0, len(all_nodes(cluster)))):
            continue
        # It does no harm that pods without accelerators prefer nodes without them.
        scarce = _accelerators(network.nodes)
        outside = (node for node in _beside(cluster, queues, network.nodes) if not node.taints)
        if rivals := [node.name for node in outside if not scarce or any(map(node.allocatable.get, scarce))]:
            names = listing(rivals)
            message = f"{TOPOLOGY_PLUGIN} sends pods without a topology first to the nodes in no HyperNode: {names}"
            fix = "bring those nodes into the topology, or set hypernode.binpack.normal-pod.enable: false"
            yield FindingAt(use.entry, message, fix)


def _beside(cluster: Cluster, queues: Sequence[VolcanoQueue], inside: NodeSet) -> list[Node]:
    """The nodes outside the topology that some queue may use as well as nodes inside it."""
    leaves = [each.name for each in leaves_among(cluster, queues)] or [DEFAULT]
    areas = {eligible.area if (eligible := volcano_eligible_nodes(cluster, name)) else None for name in leaves}
    choices = (all_nodes(cluster) if area is None else area.nodes for area in areas)
    names = {name for each in choices if any(map(inside.by_name.get, each.by_name)) for name in each.by_name}
    return [node for node in all_nodes(cluster) if node.name in names and node.name not in inside.by_name]


@rule(
    "node-sampling-hides-best",
    Severity.WARNING,
    summary="The scheduler scores by network topology, but looks at only a sample of the nodes.",
    reason="Above 100 nodes it stops at a share of those that fit, so it may never see the best HyperNode.",
    sources=["volcano:pkg/scheduler/util/scheduler_helper.go"],
)
def node_sampling(cluster: Cluster) -> Findings:
    count = len(cluster.nodes)
    for scheduler, conf, _, _ in served(cluster):
        use, has_flags = _scorer(conf, TOPOLOGY_PLUGIN), scheduler.container or scheduler.values
        if not use or not has_flags or scheduler.flag("percentage-nodes-to-find"):
            continue
        percentage = max(flag_value(scheduler, "minimum-percentage-nodes-to-find"), 50 - count // 125)
        if (scored := max(flag_value(scheduler, "minimum-feasible-nodes"), count * percentage // 100)) < count:
            message = f"{TOPOLOGY_PLUGIN} scores only {scored} of the {count} nodes for each pod"
            yield FindingAt(use.entry, message, "run the scheduler with --percentage-nodes-to-find=100")
