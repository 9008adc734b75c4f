"""Volcano's Queues as `queues`."""

from typing import Any

from gangplan.importer.readings import amount, metadata_keys, written
from gangplan.importer.scheduler import FoundQueue
from gangplan.kube.field import Field
from gangplan.kube.names import is_dns_label
from gangplan.schedulers.volcano.names import BASE_POLICY, QUEUE_POLICY
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue


def policy_of(queue: VolcanoQueue) -> str:
    """Empty for the base scheduler, and for an annotation that no policy could be named by."""
    return queue.policy if queue.policy != BASE_POLICY and is_dns_label(queue.policy) else ""


def found_queue(queue: VolcanoQueue) -> FoundQueue:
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
    settings |= written(metadata_keys(queue.resource, lifted=[QUEUE_POLICY] if policy_of(queue) else []))
    return FoundQueue(queue, settings, written({"policy": policy_of(queue)}))


def _amounts(resources: Field) -> dict[str, Any]:
    return {name: amount(quantity) for name, quantity in sorted(resources.text_map.items())}
