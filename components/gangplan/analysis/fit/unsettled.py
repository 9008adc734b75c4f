"""Workloads whose verdict would rest on a placeholder, or on a value that a patch replaces."""

from collections.abc import Sequence

from gangplan.kube import kinds
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workloads import Workload

_OF_ONE_WORKLOAD = {*kinds.PLAIN_WORKLOADS, *kinds.RAY, kinds.VOLCANO_JOB, kinds.VOLCANO_POD_GROUP, kinds.KAI_POD_GROUP}


def unsettled(cluster: Cluster, workload: Workload) -> tuple[str, ...]:
    """The reasons, which are none for input that is final."""
    if not cluster.unsettled:
        return ()
    own = (workload.resource, workload.pod_group, *(pods.template.resource for pods in workload.pods))
    ids = dict.fromkeys(each.id for each in own if each and each.id in cluster.unsettled)
    return (*(f"{each} {cluster.unsettled[each]}" for each in ids), *_shared(cluster)[:1])


@per_cluster
def _shared(cluster: Cluster) -> Sequence[str]:
    """Queues, nodes and configuration bear on every workload."""
    return [f"{each} {why}" for each, why in cluster.unsettled.items() if each.group_kind not in _OF_ONE_WORKLOAD]
