"""The workloads in the input, each counted once however many objects it is made of, and the PodGroups that they get."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.declared_kinds import kinds_of
from gangplan.view.obstacles import Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Role, Workload, namespace_of
from gangplan.view.workload_kind import WorkloadKind, integration_of

_Key = tuple[str, str, str]
"""A kind or a scheduler, a namespace and a name."""


class _WrittenPodGroup(WorkloadKind):
    """A PodGroup that stands for itself, with whichever pods join it."""

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        return ()


@per_cluster
def workloads(cluster: Cluster) -> Sequence[Workload]:
    """By namespace and name."""
    read = (kind.read(cluster, each) for key, kind in kinds_of(cluster).items() for each in cluster.of_kind(key))
    found = [gang for each in read if each for gang in _submitted(cluster, each)]
    present = {_key(each.resource) for each in found}
    written = {
        (scheduler.name, namespace_of(each), each.name): _pod_group_workload(cluster, scheduler, each)
        for scheduler in SchedulerView.registered().values()
        for each in cluster.of_kind(scheduler.pod_group_kind)
        if each.name
    }
    made_for = {owner: written[key] for key in sorted(written) for owner in _owners(written[key].resource)}

    whole = []
    members: dict[_Key, list[Workload]] = defaultdict(list)
    for workload in (each for each in found if present.isdisjoint(_owners(each.resource))):
        made, place = made_for.get(_key(workload.resource)), (str(workload.scheduler), workload.namespace)
        if workload.joins and not made:
            members[*place, workload.joins].append(workload)
        else:
            name = integration_of(cluster, workload).pod_group_name() if workload.scheduler else ""
            whole.append(_with_pod_group(workload, made or written.get((*place, name))))
    whole += [_joined(each, written.get(key)) for key, each in members.items()]

    taken = {each.pod_group for each in whole}
    whole += (
        each for each in written.values() if each.resource not in taken and present.isdisjoint(_owners(each.resource))
    )
    return sorted(whole, key=lambda each: (each.namespace, each.name, each.resource.id))


@per_cluster
def pod_groups(cluster: Cluster) -> Mapping[Workload, PodGroup]:
    """A workload is left out if it gets none, or if the input does not say which."""
    groups = {}
    for workload in (each for each in workloads(cluster) if each.scheduler):
        if workload.joins and workload.pod_group:
            groups[workload] = integration_of(cluster, workload).written_pod_group(workload.pod_group)
        elif not workload.joins and not rejections(cluster, workload):
            groups[workload] = integration_of(cluster, workload).pod_group()
    return groups


def rejections(cluster: Cluster, workload: Workload) -> list[Reason]:
    """Why an object that the API server has accepted gets no PodGroup."""
    is_grouped = workload.scheduler and not workload.joins
    found = [
        *workload.kind.rejections(cluster, workload),
        *(integration_of(cluster, workload).rejections() if is_grouped else ()),
    ]
    return [each for each in found if isinstance(each, Obstacle)] or found


def by_object(found: Iterable[Workload]) -> Mapping[Resource, Sequence[Workload]]:
    """An object is several workloads if it gets PodGroups that differ."""
    together = defaultdict(list)
    for workload in found:
        together[workload.resource].append(workload)
    return together


def _submitted(cluster: Cluster, workload: Workload) -> list[Workload]:
    if not workload.scheduler:
        return [workload]
    integration = integration_of(cluster, workload)
    if not integration.makes_pod_group and (joins := integration.joins()):
        return [replace(workload, roles=integration.roles(), joins=joins)]
    gangs = [
        integration_of(cluster, replace(workload, roles=roles, copies=copies)) for roles, copies in integration.gangs()
    ]
    return [
        replace(each.workload, roles=each.roles(), queue=each.queue(), priority_class=each.priority_class())
        for each in gangs or [integration]
    ]


def _pod_group_workload(cluster: Cluster, scheduler: SchedulerView, resource: Resource) -> Workload:
    queue, priority_class = scheduler.queue_of(cluster, resource), resource["spec"]["priorityClassName"]
    kind = _WrittenPodGroup(scheduler.name)
    return Workload(kind, resource, scheduler.name, (), queue, priority_class, resource, resource.name)


def _key(resource: Resource) -> _Key:
    return resource.id.kind, namespace_of(resource), resource.name


def _owners(resource: Resource) -> Iterator[_Key]:
    noted = (owner for each in SchedulerView.registered().values() for owner in each.noted_owners(resource))
    for owner in (*resource.metadata["ownerReferences"], *noted):
        kind, name = owner["kind"].text, owner["name"].text
        if kind == "ReplicaSet":  # it is named after its Deployment, and need not be in the input itself
            kind, name = "Deployment", name.rpartition("-")[0]
        yield kind, namespace_of(resource), name


def _with_pod_group(workload: Workload, group: Workload | None) -> Workload:
    """A PodGroup that exists keeps its queue, whatever its workload says by now."""
    if group is None:
        return workload
    is_its_own = group.scheduler == workload.scheduler and not workload.joins
    is_rewritten = is_its_own and SchedulerView.registered()[str(group.scheduler)].rewrites_priority
    priority_class = (workload if is_rewritten else group).priority_class
    return replace(
        workload, scheduler=group.scheduler, pod_group=group.resource, queue=group.queue, priority_class=priority_class
    )


def _joined(members: list[Workload], group: Workload | None) -> Workload:
    """Objects whose pods name one PodGroup are one workload. It goes by one that is a whole gang, if there is one."""
    first, *_ = members = sorted(members, key=lambda each: (not each.kind.is_whole_gang, each.resource.id))
    roles = tuple(role for each in members for role in each.roles)
    if group and not first.kind.is_whole_gang:
        return replace(group, roles=roles)
    return _with_pod_group(replace(first, roles=roles), group)
