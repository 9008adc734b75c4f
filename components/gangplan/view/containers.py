"""The containers of Deployments, which is how upstream's own programs appear in an input."""

from collections.abc import Sequence

from gangplan.kube import kinds
from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster, per_cluster


@per_cluster
def deployed_containers(cluster: Cluster) -> Sequence[Field]:
    pods = (deployment["spec"]["template"]["spec"] for deployment in cluster.of_kind(kinds.DEPLOYMENT))
    return [container for pod in pods for container in pod["containers"]]
