"""Priorities that KAI does not read as their author expects."""

from collections import defaultdict

from gangplan.findings import Severity, listing
from gangplan.kube import keys
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import ray_workloads, title
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import priority_classes
from gangplan.view.shards import pool_of, shard_for
from gangplan.view.workloads import Workload, workloads
from gangplan.view.workloads.model import first_set


@rule(
    "gang-priority-ambiguous",
    Severity.WARNING,
    summary="On KAI, a Ray cluster's templates have different priority classes and the cluster has none.",
    reason="The gang has one priority. It is rewritten from whichever pod the pod-grouper looked at last.",
    sources=[sources.KAI_GROUPER],
)
def gang_priority_ambiguous(cluster: Cluster) -> Faults:
    key = keys.KAI_PRIORITY_CLASS
    for workload, _ in ray_workloads(cluster):
        is_settled = workload.joins or workload.labels[keys.RAY_PRIORITY_CLASS] or workload.labels[key]
        names = {first_set([each.labels[key]], each.spec[key]).text or "train" for each in workload.pods}
        if workload.scheduler == "kai" and not is_settled and len(names) > 1:
            message = f"{title(workload)} changes between the priority classes {listing(sorted(names))}"
            yield Fault(workload.priority_class, message, f"set one for the whole cluster ({keys.RAY_PRIORITY_CLASS})")


@rule(
    "preemption-policy-ignored",
    Severity.WARNING,
    summary="On KAI, a workload's priority class has preemptionPolicy: Never.",
    reason="KAI reads only the class's value. The workload still evicts preemptible work of a lower priority in its "
    "queue.",
    sources=["kai:pkg/scheduler/actions/preempt/preempt.go"],
)
def preemption_policy_ignored(cluster: Cluster) -> Faults:
    classes, users = priority_classes(cluster), defaultdict(list)
    for workload in workloads(cluster):
        if workload.scheduler == "kai" and _shard_preempts(cluster, workload):
            users[workload.priority_class.text].append(workload.name)
    lowest = min(each.value for each in classes.values())
    for name, own in classes.items():
        if own.resource and not own.may_preempt and own.value > lowest and name in users:
            message = f"KAI ignores preemptionPolicy: Never on {name}, so {listing(users[name])} can evict other work"
            fix = "remove it; to stop preemption, give the queue's work one priority, or turn the shard's preempt off"
            yield Fault(own.resource["preemptionPolicy"], message, fix)


def _shard_preempts(cluster: Cluster, workload: Workload) -> bool:
    shard = shard_for(cluster, pool_of(cluster, workload.resource))
    return shard is None or shard.has_action("preempt")
