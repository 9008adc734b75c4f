"""How pods get their gang on Volcano, whose controller makes a PodGroup for those that name none."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, ClassVar

from gangplan.kube.field import Field, Resource
from gangplan.kube.go_values import parse_integer
from gangplan.kube.quantity import format_resources, times, total
from gangplan.schedulers.volcano.names import (
    SCORING_TYPE,
    SCORING_WEIGHTS,
    TIER_KEYS,
    TOPOLOGY_MODE,
    VOLCANO_API,
    VOLCANO_MIN_MEMBER,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_POD_TIER,
    VOLCANO_QUEUE_KEY,
    VOLCANO_QUEUE_KEYS,
    WAITING_TIME_KEYS,
)
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.source.tree import plain
from gangplan.view.cluster import Cluster
from gangplan.view.integration import Integration
from gangplan.view.places import Place, Places, Setting, among
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.workload import Role, Workload, first_set, implied
from gangplan.view.workload_kind import integration_of


class VolcanoIntegration(Integration):
    scheduler = "volcano"
    sets_scheduler_name: ClassVar[bool] = False
    """Whether the operator writes `schedulerName` over what the templates say."""
    needs_leaf_queue: ClassVar[bool] = False
    """Whether a webhook refuses it in a queue with children, whatever the scheduler's plugins."""
    tier_place: ClassVar[str] = f"the annotation {VOLCANO_POD_TIER}"
    queue_label_place: ClassVar[str] = "the labels of its pods"

    def joins(self) -> str:
        return first_set(
            (role.annotations[VOLCANO_POD_GROUP_KEY] for role in self.workload.roles), self.workload.queue
        ).text

    def queue(self) -> Field:
        asked = (role.annotations[VOLCANO_POD_QUEUE_KEY] for role in self.workload.roles)
        return first_set(asked, implied(self.workload.resource, DEFAULT))

    def priority_class(self) -> Field:
        return self.workload.roles[0].spec["priorityClassName"]

    def pod_priority_class(self, role: Role) -> str:
        return role.spec["priorityClassName"].text

    def pod_group(self) -> PodGroup:
        role, asked = self.workload.roles[0], self.workload.annotations[VOLCANO_MIN_MEMBER]
        number = parse_integer(asked.text) if self.reads_min_member() else None
        members = 1 if number is None or number < 0 else number
        mode, tier = role.annotations[TOPOLOGY_MODE], role.annotations[VOLCANO_POD_TIER]
        topology = None
        if (mode or tier) and self.cluster.releases["volcano"].has("pod-topology-annotations"):
            topology = network_topology(
                self.cluster, mode or tier, "soft" if mode.text.lower() == "soft" else "hard", tier
            )
        fields = {
            "minMember": Sourced(members, asked) if asked else members,
            "minResources": min_resources([(role, members)]),
            "networkTopology": topology,
        }
        return self.named(f"podgroup-{self.owner_uid()}", fields)

    def reads_min_member(self) -> bool:
        """Whether the controller looks for an annotation with the gang's size on the pods' owner."""
        return False

    def owner_uid(self) -> str:
        return uid_of(self.workload.resource)

    def written_pod_group(self, pod_group: Resource, **changes: Any) -> PodGroup:
        spec = pod_group["spec"]
        fields = {key: Sourced(plain(value.raw), value) for key, value in sorted(spec.entries().items())}
        defaulted = {"networkTopology": written_topology(self.cluster, spec["networkTopology"])}
        return self.named(pod_group.name, fields | defaulted | changes)

    def named(self, name: str, fields: dict[str, Any]) -> PodGroup:
        workload = self.workload
        spec = fields | {"queue": workload.queue, "priorityClassName": workload.priority_class}
        return PodGroup.of(workload.resource, VOLCANO_API, {"name": name, "namespace": workload.namespace}, spec)

    def settings(self) -> Iterator[Setting]:
        places = Places.of(self.workload)
        yield from (Setting(key, [places.pod_annotations]) for key in (SCORING_TYPE, SCORING_WEIGHTS))
        if self.workload.pod_group is self.workload.resource:
            yield Setting("queue", [Place("the PodGroup's spec", [self.workload.resource["spec"]])], VOLCANO_QUEUE_KEYS)
        elif not self.workload.joins:
            yield from self.gang_settings(places)

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        on_pods = [places.pod_annotations]
        yield Setting(VOLCANO_POD_QUEUE_KEY, on_pods, VOLCANO_QUEUE_KEYS)
        yield Setting(TOPOLOGY_MODE, on_pods)
        yield Setting(VOLCANO_POD_TIER, on_pods, TIER_KEYS)
        yield Setting(VOLCANO_MIN_MEMBER, [places.annotations])
        yield Setting(VOLCANO_POD_GROUP_KEY, on_pods)
        if not self.workload.is_a_pod:  # a PodGroup inherits only its owner's keys that start with volcano.sh/
            yield Setting(WAITING_TIME_KEYS[0], [places.annotations], WAITING_TIME_KEYS)

    def scheduler_names(self) -> Iterable[Field]:
        """That of each template, as it is when the pods are created."""
        return (role.spec["schedulerName"] for role in self.workload.roles)

    def pods_name_their_queue(self) -> bool:
        return all(
            role.labels[VOLCANO_QUEUE_KEY] or among(role.annotations, VOLCANO_QUEUE_KEYS)
            for role in self.workload.roles
        )

    def sub_group_pods(self, policy: Field) -> Mapping[Role, int]:
        """The pods of one of this policy's subgroups, where it splits them by a label that the operator adds."""
        return {}

    def sub_group_copies(self, policy: Field) -> int | None:
        """How many subgroups have those pods, where the policy's other subgroups are not like them."""
        return None

    def unknowns(self, gang_size: int) -> Iterable[str]:
        """What of its own may keep a gang of this size from starting."""
        return ()


def on_volcano(cluster: Cluster, workload: Workload) -> VolcanoIntegration:
    integration = integration_of(cluster, workload)
    assert isinstance(integration, VolcanoIntegration)
    return integration


def min_resources(counts: Sequence[tuple[Role, int]]) -> dict[str, str]:
    """The controller also repeats each amount under the names that a ResourceQuota uses, which are left out here."""
    return format_resources(
        total(times({**role.requests, "pods": Decimal(1)}, count) for role, count in counts if count)
    )


def written_topology(cluster: Cluster, written: Field) -> Sourced | None:
    if not written:
        return None
    topology = network_topology(cluster, written["mode"], written["mode"].text, written["highestTierAllowed"])
    name = {"highestTierName": written["highestTierName"]} if cluster.releases["volcano"].has("tier-names") else {}
    return Sourced(topology.value | name, written)


def network_topology(cluster: Cluster, source: Field, mode: str, tier: Field) -> Sourced:
    """With the defaults of the PodGroup's CRD."""
    number = parse_integer(tier.text)
    default = 1 if cluster.releases["volcano"].has("default-gang-tier") else None
    allowed = default if number is None else Sourced(number, tier)
    return Sourced({"mode": Sourced(mode or "hard", source), "highestTierAllowed": allowed}, source)
