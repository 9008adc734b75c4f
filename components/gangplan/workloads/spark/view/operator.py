"""The operator's flags, and the batch scheduler that they give an application."""

from collections.abc import Mapping

from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.containers import Given, deployed_containers, last_flags

APPLICATION = ("sparkoperator.k8s.io", "SparkApplication")
ENABLE, DEFAULT, FURTHER_NAMES = "enable-batch-scheduler", "default-batch-scheduler", "kube-scheduler-names"
TURN_ON = f"start the operator with --{ENABLE} (in its chart, controller.batchScheduler.enable)"
_OF_FIRST_VERSION = ("-logtostderr", "-controller-threads")
"""It has no commands, and flags with one dash."""


@per_cluster
def controller_flags(cluster: Cluster) -> Mapping[str, Given] | None:
    """None without its Deployment. The webhook runs the same image, with another command."""
    for container in deployed_containers(cluster):
        if "spark-operator" in container["image"].text:
            flags = last_flags(container, DEFAULT, FURTHER_NAMES)
            is_first_version = any(each.name in _OF_FIRST_VERSION for each in flags.values())
            if is_first_version or "controller" in (*container["command"].texts, *container["args"].texts):
                return flags
    return None


def flag_value(cluster: Cluster, name: str) -> str:
    flag = (controller_flags(cluster) or {}).get(name)
    return (flag.value or "") if flag else ""


def misnamed_flags(cluster: Cluster) -> list[Given]:
    flags = (controller_flags(cluster) or {}).items()
    return [
        flag for name, flag in flags if "scheduler" in name.lower() and name not in (ENABLE, DEFAULT, FURTHER_NAMES)
    ]


def is_batch_scheduling_on(cluster: Cluster) -> bool | None:
    setting = cluster.gang_schedulers.get("spark")
    return None if setting is None else setting != "none"


def batch_scheduler(cluster: Cluster, application: Resource) -> str:
    return application["spec"]["batchScheduler"].text or flag_value(cluster, DEFAULT)
