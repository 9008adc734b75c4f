"""A LeaderWorkerSet's fields, with their defaults."""

from dataclasses import dataclass
from enum import Enum, auto

from gangplan.kube.field import Field, Resource
from gangplan.view.workload import Role

LEADER_WORKER_SET = ("leaderworkerset.x-k8s.io", "LeaderWorkerSet")
EXCLUSIVE_TOPOLOGY = "leaderworkerset.sigs.k8s.io/exclusive-topology"
SUB_GROUP_EXCLUSIVE_TOPOLOGY = "leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology"
SET_NAME = "leaderworkerset.sigs.k8s.io/name"
GROUP_INDEX = "leaderworkerset.sigs.k8s.io/group-index"
SUB_GROUP_INDEX = "leaderworkerset.sigs.k8s.io/subgroup-index"
LEADER, WORKERS = "leader", "workers"


class LwsCause(Enum):
    REFUSED = auto()
    WAITS_FOR_ITSELF = auto()
    SEGMENTS = auto()


@dataclass(eq=False)
class SetShape:
    resource: Resource

    @property
    def group(self) -> Field:
        return self.resource["spec"]["leaderWorkerTemplate"]

    @property
    def replicas(self) -> int:
        return max(self.resource["spec"]["replicas"].integer(1), 0)

    @property
    def size(self) -> int:
        """The pods of one replica, with its leader."""
        return max(self.group["size"].integer(1), 1)

    @property
    def leader(self) -> Field:
        return self.group["leaderTemplate"] or self.worker

    @property
    def worker(self) -> Field:
        return self.group["workerTemplate"]

    @property
    def sub_group_size(self) -> Field:
        return self.group["subGroupPolicy"]["subGroupSize"]

    @property
    def segments(self) -> int:
        """Of one replica. Where their size divides the workers, the leader is one more in the first, or in none."""
        size = max(self.sub_group_size.integer(1), 1)
        return (self.size if (self.size - 1) % size else self.size - 1) // size

    @property
    def excludes_leader(self) -> bool:
        return self.group["subGroupPolicy"]["subGroupPolicyType"].text == "LeaderExcluded"

    @property
    def startup_policy(self) -> Field:
        return self.resource["spec"]["startupPolicy"]

    @property
    def waits_for_ready_leader(self) -> bool:
        return self.size > 1 and self.startup_policy.text == "LeaderReady"

    @property
    def workers_delay(self) -> Field:
        """What keeps the workers from being created along with their leader, if anything does."""
        return self.startup_policy if self.waits_for_ready_leader else self.resource.annotations[EXCLUSIVE_TOPOLOGY]

    def roles(self, replicas: int = 1) -> tuple[Role, ...]:
        leaders = Role(LEADER, self.leader, replicas)
        return (leaders, Role(WORKERS, self.worker, replicas * (self.size - 1))) if self.size > 1 else (leaders,)
