"""Rules about KAI's queues, shards and Config."""

from gangplan.kube import kinds
from gangplan.view.cluster import Cluster


def apply_to(cluster: Cluster) -> bool:
    return any(map(cluster.of_kind, (kinds.KAI_QUEUE, kinds.KAI_SHARD, kinds.KAI_CONFIG)))
