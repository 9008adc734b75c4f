"""The Volcano schedulers that run, each with its configuration and its flags."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gangplan.kube.field import Field, Resource
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.queues import VolcanoQueue
from gangplan.view.scheduler_conf import SchedulerConf, scheduler_confs

BASE_SCHEDULER = "volcano"
_POLICY_CONFIG_MAP = "volcano-policy-"


@dataclass(frozen=True, eq=False)
class Scheduler:
    """The input may hold only one of the two halves."""

    conf: SchedulerConf | None
    deployment: Resource | None = None
    container: Field | None = None

    @cached_property
    def flags(self) -> Mapping[str, list[tuple[str, Field]]]:
        """Each flag's values, with the arguments that give them."""
        flags: dict[str, list[tuple[str, Field]]] = {}
        for argument in (*self.container["command"], *self.container["args"]) if self.container else ():
            if argument.text.startswith("-"):
                name, has_value, value = argument.text.lstrip("-").partition("=")
                flags.setdefault(name, []).append((value if has_value else "true", argument))
        return flags

    @property
    def names(self) -> list[str]:
        """The values of `schedulerName` that it answers to."""
        return [name for name, _ in self.flags.get("scheduler-name", ())] or [BASE_SCHEDULER]


@per_cluster
def schedulers(cluster: Cluster) -> Sequence[Scheduler]:
    confs = {(conf.config_map.id.namespace, conf.config_map.name): conf for conf in scheduler_confs(cluster)}
    found = []
    for deployment in cluster.of_kind("apps", "Deployment"):
        pod = deployment["spec"]["template"]["spec"]
        for container in filter(_is_scheduler, pod["containers"]):
            mounted = (confs.get((deployment.id.namespace, each["configMap"]["name"].text)) for each in pod["volumes"])
            found.append(Scheduler(next(filter(None, mounted), None), deployment, container))
    # A policy's ConfigMap does nothing by itself, but any other is taken for that of a scheduler outside the input.
    mounted_confs = {scheduler.conf for scheduler in found}
    unmounted = (conf for conf in confs.values() if conf not in mounted_confs)
    return found + [Scheduler(conf) for conf in unmounted if not conf.config_map.name.startswith(_POLICY_CONFIG_MAP)]


def scheduler_name_for(queue: VolcanoQueue) -> str:
    return f"{BASE_SCHEDULER}-{queue.policy}" if queue.policy not in ("", "default") else BASE_SCHEDULER


def conf_named(cluster: Cluster, scheduler_name: str = BASE_SCHEDULER) -> SchedulerConf | None:
    """The configuration behind a scheduler name, unless the input has none or several."""
    confs = [each.conf for each in schedulers(cluster) if each.conf and scheduler_name in each.names]
    return confs[0] if len(confs) == 1 else None


def _is_scheduler(container: Field) -> bool:
    words = [container["image"].text, *container["command"].texts, *container["args"].texts]
    return any("vc-scheduler" in word or word.startswith("--scheduler-conf") for word in words)
