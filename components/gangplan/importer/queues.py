"""Queues and priority classes."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from typing import Any

from gangplan.catalogue import product
from gangplan.importer.readings import EXTERNAL, Choice, Reading, amount, metadata_keys, written
from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.names import is_dns_label
from gangplan.kube.quantity import format_quantity
from gangplan.schedulers.kai.names import KAI_UNITS
from gangplan.schedulers.kai.view.queues import KaiQueue, kai_queues
from gangplan.schedulers.volcano.names import BASE_POLICY, QUEUE_POLICY
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.spec.values import UNLIMITED
from gangplan.view.cluster import Cluster
from gangplan.view.queues import Queue
from gangplan.view.workloads import workloads

_KAI_PRIORITY = 100


def queue_choices(cluster: Cluster, in_use: Collection[str]) -> Iterator[Choice]:
    """A name that both schedulers use goes to Volcano's queue, since a spec has one map of queues."""
    volcano, kai = volcano_queues(cluster).queues, kai_queues(cluster).queues

    def on(kind: str) -> dict[str, Any]:
        return {"scheduler": kind} if len(in_use) > 1 else {}

    for queue in volcano.values():
        stated = on("volcano") | written({"policy": policy_of(queue)})
        yield _queue(queue, stated, _volcano_keys(queue))
    with_quota = {resource for queue in kai.values() for resource in queue.quota}
    yield from (
        _queue(queue, on("kai"), _kai_keys(queue, with_quota)) for name, queue in kai.items() if name not in volcano
    )
    for name, kind in _named_queues(cluster).items():
        if kind and kind in in_use and name not in volcano and name not in kai and name not in product(kind).queues:
            yield iter([Reading({("queues", name): EXTERNAL | on(kind)})])


def priority_class_choices(cluster: Cluster, in_use: Collection[str]) -> Iterator[Choice]:
    classes = {each.name: each for each in cluster.of_kind(kinds.PRIORITY_CLASS)}
    yield from map(_priority_class, classes.values())
    built_in = (product(name).priority_classes for name in ("kubernetes", *in_use))
    named = {workload.priority_class.text for workload in workloads(cluster)}
    for name in sorted(named.difference(classes, *built_in, [""])):
        yield iter([Reading({("priorityClasses", name): EXTERNAL})])


def policy_of(queue: VolcanoQueue) -> str:
    """Empty for the base scheduler, and for an annotation that no policy could be named by."""
    return queue.policy if queue.policy != BASE_POLICY and is_dns_label(queue.policy) else ""


def _named_queues(cluster: Cluster) -> Mapping[str, str | None]:
    named = {workload.queue.text: workload.scheduler for workload in workloads(cluster)}
    named.update((queue.parent, "kai") for queue in kai_queues(cluster).queues.values())
    named.update((queue.parent, "volcano") for queue in volcano_queues(cluster).queues.values())
    return {name: kind for name, kind in named.items() if name}


def _queue(queue: Queue, stated: dict[str, Any], settings: dict[str, Any]) -> Choice:
    yield Reading({("queues", queue.name): stated | settings}, [queue.resource])
    yield Reading({("queues", queue.name): EXTERNAL | stated})


def _volcano_keys(queue: VolcanoQueue) -> dict[str, Any]:
    settings = {
        "parent": queue.parent,
        "guarantee": _amounts(queue.written("guarantee")),
        "deserved": _amounts(queue.written("deserved")),
        "limit": _amounts(queue.written("capability")),
        "weight": queue.spec["weight"].value or 1,
        "priority": queue.spec["priority"].value,
        "reclaimable": queue.spec["reclaimable"].value,
    }
    settings = written(settings, parent=ROOT, weight=1, priority=0, reclaimable=True)
    if queue.affinity is not None:  # even an empty one stops an ancestor's from applying
        settings["nodeGroups"] = written({key: list(groups) for key, groups in queue.affinity._asdict().items()})
    return settings | written(metadata_keys(queue.resource, lifted=[QUEUE_POLICY] if policy_of(queue) else []))


def _amounts(resources: Field) -> dict[str, Any]:
    return {name: amount(quantity) for name, quantity in sorted(resources.text_map.items())}


def _kai_keys(queue: KaiQueue, with_quota: Collection[str]) -> dict[str, Any]:
    """KAI reads a number that is left out as 0, which a spec must spell out."""
    weights = {_spec_name(each): queue.spec["resources"][each]["overQuotaWeight"].value or 0 for each in KAI_UNITS}
    first, *others = weights.values()
    settings = {
        "displayName": queue.spec["displayName"].text,
        "parent": queue.parent,
        "deserved": _kai_amounts({resource: queue.quota.get(resource) for resource in with_quota}),
        "limit": _kai_amounts(queue.limit),
        "weight": first if others == [first, first] else {name: each for name, each in weights.items() if each != 1},
        "priority": queue.spec["priority"].value,
        "preemptMinRuntime": queue.spec["preemptMinRuntime"].text,
        "reclaimMinRuntime": queue.spec["reclaimMinRuntime"].text,
    }
    return written(settings | metadata_keys(queue.resource), weight=1, priority=_KAI_PRIORITY)


def _kai_amounts(amounts: Mapping[str, Decimal | None]) -> dict[str, Any]:
    quantities = {name: UNLIMITED if each is None else format_quantity(name, each) for name, each in amounts.items()}
    return dict(sorted((_spec_name(name), amount(quantity)) for name, quantity in quantities.items()))


def _spec_name(resource: str) -> str:
    return product("kai").resources.get(resource, (resource,))[0]


def _priority_class(resource: Resource) -> Choice:
    settings = {
        "value": resource["value"].value or 0,
        "preemptionPolicy": resource["preemptionPolicy"].text,
        "globalDefault": resource["globalDefault"].value,
        "description": resource["description"].text,
    }
    settings = written(settings | metadata_keys(resource), preemptionPolicy="PreemptLowerPriority", globalDefault=False)
    yield Reading({("priorityClasses", resource.name): settings}, [resource])
    yield Reading({("priorityClasses", resource.name): EXTERNAL})
