"""The times in a dump."""

from datetime import UTC, datetime

from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster, per_cluster


def time_of(field: Field) -> datetime | None:
    try:
        time = datetime.fromisoformat(field.text)
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


@per_cluster
def taken_at(cluster: Cluster) -> datetime | None:
    """The latest time that the dump shows. Nodes report every five minutes, so ages counted from it are that close."""
    nodes = [node.written.resource for node in cluster.nodes]
    times = [each.metadata["creationTimestamp"] for each in (*nodes, *cluster.resources)]
    for each in (*nodes, *cluster.resources):
        for condition in each["status"]["conditions"]:
            times += (condition["lastHeartbeatTime"], condition["lastTransitionTime"])
    return max(filter(None, map(time_of, {each.text: each for each in times}.values())), default=None)
