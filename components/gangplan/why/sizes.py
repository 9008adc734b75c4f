"""How much of a job that is not submitted would start now."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from gangplan.analysis.fit.gangs import Gang, Member, Part
from gangplan.findings import counted, listing
from gangplan.view.workload import Role
from gangplan.why.diagnosis import Diagnosis
from gangplan.why.requests import Request

_MOST_PODS = 10**6


def largest_smaller(request: Request) -> tuple[int, str]:
    """For a gang that would wait: how many pods would not, and that in words. Only its largest role shrinks."""
    name, members = max(_by_role(request.members).items(), key=lambda each: _weight(each[1]))
    sized = partial(_dealt, request, {each.role: each.count for each in members})
    if not (count := _largest(sized, 0, _pods(members))):
        return 0, "No smaller size would start now"
    return _pods(sized(count).members), f"The largest size that would start now is {counted(count, 'pod')} of {name}"


def starting_part(request: Request) -> tuple[int, str]:
    """For a gang that would start: how many pods of the whole job would, and that in words unless it is all."""
    in_parts, cuts = {each.role for part in request.gang.parts for each in part.members}, []
    free = _by_role([each for each in request.gang.members if each.role not in in_parts])
    for name, members in sorted(free.items(), key=lambda each: _weight(each[1])):
        sizes = {each.role: max(each.role.count, each.count) for each in members}
        most, sized = sum(sizes.values()), partial(_dealt, request, sizes)
        if (count := _largest(sized, _pods(members), most)) < most:
            cuts.append(f"{count} of its {counted(most * request.copies, 'pod')} of {name}")
        request = sized(count) if count > _pods(members) else request
    pods = _pods(request.members)
    copies = 1 if cuts else _largest(partial(_repeated, request), 1, request.copies)
    if not cuts and copies < request.copies:
        cuts.append(f"{copies:,} of its {request.copies:,} groups of {counted(pods, 'pod')} in full")
    return pods * copies, listing(cuts)


def resized(request: Request, counts: Mapping[Role, int]) -> Request:
    """With so many pods of these roles. Where they come in sets, as many sets as they need."""
    parts, whole = [], {each.role: each.count for each in request.gang.members}

    def members(old: Sequence[Member]) -> list[Member]:
        return [
            replace(each, least=counts[each.role], count=counts[each.role]) if each.role in counts else each
            for each in old
        ]

    for part in request.gang.parts:
        inside = next((each for each in part.members if each.role in counts and each.count), None)
        if inside and inside.count < whole[inside.role] and counts[inside.role] >= inside.count:
            part = part._replace(copies=-(-counts[inside.role] // inside.count))
        elif inside:
            part = part._replace(members=members(part.members), copies=1)
        parts += [part] if _pods(part.members) else []
    return _with_gang(request, Gang(members(request.gang.members), request.gang.constraint, parts))


def _dealt(request: Request, sizes: Mapping[Role, int], count: int) -> Request:
    """The roles are filled one after the other."""
    counts = {}
    for role, size in sizes.items():
        counts[role] = min(size, count)
        count -= counts[role]
    return resized(request, counts)


def _repeated(request: Request, copies: int) -> Request:
    """So many of its PodGroups as one gang, each in a domain of its own choice."""
    gang = request.gang
    parts = (
        [Part(request.job.name, request.members, gang.constraint, parts=gang.parts)] if gang.constraint else gang.parts
    )
    members = [replace(each, least=each.least * copies, count=each.count * copies) for each in gang.members]
    return _with_gang(request, Gang(members, None, [each._replace(copies=each.copies * copies) for each in parts]))


def _with_gang(request: Request, gang: Gang) -> Request:
    return replace(request, gang=gang, uncreated=[(each.role, each.count) for each in gang.members if each.count])


def _largest(sized: Callable[[int], Request], least: int, most: int) -> int:
    """The largest size that would start, or else `least`."""
    sizes = range(least + 1, min(most, _MOST_PODS) + 1)
    return least + bisect_left(sizes, True, key=lambda size: bool(Diagnosis(sized(size)).hindrances))


def _by_role(members: Sequence[Member]) -> Mapping[str, Sequence[Member]]:
    """The replicas of one role can be several members."""
    roles = defaultdict(list)
    for member in members:
        roles[member.role.name].append(member)
    return roles


def _weight(members: Sequence[Member]) -> tuple[int, bool]:
    return sum(each.role.count for each in members), any("/" in name for name in members[0].shape.requests)


def _pods(members: Sequence[Member]) -> int:
    return sum(each.count for each in members)
