"""The workloads in the input, each counted once however many objects it is made of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gangplan.kube import keys, kinds
from gangplan.kube.field import Field, Resource
from gangplan.source.reader import read_text
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workloads.model import PodSet, Workload, is_implied, namespace_of
from gangplan.view.workloads.overhead import with_overhead
from gangplan.view.workloads.plain import POD_GROUP_SCHEDULERS, plain_workload, pod_group_workload, volcano_job
from gangplan.view.workloads.ray import ray_workload

__all__ = ["PodSet", "Workload", "is_implied", "workloads"]


_Key = tuple[str, str, str]
"""A kind or a scheduler, a namespace and a name."""


@per_cluster
def workloads(cluster: Cluster) -> Sequence[Workload]:
    """By namespace and name."""
    found = [with_overhead(cluster, each) for each in _pod_owners(cluster)]
    present = {_key(each.resource) for each in found}
    pod_groups: dict[_Key, Resource] = {
        (scheduler, namespace_of(each), each.name): each
        for kind, scheduler in POD_GROUP_SCHEDULERS.items()
        for each in cluster.of_kind(kind)
        if each.name
    }
    made_for = {owner: pod_groups[key] for key in sorted(pod_groups) for owner in _owners(pod_groups[key])}

    whole = []
    members: dict[_Key, list[Workload]] = defaultdict(list)
    for workload in found:
        if not present.isdisjoint(_owners(workload.resource)):
            continue
        made = made_for.get(_key(workload.resource))
        if workload.joins and not made:
            members[str(workload.scheduler), workload.namespace, workload.joins].append(workload)
        elif workload.operator == "volcano":
            by_name = pod_groups.get(("volcano", workload.namespace, f"ray-{workload.name}-pg"))
            whole.append(_with_pod_group(cluster, workload, made or by_name))
        else:
            whole.append(_with_pod_group(cluster, workload, made))
    whole += [_joined(cluster, each, pod_groups.get(key)) for key, each in members.items()]

    taken = {each.pod_group for each in whole}
    alone = (each for each in pod_groups.values() if each not in taken and present.isdisjoint(_owners(each)))
    whole += [pod_group_workload(cluster, each, ()) for each in alone]
    return sorted(whole, key=lambda each: (each.namespace, each.name, each.resource.id))


def _pod_owners(cluster: Cluster) -> Iterator[Workload]:
    for kind in kinds.RAY:
        yield from (ray_workload(cluster, each) for each in cluster.of_kind(kind))
    yield from (volcano_job(cluster, each) for each in cluster.of_kind(kinds.VOLCANO_JOB))
    for kind in kinds.PLAIN_WORKLOADS:
        yield from filter(None, (plain_workload(cluster, each) for each in cluster.of_kind(kind)))


def _key(resource: Resource) -> _Key:
    return resource.id.kind, namespace_of(resource), resource.name


def _owners(resource: Resource) -> Iterator[_Key]:
    # KAI's PodGroup for a Deployment belongs to a pod, and names the Deployment only in an annotation.
    noted = resource.annotations[keys.KAI_TOP_OWNER].text
    top_owners = Field(resource, (), read_text(noted).documents if noted else None)
    for owner in (*resource.metadata["ownerReferences"], *top_owners):
        kind, name = owner["kind"].text, owner["name"].text
        if kind == "ReplicaSet":  # it is named after its Deployment, and need not be in the input itself
            kind, name = "Deployment", name.rpartition("-")[0]
        yield kind, namespace_of(resource), name


def _with_pod_group(cluster: Cluster, workload: Workload, pod_group: Resource | None) -> Workload:
    """A PodGroup that exists keeps its queue, whatever its workload says by now."""
    if pod_group is None:
        return workload
    own = pod_group_workload(cluster, pod_group, ())
    # KAI's pod-grouper goes on rewriting the priority class of a PodGroup that it made.
    rewritten = own.scheduler == "kai" and workload.scheduler == "kai" and not workload.joins
    if workload.scheduler is None and workload.ray and workload.operator is None:
        workload = replace(workload, operator="volcano" if own.scheduler == "volcano" else None)
    return replace(
        workload,
        scheduler=own.scheduler,
        pod_group=pod_group,
        queue=own.queue,
        priority_class=workload.priority_class if rewritten else own.priority_class,
    )


def _joined(cluster: Cluster, members: list[Workload], pod_group: Resource | None) -> Workload:
    """Objects whose pods name one PodGroup are one workload. It goes by the Ray object if there is one."""
    members = sorted(members, key=lambda each: (each.ray is None, each.resource.id))
    pods = tuple(pod_set for each in members for pod_set in each.pods)
    if pod_group and not members[0].ray:
        return pod_group_workload(cluster, pod_group, pods)
    return _with_pod_group(cluster, replace(members[0], pods=pods), pod_group)
