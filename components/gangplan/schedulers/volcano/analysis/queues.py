"""Whether a Volcano queue can ever let a workload in."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from gangplan.analysis.fit.ceilings import above_limit, demands, first_above, not_a_leaf
from gangplan.analysis.fit.gangs import Member
from gangplan.analysis.shares import Ceiling
from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.analysis.eligible_nodes import conf_of
from gangplan.schedulers.volcano.analysis.shares import volcano_shares
from gangplan.schedulers.volcano.view.deployments import conf_named
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.schedulers.volcano.view.queues import DEFAULT, ROOT, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS, SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.words import amount_of
from gangplan.view.workload import Role, Workload


def volcano_conf(cluster: Cluster, workload: Workload) -> SchedulerConf | None:
    """The configuration of the scheduler that serves the workload's queue, if the input has a usable one."""
    queue = volcano_queues(cluster).queues.get(workload.queue.text)
    conf = conf_of(cluster, queue) if queue else conf_named(cluster)
    return None if conf is None or conf.rejection else conf


def volcano_admission(
    cluster: Cluster, workload: Workload, group: PodGroup, members: Sequence[Member]
) -> Iterator[Reason]:
    name, tree, conf = workload.queue.text, volcano_queues(cluster), volcano_conf(cluster, workload)
    is_nested = conf is not None and conf.provides("capacity", "Hierarchy")
    if (on_volcano(cluster, workload).needs_leaf_queue or is_nested) and (name == ROOT or tree.children(name)):
        yield not_a_leaf(workload, tree.children(name))
        return
    if (queue := tree.queues.get(name)) is None:
        if name != DEFAULT or ("Queue", name) in cluster.external:
            yield f"queue {name} is not in the input"
        return
    if (state := queue.resource["status"]["state"].text) in ("Closed", "Closing"):
        yield Obstacle(
            Cause.QUEUE_UNUSABLE,
            workload.queue,
            f"is in queue {name}, which is {state}",
            "open the queue, or use another",
        )
    if (is_nested or conf is None) and (above := [queue, *tree.ancestors(name)][-1].parent) not in ("", ROOT):
        yield f"the input does not show all the queues above {name}, such as {above}"
    if volcano_shares(cluster)[name].enforced is not False:
        yield from _ceilings(cluster, workload, group, members)


def _ceilings(cluster: Cluster, workload: Workload, group: PodGroup, members: Sequence[Member]) -> Iterator[Reason]:
    name, conf = workload.queue.text, volcano_conf(cluster, workload)
    share, queue = volcano_shares(cluster)[name], volcano_queues(cluster).queues[name]
    declared = group.spec["minResources"].resources if _checks_at_enqueue(conf) else {}
    counts_pods = conf is None or any(conf.provides(plugin, "Allocatable") for plugin in QUEUE_PLUGINS)
    least, tried = demands(members if counts_pods else [], _with_pod)
    least, tried = _larger(least, declared), _larger(tried, declared)
    capacity = all_nodes(cluster).capacity
    # What exceeds even the whole cluster is not due to other queues' guarantees.
    ceilings = {key: each for key, each in share.ceilings.items() if each.set_by or least.get(key, 0) <= capacity[key]}
    if over := first_above(least, ceilings):
        ceiling = ceilings[over]
        is_certain = conf is not None or cluster.from_spec or (ceiling.set_by is queue and not ceiling.reserved)
        obstacle = above_limit(cluster, workload, over, least[over], ceiling, "capability")
        condition = "" if is_certain else " (if the scheduler enforces that)"
        yield obstacle._replace(reason=obstacle.reason + condition, is_certain=is_certain)
    elif over := first_above(tried, share.ceilings):
        yield f"it may need more {over} than queue {name} can give"
    elif over := first_above(declared, {key: Ceiling(amount, None) for key, amount in capacity.items()}):
        yield f"its minResources has {amount_of(over, declared[over])}, which is more than the cluster has"


def _checks_at_enqueue(conf: SchedulerConf | None) -> bool:
    return conf is None or any(use.name in QUEUE_PLUGINS for use in admission(conf).asked)


def _with_pod(role: Role) -> Resources:
    return {**role.requests, "pods": Decimal(1)}


def _larger(one: Resources, other: Resources) -> Resources:
    return {**one, **{name: amount for name, amount in other.items() if amount > one.get(name, 0)}}
