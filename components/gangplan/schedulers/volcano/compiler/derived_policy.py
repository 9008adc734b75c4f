"""A sound policy for a spec that does not write one."""

from collections.abc import Collection, Iterable
from typing import Any

from gangplan.catalogue import Release
from gangplan.schedulers.volcano.compiler.needs import VGPU_MODE, Needs
from gangplan.spec import Policy

PLAIN_ACTIONS = ("enqueue", "allocate", "backfill")
ACCELERATOR_WEIGHT = 10
_NODE_PACKING = 10
_RACK_PACKING = 20
_OWN_CHOICE = 50  # more than the two above together, so that a job's `scoring` wins
_EVERY_DOMAIN = 10_000  # not the spec's own count, so that a new rack does not restart the scheduler


def derive_policy(needs: Needs, volcano: Release, written: Iterable[Policy]) -> Policy:
    """Its settings also serve the actions that the `written` policies list, since those inherit them."""
    actions = _actions(needs, volcano)
    listed = {action for policy in written for action in policy.actions or actions}
    searching = (
        sorted(listed & {"gangpreempt", "gangreclaim"}) if needs.topology and volcano.has("gang-eviction") else []
    )
    # One tier: Volcano lets a later tier evict what an earlier one protected, and skips its quota checks.
    plugins = {
        "priority": {},
        "gang": _gang(needs, listed),
        "conformance": {},
        "predicates": {},
        **_accounting(needs),
        **_node_groups(needs, volcano),
        **_scoring(needs, volcano),
        **({"deviceshare": {"arguments": {VGPU_MODE: True}}} if needs.vgpus else {}),
    }
    if searching:
        plugins["network-topology-aware"]["arguments"]["hypernode.gradient.evict.max-hypernodes"] = _EVERY_DOMAIN
    configurations = {action: {"arguments": {"maxDomains": _EVERY_DOMAIN}} for action in searching}
    return Policy.model_validate(
        {"actions": actions, "tiers": [list(plugins)], "plugins": plugins, "configurations": configurations}
    )


def _actions(needs: Needs, volcano: Release) -> list[str]:
    reclaim, preempt = [needs.reclaim_action] * needs.reclaiming, [needs.preempt_action] * needs.preemption
    # gangreclaim is first, or an urgent job would evict a neighbour, which then reclaims in its turn.
    actions = [*PLAIN_ACTIONS, *(reclaim + preempt if "gangreclaim" in reclaim else preempt + reclaim)]
    parents_fill_up = needs.tree and (needs.capped_parents or not volcano.has("unbounded-root"))
    if needs.preemption or (needs.shares and parents_fill_up):
        # In a full queue, or under a full parent, enqueue refuses the very job that should evict others.
        actions.remove("enqueue")
    return actions


def _gang(needs: Needs, actions: Collection[str]) -> dict[str, Any]:
    """Against preempt and reclaim, gang protects every pod up to a job's minimum, which for most gangs is all."""
    protections = {
        "enablePreemptable": needs.preemption and "preempt" in actions,
        "enableReclaimable": needs.reclaiming and "reclaim" in actions,
    }
    return {switch: False for switch, in_the_way in protections.items() if in_the_way}


def _accounting(needs: Needs) -> dict[str, Any]:
    if needs.tree:
        return {"capacity": {"enableHierarchy": True}}
    # Weights divide the whole cluster, which makes little sense once each policy has its own nodes.
    by_amounts = needs.shares or (needs.further_policies and not needs.weights)
    return {"capacity" if by_amounts else "proportion": {}}


def _node_groups(needs: Needs, volcano: Release) -> dict[str, Any]:
    if not (needs.node_groups or needs.further_policies):
        return {}
    if not volcano.has("nodegroup-hierarchy"):
        return {"nodegroup": {}}
    # Under strict, a queue without groups runs nowhere, and the default queue is one.
    return {"nodegroup": {"arguments": {"strict": False}, **({"enableHierarchy": True} if needs.tree else {})}}


def _scoring(needs: Needs, volcano: Release) -> dict[str, Any]:
    def weights(prefix: str) -> dict[str, int]:
        return {f"{prefix}.resources.{name}": ACCELERATOR_WEIGHT for name in needs.accelerators}

    arguments: dict[str, dict[str, Any]] = {"binpack": {"binpack.weight": _NODE_PACKING, **weights("binpack")}}
    if needs.topology:
        packing = {"hypernode.binpack.cpu": 1, "hypernode.binpack.memory": 2, **weights("hypernode.binpack")}
        arguments["network-topology-aware"] = {
            "weight": _RACK_PACKING,
            **(packing if volcano.has("hypernode-binpack") else {}),
        }
    else:
        # For affinity and tolerations only: its two default scores would undo the packing.
        arguments["nodeorder"] = {"leastrequested.weight": 0, "balancedresource.weight": 0}
    if needs.scoring and volcano.has("pod-scoring"):
        by_resource = {"cpu": 1, "memory": 1} | dict.fromkeys(needs.accelerators, ACCELERATOR_WEIGHT)
        arguments["resource-strategy-fit"] = {
            "resourceStrategyFitWeight": _OWN_CHOICE,
            "resources": {name: {"type": "MostAllocated", "weight": weight} for name, weight in by_resource.items()},
        }
    return {plugin: {"arguments": settings} for plugin, settings in arguments.items()}
