"""Where each scheduling setting of a workload is read from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster
from gangplan.view.shards import node_pool_key
from gangplan.view.workloads import Workload
from gangplan.view.workloads.routing import kai_queue_key

VOLCANO_QUEUE_KEYS = (keys.VOLCANO_QUEUE, keys.VOLCANO_POD_QUEUE)
TIER_KEYS = (keys.TOPOLOGY_TIER, keys.VOLCANO_POD_TIER)
VOLCANO_TOPOLOGY_KEYS = (keys.TOPOLOGY_MODE, *TIER_KEYS)
WAITING_TIME_KEYS = ("volcano.sh/sla-waiting-time", "sla-waiting-time")
WHOLE_GPU = "nvidia.com/gpu"
GPU_MEMORY_LABEL = "nvidia.com/gpu.memory"
_OLD_KAI_QUEUE = "runai/queue"


class Place(NamedTuple):
    words: str
    maps: Sequence[Field]


class Setting(NamedTuple):
    key: str
    read_in: Sequence[Place]
    """The first is the one to recommend."""
    other_keys: Sequence[str] = ()
    """What it is called on other kinds of workload."""

    @property
    def is_set(self) -> bool:
        return any(each[self.key] for place in self.read_in for each in place.maps)


class Places(NamedTuple):
    labels: Place
    annotations: Place
    pod_labels: Place
    pod_annotations: Place

    @classmethod
    def of(cls, workload: Workload) -> "Places":
        owner, pods = (
            f"the {workload.resource.id.kind}'s",
            "the pod's" if workload.resource.id.kind == "Pod" else "a pod template's",
        )
        return cls(
            Place(f"{owner} labels", [workload.labels]),
            Place(f"{owner} annotations", [workload.annotations]),
            Place(f"{pods} labels", [each.labels for each in workload.pods]),
            Place(f"{pods} annotations", [each.annotations for each in workload.pods]),
        )

    def written(self) -> Iterator[tuple[Place, str, Field]]:
        for place in self:
            for each in place.maps:
                yield from ((place, key, field) for key, field in sorted(each.entries().items()))


def settings(cluster: Cluster, workload: Workload) -> Iterator[Setting]:
    places = Places.of(workload)
    if workload.scheduler == "volcano":
        yield from _volcano_settings(workload, places)
    elif workload.scheduler == "kai" and not workload.joins:
        yield from _kai_settings(cluster, workload, places)


def _volcano_settings(workload: Workload, places: Places) -> Iterator[Setting]:
    on_pods = [places.pod_annotations]
    yield from (Setting(key, on_pods) for key in (keys.SCORING_TYPE, keys.SCORING_WEIGHTS))
    if workload.operator == "volcano":
        yield Setting(keys.VOLCANO_QUEUE, [places.labels], VOLCANO_QUEUE_KEYS)
        yield Setting(keys.RAY_PRIORITY_CLASS, [places.labels])
        yield Setting(keys.TOPOLOGY_MODE, [places.labels])
        yield Setting(keys.TOPOLOGY_TIER, [places.labels], TIER_KEYS)
    elif workload.is_volcano_job:
        yield Setting("queue", [Place("the Job's spec", [workload.resource["spec"]])], VOLCANO_QUEUE_KEYS)
    elif workload.pod_group is workload.resource:
        yield Setting("queue", [Place("the PodGroup's spec", [workload.resource["spec"]])], VOLCANO_QUEUE_KEYS)
    elif not workload.joins and not workload.ray:
        yield Setting(keys.VOLCANO_POD_QUEUE, on_pods, VOLCANO_QUEUE_KEYS)
        yield Setting(keys.TOPOLOGY_MODE, on_pods)
        yield Setting(keys.VOLCANO_POD_TIER, on_pods, TIER_KEYS)
        yield Setting(keys.VOLCANO_MIN_MEMBER, [places.annotations])
        yield Setting(keys.POD_GROUP, on_pods)
        if workload.resource.id.kind != "Pod":  # a PodGroup inherits only its owner's keys that start with volcano.sh/
            yield Setting(WAITING_TIME_KEYS[0], [places.annotations], WAITING_TIME_KEYS)


def _kai_settings(cluster: Cluster, workload: Workload, places: Places) -> Iterator[Setting]:
    labels, annotations = [places.labels, places.pod_labels], [places.annotations, places.pod_annotations]
    yield Setting(kai_queue_key(cluster), labels, (keys.KAI_QUEUE, _OLD_KAI_QUEUE))
    yield Setting(node_pool_key(cluster), labels)
    yield Setting(keys.KAI_PREEMPTIBILITY, labels)
    yield Setting(keys.KAI_PRIORITY_CLASS, labels)
    yield Setting(keys.KAI_PREEMPTION_DELAY, annotations)
    yield Setting(keys.KAI_STALENESS, annotations)
    if not any(WHOLE_GPU in each.requests for each in workload.pods):  # else such a key may merely describe them
        for key, *others in ((keys.KAI_GPU_FRACTION,), (keys.KAI_GPU_MEMORY, GPU_MEMORY_LABEL)):
            yield Setting(key, [places.pod_annotations], (key, f"kai.scheduler/{key}", *others))
    yield from (Setting(key, annotations if workload.ray else annotations[:1]) for key in keys.KAI_PLACEMENT_KEYS)
    if workload.ray:
        yield Setting(keys.RAY_PRIORITY_CLASS, [places.labels])
    elif workload.resource.id.kind == "Pod":
        yield Setting(keys.KAI_POD_GROUP, [places.pod_annotations])
    elif workload.resource.id.kind == "Job":
        yield Setting(keys.KAI_MIN_MEMBER, [places.annotations])


def among(metadata: Field, names: Iterable[str]) -> list[Field]:
    return [metadata[name] for name in names if metadata[name]]
