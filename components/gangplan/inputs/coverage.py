"""How much of a cluster the rules judge: which objects, which not, and which rules lack what they need."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from itertools import filterfalse
from typing import Any

from gangplan.catalogue import product
from gangplan.catalogue.loading import PRODUCTS
from gangplan.inputs import signs
from gangplan.inputs.charts import CHART_INSTALLERS, CHART_SOURCES
from gangplan.inputs.products import ProductInputs, Quiet, values_kinds
from gangplan.inputs.unchecked import Unchecked
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.rules.scheduler_names import DEFAULT_SCHEDULER, routed_templates
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.declared_kinds import kinds_of
from gangplan.view.origins import is_made_by_a_controller
from gangplan.view.scheduler import scheduler_answering
from gangplan.view.workload_kind import workload_kinds
from gangplan.view.workloads import workloads

_OPERATORS = re.compile(
    rf"""(.+\.)?({"|".join(map(re.escape, signs.API_GROUPS))}|grove\.io|codeflare\.dev)/.*
    | (jobset|kueue|leaderworkerset|disaggregatedset|scheduling)\.x-k8s\.io/.*
    | (trainer\.kubeflow\.org|sparkoperator\.k8s\.io|(spark|flink)\.apache\.org)/.*
    | kubeflow\.org/(.*Job|Notebook|Experiment)
    | serving\.kserve\.io/.*InferenceService
    | argoproj\.io/.*Workflow(Template)?
    | nvidia\.com/Dynamo.*""",
    re.VERBOSE,
)
"""The `group/Kind` of workloads and of schedulers' own objects, which need not show a pod or a queue."""
_NAMES_A_SCHEDULER_OR_QUEUE = re.compile(
    "|".join([*signs.SCHEDULING_KEYS, "schedulerName|batchScheduler|queue|.+/(queue|queue-name|scheduler-name)"])
)
_NO_WORKLOADS = {
    *CHART_SOURCES,
    *(kinds.CONFIG_MAP, kinds.SECRET, kinds.SERVICE, kinds.SERVICE_ACCOUNT),
    *(("", "Namespace"), ("", "Endpoints"), ("apiextensions.k8s.io", "CustomResourceDefinition")),
}
"""Their data, or the labels that they inherit, can look like a workload's."""
_OUTSIDE_QUEUES = (
    "its pods ask for GPUs and would go to the default scheduler, outside every queue; gangplan place puts it in one"
)


def is_judged(resource: Resource, declared: Container[kinds.GroupKind] = ()) -> bool:
    if resource.id.group_kind == kinds.CONFIG_MAP:
        return resource["data"].has_any(*signs.CONF_KEYS)
    return resource.id.group_kind in _judged_kinds() or resource.id.group_kind in declared


def checked_kinds(cluster: Cluster) -> Mapping[str, int]:
    """How many objects of each kind the rules judge."""
    whole = (each for each in cluster.resources if each not in _incomplete(cluster))
    judged = (each for each in whole if is_judged(each, cluster.declared_kinds))
    counts = Counter(each.id.kind for each in judged) + Counter(Node=len(cluster.nodes))
    return dict(sorted(counts.items()))


def unknown_kinds(cluster: Cluster) -> Iterator[Unchecked]:
    judged = _judged_kinds().union(cluster.declared_kinds)
    # Among plain manifests, the values in these are read as the chart's.
    passed_over = judged.union(_NO_WORKLOADS, () if cluster.from_spec else CHART_INSTALLERS)
    others = [each for each in cluster.resources if each.id.group_kind not in passed_over]
    owners = {(each.id.kind, each.name) for kind in judged for each in cluster.of_kind(kind)}
    for resource in others:
        is_a_workload = _OPERATORS.fullmatch("/".join(resource.id.group_kind)) or bears_on_scheduling(resource.raw)
        if is_a_workload and owners.isdisjoint(_owners(resource)):
            group, kind = resource.id.group_kind
            why = f"gangplan does not know this kind{f' of {group}' if group else ''}" if kind else "it has no kind"
            yield Unchecked(kind or "object", 1, why, _files(resource))
    reasons = {**_on_other_schedulers(cluster), **_incomplete(cluster)}
    yield from (Unchecked(each.id.kind, 1, why, _files(each)) for each, why in reasons.items())


def _on_other_schedulers(cluster: Cluster) -> Mapping[Resource, str]:
    """A name that is far from any that gangplan knows may still be a slip."""
    names = (each["spec"]["schedulerName"] for each in routed_templates(cluster))
    return {
        name.resource: f"its pods go to {name.text}, a scheduler that gangplan does not know"
        for name in names
        if name.text not in ("", DEFAULT_SCHEDULER) and not scheduler_answering(cluster, name.text)
    }


def outside_queues(cluster: Cluster, resources: Iterable[Resource]) -> Iterator[Unchecked]:
    """Those of the resources whose pods take GPUs through the default scheduler."""
    gpus = product("kubernetes").resources["gpus"]
    for resource in filterfalse(is_made_by_a_controller, resources):
        if kind := kinds_of(cluster).get(resource.id.group_kind):
            roles = (role for role in kind.roles(resource) if any(map(role.requests.get, gpus)))
            is_unrouted = any(role.spec["schedulerName"].text in ("", DEFAULT_SCHEDULER) for role in roles)
            if is_unrouted and not ((workload := kind.read(cluster, resource)) and workload.scheduler):
                yield Unchecked(resource.id.kind, 1, _OUTSIDE_QUEUES, _files(resource))


@per_cluster
def _incomplete(cluster: Cluster) -> Mapping[Resource, str]:
    products = ProductInputs.registered().values()
    found = {resource: why for each in products for resource, why in each.incomplete(cluster)}
    declared = ((kind, each) for key, kind in cluster.declared_kinds.items() for each in cluster.of_kind(key))
    why = "it has no pod template at any path that the spec declares"
    return found | {each: why for kind, each in declared if not kind.roles(each)}


def _files(resource: Resource) -> tuple[str, ...]:
    return (place.file,) if (place := resource.position) else ()


def bears_on_scheduling(tree: Any) -> bool:
    """Whether it holds containers, or names a scheduler, its chart or a queue."""
    if isinstance(tree, list):
        return any(map(bears_on_scheduling, tree))
    return isinstance(tree, dict) and any(_bears(key, value) for key, value in tree.items())


def _bears(key: str, value: Any) -> bool:
    if isinstance(value, dict | list):
        return key == ("containers" if isinstance(value, list) else "batchScheduler") or bears_on_scheduling(value)
    if key == "chart":
        return str(value).rpartition("/")[2] in signs.PRODUCTS_BY_CHART
    return bool(value and _NAMES_A_SCHEDULER_OR_QUEUE.fullmatch(key))


def quiet_rules(cluster: Cluster) -> Iterator[Quiet]:
    present = [facts for kind, facts in kinds.catalogued().items() if cluster.of_kind(kind)]
    has_queues, has_topology = any(each.is_queue for each in present), any(each.is_topology for each in present)
    if not cluster.nodes and (has_queues or has_topology or workloads(cluster)):
        yield Quiet("capacity and placement", "nodes (--nodes)")
    if not (has_queues or cluster.submitted_to) and any(each.scheduler for each in workloads(cluster)):
        yield Quiet("queues", "Queues")
    for each in ProductInputs.registered().values():
        yield from each.quiet_rules(cluster)


@cache
def _judged_kinds() -> frozenset[kinds.GroupKind]:
    products = map(product, (*PRODUCTS, "kubernetes"))
    in_catalogue = ((kind.group, name) for each in products for name, kind in each.kinds.items())
    return frozenset({*in_catalogue, *workload_kinds(), *values_kinds(), kinds.NODE})


def _owners(resource: Resource) -> Iterator[tuple[str, str]]:
    return ((owner["kind"].text, owner["name"].text) for owner in resource.metadata["ownerReferences"])
