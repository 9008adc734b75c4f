"""Queues and priority classes."""

from collections.abc import Collection, Iterator

from gangplan.catalogue import product
from gangplan.importer.namespaces import with_namespaces
from gangplan.importer.readings import EXTERNAL, Choice, Reading, metadata_keys, on_scheduler, written
from gangplan.importer.scheduler import SchedulerImporter
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads


def queue_choices(cluster: Cluster, in_use: Collection[str]) -> Iterator[Choice]:
    """A name that two schedulers use goes to the first one's queue, since a spec has one map of queues."""
    taken, parents = {""}, dict[str, str]()
    for scheduler in SchedulerImporter.registered().values():
        for queue, settings, routing in scheduler.queues(cluster):
            parents.setdefault(queue.parent, scheduler.name)
            if queue.name not in taken:
                taken.add(queue.name)
                path, stated = ("queues", queue.name), on_scheduler(scheduler.name, in_use) | routing
                yield [
                    Reading({path: stated | with_namespaces(settings, queue.resource)}, [queue.resource]),
                    Reading({path: EXTERNAL | stated}),
                ]
    named = {workload.queue.text: workload.scheduler for workload in workloads(cluster)} | parents
    for name, owner in named.items():
        if owner and owner in in_use and name not in taken and name not in product(owner).queues:
            yield [Reading({("queues", name): EXTERNAL | on_scheduler(owner, in_use)})]


def priority_class_choices(cluster: Cluster, in_use: Collection[str]) -> Iterator[Choice]:
    classes = {each.name: each for each in cluster.of_kind(kinds.PRIORITY_CLASS)}
    yield from map(_priority_class, classes.values())
    built_in = (product(name).priority_classes for name in ("kubernetes", *in_use))
    named = {workload.priority_class.text for workload in workloads(cluster)}
    for name in sorted(named.difference(classes, *built_in, [""])):
        yield [Reading({("priorityClasses", name): EXTERNAL})]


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
