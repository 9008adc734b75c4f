"""Names that a workload gives, and that are a slip for something in the input."""

from collections.abc import Collection, Iterable, Iterator

from gangplan.analysis.pod_groups import pod_groups
from gangplan.findings import Severity, did_you_mean
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.slips import Slips
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import title
from gangplan.rules.workloads.keys import stray_keys
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import priority_classes
from gangplan.view.queues import kai_queues, volcano_queues
from gangplan.view.topologies import kai_topologies
from gangplan.view.workloads import Workload, is_implied, workloads
from gangplan.view.workloads.routing import POD_GROUP_KEYS, kai_queue_key, pod_group_named_by


def _slips(cluster: Cluster, kind: str, present: Collection[str], uses: Iterable[tuple[Workload, Field]]) -> Faults:
    known = {*present, *(name for each, name in cluster.external if each == kind)}
    slips, seen = Slips(known), set()
    for workload, name in uses:
        if name.text not in known and (workload, name.text) not in seen and (meant := slips.meant_by(name.text)):
            seen.add((workload, name.text))
            message = f"{title(workload)} names {kind} {name.text}, which is not in the input"
            yield Fault(name, message, f"did you mean {meant}?")


@rule(
    "workload-queue-unknown",
    Severity.ERROR,
    summary="A workload's queue is a near miss of one in the input, or belongs to the other scheduler.",
    reason="Volcano refuses a PodGroup whose queue does not exist, and KAI leaves it pending.",
    sources=["volcano:pkg/webhooks/admission/podgroups/validate/validate_podgroup.go", sources.KAI_GROUPER],
)
def workload_queue_unknown(cluster: Cluster) -> Faults:
    volcanos = {*volcano_queues(cluster).queues, *cluster.volcano.product.queues}
    kais = {*kai_queues(cluster).queues, *cluster.kai.product.queues}
    for scheduler, own, others, other in (("volcano", volcanos, kais, "KAI"), ("kai", kais, volcanos, "Volcano")):
        named = [each for each in workloads(cluster) if each.scheduler == scheduler and not _is_by_project(each)]
        yield from _slips(cluster, "Queue", own | others, ((each, each.queue) for each in named))
        for workload in named:
            name = workload.queue.text
            is_built_in = name in (*cluster.volcano.product.queues, *cluster.kai.product.queues)
            if name in others and name not in own and not is_built_in and ("Queue", name) not in cluster.external:
                message = f"{title(workload)} names queue {name}, which is {other}'s, but its pods do not go to {other}"
                yield Fault(workload.queue, message, f"use a queue of its own scheduler, or send it to {other}")


def _is_by_project(workload: Workload) -> bool:
    return workload.queue.path[-1] == keys.KAI_PROJECT


@rule(
    "workload-queue-unnamed",
    Severity.WARNING,
    summary="On KAI, a workload has no queue label, and falls into a queue that is not in the input.",
    reason="Without the label KAI takes the queue from a label named project, and else uses default-queue.",
    sources=[sources.KAI_GROUPER],
)
def workload_queue_unnamed(cluster: Cluster) -> Faults:
    queues, key = kai_queues(cluster).queues, kai_queue_key(cluster)
    for workload in workloads(cluster):
        name, by_project = workload.queue.text, _is_by_project(workload)
        if workload.scheduler != "kai" or not name or name in queues or ("Queue", name) in cluster.external:
            continue
        is_attempted = workload.resource.labels[key] or key in stray_keys(cluster, workload)
        relies_on_own_group = pod_group_named_by(workload.pods, "kai")
        if (by_project or (queues and is_implied(workload.queue))) and not (is_attempted or relies_on_own_group):
            why = "after its project label" if by_project else "by default"
            message = f"{title(workload)} has no {key} label, so it goes to queue {name}, {why}"
            yield Fault(workload.queue, message, f"add the label {key}")


@rule(
    "workload-priority-class-unknown",
    Severity.ERROR,
    summary="A workload's priority class is a near miss of one that exists.",
    reason="A PodGroup with an unknown class gets the default priority, and a pod with one is refused.",
    sources=["volcano:pkg/scheduler/cache/cache.go", "kai:pkg/scheduler/cache/cluster_info/cluster_info.go"],
)
def workload_priority_class_unknown(cluster: Cluster) -> Faults:
    classes, kais = priority_classes(cluster), cluster.kai.product.priority_classes
    for on_kai in (False, True):
        known = [name for name, each in classes.items() if on_kai or each.resource or name not in kais]
        uses = (
            (each, name)
            for each in workloads(cluster)
            if (each.scheduler == "kai") is on_kai
            for name in (each.priority_class, *(pods.spec["priorityClassName"] for pods in each.pods))
        )
        yield from _slips(cluster, "PriorityClass", known, uses)


@rule(
    "workload-topology-unknown",
    Severity.ERROR,
    summary="On KAI, a workload's topology is a near miss of one in the input.",
    reason="The gang stays pending until a Topology of that name exists.",
    sources=[sources.KAI_TOPOLOGY],
)
def workload_topology_unknown(cluster: Cluster) -> Faults:
    uses = (
        (workload, group.source(name))
        for workload, group in pod_groups(cluster).items()
        for part in (group.spec, *group.spec["subGroups"])
        if (name := part["topologyConstraint"]["topology"])
    )
    return _slips(cluster, "Topology", kai_topologies(cluster), uses)


@rule(
    "workload-pod-group-unknown",
    Severity.ERROR,
    summary="Pods name a PodGroup that is a near miss of one in the input, or is in another namespace.",
    reason="No PodGroup is made for pods that name one, and they are not scheduled until it exists.",
    sources=[sources.VOLCANO_GROUPER, "kai:pkg/podgrouper/pod_controller.go"],
)
def workload_pod_group_unknown(cluster: Cluster) -> Faults:
    names = [each.pod_group.name for each in workloads(cluster) if each.pod_group]
    yield from _slips(cluster, "PodGroup", names, _pod_groups_named(cluster))
    empty = {each.name: each for each in workloads(cluster) if not each.pods and each.resource.id.namespace}
    for workload, name in _pod_groups_named(cluster):
        if not workload.pod_group and workload.resource.id.namespace and (group := empty.get(name.text)):
            message = (
                f"{title(workload)} in namespace {workload.namespace} names PodGroup {group.name}, "
                f"which is in namespace {group.namespace}"
            )
            yield Fault(name, message, "put both in one namespace")


def _pod_groups_named(cluster: Cluster) -> Iterator[tuple[Workload, Field]]:
    for workload in workloads(cluster):
        if workload.joins and workload.scheduler:
            yield from ((workload, pods.annotations[POD_GROUP_KEYS[workload.scheduler]]) for pods in workload.pods)


@rule(
    "workload-subgroup-unknown",
    Severity.ERROR,
    summary="On KAI, a pod names a subgroup that its PodGroup does not have.",
    reason="The scheduler leaves such a pod out of the gang, which goes on waiting for its members.",
    sources=["kai:pkg/scheduler/api/podgroup_info/job_info.go"],
)
def workload_subgroup_unknown(cluster: Cluster) -> Faults:
    for workload in workloads(cluster):
        if workload.scheduler == "kai" and workload.joins and workload.pod_group:
            known = {each["name"].text for each in workload.pod_group["spec"]["subGroups"]}
            labels = (pods.labels[keys.KAI_SUB_GROUP] for pods in reversed(workload.pods))
            for name, label in {each.text: each for each in labels if known and each.text}.items():
                if name not in known:
                    message = (
                        f"{label.resource.name} names subgroup {name}, which PodGroup {workload.joins} does not have"
                    )
                    yield Fault(label, message, did_you_mean(name, known))
