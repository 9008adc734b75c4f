"""What a running cluster holds, for `--live`. Secrets are never read, and ConfigMaps only by name."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from gangplan.catalogue.loading import PRODUCTS, product
from gangplan.findings import UnusableInputError
from gangplan.inputs import signs
from gangplan.inputs.installed import containers_of
from gangplan.inputs.kubectl import Kubectl, KubectlError, Served
from gangplan.inputs.parts import Part
from gangplan.inputs.products import ProductInputs, values_kinds
from gangplan.inputs.unchecked import Unchecked
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.objects import ObjectId
from gangplan.view.cluster import Cluster
from gangplan.view.containers import mounted_config_maps
from gangplan.view.scheduler import SchedulerView, pod_group_kinds
from gangplan.view.workload_kind import workload_kinds

_AT_ONCE = 8


class _Answer(NamedTuple):
    kind: GroupKind
    objects: Sequence[Any] = ()
    lack: str = ""
    """Why these may not be all."""


class _Place(NamedTuple):
    kind: GroupKind
    namespace: str


def read_cluster(context: str | None, expected: Collection[ObjectId] = ()) -> Part:
    """`expected` are the objects of another input, to be read too. Raises UnusableInputError if nothing can be."""
    kubectl = Kubectl(context)
    served = kubectl.served()
    listed = [kind for kind in _listed_kinds() if kind in served]
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        answers = list(pool.map(lambda kind: _list(kubectl, kind, served[kind]), listed))
        names = _by_place((*_installed(answers, served), *expected), served.keys() - {*listed, kinds.SECRET}, served)
        answers += pool.map(lambda place: _get(kubectl, place, served[place.kind], names[place]), names)
    bodies, lacks = [body for each in answers for body in each.objects], [each for each in answers if each.lack]
    if lacks and not bodies:
        raise UnusableInputError(f"nothing could be read from the cluster: {lacks[0].kind[1]}: {lacks[0].lack}")
    if any(each.group_kind == kinds.SECRET for each in expected):
        lacks.append(_Answer(kinds.SECRET, lack="gangplan reads no Secrets"))
    reasons = dict.fromkeys((each.kind[1], each.lack) for each in (*lacks, *_missing_crds(served, expected)))
    return Part(
        Path(),
        resources=list(map(Resource, bodies)),
        subjects=set(signs.subjects_in(json.dumps(bodies).encode())),
        left_out=[Unchecked(kind, 0, why) for kind, why in reasons],
        listed=frozenset(listed) - {each.kind for each in lacks},
        unread=frozenset(each.kind for each in lacks),
    )


def _listed_kinds() -> list[GroupKind]:
    of_specs = (kind for kind, facts in kinds.catalogued().items() if facts.in_spec or facts.is_installation)
    others = (entry.rpartition("/") for name in (*PRODUCTS, "kubernetes") for entry in product(name).also_listed)
    return list(dict.fromkeys([*of_specs, *pod_group_kinds(), *workload_kinds(), *(each[::2] for each in others)]))


def _list(kubectl: Kubectl, kind: GroupKind, served: Served) -> _Answer:
    try:
        return _Answer(kind, kubectl.get(served, ["--all-namespaces"]))
    except KubectlError as error:
        if not (error.is_forbidden and served.is_namespaced):
            return _failed(kind, error)
    try:
        return _Answer(kind, kubectl.get(served, []), "you may list these only in your own namespace")
    except KubectlError as error:
        return _failed(kind, error)


def _get(kubectl: Kubectl, place: _Place, served: Served, names: Iterable[str]) -> _Answer:
    kind, namespace = place
    try:
        return _Answer(kind, kubectl.get(served, [f"--namespace={namespace}"] if namespace else [], sorted(names)))
    except KubectlError as error:
        return _failed(kind, error)


def _failed(kind: GroupKind, error: KubectlError) -> _Answer:
    return _Answer(kind, lack="you may not read these in the cluster" if error.is_forbidden else str(error))


def _installed(answers: Sequence[_Answer], served: Collection[GroupKind]) -> Iterator[ObjectId]:
    """The objects that hold the settings of schedulers and operators."""
    deployments = [Resource(body) for each in answers if each.kind == kinds.DEPLOYMENT for body in each.objects]
    cluster = Cluster(deployments, (), {name: product(name).newest for name in PRODUCTS})
    for name in PRODUCTS:
        yield from (each for _, own in containers_of(name, cluster) for each in mounted_config_maps(own.resource))
    for each in ProductInputs.registered().values():
        yield from each.installed_objects(cluster, served)


def _by_place(
    objects: Iterable[ObjectId], wanted: Collection[GroupKind], served: Mapping[GroupKind, Served]
) -> Mapping[_Place, set[str]]:
    """The names of those of the wanted kinds, by kind and namespace."""
    names = defaultdict(set)
    for each in (each for each in objects if each.name and each.group_kind in wanted):
        namespace = each.namespace if served[each.group_kind].is_namespaced else ""
        names[_Place(each.group_kind, namespace)].add(each.name)
    return names


def _missing_crds(served: Collection[GroupKind], expected: Iterable[ObjectId]) -> Iterator[_Answer]:
    """A cluster has few of the operators and often one scheduler, so only a kind that something needs is missed."""
    needed = {each.group_kind for each in expected if each.kind} - set(values_kinds())
    views = SchedulerView.registered()
    installed = [view for view in views.values() if view.queue_kind in served or view.pod_group_kind in served]
    for view in installed:
        own = product(view.name).kinds.items()
        needed |= {view.pod_group_kind, *((kind.group, name) for name, kind in own if kind.in_spec)}
    for group, kind in sorted(needed.difference(served)):
        yield _Answer((group, kind), lack=f"the cluster has no CRD for this in {group or 'the core group'}")
    if not installed:
        names = " or ".join(product(name).name for name in views)
        yield _Answer(("", "Queue"), lack=f"the cluster has no CRD of {names}; is this the right context?")
