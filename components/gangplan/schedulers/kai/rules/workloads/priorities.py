"""Priorities that KAI does not read as their author expects."""

from collections import defaultdict

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.kai.view.shards import pool_of, shard_for
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import priority_classes
from gangplan.view.workload import Workload
from gangplan.view.workloads import workloads


@rule(
    "preemption-policy-ignored",
    Severity.WARNING,
    summary="On KAI, a workload's priority class has preemptionPolicy: Never.",
    reason="KAI reads only the class's value. The workload still evicts preemptible work of a lower priority in its "
    "queue.",
    sources=["kai:pkg/scheduler/actions/preempt/preempt.go"],
)
def preemption_policy_ignored(cluster: Cluster) -> Findings:
    classes, users = priority_classes(cluster), defaultdict(list)
    for workload in workloads(cluster):
        if workload.scheduler == "kai" and _shard_preempts(cluster, workload):
            users[workload.priority_class.text].append(workload.name)
    lowest = min(each.value for each in classes.values())
    for name, own in classes.items():
        if own.resource and not own.may_preempt and own.value > lowest and name in users:
            message = f"KAI ignores preemptionPolicy: Never on {name}, so {listing(users[name])} can evict other work"
            fix = "remove it; to stop preemption, give the queue's work one priority, or turn the shard's preempt off"
            yield FindingAt(own.resource["preemptionPolicy"], message, fix)


def _shard_preempts(cluster: Cluster, workload: Workload) -> bool:
    shard = shard_for(cluster, pool_of(cluster, workload.resource))
    return shard is None or shard.has_action("preempt")
