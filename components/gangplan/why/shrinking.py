"""How much smaller a gang must be, when no condition that it could give up makes it fit."""

from bisect import bisect_left
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from decimal import Decimal
from functools import cache

from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.findings import counted
from gangplan.kube.quantity import Resources, total
from gangplan.view.workload import Role
from gangplan.why.eligibility import eligibility
from gangplan.why.requests import Request
from gangplan.why.room import room_in
from gangplan.why.sizes import resized
from gangplan.why.words import amounts_of

_MOST_PODS_ON_A_NODE = 8


def shrunk(request: Request) -> tuple[str, Request] | None:
    """The step, and the gang as it would then be submitted anew."""
    if request.job.bound:
        return None
    job = copy(request.job)
    job.is_submitted = False
    anew = replace(request, job=job)
    return next((each for each in (*_smaller_pods(anew), *_fewer_pods(anew)) if eligibility(each[1]).can_fit), None)


def _smaller_pods(request: Request) -> Iterator[tuple[str, Request]]:
    """What no node has so much of becomes all of the largest node, half of it, and so on."""
    index = room_in(request.job.cluster).beside_daemon_sets.index
    nodes, names = list(index.nodes(index.all)), {name for each in request.members for name in each.shape.requests}
    most = {name: max((node.allocatable.get(name, Decimal(0)) for node in nodes), default=Decimal(0)) for name in names}
    over = {
        name: amount
        for name, amount in most.items()
        if amount and any(member.shape.requests.get(name, 0) > amount for member in request.members)
    }
    for parts in range(1, _MOST_PODS_ON_A_NODE + 1) if over else ():
        caps = {name: amount // parts for name, amount in over.items()}
        if all(caps.values()):
            step = f"ask for at most {amounts_of(caps)} in each pod (or add larger nodes)"
            yield step, replace(request, gang=_capped(request.gang, caps))


def _capped(gang: Gang, caps: Resources) -> Gang:
    @cache
    def role_for(role: Role) -> Role:
        cuts = {name: min(caps[name] - amount, Decimal(0)) for name, amount in role.requests.items() if name in caps}
        return replace(role, added_requests=total([role.added_requests, cuts]))

    def capped(member: Member) -> Member:
        amounts = tuple((name, min(amount, caps.get(name, amount))) for name, amount in member.shape.amounts)
        return replace(member, role=role_for(member.role), shape=replace(member.shape, amounts=amounts))

    parts = [part._replace(members=list(map(capped, part.members))) for part in gang.parts]
    return Gang(list(map(capped, gang.members)), gang.constraint, parts)


def _fewer_pods(request: Request) -> Iterator[tuple[str, Request]]:
    main = max(request.members, key=lambda each: each.count)
    sizes = range(1, main.count)
    if count := bisect_left(sizes, True, key=lambda size: not eligibility(resized(request, {main.role: size})).can_fit):
        size = counted(sum(each.count for each in request.members) - main.count + count, "pod")
        yield f"make the gang at most {size} (or add nodes)", resized(request, {main.role: count})
