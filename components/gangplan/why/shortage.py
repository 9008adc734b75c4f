"""Why a gang that would fit on empty nodes does not fit now."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache

from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.analysis.fit.node_index import Mask, union
from gangplan.analysis.fit.spaces import Division
from gangplan.findings import counted
from gangplan.kube.quantity import Resources, times, total
from gangplan.usage import Job
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.words import scarcest_first
from gangplan.why.hindrances import Hindrance
from gangplan.why.limits import MOST_HOLDERS
from gangplan.why.model import Cause
from gangplan.why.room import Room, room_in
from gangplan.why.scheduler import scheduler_of
from gangplan.why.words import amount_of, amounts_of, names_of, number, some_of


def shortage(job: Job, gang: Gang, within: Mask) -> Hindrance | None:
    room, members = room_in(job.cluster), [member for member in gang.members if member.count]
    if placed := room.place(room.now, gang, within):
        return _crowded_out(placed.crowded_out) if placed.crowded_out else None
    usable = room.usable_by(gang, within)
    if found := _too_little(job, members, usable, ""):
        return found
    # What is free on the workers' nodes is of no use to a head that may not go there.
    places = [(each, room.usable(each, usable)) for each in members]
    for nodes, member in {nodes: each for each, nodes in reversed(places) if nodes != usable}.items():
        confined = [each for each, own in places if not own & ~nodes]
        more = sum(each.count for each in confined) - 1
        whose = f" for {member.role.name}" + (f" and {counted(more, 'more pod')}" if more else "")
        if found := _too_little(job, confined, nodes, whose):
            return found
    name, message = _scattered(room, gang, members, usable)
    holders = [each for each in _largest_holders(job.cluster)(name, usable) if each is not job]
    return Hindrance(Cause.FRAGMENTED, message, holders=holders)


def _too_little(job: Job, members: Sequence[Member], usable: Mask, part: str) -> Hindrance | None:
    """`part` names the members, unless they are the whole gang."""
    room, needs = room_in(job.cluster), _needs(members)
    for name in scarcest_first(needs):
        nodes = union(room.usable(each, usable) for each in members if name in each.shape.requests or name == "pods")
        if (free := room.free(name, nodes)) < needs[name]:
            largest = _largest_holders(job.cluster)(name, nodes)
            holders = [each for each in largest if each is not job]
            count, who = nodes.bit_count(), "they" if part and sum(each.count for each in members) > 1 else "it"
            where = f"the {counted(count, 'node')} that {who} may use {'has' if count == 1 else 'have'}"
            whose = ["its own pods"] * (job in largest) + [some_of(holders, job)] * bool(holders)
            held = f", and the rest is held by {' and by '.join(whose)}" if whose else ""
            message = f"needs {amount_of(name, needs[name])}{part}; {where} {number(name, free)} free{held}"
            message += _out_of_service(job, [each for each in members if name in each.shape.requests], nodes)
            return Hindrance(Cause.NO_CAPACITY, message, holders=holders)
    return None


def _out_of_service(job: Job, members: Sequence[Member], counted_nodes: Mask) -> str:
    """The nodes that it could use too if they were ready, which the figures leave out."""
    room, scheduler = room_in(job.cluster), scheduler_of(job)
    down = room.unready(scheduler) & ~counted_nodes
    down &= down and room.index.in_area(scheduler.area(job))
    if not (down := down and union(room.usable(each, down) for each in members)):
        return ""
    return f"; {names_of(room.names(down), 3)} {'is' if down.bit_count() == 1 else 'are'} not ready"


def _needs(members: Sequence[Member]) -> Resources:
    return total(times({**each.shape.requests, "pods": Decimal(1)}, each.count) for each in members)


def _scattered(room: Room, gang: Gang, members: Sequence[Member], usable: Mask) -> tuple[str, str]:
    """The resource that is scattered, and how."""
    if gang.constraint and (found := _in_no_domain(room, members, gang.constraint.division, usable, "")):
        return found
    for member in members:
        if found := _on_too_few_nodes(room, member, room.usable(member, usable)):
            return found
    for part in gang.parts:
        if found := _in_no_domain(room, part.members, part.constraint.division, usable, f" for {part.name}"):
            return found
    wishes = [f"{part.name} in one {part.constraint.division.word}" for part in gang.parts]
    wishes += [f"all in one {gang.constraint.division.word}"] if gang.constraint else []
    needs = _needs(members)
    name, how = scarcest_first(needs)[0], f" with {names_of(wishes, 3)}" if wishes else " all at once"
    free = number(name, room.free(name, usable))
    return name, f"needs {amount_of(name, needs[name])}, and {free} are free, but its pods do not fit{how}"


def _in_no_domain(
    room: Room, members: Sequence[Member], division: Division, usable: Mask, whose: str
) -> tuple[str, str] | None:
    needs = _needs(members)
    for name in scarcest_first(needs):
        best, most = "", Decimal(-1)
        for domain, nodes in room.domains(division, name):
            if room.free(name, nodes) <= most or most >= needs[name]:
                break
            if (free := room.free(name, nodes & usable)) > most:
                best, most = domain, free
        if most < needs[name]:
            where = f"in one {division.word}{whose}; {best} has {number(name, most)} free, and none has more"
            return name, f"needs {amount_of(name, needs[name])} {where}"
    return None


def _on_too_few_nodes(room: Room, member: Member, usable: Mask) -> tuple[str, str] | None:
    requests = member.shape.requests
    if (fitting := room.now.room(member.shape, None, surely=True).among(usable)) >= member.count:
        return None
    for name in scarcest_first(requests):
        alone = replace(member.shape, amounts=((name, requests[name]),))
        if room.now.room(alone, None, surely=True).among(usable) < member.count:
            each, free = amount_of(name, requests[name]), number(name, room.free(name, usable))
            if fitting:
                return name, f"needs {member.count} pods of {each}; {free} are free, but only {fitting} such pods fit"
            most = number(name, room.now.index.ranking(name).largest(usable))
            size = f"{each} on one node" if member.count == 1 else f"{member.count} pods of {each}"
            return name, f"needs {size}; {free} are free, but at most {most} on any node"
    pods = f"{counted(member.count, 'pod')} of {amounts_of(requests)}"
    return next(
        iter(scarcest_first(requests)), "pods"
    ), f"needs {pods}; each is free somewhere, but together only for {fitting}"


def _crowded_out(member: Member) -> Hindrance:
    message = f"fits only just: its pods are placed one at a time, and may leave no room for {member.role.name}"
    return Hindrance(
        Cause.FRAGMENTED, message, "free one more node, or pin its small pods to other nodes", is_fallback=True
    )


@per_cluster
def _largest_holders(cluster: Cluster) -> Callable[[str, Mask], Sequence[Job]]:
    room = room_in(cluster)

    @cache
    def find(resource: str, nodes: Mask) -> Sequence[Job]:
        held: Counter[Job] = Counter()
        for job, pod in (each for name in room.names(nodes) for each in room.usage.on_node.get(name, ())):
            if amount := 1 if resource == "pods" else pod.requests.get(resource):
                held[job] += amount  # type: ignore[assignment]
        return [job for job, _ in held.most_common(MOST_HOLDERS)]

    return find
