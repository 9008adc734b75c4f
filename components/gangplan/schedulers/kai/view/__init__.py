"""KAI's objects as queues, shards and topologies."""

from collections.abc import Iterable, Sequence
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.schedulers.kai.names import (
    KAI_GPU_FRACTION,
    KAI_MIN_MEMBER,
    KAI_NODE_POOL,
    KAI_PLACEMENT_KEYS,
    KAI_POD_GROUP,
    KAI_POD_GROUP_KEY,
    KAI_PREEMPTIBILITY,
    KAI_PRIORITY_CLASS,
    KAI_QUEUE,
    KAI_QUEUE_KEY,
    KAI_SEGMENT_PREFIX,
    KAI_TOP_OWNER,
)
from gangplan.schedulers.kai.view.integration import DELAYS, KaiIntegration
from gangplan.schedulers.kai.view.labels import kai_queue_key, kai_scheduler_name
from gangplan.schedulers.kai.view.queues import kai_queues
from gangplan.schedulers.kai.view.topologies import kai_topologies
from gangplan.source.reader import read_text
from gangplan.view.cluster import Cluster
from gangplan.view.queues import QueueTree
from gangplan.view.scheduler import SchedulerView
from gangplan.view.topologies import LabelTopology


class KaiView(SchedulerView):
    queue_kind = KAI_QUEUE
    parent_key = "parentQueue"
    pod_group_kind = KAI_POD_GROUP
    keys_read_at_start = (KAI_QUEUE_KEY, KAI_PRIORITY_CLASS, *KAI_PLACEMENT_KEYS)
    pod_group_key = KAI_POD_GROUP_KEY
    integration = KaiIntegration
    keys = (
        *KAI_PLACEMENT_KEYS,
        *DELAYS.values(),
        KAI_QUEUE_KEY,
        KAI_NODE_POOL,
        KAI_GPU_FRACTION,
        KAI_MIN_MEMBER,
        KAI_PREEMPTIBILITY,
    )
    similar_keys = (KAI_SEGMENT_PREFIX,)
    other_names = ("kai",)
    rewrites_priority = True

    def scheduler_names(self, cluster: Cluster) -> Sequence[str]:
        return [kai_scheduler_name(cluster)]

    def queues(self, cluster: Cluster) -> QueueTree[Any]:
        return kai_queues(cluster)

    def queue_keys(self, cluster: Cluster) -> Sequence[str]:
        return [kai_queue_key(cluster)]

    def label_topologies(self, cluster: Cluster) -> Iterable[LabelTopology]:
        return kai_topologies(cluster).values()

    def noted_owners(self, resource: Resource) -> Iterable[Field]:
        """The PodGroup for a Deployment belongs to a pod, and names the Deployment only in an annotation."""
        noted = resource.annotations[KAI_TOP_OWNER].text
        return Field(resource, (), read_text(noted).documents) if noted else ()
