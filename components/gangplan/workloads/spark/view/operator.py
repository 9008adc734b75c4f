"""The operator's flags, and the batch scheduler that they give an application."""

from collections.abc import Mapping
from typing import NamedTuple

from gangplan.kube.field import Field, Resource
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.containers import deployed_containers

APPLICATION = ("sparkoperator.k8s.io", "SparkApplication")
ENABLE, DEFAULT, FURTHER_NAMES = "enable-batch-scheduler", "default-batch-scheduler", "kube-scheduler-names"
TURN_ON = f"start the operator with --{ENABLE} (in its chart, controller.batchScheduler.enable)"


class Flag(NamedTuple):
    value: str
    at: Field


@per_cluster
def controller_flags(cluster: Cluster) -> Mapping[str, Flag] | None:
    """None without its Deployment. The webhook runs the same image, with another command."""
    for container in deployed_containers(cluster):
        words = [*container["command"], *container["args"]]
        texts = [word.text for word in words]
        if "spark-operator" in container["image"].text and ("controller" in texts or _is_first_version(texts)):
            flags = {}
            for word, following in zip(words, [*texts[1:], "-"], strict=True):
                name, has_value, value = word.text.partition("=")
                if name.startswith("-"):
                    takes_next = not (has_value or following.startswith("-") or name.endswith(ENABLE))
                    flags[name.lstrip("-")] = Flag(following if takes_next else value, word)
            return flags
    return None


def flag_value(cluster: Cluster, name: str) -> str:
    flag = (controller_flags(cluster) or {}).get(name)
    return flag.value if flag else ""


def misnamed_flags(cluster: Cluster) -> list[Flag]:
    flags = (controller_flags(cluster) or {}).items()
    return [
        flag for name, flag in flags if "scheduler" in name.lower() and name not in (ENABLE, DEFAULT, FURTHER_NAMES)
    ]


def is_batch_scheduling_on(cluster: Cluster) -> bool | None:
    setting = cluster.gang_schedulers.get("spark")
    return None if setting is None else setting != "none"


def batch_scheduler(cluster: Cluster, application: Resource) -> str:
    return application["spec"]["batchScheduler"].text or flag_value(cluster, DEFAULT)


def _is_first_version(words: list[str]) -> bool:
    """It has no commands, and flags with one dash."""
    return any(word.startswith(("-logtostderr", "-controller-threads")) for word in words)
