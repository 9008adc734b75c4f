"""Ray objects, with what the compiler would add to them lifted out into the keys that ask for it."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from gangplan.importer.layout import in_order
from gangplan.importer.readings import silenced_rules, written
from gangplan.importer.topologies import Topologies
from gangplan.importer.workload_kind import WorkloadImporter
from gangplan.kube import keys
from gangplan.kube.field import Field, Resource
from gangplan.kube.keys import PLACEMENT
from gangplan.schedulers.kai.names import (
    KAI_PREFERRED_LEVEL,
    KAI_QUEUE_KEY,
    KAI_REQUIRED_LEVEL,
    KAI_SCHEDULER,
    KAI_TOPOLOGY_KEY,
)
from gangplan.schedulers.volcano.names import (
    SCORING_TYPE,
    SCORING_WEIGHTS,
    TOPOLOGY_MODE,
    TOPOLOGY_TIER,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_QUEUE_KEY,
    VOLCANO_TASK,
)
from gangplan.source.tree import KeyPath, value_at
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.workloads.kuberay.names import PLACEABLE_RAY, RAY_PRIORITY_CLASS
from gangplan.workloads.kuberay.view.operator import batch_scheduler_for, ray_workloads

_SCORING = {"MostAllocated": "pack", "LeastAllocated": "spread"}
_KAI_LEVELS = {"required": KAI_REQUIRED_LEVEL, "preferred": KAI_PREFERRED_LEVEL}


class Lift(NamedTuple):
    """The value of one key of the entry, and what it makes needless in the manifest."""

    value: Any
    replaces: Sequence[Field] = ()


class RayImporter(WorkloadImporter):
    section = "ray"
    group_kinds = PLACEABLE_RAY

    def entries(
        self, cluster: Cluster, workload: Workload, topologies: Topologies
    ) -> Iterator[tuple[dict[str, Any], Sequence[Resource]]]:
        lifts = dict((_on_kai if workload.scheduler == "kai" else _on_volcano)(cluster, workload, topologies))
        annotations = workload.resource.annotations
        silenced = silenced_rules(annotations)
        lifts["ignore"] = Lift(silenced, [annotations[keys.IGNORE_PREFIX + rule] for rule in silenced])
        lifts = {key: lift for key, lift in lifts.items() if lift.value}
        claims = list(filter(None, (workload.resource, _own_pod_group(cluster, workload))))
        optional = [key for key in ("scoring", "groups", "placement") if key in lifts]
        for count in range(len(optional) + 1):
            kept = {key: lift for key, lift in lifts.items() if key not in optional[:count]}
            manifest = _without(workload.resource, [field.path for lift in kept.values() for field in lift.replaces])
            yield {key: lift.value for key, lift in kept.items()} | {"manifest": in_order(manifest)}, claims

    def likely_gang_scheduler(self, cluster: Cluster) -> str | None:
        placed = [workload for workload, _ in ray_workloads(cluster) if workload.scheduler]
        if placed and all(batch_scheduler_for(cluster, workload) == "volcano" for workload in placed):
            return "volcano"
        on_kai = all(workload.scheduler == "kai" for workload in placed)
        unnamed = any(not any(role.spec["schedulerName"] for role in workload.roles) for workload in placed)
        if on_kai and unnamed and cluster.releases[self.name].has("kai-batch-scheduler"):
            return KAI_SCHEDULER
        return "none" if ray_workloads(cluster) else None


def _on_kai(cluster: Cluster, workload: Workload, topologies: Topologies) -> Iterator[tuple[str, Lift]]:
    labels, annotations = workload.resource.labels, workload.resource.annotations
    names = [each.spec["schedulerName"] for each in workload.roles if batch_scheduler_for(cluster, workload) == "none"]
    yield "queue", Lift(labels[KAI_QUEUE_KEY].text, [labels[KAI_QUEUE_KEY], *names])
    yield "priorityClass", Lift(labels[RAY_PRIORITY_CLASS].text, [labels[RAY_PRIORITY_CLASS]])
    yield "placement", _kai_placement(annotations, topologies)
    groups = {
        each.name: lift for each in workload.roles if (lift := _kai_placement(each.annotations, topologies)).value
    }
    replaced = [field for lift in groups.values() for field in lift.replaces]
    yield "groups", Lift({name: {"placement": lift.value} for name, lift in groups.items()}, replaced)


def _kai_placement(annotations: Field, topologies: Topologies) -> Lift:
    topology = annotations[KAI_TOPOLOGY_KEY].text
    labels = written({key: annotations[annotation].text for key, annotation in _KAI_LEVELS.items()})
    levels = {key: topologies.levels(topology).get(label, label) for key, label in labels.items()}
    replaced = [annotations[key] for key in (KAI_TOPOLOGY_KEY, *_KAI_LEVELS.values())]
    return Lift({"topology": topology, **levels} if topology and levels else None, replaced)


def _on_volcano(cluster: Cluster, workload: Workload, topologies: Topologies) -> Iterator[tuple[str, Lift]]:
    labels, pod_group = workload.resource.labels, _own_pod_group(cluster, workload)
    joining = _joining_keys(workload) if pod_group else ()
    yield "queue", Lift(labels[VOLCANO_QUEUE_KEY].text, [labels[VOLCANO_QUEUE_KEY], *joining])
    priorities = [labels[RAY_PRIORITY_CLASS], *(each.spec["priorityClassName"] for each in workload.roles)]
    yield "priorityClass", Lift(_common(priorities), priorities)
    if pod_group:
        spec = pod_group["spec"]
        yield "placement", Lift(_bound(spec, topologies))
        groups = {each["name"].text: {"placement": _bound(each, topologies)} for each in spec["subGroupPolicy"]}
        yield "groups", Lift(groups)
    else:
        mode, tier = labels[TOPOLOGY_MODE], labels[TOPOLOGY_TIER]
        yield "placement", Lift(_volcano_placement(mode, tier, topologies), [mode, tier])
    types = [each.annotations[SCORING_TYPE] for each in workload.roles]
    weights = [each.annotations[SCORING_WEIGHTS] for each in workload.roles]
    yield "scoring", Lift(_SCORING.get(_common(types)), [*types, *weights])


def _own_pod_group(cluster: Cluster, workload: Workload) -> Resource | None:
    is_own = workload.scheduler == "volcano" and batch_scheduler_for(cluster, workload) == "none"
    return workload.pod_group if is_own else None


def _joining_keys(workload: Workload) -> Iterator[Field]:
    for role in workload.roles:
        yield from (role.spec["schedulerName"], role.template["metadata"]["labels"][VOLCANO_QUEUE_KEY])
        yield from (role.annotations[key] for key in (VOLCANO_POD_GROUP_KEY, VOLCANO_TASK, PLACEMENT))


def _bound(holder: Field, topologies: Topologies) -> Mapping[str, str] | None:
    bound = holder["networkTopology"]
    return _volcano_placement(bound["mode"], bound["highestTierAllowed"], topologies)


def _volcano_placement(mode: Field, tier: Field, topologies: Topologies) -> Mapping[str, str] | None:
    key = {"hard": "required", "soft": "preferred"}.get(mode.text)
    number = {str(each): each for each in range(1, 17)}.get(tier.text, 0)
    for name, parts in topologies.parts.items():
        tiered = [level for label, level in topologies.levels(name).items() if label != keys.HOSTNAME]
        if key and "volcano" in parts and 1 <= number <= len(tiered):
            return {"topology": name, key: tiered[-number]}
    return None


def _common(fields: Sequence[Field]) -> str:
    return fields[0].text if all(field.text == fields[0].text for field in fields) else ""


def _without(resource: Resource, paths: Sequence[KeyPath]) -> Any:
    """A copy without these keys, nor the maps that they leave empty."""
    body = deepcopy(resource.raw)
    for path in paths:
        while isinstance(holder := value_at(body, path[:-1]), dict) and holder.pop(path[-1], None) is not None:
            if holder or path[-2] not in ("metadata", "labels", "annotations"):
                break
            path = path[:-1]
    return body
