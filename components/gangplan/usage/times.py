"""The times in a dump."""

from datetime import UTC, datetime

from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster, per_cluster

_TIMES = ("lastHeartbeatTime", "lastTransitionTime")


def time_of(field: Field) -> datetime | None:
    try:
        time = datetime.fromisoformat(field.text)
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


@per_cluster
def taken_at(cluster: Cluster) -> datetime | None:
    """The latest time that the dump shows. Nodes report every five minutes, so ages counted from it are that close."""
    objects = [*(node.written.resource for node in cluster.nodes), *cluster.resources]
    times = [each.metadata["creationTimestamp"] for each in objects if each.metadata.has_any("creationTimestamp")]
    for each in objects:
        if (status := each["status"]).has_any("conditions"):
            times += (condition[key] for condition in status["conditions"] for key in _TIMES)
    return max(filter(None, map(time_of, {each.text: each for each in times}.values())), default=None)
