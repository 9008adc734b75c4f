"""What the rest of a spec asks of Volcano's scheduler."""

from dataclasses import dataclass

from gangplan.catalogue.resources import is_accelerator
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.workload_kind import placeable_kinds
from gangplan.kube.pods import container_requests
from gangplan.schedulers.volcano.compiler.queues import policy_of
from gangplan.schedulers.volcano.names import BASE_POLICY

_USUAL_ACCELERATOR = "nvidia.com/gpu"


@dataclass(eq=False)
class Needs:
    quotas: bool
    weights: bool
    shares: bool
    tree: bool
    capped_parents: bool
    node_groups: bool
    further_policies: bool
    preemption: bool
    topology: bool
    scoring: bool
    accelerators: tuple[str, ...]

    @classmethod
    def of(cls, compilation: Compilation) -> "Needs":
        spec, queues = compilation.spec, compilation.queues_on("volcano")
        parents = {queue.parent for queue in queues.values()} - {None, "root"}
        classes = [priority for priority in spec.priority_classes.values() if not priority.external]
        priorities = len(classes) + any(not workload.priority_class for workload in spec.placed_workloads.values())
        return cls(
            quotas=any(queue.limit or queue.guarantee for queue in queues.values()),
            weights=any(queue.weight != 1 for queue in queues.values()),
            shares=any(queue.deserved for queue in queues.values()),
            tree=bool(parents),
            capped_parents=any(queue.limit for name, queue in queues.items() if name in parents),
            node_groups=any(queue.node_groups for queue in queues.values()),
            further_policies=any(policy_of(spec, name) != BASE_POLICY for name in queues),
            preemption=priorities > 1 and any(priority.preemption_policy != "Never" for priority in classes),
            topology=bool(compilation.topologies_on("volcano")),
            scoring=any(workload.scoring for workload in spec.placed_workloads.values()),
            accelerators=_accelerators(compilation),
        )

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
            "the reclaim action": self.shares,
            "the preempt action": self.preemption,
        }
        return [words for words, is_wanted in wanted.items() if is_wanted]


def _accelerators(compilation: Compilation) -> tuple[str, ...]:
    named = {resource for node in compilation.nodes for resource in node.allocatable}
    for queue in compilation.queues_on("volcano").values():
        named.update(queue.guarantee, queue.deserved, queue.limit)
    for entry, workload in compilation.spec.placed_workloads.items():
        body = workload.manifest
        if isinstance(body, dict) and (kind := placeable_kinds(entry).get(str(body.get("kind")))):
            named.update(*(container_requests(role.spec) for role in kind.roles(body)))
    return tuple(sorted(filter(is_accelerator, named))) or (_USUAL_ACCELERATOR,)
