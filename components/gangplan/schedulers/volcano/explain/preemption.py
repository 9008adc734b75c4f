"""Which workloads of its queue a workload on Volcano can evict, and be evicted by."""

from collections.abc import Mapping, Sequence

from gangplan.explain.evictions import Preemption
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.analysis.victims import group_opts_out, pods_opt_out, shields_of
from gangplan.schedulers.volcano.analysis.voting import Eviction, evictions
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, VOLCANO_PREEMPTABLE
from gangplan.schedulers.volcano.view.deployments import conf_named, schedulers
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.priority_classes import priority_classes
from gangplan.view.workload import Role, Workload
from gangplan.view.workloads import pod_groups


def volcano_preemption(cluster: Cluster, workload: Workload, priority: int | None) -> Preemption | None:
    queue = volcano_queues(cluster).queues.get(workload.queue.text)
    actions = _preempting_actions(cluster).get(queue.scheduler_name if queue else BASE_SCHEDULER)
    if not actions:
        return None
    spec = pod_groups(cluster)[workload].spec
    cannot_preempt = _why_it_cannot_preempt(cluster, workload, spec, actions)
    if pods_opt_out(workload):
        return Preemption(priority, cannot_preempt, "none", f"its pods have {VOLCANO_PREEMPTABLE}: false")
    if all(each.action.by_gangs for each in actions) and group_opts_out(cluster, workload):
        return Preemption(priority, cannot_preempt, "none", f"its PodGroup has {VOLCANO_PREEMPTABLE}: false")
    shields = shields_of(cluster, workload)
    if any(action.evicts({*shields, "priority"}) for action in actions):
        return Preemption(priority, cannot_preempt, "any", None)
    if any(action.evicts(shields) for action in actions):
        return Preemption(priority, cannot_preempt, "higher", None)
    causes = (cause for shield, cause in shields.items() if not any(action.evicts({shield}) for action in actions))
    exception = next(filter(None, (action.exception_for(shields) for action in actions)), "")
    return Preemption(priority, cannot_preempt, "none", next(causes, " and ".join(shields.values())) + exception)


@per_cluster
def _preempting_actions(cluster: Cluster) -> Mapping[str, Sequence[Eviction]]:
    confs = {name: conf_named(cluster, name) for scheduler in schedulers(cluster) for name in scheduler.names}
    return {
        name: [each for each in evictions(conf.in_effect, across_queues=False) if not each.blocker]
        for name, conf in confs.items()
        if conf
    }


def _why_it_cannot_preempt(
    cluster: Cluster, workload: Workload, spec: Field, actions: Sequence[Eviction]
) -> str | None:
    if any(each.action.by_gangs for each in actions):
        return None
    has_topology = spec["networkTopology"] or any(each["networkTopology"] for each in spec["subGroupPolicy"])
    volcano = cluster.releases["volcano"]
    if has_topology and volcano.has("preempt-skips-topology-gangs"):
        return f"on {volcano}, preempt passes over a gang that has a network topology"
    if workload.roles and all(_never_preempts(cluster, workload, role) for role in workload.roles):
        return "its pods have preemptionPolicy: Never"
    return None


def _never_preempts(cluster: Cluster, workload: Workload, role: Role) -> bool:
    """The pod's own class decides."""
    known = priority_classes(cluster).get(on_volcano(cluster, workload).pod_priority_class(role))
    return role.spec["preemptionPolicy"].text == "Never" or (known is not None and not known.may_preempt)
