from collections.abc import Mapping
from typing import Any, Required, TypedDict

import pulumi

from gangplan.components.arguments import KaiArgs, PlacementArgs, VolcanoArgs
from gangplan.components.base import deploy, external, plain_name, publish, split_arguments, with_pool
from gangplan.plan import Plan, plan_value
from gangplan.source.tree import value_at
from gangplan.spec.python_values import tree_of


class KubeRayArgs(TypedDict, total=False):
    """The cluster's KubeRay operator."""

    version: Required[str]
    """The installed version, with its patch number."""
    batch_scheduler: str
    """The operator's own setting: none, volcano or kai-scheduler."""


class GroupArgs(TypedDict, total=False):
    """Settings for one role of a workload."""

    placement: PlacementArgs
    """A domain for this group alone, or for each segment."""
    segment: int
    """How many of its pods share one domain."""
    gpu_fraction: float
    """KAI: the part of a GPU that each pod gets."""
    gpu_memory: str
    """KAI: the same as an amount of its memory, such as 10Gi."""
    gpu_devices: int
    """KAI: of how many GPUs it gets that."""
    gpu_container: str
    """KAI: the container that gets it."""


class WorkloadArgs(TypedDict, total=False):
    volcano: VolcanoArgs
    """The cluster's Volcano."""
    adopt: bool
    """Take over objects that already exist, instead of failing."""
    ignore: dict[str, str]
    """Rules to silence: the rule's id, and why it does not apply."""
    kai: KaiArgs
    """The cluster's KAI Scheduler, instead of volcano."""
    kuberay: KubeRayArgs
    """The cluster's KubeRay operator, for Ray's kinds."""
    operators: dict[str, Any]
    """The cluster's other operators, as under `operators` in a spec."""
    name: str
    """The object's name, if the manifest has none. By default the component's."""
    manifest: Required[Any]
    """An object of any kind that a spec can place: a path, or the object."""
    queue: pulumi.Input[str]
    """Its queue. A Queue's name output also orders the two."""
    policy: pulumi.Input[str]
    """Volcano: the policy of that queue, unless it is the default one."""
    pool: str
    """KAI: the node pool of that queue, unless it is the default one."""
    priority_class: pulumi.Input[str]
    """Its priority class."""
    levels: list[Any]
    """The levels of the topology that its placements name, as that Topology has them."""
    placement: PlacementArgs
    """A domain for the whole gang."""
    groups: dict[str, GroupArgs]
    """By role, as the manifest names it."""
    scoring: str
    """Volcano: pack or spread, for this job alone."""
    on_immutable_change: str
    """fail or replace: what to do with an edit that a running workload would ignore or refuse."""


class RayWorkloadArgs(TypedDict, total=False):
    volcano: VolcanoArgs
    """The cluster's Volcano."""
    adopt: bool
    """Take over objects that already exist, instead of failing."""
    ignore: dict[str, str]
    """Rules to silence: the rule's id, and why it does not apply."""
    kai: KaiArgs
    """The cluster's KAI Scheduler, instead of volcano."""
    kuberay: Required[KubeRayArgs]
    """The cluster's KubeRay operator."""
    name: str
    """The object's name, if the manifest has none. By default the component's."""
    manifest: Required[Any]
    """A RayCluster or RayJob: a path, or the object."""
    queue: pulumi.Input[str]
    """Its queue. A Queue's name output also orders the two."""
    policy: pulumi.Input[str]
    """Volcano: the policy of that queue, unless it is the default one."""
    pool: str
    """KAI: the node pool of that queue, unless it is the default one."""
    priority_class: pulumi.Input[str]
    """Its priority class."""
    levels: list[Any]
    """The levels of the topology that its placements name, as that Topology has them."""
    placement: PlacementArgs
    """A domain for the whole gang."""
    groups: dict[str, GroupArgs]
    """By groupName; the head is headgroup."""
    scoring: str
    """Volcano: pack or spread, for this job alone."""
    on_immutable_change: str
    """fail or replace: what to do with an edit that a running cluster would ignore."""


class Workload(pulumi.ComponentResource):
    """A job or a service of any kind that a spec can place, in a queue and a topology."""

    name: pulumi.Output[str]
    """The object's name, once it exists."""
    namespace: pulumi.Output[str]
    """The object's namespace."""

    def __init__(self, name: str, args: WorkloadArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        self.name, self.namespace = _deploy(self, "Workload", "workloads", name, args, opts)
        publish(self)


class RayWorkload(pulumi.ComponentResource):
    """A RayCluster or RayJob in a queue, placed in a topology."""

    name: pulumi.Output[str]
    """The object's name, once it exists."""
    namespace: pulumi.Output[str]
    """The object's namespace."""

    def __init__(self, name: str, args: RayWorkloadArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        self.name, self.namespace = _deploy(self, "RayWorkload", "ray", name, args, opts)
        publish(self)


def _deploy(
    component: pulumi.ComponentResource,
    kind: str,
    section: str,
    name: str,
    args: Mapping[str, Any],
    opts: pulumi.ResourceOptions | None,
) -> tuple[pulumi.Output[str], pulumi.Output[str]]:
    """The object's name and namespace."""
    workload = plain_name(args, name)

    def plan(args: dict[str, Any]) -> Plan:
        spec, entry = split_arguments(args, "levels", "policy", "pool")
        surroundings = {
            "queues": external([args.get("queue")], policy=args.get("policy"), pool=args.get("pool")),
            "policies": external([args.get("policy")]),
            "priorityClasses": external([args.get("priorityClass")]),
            "topologies": external(_topologies_named(tree_of(entry)), levels=args.get("levels")),
        }
        return plan_value(with_pool(spec, args.get("pool")) | surroundings | {section: {workload: entry}})

    deployed = deploy(component, kind, name, opts, args, plan, only=(section,))
    placed = deployed.manifests[-1].id
    return deployed.once_there(placed.name), deployed.once_there(placed.namespace)


def _topologies_named(entry: dict[str, Any]) -> list[Any]:
    groups = entry["groups"].values() if isinstance(entry.get("groups"), dict) else ()
    return [value_at(placed, ("placement", "topology")) for placed in (entry, *groups)]
