"""Names that a workload gives, and that are a typo for something in the input."""

from collections.abc import Collection, Iterable, Iterator

from gangplan.catalogue import product
from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.registry import SCHEDULERS
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.scheduler_names import scheduler_name_unknown
from gangplan.rules.typos import Typos
from gangplan.rules.workloads.findings import obstacles, title
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause
from gangplan.view.priority_classes import priority_classes
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Workload
from gangplan.view.workload_kind import integration_of
from gangplan.view.workloads import workloads


def mistyped_names(
    cluster: Cluster,
    kind: str,
    present: Collection[str],
    uses: Iterable[tuple[Workload, Field]],
    unusable: Collection[str] = (),
) -> Findings:
    """A spec has all there is of a kind but PodGroups, so against one any other name is wrong."""
    is_complete = cluster.submitted_to and kind != "PodGroup"
    known = {*present, *(name for each, name in cluster.external if each == kind)}
    typos, seen = Typos(known), set()
    usable = listing(sorted(known.difference(unusable)), most=12)
    otherwise = f"use one of {usable}, or have it added" if usable else "have it added"
    for workload, name in uses:
        if not name.text or name.text in known or (workload, name.text) in seen:
            continue
        seen.add((workload, name.text))
        if (meant := typos.meant_by(name.text)) or is_complete:
            where = "spec" if is_complete else "input"
            message = f"{title(workload)} names {kind} {name.text}, which is not in the {where}"
            yield FindingAt(name, message, f"did you mean {meant}?" if meant else otherwise)


@case_of(scheduler_name_unknown.rule)
def scheduler_not_in_spec(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.NO_SCHEDULER)


@rule(
    "workload-queue-unknown",
    Severity.ERROR,
    summary="A workload's queue is a near miss of one in the input, belongs to the other scheduler, "
    "or is not in the spec that it is checked against.",
    reason="Volcano refuses a PodGroup whose queue does not exist, and KAI leaves it pending.",
    sources=sources.WORKLOAD_QUEUE_UNKNOWN,
)
def workload_queue_unknown(cluster: Cluster) -> Findings:
    schedulers = SchedulerView.registered()
    defined = {name: each.queues(cluster).queues for name, each in schedulers.items()}
    built_in = {queue for name in schedulers for queue in product(name).queues}
    named = [
        each
        for each in workloads(cluster)
        if each.scheduler in (cluster.submitted_to or schedulers)
        and (cluster.submitted_to or integration_of(cluster, each).names_its_queue())
    ]
    for scheduler in schedulers:
        present = set(product(scheduler).queues if cluster.submitted_to else built_in).union(*defined.values())
        parents = {queue.parent for queue in defined[scheduler].values()}
        others = (queues for name, queues in defined.items() if name != scheduler)
        uses = ((each, each.queue) for each in named if each.scheduler == scheduler)
        yield from mistyped_names(
            cluster, "Queue", present, uses, parents.union(product(scheduler).queues[1:], *others)
        )
    for workload in named:
        name = workload.queue.text
        owners = [scheduler for scheduler, queues in defined.items() if name in queues]
        if (
            owners
            and workload.scheduler not in owners
            and name not in built_in
            and ("Queue", name) not in cluster.external
        ):
            other = product(owners[0]).name
            message = f"{title(workload)} names queue {name}, which is {other}'s, but its pods do not go to {other}"
            yield FindingAt(workload.queue, message, f"use a queue of its own scheduler, or send it to {other}")


@rule(
    "workload-priority-class-unknown",
    Severity.ERROR,
    summary="A workload's priority class is a near miss of one that exists, or is not in the spec that it is "
    "checked against.",
    reason="A PodGroup with an unknown class gets the default priority, and a pod with one is refused.",
    sources=sources.WORKLOAD_PRIORITY_CLASS_UNKNOWN,
)
def workload_priority_class_unknown(cluster: Cluster) -> Findings:
    for scheduler in (None, *(sorted(cluster.submitted_to) or SCHEDULERS)):
        built_in = {
            *product("kubernetes").priority_classes,
            *(name for each in (*cluster.submitted_to, scheduler) if each for name in product(each).priority_classes),
        }
        known = [name for name, each in priority_classes(cluster).items() if each.resource or name in built_in]
        uses = (
            (each, name)
            for each in workloads(cluster)
            if each.scheduler == scheduler
            for name in (each.priority_class, *(role.spec["priorityClassName"] for role in each.roles))
        )
        yield from mistyped_names(cluster, "PriorityClass", known, uses)


@rule(
    "workload-pod-group-unknown",
    Severity.ERROR,
    summary="Pods name a PodGroup that is a near miss of one in the input, or is in another namespace.",
    reason="No PodGroup is made for pods that name one, and they are not scheduled until it exists.",
    sources=sources.WORKLOAD_POD_GROUP_UNKNOWN,
)
def workload_pod_group_unknown(cluster: Cluster) -> Findings:
    names = [each.pod_group.name for each in workloads(cluster) if each.pod_group]
    yield from mistyped_names(cluster, "PodGroup", names, _pod_groups_named(cluster))
    empty = {each.name: each for each in workloads(cluster) if not each.roles and each.resource.id.namespace}
    for workload, name in _pod_groups_named(cluster):
        if not workload.pod_group and workload.resource.id.namespace and (group := empty.get(name.text)):
            message = (
                f"{title(workload)} in namespace {workload.namespace} names PodGroup {group.name}, "
                f"which is in namespace {group.namespace}"
            )
            yield FindingAt(name, message, "put both in one namespace")


def _pod_groups_named(cluster: Cluster) -> Iterator[tuple[Workload, Field]]:
    for workload in workloads(cluster):
        if workload.joins and workload.scheduler:
            key = SchedulerView.registered()[workload.scheduler].pod_group_key
            yield from ((workload, role.annotations[key]) for role in workload.roles)
