from typing import Any, Required, TypedDict

import pulumi

from gangplan.components.arguments import VolcanoArgs
from gangplan.components.base import deploy, publish, split_arguments
from gangplan.components.scheduling_policy import BASE_POLICY, VOLCANO, PolicyArgs
from gangplan.plan import Plan, plan_value
from gangplan.spec.python_values import tree_of


class VolcanoSchedulerArgs(TypedDict, total=False):
    volcano: Required[VolcanoArgs]
    """The cluster's Volcano."""
    protect: bool
    """Refuse to delete the objects."""
    adopt: bool
    """Take over objects that already exist, instead of failing."""
    ignore: dict[str, str]
    """Rules to silence: the rule's id, and why it does not apply."""
    policy: PolicyArgs
    """Its configuration. What is left out is derived."""
    managed_by: str
    """gangplan, or chart to emit nothing and feed chart_values to Volcano's chart."""
    replicas: int
    """One is elected; the rest stand by."""
    percentage_nodes_to_find: int
    """How much of the cluster is scored."""
    image: pulumi.Input[str]
    """By default, upstream's image of this version."""
    image_pull_secrets: list[pulumi.Input[str]]
    """Names of Secrets in the namespace."""
    resources: dict[str, Any]
    """As on a container."""
    tolerations: list[dict[str, Any]]
    """As on a pod."""
    node_selector: dict[str, str]
    """Where the scheduler itself runs."""
    affinity: dict[str, Any]
    """As on a pod."""
    flags: dict[str, Any]
    """Other flags of vc-scheduler, by name."""


class VolcanoScheduler(pulumi.ComponentResource):
    """Volcano's base scheduler: its configuration, Deployment, account and Service."""

    scheduler_name: pulumi.Output[str]
    """What its pods must ask for, once it runs."""
    config_map_name: pulumi.Output[str]
    """The ConfigMap that holds its configuration."""
    chart_values: pulumi.Output[dict[str, Any]]
    """Values for Volcano's own Helm chart."""

    def __init__(self, name: str, args: VolcanoSchedulerArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        deployed = deploy(self, "VolcanoScheduler", name, opts, args, _plan)
        assert deployed.spec.volcano  # a spec with policies and no Volcano has been refused
        self.scheduler_name = deployed.once_there(VOLCANO.scheduler_name(BASE_POLICY))
        self.config_map_name = deployed.once_there(f"{deployed.spec.volcano.release}-scheduler-configmap")
        self.chart_values = deployed.chart_values
        publish(self)


def _plan(args: dict[str, Any]) -> Plan:
    spec, settings = split_arguments(args, "policy")
    if isinstance(volcano := tree_of(spec.get("volcano")), dict):
        spec["volcano"] = volcano | {"scheduler": (volcano.get("scheduler") or {}) | settings}
    return plan_value(spec | {"policies": {BASE_POLICY: args.get("policy", {})}})
