"""Workloads whose verdict would rest on a placeholder, or on a value that a patch replaces."""

from collections.abc import Sequence

from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.declared_kinds import kinds_of
from gangplan.view.scheduler import pod_group_kinds
from gangplan.view.workload import Workload


def unsettled(cluster: Cluster, workload: Workload) -> tuple[str, ...]:
    """The reasons, which are none for input that is final."""
    if not cluster.unsettled:
        return ()
    own = (workload.resource, workload.pod_group, *(role.template.resource for role in workload.roles))
    ids = dict.fromkeys(each.id for each in own if each and each.id in cluster.unsettled)
    return (*(f"{each} {cluster.unsettled[each]}" for each in ids), *_shared(cluster)[:1])


@per_cluster
def _shared(cluster: Cluster) -> Sequence[str]:
    """Queues, nodes and configuration bear on every workload."""
    of_one_workload = {*kinds_of(cluster), *pod_group_kinds()}
    return [f"{each} {why}" for each, why in cluster.unsettled.items() if each.group_kind not in of_one_workload]
