"""How pods get their gang on KAI, whose pod-grouper makes a PodGroup from their top owner."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from gangplan.kube.field import Field, Resource
from gangplan.kube.go_values import parse_duration
from gangplan.schedulers.kai.names import (
    GPU_MEMORY_LABEL,
    KAI_API,
    KAI_GPU_FRACTION,
    KAI_GPU_MEMORY,
    KAI_PLACEMENT_KEYS,
    KAI_POD_GROUP_KEY,
    KAI_PREEMPTIBILITY,
    KAI_PREEMPTION_DELAY,
    KAI_PREFERRED_LEVEL,
    KAI_PRIORITY_CLASS,
    KAI_PROJECT,
    KAI_QUEUE_KEY,
    KAI_REQUIRED_LEVEL,
    KAI_STALENESS,
    KAI_TOPOLOGY_KEY,
    WHOLE_GPU,
)
from gangplan.schedulers.kai.view.labels import SKIP_GROUPER, kai_label, kai_queue_key, skips_pod_grouper
from gangplan.schedulers.kai.view.overhead import with_overhead
from gangplan.schedulers.kai.view.shards import node_pool_key
from gangplan.source.tree import plain
from gangplan.view.cluster import Cluster
from gangplan.view.integration import Integration
from gangplan.view.obstacles import Cause, Obstacle, Reason
from gangplan.view.places import Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced, uid_of
from gangplan.view.workload import Role, Workload, first_set, implied
from gangplan.view.workload_kind import integration_of

PREEMPTIBILITIES = ("preemptible", "non-preemptible")
DELAYS = {"preemptionDelay": KAI_PREEMPTION_DELAY, "stalenessGracePeriod": KAI_STALENESS}


_OLD_QUEUE_KEY = "runai/queue"


class KaiIntegration(Integration):
    scheduler = "kai"
    reads_template_topology: ClassVar[bool] = False
    """Whether a template's own annotations can hold its pods to a domain."""
    makes_segments: ClassVar[bool] = False
    """Whether the pod-grouper reads the segment annotations for this kind."""

    def roles(self) -> tuple[Role, ...]:
        return with_overhead(self.cluster, self.workload.roles)

    def joins(self) -> str:
        """The pod-grouper overwrites the PodGroup that a template names, unless it leaves those pods alone."""
        named = (role.annotations[KAI_POD_GROUP_KEY].text for role in self.workload.roles)
        return next(filter(None, named), "") if self._is_left_alone() else ""

    def how_to_join(self, naming: str) -> str:
        kai = self.cluster.releases["kai"]
        needs = "" if kai.has("skip-podgrouper") else f", which needs {kai.needs('skip-podgrouper')}"
        return naming if self._is_left_alone() else f"{naming}, with {SKIP_GROUPER}{needs}"

    def _is_left_alone(self) -> bool:
        workload = self.workload
        return workload.is_a_pod or all(
            skips_pod_grouper(self.cluster, workload.resource, role) for role in workload.roles
        )

    def queue(self) -> Field:
        cluster, workload = self.cluster, self.workload
        if queue := kai_label(workload, kai_queue_key(cluster)):
            return queue
        if project := kai_label(workload, KAI_PROJECT):
            pool = workload.roles[0].labels[node_pool_key(cluster)].text
            return Field(workload.resource, project.path, f"{project.text}-{pool}") if pool else project
        return implied(workload.resource, cluster.releases["kai"].product.queues[0])

    def names_its_queue(self) -> bool:
        return self.workload.queue.path[-1] != KAI_PROJECT

    def priority_class(self) -> Field:
        workload = self.workload
        asked = [kai_label(workload, KAI_PRIORITY_CLASS), *(role.spec["priorityClassName"] for role in workload.roles)]
        return first_set(asked, implied(workload.resource, self.default_priority_class()))

    def default_priority_class(self) -> str:
        return "train"

    def pod_group(self) -> PodGroup:
        return self.named(f"pg-{self.workload.name}-{uid_of(self.workload.resource)}", {"minMember": 1})

    def written_pod_group(self, pod_group: Resource) -> PodGroup:
        labels = _labels(pod_group.labels) or None
        metadata = {"name": pod_group.name, "namespace": self.workload.namespace, "labels": labels}
        fields = {key: Sourced(plain(value.raw), value) for key, value in sorted(pod_group["spec"].entries().items())}
        return PodGroup.of(self.workload.resource, KAI_API, metadata, fields)

    def named(self, name: str, fields: dict[str, Any]) -> PodGroup:
        cluster, workload = self.cluster, self.workload
        labels = _labels(workload.labels) | {node_pool_key(cluster): node_pool(cluster, workload)}
        asked = (place[KAI_PREEMPTIBILITY] for place in (workload.labels, *(role.labels for role in workload.roles)))
        spec = fields | {
            "queue": workload.queue,
            "priorityClassName": workload.priority_class,
            "preemptibility": next((each for each in asked if each.text in PREEMPTIBILITIES), None),
            "topologyConstraint": fields.get("topologyConstraint") or topology_constraint(workload.annotations),
        }
        if cluster.releases["kai"].has("eviction-delays"):
            spec |= {field: _delay(workload, key) for field, key in DELAYS.items()}
        metadata = {"name": name, "namespace": workload.namespace, "labels": labels if any(labels.values()) else None}
        return PodGroup.of(workload.resource, KAI_API, metadata, spec)

    def rejections(self) -> Iterable[Reason]:
        if not left_without_group(self.cluster, self.workload):
            return ()
        reason, fix = "skips KAI's pod-grouper and names no PodGroup", f"add the annotation {KAI_POD_GROUP_KEY}"
        return [Obstacle(Cause.ELSEWHERE, self.workload.resource.metadata["name"], reason, fix)]

    def settings(self) -> Iterator[Setting]:
        if self.workload.joins:
            return
        places = Places.of(self.workload)
        labels, annotations = [places.labels, places.pod_labels], [places.annotations, places.pod_annotations]
        yield Setting(kai_queue_key(self.cluster), labels, (KAI_QUEUE_KEY, _OLD_QUEUE_KEY))
        yield from (
            Setting(key, labels) for key in (node_pool_key(self.cluster), KAI_PREEMPTIBILITY, KAI_PRIORITY_CLASS)
        )
        yield from (Setting(key, annotations) for key in DELAYS.values())
        if not any(
            WHOLE_GPU in role.requests for role in self.workload.roles
        ):  # else such a key may merely describe them
            for key, *others in ((KAI_GPU_FRACTION,), (KAI_GPU_MEMORY, GPU_MEMORY_LABEL)):
                yield Setting(key, [places.pod_annotations], (key, f"kai.scheduler/{key}", *others))
        topology_places = annotations if self.reads_template_topology else annotations[:1]
        yield from (Setting(key, topology_places) for key in KAI_PLACEMENT_KEYS)
        yield from self.own_settings(places)

    def own_settings(self, places: Places) -> Iterable[Setting]:
        """Those that the pod-grouper reads for this kind alone."""
        return ()

    def sub_group_roles(self) -> Mapping[str, Sequence[Role]]:
        """By name, the pods of each leaf of the PodGroup that is made for it. No role may be in two leaves."""
        by_name = defaultdict(list)
        for role in self.workload.roles:
            by_name[role.name].append(role)
        return by_name

    def missing_pods(self, sub_group: str, roles: Sequence[Role], size: int) -> Iterator[Reason]:
        """Why a subgroup may not get its `size` pods from these roles."""
        if sum(role.count for role in roles) < size:
            yield f"the input lacks pods of subgroup {sub_group}"


def on_kai(cluster: Cluster, workload: Workload) -> KaiIntegration:
    integration = integration_of(cluster, workload)
    assert isinstance(integration, KaiIntegration)
    return integration


def left_without_group(cluster: Cluster, workload: Workload) -> list[Role]:
    """The pods that the pod-grouper skips, and that name no PodGroup themselves."""
    unnamed = (each for each in workload.roles if each.count and not each.annotations[KAI_POD_GROUP_KEY].text)
    skipped = [each for each in unnamed if skips_pod_grouper(cluster, workload.resource, each)]
    return skipped if workload.scheduler == "kai" else []


def node_pool(cluster: Cluster, workload: Workload) -> Field:
    """The label that picks the shard. It is fixed when the PodGroup is made, and never comes from the queue."""
    key = node_pool_key(cluster)
    return workload.pod_group.labels[key] if workload.pod_group else kai_label(workload, key)


def _labels(labels: Field) -> dict[str, Any]:
    return dict(sorted(labels.text_map.items()))


def _delay(workload: Workload, key: str) -> Field | None:
    """Only the grace period may be negative, which means never."""
    for annotations in (workload.annotations, *(each.annotations for each in workload.roles)):
        seconds = parse_duration(annotations[key].text)
        if seconds is not None and (seconds >= 0 or key == KAI_STALENESS):
            return annotations[key]
    return None


def topology_constraint(annotations: Field) -> dict[str, Field]:
    return {
        "topology": annotations[KAI_TOPOLOGY_KEY],
        "requiredTopologyLevel": annotations[KAI_REQUIRED_LEVEL],
        "preferredTopologyLevel": annotations[KAI_PREFERRED_LEVEL],
    }
