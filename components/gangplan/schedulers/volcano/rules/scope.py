"""Which configurations, queues and workloads a rule may judge together."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gangplan.analysis.eligible_nodes import EligibleNodes
from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.schedulers.volcano.view.deployments import Scheduler, conf_named, schedulers
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_leaves, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf, scheduler_confs
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups, workloads


class Served(NamedTuple):
    """A running configuration, and what it schedules."""

    scheduler: Scheduler
    conf: SchedulerConf
    queues: Sequence[VolcanoQueue]
    workloads: Sequence[Workload]


def whole_confs(cluster: Cluster) -> list[SchedulerConf]:
    """Those whose structure is sound, so that what is missing from them was left out."""
    return [conf for conf in scheduler_confs(cluster) if conf.has_plain_tiers]


@per_cluster
def served(cluster: Cluster) -> Sequence[Served]:
    """The base scheduler first. Two configurations under one name are left out: either may be the one that runs."""
    running = [(each, each.conf) for each in schedulers(cluster) if conf_named(cluster, each.names[0]) and each.conf]
    by_names = {tuple(scheduler.names): (scheduler, conf) for scheduler, conf in running if conf.has_plain_tiers}
    queues = volcano_queues(cluster).queues
    owners = {name: queue.scheduler_name for name, queue in queues.items() if name != ROOT}
    is_alone = len(schedulers(cluster)) == 1
    found = []
    for names, (scheduler, conf) in sorted(by_names.items(), key=lambda item: (BASE_SCHEDULER not in item[0], item[0])):
        mine = {*names, BASE_SCHEDULER} if is_alone and not names[0].startswith(f"{BASE_SCHEDULER}-") else {*names}
        own_queues = [queues[name] for name, owner in owners.items() if owner in mine]
        own = [each for each in volcano_workloads(cluster) if owners.get(each.queue.text, BASE_SCHEDULER) in mine]
        found.append(Served(scheduler, conf, own_queues, own))
    return found


def side_by_side(cluster: Cluster) -> Sequence[Served]:
    """The schedulers, if there are several."""
    return served(cluster) if len(served(cluster)) > 1 else ()


def leaves_among(cluster: Cluster, queues: Iterable[VolcanoQueue]) -> list[VolcanoQueue]:
    return [queue for queue in queues if not volcano_queues(cluster).children(queue.name)]


@per_cluster
def volcano_workloads(cluster: Cluster) -> Sequence[Workload]:
    return [each for each in workloads(cluster) if each.scheduler == "volcano"]


def minimum_of(cluster: Cluster, workload: Workload) -> Resources:
    """What enqueue is asked to admit."""
    group = pod_groups(cluster).get(workload)
    return group.spec["minResources"].resources if group else {}


@per_cluster
def leaf_eligible_nodes(cluster: Cluster) -> Mapping[VolcanoQueue, EligibleNodes]:
    """Without those whose eligible nodes are unknown."""
    found = ((queue, volcano_eligible_nodes(cluster, queue.name)) for queue in volcano_leaves(cluster))
    return {queue: eligible for queue, eligible in found if eligible}
