"""A LeaderWorkerSet on Volcano: through its controller's scheduler provider, or as the pods of StatefulSets."""

from collections.abc import Iterable, Mapping, Sequence

from gangplan.kube.field import Field
from gangplan.kube.pods import pod_requests, written_requests
from gangplan.kube.quantity import Resources, format_resources, times, total
from gangplan.schedulers.volcano.names import (
    VOLCANO_MIN_MEMBER,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_QUEUE_KEYS,
    WAITING_TIME_KEYS,
)
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import requirements_of
from gangplan.view.places import Places, Setting, among
from gangplan.view.pod_group import PodGroup, Sourced
from gangplan.view.workload import Role, Workload, first_set, implied
from gangplan.workloads.lws.view.shape import GROUP_INDEX, SET_NAME, SUB_GROUP_INDEX, SetShape


def provider_of(cluster: Cluster) -> str | None:
    """`volcano` or `none`. None when the input does not say."""
    return cluster.gang_schedulers.get("lws")


def uses_provider(cluster: Cluster, workload: Workload) -> bool:
    """As given, or else unless the templates say themselves where their pods belong."""
    if workload.scheduler != "volcano":
        return False
    if provider := provider_of(cluster):
        return provider == "volcano"
    templates = SetShape(workload.resource).roles()
    own_way = any(among(role.annotations, (VOLCANO_POD_GROUP_KEY, VOLCANO_POD_QUEUE_KEY)) for role in templates)
    return bool(workload.annotations[VOLCANO_POD_QUEUE_KEY]) or not own_way


class LwsPodsOnVolcano(VolcanoIntegration):
    """One StatefulSet has all the leaders, and each replica has another for its workers."""

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        shape = SetShape(self.workload.resource)
        return [(shape.roles(shape.replicas)[:1], 1), *(((each,), shape.replicas) for each in shape.roles()[1:])]

    def sub_group_pods(self, policy: Field) -> Mapping[Role, int]:
        shape, roles = SetShape(self.workload.resource), self.workload.roles
        if self.sub_group_copies(policy):
            return {roles[-1]: shape.sub_group_size.integer(1)}
        is_a_replica = self._splits(policy, [GROUP_INDEX], shape.size)
        return {role: role.count // shape.replicas for role in roles} if is_a_replica else {}

    def sub_group_copies(self, policy: Field) -> int | None:
        """The segments that hold workers alone."""
        shape = SetShape(self.workload.resource)
        is_cut = self._splits(policy, [GROUP_INDEX, SUB_GROUP_INDEX], shape.sub_group_size.integer(0))
        is_whole = shape.replicas == 1 and policy["minSubGroups"].integer(0) == shape.segments
        return shape.segments - (not shape.excludes_leader) if is_cut and is_whole else None

    def unknowns(self, gang_size: int) -> Iterable[str]:
        group, shape = self.workload.pod_group, SetShape(self.workload.resource)
        if group and not shape.excludes_leader and any(map(self.sub_group_copies, group["spec"]["subGroupPolicy"])):
            yield "room for the segment that has its leader is not worked out"

    def _splits(self, policy: Field, keys: list[str], size: int) -> bool:
        """Whether the policy cuts all its pods, and no others, into subgroups of this size by these labels."""
        shape, roles = SetShape(self.workload.resource), self.workload.roles
        if not (size and policy["matchLabelKeys"].texts == keys and policy["subGroupSize"].integer(1) == size):
            return False
        labels = [{**role.all_labels, SET_NAME: self.workload.name} for role in roles]
        selects_all = all(each.holds(own) for each in requirements_of(policy["labelSelector"]) for own in labels)
        joins_all = all(role.annotations[VOLCANO_POD_GROUP_KEY].text == self.workload.joins for role in roles)
        is_alone = all(role.template.resource is shape.resource for role in roles)
        return selects_all and joins_all and is_alone and shape.replicas > 0

    def reads_min_member(self) -> bool:
        return self.cluster.releases["lws"].has("annotated-stateful-sets")

    def owner_uid(self) -> str:
        return "<uid>"

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        """A queue on the set itself is for the provider, and has a rule of its own."""
        yield Setting(VOLCANO_POD_QUEUE_KEY, [places.pod_annotations, places.annotations], VOLCANO_QUEUE_KEYS)
        if provider_of(self.cluster):
            others = super().gang_settings(places)
            yield from (each for each in others if each.key not in (VOLCANO_POD_QUEUE_KEY, VOLCANO_MIN_MEMBER))


class LwsOnVolcano(VolcanoIntegration):
    makes_pod_group = True

    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        shape = SetShape(self.workload.resource)
        return [(shape.roles(), shape.replicas)]

    def queue(self) -> Field:
        return first_set([self.workload.annotations[VOLCANO_POD_QUEUE_KEY]], implied(self.workload.resource, DEFAULT))

    def priority_class(self) -> Field:
        return implied(self.workload.resource, None)

    def pod_group(self) -> PodGroup:
        shape = SetShape(self.workload.resource)
        fields = {
            "minMember": 1 if shape.waits_for_ready_leader else Sourced(shape.size, shape.group["size"]),
            "minResources": format_resources(counted_resources(self.workload)),
        }
        return self.named(f"{self.workload.name}-0-<revision>", fields)

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        yield Setting(VOLCANO_POD_QUEUE_KEY, [places.annotations], VOLCANO_QUEUE_KEYS)
        yield Setting(WAITING_TIME_KEYS[0], [places.annotations], WAITING_TIME_KEYS)


def counted_resources(workload: Workload) -> Resources:
    """The provider reads the templates, where no request has been filled in from its limit yet."""
    return total(times(pod_requests(role.spec, read=written_requests), role.count) for role in workload.roles)
