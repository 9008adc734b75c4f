"""What the rest of a spec asks of Volcano's scheduler."""

from collections.abc import Iterator

from gangplan.catalogue import product
from gangplan.catalogue.resources import is_accelerator
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.workload_kind import placeable_kinds
from gangplan.kube.objects import ObjectId
from gangplan.kube.pods import container_requests
from gangplan.kube.quantity import Resources, total
from gangplan.schedulers.volcano.compiler.queues import policy_of
from gangplan.schedulers.volcano.names import BASE_POLICY

VGPU_MODE = "deviceshare.VGPUEnable"
_USUAL_ACCELERATOR = "nvidia.com/gpu"


class Needs:
    def __init__(self, compilation: Compilation) -> None:
        spec, queues = compilation.spec, compilation.queues_on("volcano")
        parents = {queue.parent for queue in queues.values()} - {None, "root"}
        classes = [priority for priority in spec.priority_classes.values() if not priority.external]
        priorities = len(classes) + any(not workload.priority_class for workload in spec.placed_workloads.values())
        self.quotas = any(queue.limit or queue.guarantee for queue in queues.values())
        self.weights = any(queue.weight != 1 for queue in queues.values())
        self.shares = any(queue.deserved for queue in queues.values())
        self.tree = bool(parents)
        self.capped_parents = any(queue.limit for name, queue in queues.items() if name in parents)
        self.node_groups = any(queue.node_groups for queue in queues.values())
        self.further_policies = any(policy_of(spec, name) != BASE_POLICY for name in queues)
        self.preemption = priorities > 1 and any(priority.preemption_policy != "Never" for priority in classes)
        self.reclaiming = self.shares or (self.weights and not self.tree)
        # gangreclaim does not ask proportion, and would take from a queue within its weight. Nor does it keep to the
        # nodes of its own policy.
        others_lend = any(each.reclaimable for name, each in queues.items() if policy_of(spec, name) != BASE_POLICY)
        by_gangs = spec.release("volcano").has("gang-eviction")
        self.reclaim_action = "gangreclaim" if by_gangs and self.shares and not others_lend else "reclaim"
        self.preempt_action = "gangpreempt" if by_gangs else "preempt"
        self.topology = bool(compilation.topologies_on("volcano"))
        self.scoring = any(workload.scoring for workload in spec.placed_workloads.values())
        amounts = total(_amounts(compilation))
        named = set(amounts).union(*({*queue.guarantee, *queue.deserved, *queue.limit} for queue in queues.values()))
        self.accelerators = tuple(sorted(filter(is_accelerator, named))) or (_USUAL_ACCELERATOR,)
        modes = product("volcano").plugins["deviceshare"].devices
        self.vgpus = any(amounts.get(resource) for resource, mode in modes.items() if mode == VGPU_MODE)

    def in_words(self) -> list[str]:
        """What a configuration that someone else writes must contain."""
        wanted = {
            "the capacity plugin with enableHierarchy: true": self.tree,
            "the capacity plugin": self.shares and not self.tree,
            "the proportion plugin": self.weights and not (self.shares or self.tree),
            "the proportion or capacity plugin": self.quotas and not (self.weights or self.shares or self.tree),
            "the nodegroup plugin": self.node_groups or self.further_policies,
            "the network-topology-aware plugin": self.topology,
            "the resource-strategy-fit plugin": self.scoring,
            f"the deviceshare plugin with {VGPU_MODE}: true": self.vgpus,
            f"the {self.reclaim_action} action": self.reclaiming,
            f"the {self.preempt_action} action": self.preemption,
        }
        return [words for words, is_wanted in wanted.items() if is_wanted]


def _amounts(compilation: Compilation) -> Iterator[Resources]:
    """What the nodes offer, and what the workloads ask for."""
    yield from (node.allocatable for node in compilation.nodes)
    for entry, workload in compilation.spec.placed_workloads.items():
        body = workload.manifest
        if isinstance(body, dict) and (kind := placeable_kinds(entry[0]).get(ObjectId.of(body).group_kind)):
            yield from (container_requests(role.spec) for role in kind.roles(body))
