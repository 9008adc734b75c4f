"""The webhook's own flags, when its Deployment is in the input."""

from gangplan.view.cluster import Cluster


def webhook_flag(cluster: Cluster, flag: str) -> str | None:
    for deployment in cluster.of_kind("apps", "Deployment"):
        for container in deployment["spec"]["template"]["spec"]["containers"]:
            for argument in container["args"].texts:
                if argument.startswith(f"--{flag}="):
                    return argument.partition("=")[2]
    return None
