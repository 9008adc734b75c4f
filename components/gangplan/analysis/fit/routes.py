"""Whether a workload's pods reach the Volcano scheduler that serves their queue, and are known there by that queue."""

from collections.abc import Iterator, Sequence

from gangplan.analysis.obstacles import Cause, Obstacle, Obstacles
from gangplan.kube import keys, kinds
from gangplan.kube.field import Field
from gangplan.kube.schedulers import BASE_SCHEDULER
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.controller import scheduler_names_served
from gangplan.view.queues import volcano_queues
from gangplan.view.schedulers import schedulers
from gangplan.view.workloads import PodSet, Workload
from gangplan.view.workloads.model import first_set, implied

_ADMISSION_CONF = "volcano-admission.conf"


def names_asked_for(workload: Workload) -> list[Field]:
    """The scheduler name of each template, as it is when the pods are created."""
    base = implied(workload.resource, BASE_SCHEDULER)
    if workload.operator == "volcano":
        return [base]
    own = [first_set([workload.resource["spec"]["schedulerName"]], base)] if workload.is_volcano_job else []
    asked = (first_set([each.spec["schedulerName"], *own], each.spec["schedulerName"]) for each in workload.pods)
    return list({name.path: name for name in asked}.values())


def misrouted(cluster: Cluster, workload: Workload) -> Iterator[tuple[Field, str]]:
    """Each name that leads elsewhere, with the name of the queue's scheduler."""
    queue = volcano_queues(cluster).queues.get(workload.queue.text)
    if workload.scheduler != "volcano" or queue is None:
        return
    wanted = queue.scheduler_name
    aliases = {name for each in schedulers(cluster) if wanted in each.names for name in each.names} | {wanted}
    for asked in names_asked_for(workload):
        is_routed = asked.text == BASE_SCHEDULER and any(wanted in text for text in _admission_texts(cluster))
        if asked.text not in aliases and not is_routed:
            yield asked, wanted


def ungrouped(cluster: Cluster, workload: Workload) -> Obstacles:
    """Volcano's controller makes a PodGroup for plain pods only under the scheduler names that it was given."""
    if workload.joins or workload.is_volcano_job or workload.operator == "volcano":
        return
    asked, served = workload.pods[0].spec["schedulerName"], scheduler_names_served(cluster)
    if served is not None and asked.text and asked.text not in served:
        reason = f"asks for {asked.text}, for which Volcano's controller makes no PodGroups"
        fix = f"add --scheduler-name={asked.text} to the controller, or name a PodGroup in {keys.POD_GROUP}"
        yield Obstacle(Cause.NO_POD_GROUP, asked, reason, fix)


def escapes_node_groups(cluster: Cluster, workload: Workload) -> bool:
    """An early nodegroup plugin takes the queue from the pod, and lets a pod that names none run anywhere."""
    if cluster.volcano.has("nodegroup-hierarchy") or workload.is_volcano_job:
        return False
    if workload.operator == "volcano" and workload.labels[keys.VOLCANO_QUEUE].text:
        return False
    return not all(map(_names_a_queue, workload.pods))


def _names_a_queue(pods: PodSet) -> bool:
    labels, annotations = pods.labels, pods.annotations
    return bool(labels[keys.VOLCANO_QUEUE] or annotations[keys.VOLCANO_QUEUE] or annotations[keys.VOLCANO_POD_QUEUE])


@per_cluster
def _admission_texts(cluster: Cluster) -> Sequence[str]:
    """Whatever in the input can rewrite a pod's scheduler name."""
    policies = cluster.of_kind(kinds.MUTATING_POLICY)
    confs = (each["data"][_ADMISSION_CONF].text for each in cluster.of_kind(kinds.CONFIG_MAP))
    return [*(str(each["spec"].raw) for each in policies), *filter(None, confs)]
