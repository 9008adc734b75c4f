from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypedDict

import pulumi

from gangplan.components.base import deploy, publish
from gangplan.deploy.treatment import is_placed_workload
from gangplan.plan import Plan, plan_file, plan_value
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.spec import Spec


class SchedulingArgs(TypedDict, total=False):
    spec_file: str
    """The path of a spec. Pulumi runs a program in the folder of its main file."""
    spec: Any
    """The spec itself, as a mapping or a gangplan.Spec."""


class Scheduling(pulumi.ComponentResource):
    """Everything in one spec: queues, policies, schedulers, topologies, priority classes and workloads."""

    queues: pulumi.Output[dict[str, str]]
    """Each queue's name, and the schedulerName that its pods must ask for."""
    topologies: pulumi.Output[list[str]]
    """The names of the topologies."""
    workloads: pulumi.Output[dict[str, str]]
    """Each workload's object, as namespace/name."""
    chart_values: pulumi.Output[dict[str, Any]]
    """Values for the scheduler's own Helm chart: Volcano's, if the spec has both."""
    chart_values_by_scheduler: pulumi.Output[dict[str, Any]]
    """The same for each scheduler, under its key in the spec."""

    def __init__(self, name: str, args: SchedulingArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        deployed = deploy(self, "Scheduling", name, opts, args, _plan)
        queues = {key: each.scheduler_name(deployed.spec.queues[key].policy) for key, each in deployed.queues.items()}
        placed = filter(is_placed_workload, deployed.manifests)
        workloads = {str(each.entry[1]): f"{each.id.namespace}/{each.id.name}" for each in placed}
        self.queues = deployed.once_there(queues, "queues")
        self.topologies = deployed.once_there(sorted(deployed.spec.topologies), "topologies")
        self.workloads = deployed.once_there(workloads, *WORKLOAD_SECTIONS)
        self.chart_values = deployed.chart_values
        self.chart_values_by_scheduler = deployed.chart_values_by_scheduler
        publish(self)


def _plan(args: dict[str, Any]) -> Plan:
    if args.keys() == {"specFile"}:
        return plan_file(Path(args["specFile"]))
    if args.keys() == {"spec"} and isinstance(args["spec"], Mapping | Spec):
        return plan_value(args["spec"])
    raise pulumi.RunError("Scheduling takes either spec_file, a path, or spec, a mapping or a gangplan.Spec")
