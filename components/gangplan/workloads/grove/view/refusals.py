"""What Grove's webhook refuses, as far as it bears on gangs."""

from collections.abc import Iterator

from gangplan.findings import did_you_mean
from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.workloads.grove.view.operator import bindings, configuration_of
from gangplan.workloads.grove.view.shape import QUEUE_ANNOTATION, CliqueSetShape, domains_of

Refusals = Iterator[tuple[Field, str, str]]
"""Each with its place, its cause and its fix."""

_LONGEST_NAMES = 45


def refusals(cluster: Cluster, workload: Workload) -> Refusals:
    shape = CliqueSetShape(workload.resource)
    yield from _structure(shape)
    yield from _schedulers(cluster, shape)
    yield from _on_volcano(cluster, shape) if workload.scheduler == "volcano" else _topology(cluster, shape)


def _structure(shape: CliqueSetShape) -> Refusals:
    sized = {name: each["spec"] for name, each in shape.cliques.items()}
    for name, holder in (*sized.items(), *((each["name"].text, each) for each in shape.groups)):
        replicas, least = holder["replicas"].integer(1) or 1, holder["minAvailable"]
        if not 0 < least.integer(1) <= replicas:
            why = f"{name} has minAvailable {least.integer(1)} and replicas {replicas}"
            yield least or holder["replicas"], why, "write a minAvailable from 1 to replicas"
    group_of = {}
    for group in shape.groups:
        for listed in group["cliqueNames"]:
            if listed.text not in shape.cliques:
                yield listed, f"it has no clique {listed.text}", did_you_mean(listed.text, shape.cliques)
            elif listed.text in group_of:
                yield listed, f"clique {listed.text} is in a scaling group twice", "name it only once"
            group_of[listed.text] = group["name"].text
    for name, clique in shape.cliques.items():
        if (length := len(shape.resource.name + group_of.get(name, "") + name)) > _LONGEST_NAMES:
            why = f"the names that make up those of {name}'s pods have {length} characters"
            yield clique["name"], why, f"shorten those of the set, scaling group and clique to {_LONGEST_NAMES} in all"


def _schedulers(cluster: Cluster, shape: CliqueSetShape) -> Refusals:
    conf = configuration_of(cluster)
    asked = (each["spec"]["podSpec"]["schedulerName"] for each in shape.cliques.values())
    names = {each.text or (conf.default_profile if conf else ""): each for each in asked if each.text or conf}
    (first, at), *others = names.items()
    for name, other in others:
        yield other, f"its cliques go to both {first} and {name}", "set one schedulerName on every clique"
    if conf and first not in conf.profiles:
        yield at, f"the operator has no profile {first}", f"add {first} to the operator's scheduler.profiles"


def _on_volcano(cluster: Cluster, shape: CliqueSetShape) -> Refusals:
    for constraint in shape.constraints[:1]:
        yield constraint, "Grove takes no topologyConstraint on Volcano", "remove it, or use KAI"
    if not (volcano := cluster.releases["volcano"]).has("sub-groups"):
        yield shape.resource.metadata["name"], f"Grove needs {volcano.needs('sub-groups')}", "upgrade Volcano"
    queue = shape.resource.annotations[QUEUE_ANNOTATION].text.strip()
    asked = [each["annotations"][QUEUE_ANNOTATION] for each in shape.cliques.values()]
    queues = {each.text.strip() or queue or "default" for each in asked} | ({queue} if queue else set())
    if len(queues) > 1:
        at = next(each for each in asked if each.text.strip() not in ("", queue))
        yield at, "its cliques are not all in one queue", f"write {QUEUE_ANNOTATION} on the set alone"


def _topology(cluster: Cluster, shape: CliqueSetShape) -> Refusals:
    conf, topology = configuration_of(cluster), shape.topology.text
    if shape.constraints and conf and not conf.has_topology:
        fix = "set topologyAwareScheduling.enabled: true for the operator"
        yield shape.constraints[0], "the operator takes no topologyConstraint", fix
        return
    known = list(bindings(cluster).get(topology, ()))
    for constraint, outer in _with_outer_constraints(shape):
        name = constraint["topologyName"]
        if name.text not in ("", topology):
            yield name, f"it names both {topology} and {name.text}", "use one topology in a set"
        elif not any(each["topologyName"].text for each in (constraint, *outer)):
            yield constraint, "a topologyConstraint has no topologyName, and inherits none", "add topologyName"
        for side, domain in enumerate(domains_of(constraint)):
            around = [each for each in (domains_of(each)[side].text for each in outer) if each in known]
            if known and domain.text and domain.text not in known:
                yield domain, f"topology {topology} has no domain {domain.text}", did_you_mean(domain.text, known)
            elif domain.text and (finer := [each for each in around if known.index(each) > known.index(domain.text)]):
                yield domain, f"a part is held to a {domain.text} within one {finer[0]}", "swap the two domains"


def _with_outer_constraints(shape: CliqueSetShape) -> Iterator[tuple[Field, list[Field]]]:
    group_of = {name: [group] for group in shape.groups for name in group["cliqueNames"].texts}
    nested = [
        [shape.template],
        *([group, shape.template] for group in shape.groups),
        *([clique, *group_of.get(name, ()), shape.template] for name, clique in shape.cliques.items()),
    ]
    for own, *outer in ([each["topologyConstraint"] for each in holders] for holders in nested):
        if own:
            yield own, outer
