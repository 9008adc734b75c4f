"""Which objects are compared. Plain manifests can be any part of a cluster, and `kubectl get` shows far too much."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gangplan.catalogue import product
from gangplan.diff.meaning import meaning_of
from gangplan.diff.sides import Item, Side
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.kube.schedulers import ROUTE_PREFIX
from gangplan.view.origins import hook_of, is_built_in_priority_class, is_made_by_a_controller
from gangplan.view.queues import DEFAULT, ROOT

_SCHEDULER_ENTRIES = (("policies",), ("volcano",))
_OF_UPSTREAM = re.compile(
    r"(?:^|-)(?:admission|controllers?|scheduler|agent|sharding|vcjob)(?:-|$)|^(?:volcano|kuberay|kai)(?:-|$)|"
    r"^queuecontroller$|\.(?:volcano\.sh|ray\.io|run\.ai|kai\.scheduler)$"
)
_KAI_CHART_SHARES = {name: {"quota": 0, "limit": -1, "overQuotaWeight": 1} for name in ("cpu", "gpu", "memory")}


class Pair(NamedTuple):
    id: ObjectId
    old: Item | None
    new: Item | None


class Scope(NamedTuple):
    pairs: list[Pair]
    left_out: list[ObjectId]
    """Objects of one side, about which the other has nothing to say."""


def scope_of(old: Side, new: Side) -> Scope:
    scope = Scope([], [])
    for pair in _pairs(old, new):
        present = list(filter(None, (pair.old, pair.new)))
        is_derived = all(not each.manifest and is_made_by_a_controller(each.resource) for each in present)
        if is_derived or (len(present) == 1 and _is_built_in(present[0], old, new)):
            continue
        if len(present) == 2 or _is_missed(present[0], new if pair.old else old):
            scope.pairs.append(pair)
        else:
            scope.left_out.append(pair.id)
    return scope


def is_upstreams_queue(item: Item) -> bool:
    """Such a queue is there whether or not an input names it."""
    names = {kinds.VOLCANO_QUEUE: (DEFAULT, ROOT), kinds.KAI_QUEUE: product("kai").queues}
    return item.kind in kinds.QUEUES and item.resource.name in names[item.kind]


def is_of_upstream(resource: Resource) -> bool:
    """Whether it is part of installing a scheduler or an operator, which no spec does."""
    if resource.id.kind in ("CustomResourceDefinition", "Namespace"):
        return True
    is_ours = resource.id.group == kinds.ADMISSION_GROUP and resource.name.startswith(ROUTE_PREFIX)
    return not is_ours and _OF_UPSTREAM.search(resource.name) is not None


def as_installed(queue: Item) -> Item:
    """One of upstream's queues, before anybody has touched it."""
    spec: dict[str, object] = {}
    if queue.kind == kinds.KAI_QUEUE:
        leaf, parent = product("kai").queues
        spec = {"resources": _KAI_CHART_SHARES, "parentQueue": parent if queue.resource.name == leaf else ""}
    elif queue.resource.name == ROOT:
        spec = {"reclaimable": False}
    body = {key: queue.resource[key].raw for key in ("apiVersion", "kind")}
    return Item(Resource({**body, "metadata": {"name": queue.resource.name}, "spec": spec}), queue.side)


def _pairs(old: Side, new: Side) -> Iterator[Pair]:
    before, after = _placed(old, new), _placed(new, old)
    return (Pair(key, before.get(key), after.get(key)) for key in sorted(before.keys() | after.keys()))


def _placed(side: Side, other: Side) -> dict[ObjectId, Item]:
    """A scheduler's manifest that names no namespace is applied to the scheduler's."""
    of_schedulers = (key for key, item in other.items.items() if _is_of_a_scheduler(item) and key not in side.items)
    places = {key._replace(namespace=""): key for key in of_schedulers}
    return {key if item.resource.id.namespace else places.get(key, key): item for key, item in side.items.items()}


def _is_of_a_scheduler(item: Item) -> bool:
    return item.entry[:1] in _SCHEDULER_ENTRIES or bool(item.conf or item.scheduler)


def _is_built_in(item: Item, old: Side, new: Side) -> bool:
    resource = item.resource
    if is_upstreams_queue(item):
        is_volcanos = resource.name == ROOT and not item.manifest and bool(item.is_live or old.plan or new.plan)
        return is_volcanos or meaning_of(resource).get("spec") == as_installed(item).meaning()["spec"]
    if item.manifest:
        return False
    if item.kind == kinds.PRIORITY_CLASS:
        return is_built_in_priority_class(resource)
    everywhere = ((kinds.CONFIG_MAP, "kube-root-ca.crt"), (kinds.SERVICE_ACCOUNT, "default"))
    return item.is_live and (item.kind, resource.name) in everywhere


def _is_missed(item: Item, other: Side) -> bool:
    """Whether it means anything that the other side lacks the object."""
    if item.side.plan:
        return bool(other.plan) or not _is_beyond_manifests(item, other)
    if other.plan:
        return _is_a_specs_business(item, other)
    is_for_scheduling = item.kind in kinds.SCHEDULING or _is_of_a_scheduler(item)
    return is_for_scheduling or not item.is_live or other.is_live or not other.items


def _is_beyond_manifests(item: Item, manifests: Side) -> bool:
    """Whoever shows a scheduler's configuration alone does not mean that it has no Deployment and no account."""
    if item.conf or not (manifests.confs or manifests.deployed):
        return bool(item.conf and manifests.deployed and not manifests.confs)
    if item.kind == kinds.DEPLOYMENT:
        return _is_of_a_scheduler(item) and not manifests.deployed
    return _is_of_a_scheduler(item) and not manifests.cluster.of_kind(item.kind)


def _is_a_specs_business(item: Item, spec: Side) -> bool:
    if (item.resource.id.kind, item.resource.name) in spec.cluster.external:
        return False
    if item.kind == kinds.HYPERNODE and spec.plan:
        return all(each.hyper_nodes != "external" and not each.external for each in spec.plan.spec.topologies.values())
    if item.kind in kinds.SCHEDULING:
        return True
    if item.conf or item.scheduler:  # a spec without policies leaves the running scheduler alone
        return bool(spec.confs) or not item.is_live
    return not (item.is_live or is_of_upstream(item.resource) or hook_of(item.resource))
