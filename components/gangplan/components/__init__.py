"""The Pulumi components. They hold no manifest: they register what the compiler made, with the right options."""

from gangplan.components.arguments import KaiArgs, VolcanoArgs
from gangplan.components.queue import Queue, QueueArgs
from gangplan.components.scheduling import Scheduling, SchedulingArgs
from gangplan.components.scheduling_policy import SchedulingPolicy, SchedulingPolicyArgs
from gangplan.components.topology import Topology, TopologyArgs
from gangplan.components.volcano_scheduler import VolcanoScheduler, VolcanoSchedulerArgs
from gangplan.components.workload import RayWorkload, RayWorkloadArgs, Workload, WorkloadArgs

__all__ = [
    "KaiArgs",
    "Queue",
    "QueueArgs",
    "RayWorkload",
    "RayWorkloadArgs",
    "Scheduling",
    "SchedulingArgs",
    "SchedulingPolicy",
    "SchedulingPolicyArgs",
    "Topology",
    "TopologyArgs",
    "VolcanoArgs",
    "VolcanoScheduler",
    "VolcanoSchedulerArgs",
    "Workload",
    "WorkloadArgs",
]
