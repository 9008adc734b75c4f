from typing import Any, Required, TypedDict

import pulumi

from gangplan.components.arguments import VolcanoArgs
from gangplan.components.base import deploy, external, plain_name, publish, split_arguments
from gangplan.deploy.treatment import SchedulerDeployer
from gangplan.plan import Plan, plan_value
from gangplan.source.tree import value_at

BASE_POLICY = "default"
VOLCANO = SchedulerDeployer.registered()["volcano"]


class PolicyArgs(TypedDict, total=False):
    """One configuration of Volcano's scheduler."""

    actions: list[str]
    """What each cycle does, in order."""
    tiers: list[list[str]]
    """The plugins, tier by tier."""
    add_plugins: list[str]
    """Instead of tiers: more plugins, after those that it derives or inherits."""
    plugins: dict[str, Any]
    """Each plugin's switches and arguments, by upstream's names."""
    configurations: dict[str, Any]
    """Each action's arguments."""
    metrics: dict[str, Any]
    """Where the usage and rescheduling plugins read load."""
    shares_nodes: bool
    """Accept that another policy reaches the same nodes."""


class SchedulingPolicyArgs(TypedDict, total=False):
    volcano: Required[VolcanoArgs]
    """The cluster's Volcano."""
    protect: bool
    """Refuse to delete the objects."""
    adopt: bool
    """Take over objects that already exist, instead of failing."""
    ignore: dict[str, str]
    """Rules to silence: the rule's id, and why it does not apply."""
    actions: list[str]
    """What each cycle does, in order."""
    tiers: list[list[str]]
    """The plugins, tier by tier."""
    add_plugins: list[str]
    """Instead of tiers: more plugins, after those that it derives or inherits."""
    plugins: dict[str, Any]
    """Each plugin's switches and arguments, by upstream's names."""
    configurations: dict[str, Any]
    """Each action's arguments."""
    metrics: dict[str, Any]
    """Where the usage and rescheduling plugins read load."""
    shares_nodes: bool
    """Accept that another policy reaches the same nodes."""
    name: str
    """The policy's name. By default the component's."""
    base: PolicyArgs
    """The base scheduler's policy, to inherit from and to check against. It is not deployed."""
    queues: list[str]
    """The names of the queues whose pods volcano.routing sends to this policy."""


class SchedulingPolicy(pulumi.ComponentResource):
    """A further policy on Volcano: its ConfigMap, its own scheduler, and the routing of its queues' pods."""

    name: pulumi.Output[str]
    """The policy's name, once its scheduler runs."""
    scheduler_name: pulumi.Output[str]
    """What its pods must ask for."""
    config_map_name: pulumi.Output[str]
    """The ConfigMap that holds its configuration."""

    def __init__(self, name: str, args: SchedulingPolicyArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        policy = plain_name(args, name)
        if policy == BASE_POLICY:
            raise pulumi.RunError("the default policy runs in the base scheduler: give it to VolcanoScheduler")

        def plan(args: dict[str, Any]) -> Plan:
            spec, entry = split_arguments(args, "base", "queues")
            if not args.get("queues") and value_at(spec, ("volcano", "routing")) == "admissionPolicy":
                raise pulumi.RunError(f"routing needs the queues of policy {policy}: pass their names as queues")
            # A policy is deployed only while a queue uses it, and here the queues may be in another stack.
            queues = external(args.get("queues") or [policy], policy=policy)
            policies = {BASE_POLICY: args.get("base", {"external": True}), policy: entry}
            return plan_value(spec | {"policies": policies, "queues": queues})

        deployed = deploy(self, "SchedulingPolicy", name, opts, args, plan, only=("policies", policy))
        self.name = deployed.once_there(policy)
        self.scheduler_name = deployed.once_there(VOLCANO.scheduler_name(policy))
        self.config_map_name = deployed.once_there(deployed.manifests[0].id.name)
        publish(self)
