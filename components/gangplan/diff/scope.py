"""Which objects are compared. Plain manifests can be any part of a cluster, and `kubectl get` shows far too much."""

import re
from collections import defaultdict
from typing import NamedTuple

from gangplan.catalogue import product
from gangplan.diff.pairs import Pair, pairs_of
from gangplan.diff.scheduler import CONF, FLAGS, SchedulerDiff, queue_diffs
from gangplan.diff.sides import Item, Side
from gangplan.diff.vocabulary import listed
from gangplan.findings import listing
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.view.origins import hook_of, is_built_in_priority_class, is_made_by_a_controller

_INSTALLED_NAME = re.compile("|".join(listed("installed_names")))


class Scope(NamedTuple):
    pairs: list[Pair]
    notes: list[str]
    """They name the objects of one side about which the other has nothing to say."""


def scope_of(old: Side, new: Side) -> Scope:
    pairs, left_out = [], defaultdict(list)
    for pair in pairs_of(old, new):
        lone = None if (pair.old and pair.new) or pair.is_overridden else pair.old or pair.new
        if lone and _is_built_in(lone, old, new):
            continue
        if why := lone and _why_left_out(lone, new if pair.old else old):
            left_out[why].append(str(pair.id))
        else:
            pairs.append(pair)
    return Scope(pairs, [f"Not compared, as {why}: {listing(names)}." for why, names in sorted(left_out.items())])


def is_upstreams_queue(item: Item) -> bool:
    """Such a queue is there whether or not an input names it."""
    scheduler = queue_diffs().get(item.kind)
    return scheduler is not None and item.resource.name in product(scheduler.name).queues


def is_of_upstream(resource: Resource) -> bool:
    """Whether it is part of installing a scheduler or an operator, which no spec does."""
    if resource.id.kind in ("CustomResourceDefinition", "Namespace"):
        return True
    is_ours = resource.id.group == kinds.ADMISSION_GROUP and resource.name.startswith(listed("route_prefixes"))
    return not is_ours and _INSTALLED_NAME.search(resource.name) is not None


def as_installed(queue: Item) -> Item:
    """One of upstream's queues, before anybody has touched it."""
    spec = product(queue_diffs()[queue.kind].name).queue_specs.get(queue.resource.name, {})
    body = {key: queue.resource[key].raw for key in ("apiVersion", "kind")}
    return Item(Resource({**body, "metadata": {"name": queue.resource.name}, "spec": spec}), queue.side)


def _why_left_out(item: Item, other: Side) -> str | None:
    if item.kind in other.cluster.unread:
        return "their kind could not be read from the cluster"
    if not item.manifest and is_made_by_a_controller(item.resource):
        return "a controller made them"
    is_only_in_the_cluster = item.is_live and other.items and not other.is_live
    if is_only_in_the_cluster and _may_belong_to_others(item) and not _is_deployed_by_us(item):
        return "they belong to others"
    return None if _is_missed(item, other) else "only one side describes them"


def _may_belong_to_others(item: Item) -> bool:
    """A cluster holds every team's workloads, PodGroups and priority classes, so a spec need not name them all."""
    facts = kinds.facts_of(item.kind)
    return item.kind == kinds.PRIORITY_CLASS or (facts.in_spec and not facts.cluster_scoped)


def _is_deployed_by_us(item: Item) -> bool:
    managers = (each["manager"].text for each in item.resource.metadata["managedFields"])
    return "gangplan" in (item.resource.annotations["pulumi.com/patchFieldManager"].text, *managers)


def _is_built_in(item: Item, old: Side, new: Side) -> bool:
    resource = item.resource
    if is_upstreams_queue(item):
        is_root = resource.name in listed("root_queues") and not item.manifest
        return (is_root and bool(item.is_live or old.plan or new.plan)) or _is_untouched(item)
    if item.manifest:
        return False
    if item.kind == kinds.PRIORITY_CLASS:
        return is_built_in_priority_class(resource)
    everywhere = ((kinds.CONFIG_MAP, "kube-root-ca.crt"), (kinds.SERVICE_ACCOUNT, "default"))
    return item.is_live and (item.kind, resource.name) in everywhere


def _is_untouched(queue: Item) -> bool:
    """A chart may have put labels of its own on the live one."""
    now, installed = queue.meaning(), as_installed(queue).meaning()
    return now.get("spec") == installed["spec"] and (queue.is_live or "metadata" not in now)


def _is_missed(item: Item, other: Side) -> bool:
    """Whether it means anything that the other side lacks the object."""
    if item.side.plan:
        return bool(other.plan) or not _is_beyond_manifests(item, other)
    if other.plan:
        return _is_a_specs_business(item, other)
    is_for_scheduling = kinds.facts_of(item.kind).in_spec or item.is_of_a_scheduler
    return is_for_scheduling or not item.is_live or other.is_live or not other.items


def _is_beyond_manifests(item: Item, manifests: Side) -> bool:
    """Whoever shows a scheduler's configuration alone does not mean that it has no Deployment and no account."""
    if manifests.cluster.listed or not manifests.settings:
        return False
    if item.sets == CONF:
        return not manifests.sets(CONF)
    if item.kind == kinds.DEPLOYMENT:
        return item.is_of_a_scheduler and not manifests.sets(FLAGS)
    return item.is_of_a_scheduler and not manifests.cluster.of_kind(item.kind)


def _is_a_specs_business(item: Item, spec: Side) -> bool:
    if (item.resource.id.kind, item.resource.name) in spec.cluster.external:
        return False
    if spec.plan and any(each.is_left_to_others(item, spec.plan.spec) for each in SchedulerDiff.registered().values()):
        return False
    if kinds.facts_of(item.kind).in_spec:
        return True
    if item.sets:  # a spec without policies leaves the running scheduler alone
        return spec.sets(CONF) or not item.is_live
    return not (item.is_live or is_of_upstream(item.resource) or hook_of(item.resource))
