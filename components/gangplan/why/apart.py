"""Gangs whose pods must keep away from each other, such as one to a node, and that have too few places for that."""

from collections.abc import Sequence

from gangplan.analysis.fit.node_index import Mask, union
from gangplan.analysis.fit.shapes import REQUIRED
from gangplan.analysis.fit.spaces import Spaces
from gangplan.findings import counted
from gangplan.kube.field import Field
from gangplan.kube.keys import HOSTNAME
from gangplan.usage import Pod
from gangplan.view.node_sets import requirements_of
from gangplan.why.hindrances import Hindrance
from gangplan.why.model import Cause
from gangplan.why.requests import Request
from gangplan.why.room import room_in


def too_few_places(request: Request) -> Hindrance | None:
    """Only the gang's own pods are counted, so this proves that it waits, and never that it would start."""
    terms = {repr(term.raw): term for member in request.members for term in _terms(member.role.spec)}
    return next(filter(None, (_short_of(request, term) for term in terms.values())), None)


def _short_of(request: Request, term: Field) -> Hindrance | None:
    if term["labelSelector"].raw is None or term.has_any("namespaces", "namespaceSelector"):
        return None
    room, key, wanted = room_in(request.job.cluster), term["topologyKey"].text, requirements_of(term["labelSelector"])

    def has_term(spec: Field) -> bool:
        return any(each.raw == term.raw for each in _terms(spec))

    def selected(pods: Sequence[Pod]) -> list[Pod]:
        return [pod for pod in pods if all(each.holds(pod.resource.labels.text_map) for each in wanted)]

    def domains(nodes: Mask) -> set[str | None]:
        return {node.labels.get(key) for node in room.index.nodes(nodes)}

    def with_room(spaces: Spaces) -> Mask:
        shapes = (each.shape for each in request.members if has_term(each.role.spec))
        return room.open_to(request) & union(spaces.room(shape, None, surely=True).nodes for shape in shapes)

    needs = sum(has_term(pod.resource["spec"]) for pod in selected(request.pods))
    own = (room.nodes.by_name.get(pod.node) for pod in selected(request.own_pods))
    taken = domains(room.index.mask(filter(None, own))) - {None}
    now, at_best = (domains(with_room(spaces)) - taken for spaces in (room.now, room.empty))
    if None in now or len(now) >= needs:  # a node without the label takes any number
        return None
    word = "node" if key == HOSTNAME else f"{key} domain"
    message = f"needs {counted(needs, ('more ' if taken else '') + word)}, as its anti-affinity allows one pod in each"
    loosen = "make its pod anti-affinity preferred"
    if None not in at_best and len(at_best) < needs:
        return Hindrance(Cause.NO_ELIGIBLE_NODE, f"{message}; it may use {len(at_best)}", f"{loosen} (or add nodes)")
    fix = f"{loosen} (or free room in {counted(needs - len(now), f'more {word}')})"
    return Hindrance(Cause.FRAGMENTED, f"{message}; there is room in {len(now)}", fix)


def _terms(spec: Field) -> Field:
    return spec["affinity"]["podAntiAffinity"][REQUIRED]
