from typing import Any, TypedDict

import pulumi

from gangplan.components.arguments import KaiArgs, VolcanoArgs
from gangplan.components.base import deploy, external, plain_name, publish, split_arguments, with_pool
from gangplan.plan import Plan, plan_value


class NodeGroupsArgs(TypedDict, total=False):
    """Values of the node label volcano.sh/nodegroup-name."""

    required: list[str]
    """The groups that it runs on."""
    preferred: list[str]
    """More groups that it runs on, at a lower score."""
    forbidden: list[str]
    """Groups taken out of the two lists above."""
    avoided: list[str]
    """Groups that it may use, at the lowest score."""


class QueueArgs(TypedDict, total=False):
    volcano: VolcanoArgs
    """The cluster's Volcano."""
    protect: bool
    """Refuse to delete the objects."""
    adopt: bool
    """Take over objects that already exist, instead of failing."""
    ignore: dict[str, str]
    """Rules to silence: the rule's id, and why it does not apply."""
    kai: KaiArgs
    """The cluster's KAI Scheduler, instead of volcano."""
    name: str
    """The queue's name. By default the component's."""
    parent: pulumi.Input[str]
    """The queue above it. Another Queue's name output also orders the two."""
    policy: pulumi.Input[str]
    """Volcano: the policy whose scheduler places its pods."""
    guarantee: dict[str, Any]
    """Volcano: quantities that are held back even when idle."""
    deserved: dict[str, Any]
    """Its share, in quantities. KAI calls it quota."""
    limit: dict[str, Any]
    """Its ceiling, in quantities. A resource left out is unlimited."""
    weight: float
    """Its part of what is left over."""
    priority: int
    """A queue of higher priority is served first."""
    node_groups: NodeGroupsArgs
    """Volcano: the nodes that it may use."""
    pool: str
    """KAI: its node pool. Give it to its children and workloads too, as they do not see this component."""
    namespaces: list[str]
    """Who may submit to it. It is recorded for gangplan check, and only a whole spec can have it enforced."""
    reclaimable: bool
    """Volcano: whether others may take back what it borrowed."""
    display_name: str
    """KAI: a name for people."""
    preempt_min_runtime: str
    """KAI: how long work runs before it can be preempted."""
    reclaim_min_runtime: str
    """KAI: how long work runs before it can be reclaimed."""
    labels: dict[str, str]
    """Labels for the object."""
    annotations: dict[str, str]
    """Annotations for the object."""


class Queue(pulumi.ComponentResource):
    """One queue on Volcano or KAI."""

    name: pulumi.Output[str]
    """The queue's name, once it exists."""
    labels: pulumi.Output[dict[str, str]]
    """The labels that send a workload to this queue, and to its node pool."""

    def __init__(self, name: str, args: QueueArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        queue = plain_name(args, name)

        def plan(args: dict[str, Any]) -> Plan:
            spec, entry = split_arguments(args)
            queues = external([entry.get("parent")]) | {queue: entry}
            spec = with_pool(spec, entry.get("pool"))
            return plan_value(spec | {"queues": queues, "policies": external([entry.get("policy")])})

        # Alone, it cannot know whether others name it as their parent.
        deployed = deploy(self, "Queue", name, opts, args, plan, only=("queues",), parent_queues=[queue])
        self.name = deployed.once_there(queue)
        self.labels = deployed.once_there(deployed.queues[queue].queue_labels(deployed.spec, deployed.manifests[-1]))
        publish(self)
