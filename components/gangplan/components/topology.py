from typing import Any, Required, TypedDict

import pulumi

from gangplan.components.arguments import KaiArgs, VolcanoArgs
from gangplan.components.base import deploy, plain_name, publish, split_arguments
from gangplan.plan import Plan, plan_value

_INVENTORY = ("nodes", "nodeTypes")


class TopologyArgs(TypedDict, total=False):
    volcano: VolcanoArgs
    """The cluster's Volcano."""
    protect: bool
    """Refuse to delete the objects."""
    adopt: bool
    """Take over objects that already exist, instead of failing."""
    ignore: dict[str, str]
    """Rules to silence: the rule's id, and why it does not apply."""
    kai: KaiArgs
    """The cluster's KAI Scheduler, beside or instead of volcano."""
    name: str
    """The topology's name. By default the component's."""
    levels: Required[list[Any]]
    """Coarsest first. Each has a name and a label, or is one string that is both."""
    hyper_nodes: str
    """Volcano: generate, discovery or external."""
    nodes: Any
    """To generate HyperNodes from: the path of what kubectl get nodes -o yaml prints, or pools by name."""
    node_types: dict[str, Any]
    """What those pools have in common, by name."""


class Topology(pulumi.ComponentResource):
    """A KAI Topology, or a tree of Volcano HyperNodes."""

    name: pulumi.Output[str]
    """The topology's name, once its objects exist."""
    tiers: pulumi.Output[dict[str, int]]
    """Each level's tier on Volcano."""
    labels: pulumi.Output[dict[str, str]]
    """Each level's node label, which is what KAI's annotations name."""
    chart_values: pulumi.Output[dict[str, Any]]
    """Values for Volcano's own Helm chart, which turn discovery on."""

    def __init__(self, name: str, args: TopologyArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        topology = plain_name(args, name)

        def plan(args: dict[str, Any]) -> Plan:
            spec, entry = split_arguments(args, *_INVENTORY)
            return plan_value(spec | {key: args.get(key) for key in _INVENTORY} | {"topologies": {topology: entry}})

        deployed = deploy(self, "Topology", name, opts, args, plan, only=("topologies",))
        model = deployed.spec.topologies[topology]
        self.name = deployed.once_there(topology)
        self.tiers = deployed.once_there({level.name: model.tier_of(level) for level in model.tiered_levels})
        self.labels = deployed.once_there({level.name: level.label for level in model.levels})
        self.chart_values = deployed.chart_values
        publish(self)
