"""The containers of Deployments, which is how upstream's own programs appear in an input."""

import re
from collections.abc import Iterator, Sequence

from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.objects import ObjectId
from gangplan.view.cluster import Cluster, per_cluster


@per_cluster
def deployed_containers(cluster: Cluster) -> Sequence[Field]:
    pods = (deployment["spec"]["template"]["spec"] for deployment in cluster.of_kind(kinds.DEPLOYMENT))
    return [container for pod in pods for container in pod["containers"]]


def mounted_config_maps(deployment: Resource) -> Iterator[ObjectId]:
    for volume in deployment["spec"]["template"]["spec"]["volumes"]:
        names = (each["configMap"]["name"].text for each in (volume, *volume["projected"]["sources"]))
        yield from (ObjectId(*kinds.CONFIG_MAP, deployment.id.namespace, name) for name in names if name)


def command_line(container: Field) -> str:
    return " ".join([*container["command"].texts, *container["args"].texts])


def flag_value(container: Field, flag: str) -> str | None:
    """The last value of a flag that takes one, which Go's flag package accepts after one dash or two."""
    values: list[str] = re.findall(rf"(?<!\S)--?{flag.lstrip('-')}[= ](\S*)", command_line(container))
    return values[-1] if values else None
