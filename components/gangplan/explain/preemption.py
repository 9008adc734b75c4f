"""Where a workload stands when it competes with the others in its queue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from gangplan.kube.field import Field
from gangplan.kube.go_values import GO_BOOLEANS
from gangplan.schedulers.kai.analysis.queues import is_preemptible
from gangplan.schedulers.kai.view.integration import node_pool
from gangplan.schedulers.kai.view.shards import shard_for
from gangplan.schedulers.volcano.analysis.voting import Eviction, evictions
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, VOLCANO_PREEMPTABLE
from gangplan.schedulers.volcano.view.deployments import conf_named, schedulers
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.priority_classes import default_priority, priority_classes
from gangplan.view.workload import Role, Workload
from gangplan.view.workloads import pod_groups

_SYSTEM_NAMESPACE = "kube-system"


@dataclass(frozen=True)
class Preemption:
    priority: int | None
    """None when its class is not in the input."""
    cannot_preempt: str | None
    yields_to: Literal["any", "higher", "none"]
    """Which workloads of its queue can evict its pods, by their priority."""
    protection: str | None
    """Why it yields to none."""


def preemption_of(cluster: Cluster, workload: Workload) -> Preemption | None:
    """None where its scheduler preempts nothing at all, or the input does not say."""
    if workload not in pod_groups(cluster):
        return None
    return _on_volcano(cluster, workload) if workload.scheduler == "volcano" else _on_kai(cluster, workload)


def _on_kai(cluster: Cluster, workload: Workload) -> Preemption | None:
    shard = shard_for(cluster, node_pool(cluster, workload).text or None)
    preemptible = is_preemptible(cluster, workload)
    if preemptible is None or (shard and not shard.has_action("preempt")):
        return None
    priority = _priority(cluster, workload)
    if preemptible:
        return Preemption(priority, None, "higher", None)
    is_asked = pod_groups(cluster)[workload].spec["preemptibility"]
    cause = "it is marked non-preemptible" if is_asked else f"KAI never evicts work with a priority of {priority}"
    return Preemption(priority, None, "none", cause)


def _on_volcano(cluster: Cluster, workload: Workload) -> Preemption | None:
    queue = volcano_queues(cluster).queues.get(workload.queue.text)
    actions = _preempting_actions(cluster).get(queue.scheduler_name if queue else BASE_SCHEDULER)
    if not actions:
        return None
    spec = pod_groups(cluster)[workload].spec
    priority, cannot_preempt = _priority(cluster, workload), _why_it_cannot_preempt(cluster, workload, spec, actions)
    if workload.roles and all(map(_opts_out, workload.roles)):
        return Preemption(priority, cannot_preempt, "none", f"its pods have {VOLCANO_PREEMPTABLE}: false")
    shields = _shields(workload, spec)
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


def _priority(cluster: Cluster, workload: Workload) -> int | None:
    if not workload.priority_class.text:
        return default_priority(cluster)
    known = priority_classes(cluster).get(workload.priority_class.text)
    return known.value if known else None


def _why_it_cannot_preempt(
    cluster: Cluster, workload: Workload, spec: Field, actions: Sequence[Eviction]
) -> str | None:
    has_topology = spec["networkTopology"] or any(each["networkTopology"] for each in spec["subGroupPolicy"])
    only_preempt = all(action.name == "preempt" for action in actions)
    if has_topology and only_preempt and cluster.releases["volcano"].has("preempt-skips-topology-gangs"):
        return f"on {cluster.releases['volcano']}, preempt passes over a gang that has a network topology"
    if workload.roles and all(_never_preempts(cluster, workload, pods) for pods in workload.roles):
        return "its pods have preemptionPolicy: Never"
    return None


def _never_preempts(cluster: Cluster, workload: Workload, pods: Role) -> bool:
    """The pod's own class decides."""
    known = priority_classes(cluster).get(on_volcano(cluster, workload).pod_priority_class(pods))
    return pods.spec["preemptionPolicy"].text == "Never" or (known is not None and not known.may_preempt)


def _opts_out(pods: Role) -> bool:
    """Volcano takes a value that it cannot read for false."""
    written = pods.annotations[VOLCANO_PREEMPTABLE] or pods.labels[VOLCANO_PREEMPTABLE]
    return bool(written) and not GO_BOOLEANS.get(written.text)


def _shields(workload: Workload, spec: Field) -> dict[str, str]:
    """Those of the catalogue's shields that cover all its pods, each with the reason."""
    shields = {}
    may_grow = workload.kind.is_elastic(workload.resource)
    if workload.roles and not may_grow and sum(pods.count for pods in workload.roles) <= spec["minMember"].integer(0):
        shields["gang-minimum"] = "gang spares a job's minimum, and it has no other pods"
    if workload.namespace == _SYSTEM_NAMESPACE:
        shields["system"] = f"conformance spares the pods of {_SYSTEM_NAMESPACE}"
    return shields
