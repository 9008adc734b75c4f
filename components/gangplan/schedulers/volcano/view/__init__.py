"""Volcano's objects as queues, HyperNodes and schedulers."""

from collections.abc import Iterable, Sequence
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.schedulers.volcano.names import (
    BASE_SCHEDULER,
    DISCOVERY_SOURCE,
    HYPERNODE,
    SCORING_TYPE,
    SCORING_WEIGHTS,
    VOLCANO_MIN_MEMBER,
    VOLCANO_POD_GROUP,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_QUEUE,
    VOLCANO_QUEUE_KEY,
    VOLCANO_QUEUE_KEYS,
    VOLCANO_TOPOLOGY_KEYS,
)
from gangplan.schedulers.volcano.view.deployments import schedulers
from gangplan.schedulers.volcano.view.hypernodes import discovered_topologies
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.schedulers.volcano.view.queues import DEFAULT, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.queues import QueueTree
from gangplan.view.scheduler import SchedulerView
from gangplan.view.topologies import LabelTopology
from gangplan.view.workload import first_set, implied


class VolcanoView(SchedulerView):
    queue_kind = VOLCANO_QUEUE
    parent_key = "parent"
    pod_group_kind = VOLCANO_POD_GROUP
    keys_read_at_start = VOLCANO_QUEUE_KEYS
    pod_group_key = VOLCANO_POD_GROUP_KEY
    integration = VolcanoIntegration
    keys = (
        *VOLCANO_QUEUE_KEYS,
        *VOLCANO_TOPOLOGY_KEYS,
        pod_group_key,
        VOLCANO_MIN_MEMBER,
        SCORING_TYPE,
        SCORING_WEIGHTS,
    )
    similar_keys = ("scheduling.volcano.sh/group-name", DISCOVERY_SOURCE)
    other_names = ("volcano-scheduler", "vc-scheduler")

    def scheduler_names(self, cluster: Cluster) -> Sequence[str]:
        return [BASE_SCHEDULER, *(name for each in schedulers(cluster) for name in each.names)]

    def answers_to(self, cluster: Cluster, scheduler_name: str) -> bool:
        """The scheduler of a further policy need not be in the input."""
        return scheduler_name.partition("-")[0] == BASE_SCHEDULER or super().answers_to(cluster, scheduler_name)

    def queues(self, cluster: Cluster) -> QueueTree[Any]:
        return volcano_queues(cluster)

    def queue_keys(self, cluster: Cluster) -> Sequence[str]:
        return VOLCANO_POD_QUEUE_KEY, VOLCANO_QUEUE_KEY, VOLCANO_MIN_MEMBER

    def queue_of(self, cluster: Cluster, pod_group: Resource) -> Field:
        return first_set([pod_group["spec"]["queue"]], implied(pod_group, DEFAULT))

    def label_topologies(self, cluster: Cluster) -> Iterable[LabelTopology]:
        return discovered_topologies(cluster)

    def is_discovered(self, resource: Resource) -> bool:
        return resource.id.group_kind == HYPERNODE and bool(resource.labels[DISCOVERY_SOURCE])
