"""The webhook's own flags, when its Deployment is in the input."""

from gangplan.view.cluster import Cluster
from gangplan.view.containers import deployed_containers


def webhook_flag(cluster: Cluster, flag: str) -> str | None:
    arguments = (argument for container in deployed_containers(cluster) for argument in container["args"].texts)
    return next((each.partition("=")[2] for each in arguments if each.startswith(f"--{flag}=")), None)
