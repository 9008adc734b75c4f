"""Whether a workload's pods reach the Volcano scheduler that serves their queue, and are known there by that queue."""

from collections.abc import Iterator, Sequence

from gangplan.kube import kinds
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, VOLCANO_POD_GROUP_KEY
from gangplan.schedulers.volcano.view.controller import scheduler_names_served
from gangplan.schedulers.volcano.view.deployments import schedulers
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.obstacles import Cause, Obstacle, Obstacles
from gangplan.view.workload import Workload

_ADMISSION_CONF = "volcano-admission.conf"


def misrouted(cluster: Cluster, workload: Workload) -> Iterator[tuple[Field, str]]:
    """Each name that leads elsewhere, with the name of the queue's scheduler."""
    queue = volcano_queues(cluster).queues.get(workload.queue.text)
    if workload.scheduler != "volcano" or queue is None:
        return
    wanted = queue.scheduler_name
    aliases = {name for each in schedulers(cluster) if wanted in each.names for name in each.names} | {wanted}
    for asked in {name.path: name for name in on_volcano(cluster, workload).scheduler_names()}.values():
        is_routed = asked.text == BASE_SCHEDULER and any(wanted in text for text in _admission_texts(cluster))
        if asked.text not in aliases and not is_routed:
            yield asked, wanted


def ungrouped(cluster: Cluster, workload: Workload) -> Obstacles:
    """Volcano's controller makes a PodGroup for plain pods only under the scheduler names that it was given."""
    if workload.joins or on_volcano(cluster, workload).makes_pod_group:
        return
    asked, served = workload.roles[0].spec["schedulerName"], scheduler_names_served(cluster)
    if served is not None and asked.text and asked.text not in served:
        reason = f"asks for {asked.text}, for which Volcano's controller makes no PodGroups"
        fix = f"add --scheduler-name={asked.text} to the controller, or name a PodGroup in {VOLCANO_POD_GROUP_KEY}"
        yield Obstacle(Cause.NO_POD_GROUP, asked, reason, fix)


def escapes_node_groups(cluster: Cluster, workload: Workload) -> bool:
    """An early nodegroup plugin takes the queue from the pod, and lets a pod that names none run anywhere."""
    return not (
        cluster.releases["volcano"].has("nodegroup-hierarchy") or on_volcano(cluster, workload).pods_name_their_queue()
    )


@per_cluster
def _admission_texts(cluster: Cluster) -> Sequence[str]:
    """Whatever in the input can rewrite a pod's scheduler name."""
    policies = cluster.of_kind(kinds.MUTATING_POLICY)
    confs = (each["data"][_ADMISSION_CONF].text for each in cluster.of_kind(kinds.CONFIG_MAP))
    return [*(str(each["spec"].raw) for each in policies), *filter(None, confs)]
