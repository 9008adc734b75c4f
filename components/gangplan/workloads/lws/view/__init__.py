"""LeaderWorkerSets, whose replicas each have a leader and its workers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.kube.names import created_name, is_dns_label
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.edits import fixed_except
from gangplan.view.integration import Integration
from gangplan.view.obstacles import Obstacle, Obstacles, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Role, Workload
from gangplan.view.workload_kind import WorkloadKind
from gangplan.view.workloads import workloads
from gangplan.workloads.lws.view.kai import LwsOnKai
from gangplan.workloads.lws.view.shape import (
    EXCLUSIVE_TOPOLOGY,
    GROUP_INDEX,
    LEADER,
    LEADER_WORKER_SET,
    SUB_GROUP_EXCLUSIVE_TOPOLOGY,
    LwsCause,
    SetShape,
)
from gangplan.workloads.lws.view.volcano import LwsOnVolcano, LwsPodsOnVolcano, provider_of, uses_provider


class LeaderWorkerSet(WorkloadKind):
    group_kinds = (LEADER_WORKER_SET,)
    integrations = (LwsPodsOnVolcano, LwsOnKai)
    keys = (EXCLUSIVE_TOPOLOGY, SUB_GROUP_EXCLUSIVE_TOPOLOGY)
    is_whole_gang = True

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        shape = SetShape(resource)
        return shape.roles(shape.replicas)

    def integration(self, cluster: Cluster, workload: Workload) -> type[Integration] | None:
        return LwsOnVolcano if uses_provider(cluster, workload) else super().integration(cluster, workload)

    def rejections(self, cluster: Cluster, workload: Workload) -> Obstacles:
        for at, why, fix in _refusals(SetShape(workload.resource)):
            yield Obstacle(LwsCause.REFUSED, at, f"is refused by its webhook, since {why}", fix)

    def obstacles(self, cluster: Cluster, workload: Workload, group: PodGroup) -> Iterator[Reason]:
        shape = SetShape(workload.resource)
        is_guessed = workload.scheduler == "volcano" and provider_of(cluster) is None
        if is_guessed:
            yield "the input does not say whether its controller makes PodGroups for Volcano"
        elif (delay := shape.workers_delay) and _counts_workers(workload, group):
            state = "ready" if shape.waits_for_ready_leader else "scheduled"
            reason = (
                f"waits for workers that {delay.path[-1]}: {delay.text} creates only once their leader is {state}, "
                "and the leader waits for its gang"
            )
            fix = "use LeaderCreated" if shape.waits_for_ready_leader else "ask the scheduler for the domain instead"
            yield Obstacle(LwsCause.WAITS_FOR_ITSELF, delay, reason, f"remove it, and {fix}")
        if shape.waits_for_ready_leader:
            yield "its leader starts alone, and may leave no room for the workers"
        yield from (f"the pod affinity of {key} is not worked out" for key in self.keys if workload.annotations[key])

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """A PodGroup keeps its queue, and the webhook refuses a new subGroupSize. The rest is rolled out."""
        size = SetShape(Resource(body)).sub_group_size.integer(0) or None
        return {**fixed_except(body), "spec": {"leaderWorkerTemplate": {"subGroupPolicy": {"subGroupSize": size}}}}


@per_cluster
def leader_worker_sets(cluster: Cluster) -> Sequence[Workload]:
    return [each for each in workloads(cluster) if each.resource.id.group_kind == LEADER_WORKER_SET]


def _counts_workers(workload: Workload, group: PodGroup) -> bool:
    """Whether the PodGroup has leaders, and cannot start with them alone."""
    leaders = sum(role.count for role in workload.roles if role.name == LEADER)
    if not leaders or len(workload.roles) == 1:
        return False
    if workload.scheduler == "kai" and not workload.joins:  # it asks for the leader alone, until that is bound
        return not SetShape(workload.resource).waits_for_ready_leader
    return group.spec["minMember"].integer(0) > leaders or any(
        GROUP_INDEX in each["matchLabelKeys"].texts
        and each["subGroupSize"].integer(1) > 1
        and each["minSubGroups"].integer(0) > 0
        for each in group.spec["subGroupPolicy"]
    )


def _refusals(shape: SetShape) -> Iterator[tuple[Field, str, str]]:
    resource, size, written = shape.resource, shape.size, shape.sub_group_size
    if (name := created_name(resource.metadata)) and not (is_dns_label(name) and name[0].isalpha()):
        fix = "start it with a letter, and use at most 63 lower-case letters, digits and hyphens"
        yield resource.metadata["name"], "its name is also that of a Service", fix
    for count in (shape.group["size"], written):
        if count.integer(1) < 1:
            yield count, f"{count.path[-1]} is {count.text}", "write 1 or more"
    if (policy := shape.group["subGroupPolicy"]) and not written:
        yield policy, "its subGroupPolicy has no subGroupSize", "add subGroupSize, or remove subGroupPolicy"
    if not policy and (exclusive := resource.annotations[SUB_GROUP_EXCLUSIVE_TOPOLOGY]):
        yield exclusive, f"it has {SUB_GROUP_EXCLUSIVE_TOPOLOGY} but no subgroups", "add subGroupPolicy.subGroupSize"
    wholes = [size - 1] if shape.excludes_leader else [size, size - 1]
    if (part := written.integer(0)) > 0 and (part > size or all(whole % part for whole in wholes)):
        fix = f"choose a subGroupSize that divides {' or '.join(str(whole or 1) for whole in wholes)}"
        yield written, f"a replica of {size} cannot be cut into subgroups of {part}", fix
