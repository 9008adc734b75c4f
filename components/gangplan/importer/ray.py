"""Ray objects, with what the compiler would add to them lifted out into the keys that ask for it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from gangplan.importer.layout import in_order
from gangplan.importer.readings import Choice, Reading, silenced_rules, written
from gangplan.importer.topologies import Topologies
from gangplan.kube import keys, kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.names import to_dns_label
from gangplan.source.tree import KeyPath, value_at
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import Workload, workloads

_SCORING = {"MostAllocated": "pack", "LeastAllocated": "spread"}
_KAI_LEVELS = {"required": keys.KAI_REQUIRED_LEVEL, "preferred": keys.KAI_PREFERRED_LEVEL}


class Lift(NamedTuple):
    """The value of one key of the entry, and what it makes needless in the manifest."""

    value: Any
    replaces: Sequence[Field] = ()


def ray_choices(cluster: Cluster, topologies: Topologies) -> Iterator[Choice]:
    found = [
        each for each in workloads(cluster) if each.scheduler and each.resource.id.group_kind in kinds.PLACEABLE_RAY
    ]
    uses = Counter(workload.name for workload in found)
    for workload in found:
        is_unique = uses[workload.name] == 1
        parts = (workload.namespace, workload.resource.id.kind, workload.name)
        yield _readings(workload.name if is_unique else ".".join(map(to_dns_label, parts)), workload, topologies)


def _readings(name: str, workload: Workload, topologies: Topologies) -> Choice:
    lifts = dict(_on_kai(workload, topologies) if workload.scheduler == "kai" else _on_volcano(workload, topologies))
    annotations = workload.resource.annotations
    silenced = silenced_rules(annotations)
    lifts["ignore"] = Lift(silenced, [annotations[keys.IGNORE_PREFIX + rule] for rule in silenced])
    lifts = {key: lift for key, lift in lifts.items() if lift.value}
    claims = list(filter(None, (workload.resource, _own_pod_group(workload))))
    doubtful = [key for key in ("scoring", "groups", "placement") if key in lifts]
    for count in range(len(doubtful) + 1):
        kept = {key: lift for key, lift in lifts.items() if key not in doubtful[:count]}
        manifest = _without(workload.resource, [field.path for lift in kept.values() for field in lift.replaces])
        entry = {key: lift.value for key, lift in kept.items()} | {"manifest": in_order(manifest)}
        yield Reading({("ray", name): entry}, claims)


def _on_kai(workload: Workload, topologies: Topologies) -> Iterator[tuple[str, Lift]]:
    labels, annotations = workload.resource.labels, workload.resource.annotations
    names = [each.spec["schedulerName"] for each in workload.pods if workload.operator == "none"]
    yield "queue", Lift(labels[keys.KAI_QUEUE].text, [labels[keys.KAI_QUEUE], *names])
    yield "priorityClass", Lift(labels[keys.RAY_PRIORITY_CLASS].text, [labels[keys.RAY_PRIORITY_CLASS]])
    yield "placement", _kai_placement(annotations, topologies)
    groups = {each.name: lift for each in workload.pods if (lift := _kai_placement(each.annotations, topologies)).value}
    replaced = [field for lift in groups.values() for field in lift.replaces]
    yield "groups", Lift({name: {"placement": lift.value} for name, lift in groups.items()}, replaced)


def _kai_placement(annotations: Field, topologies: Topologies) -> Lift:
    topology = annotations[keys.KAI_TOPOLOGY].text
    labels = written({key: annotations[annotation].text for key, annotation in _KAI_LEVELS.items()})
    levels = {key: topologies.levels.get(topology, {}).get(label, label) for key, label in labels.items()}
    replaced = [annotations[key] for key in (keys.KAI_TOPOLOGY, *_KAI_LEVELS.values())]
    return Lift({"topology": topology, **levels} if topology and levels else None, replaced)


def _on_volcano(workload: Workload, topologies: Topologies) -> Iterator[tuple[str, Lift]]:
    labels, pod_group = workload.resource.labels, _own_pod_group(workload)
    joining = _joining_keys(workload) if pod_group else ()
    yield "queue", Lift(labels[keys.VOLCANO_QUEUE].text, [labels[keys.VOLCANO_QUEUE], *joining])
    priorities = [labels[keys.RAY_PRIORITY_CLASS], *(each.spec["priorityClassName"] for each in workload.pods)]
    yield "priorityClass", Lift(_common(priorities), priorities)
    if pod_group:
        spec = pod_group["spec"]
        yield "placement", Lift(_bound(spec, topologies))
        groups = {each["name"].text: {"placement": _bound(each, topologies)} for each in spec["subGroupPolicy"]}
        yield "groups", Lift(groups)
    else:
        mode, tier = labels[keys.TOPOLOGY_MODE], labels[keys.TOPOLOGY_TIER]
        yield "placement", Lift(_volcano_placement(mode, tier, topologies), [mode, tier])
    types = [each.annotations[keys.SCORING_TYPE] for each in workload.pods]
    weights = [each.annotations[keys.SCORING_WEIGHTS] for each in workload.pods]
    yield "scoring", Lift(_SCORING.get(_common(types)), [*types, *weights])


def _own_pod_group(workload: Workload) -> Resource | None:
    return workload.pod_group if workload.scheduler == "volcano" and workload.operator == "none" else None


def _joining_keys(workload: Workload) -> Iterator[Field]:
    for pods in workload.pods:
        yield from (pods.spec["schedulerName"], pods.template["metadata"]["labels"][keys.VOLCANO_QUEUE])
        yield from (pods.annotations[key] for key in (keys.POD_GROUP, keys.VOLCANO_TASK, keys.PLACEMENT))


def _bound(holder: Field, topologies: Topologies) -> Mapping[str, str] | None:
    bound = holder["networkTopology"]
    return _volcano_placement(bound["mode"], bound["highestTierAllowed"], topologies)


def _volcano_placement(mode: Field, tier: Field, topologies: Topologies) -> Mapping[str, str] | None:
    key = {"hard": "required", "soft": "preferred"}.get(mode.text)
    number = {str(each): each for each in range(1, 17)}.get(tier.text, 0)
    found = topologies.at_tier(number)
    return {"topology": found[0], key: found[1]} if key and found else None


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
