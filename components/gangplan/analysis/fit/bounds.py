"""Proofs that a gang cannot be placed: what it needs, against the most that the nodes could give it."""

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.gangs import Gang, Member, Part
from gangplan.analysis.fit.shapes import ALWAYS_THERE, REQUIRED, copies_in
from gangplan.analysis.fit.spaces import Kind, NodeKinds, Slots, Space
from gangplan.analysis.fit.words import amount_of, pods_of, scarcest_first
from gangplan.analysis.obstacles import Cause, Obstacle
from gangplan.analysis.reach import Area
from gangplan.findings import listing
from gangplan.kube.field import Field
from gangplan.kube.quantity import format_quantity, times, total
from gangplan.records import record

_ENDLESS = Decimal("Infinity")


class Need(NamedTuple):
    words: str
    amount: Decimal | int
    supply: Callable[[Space], Decimal | int]
    resource: str = ""
    """Empty when what is counted is pods."""

    def most_in(self, spaces: Sequence[Space]) -> Decimal | int:
        return max(map(self.supply, spaces), default=0)

    def say(self, amount: Decimal | int) -> str:
        return format_quantity(self.resource, Decimal(amount)) if self.resource else f"room for {amount}"


@record
class Bounds:
    kinds: NodeKinds
    area: Area | None

    def obstacles(self, gang: Gang, at: Field) -> list[Obstacle]:
        """Only those of the first test that fails, since the later ones would repeat it."""
        needed = [member for member in gang.members if member.least]
        everything = self.kinds.everything
        if homeless := [self._no_node(member) for member in needed if not self._slots(member)]:
            return homeless
        parts = _merged(gang.parts)
        in_domains = [self._in_domain(needed, gang.constraint, "")] if gang.constraint else []
        in_domains += [self._part(part, everything) for part in parts]
        if found := [each for each in in_domains if each and each.is_certain]:
            return found
        for need in self._needs(needed):
            if (most := need.supply(everything)) < need.amount:
                reason = f"needs {need.words} at once; the nodes that it can use have {need.say(most)}"
                return [Obstacle(Cause.ABOVE_NODES, at, reason, "make the gang smaller, or give it more nodes")]
        return [each for each in in_domains if each] or self._nested(gang, needed, parts)

    def holds(self, members: Sequence[Member], spaces: Sequence[Space]) -> list[Space]:
        needs = self._needs(members)
        return [space for space in spaces if all(need.supply(space) >= need.amount for need in needs)]

    def _slots(self, member: Member) -> Slots:
        return self.kinds.slots(member.shape, self.area, False)

    def _needs(self, members: Sequence[Member]) -> list[Need]:
        members = [member for member in members if member.least]
        amounts = total(times(member.shape.requests, member.least) for member in members)
        needs = []
        for name in scarcest_first(amounts):
            kinds = {kind for member in members if name in member.shape.requests for kind in self._slots(member)}
            needs.append(Need(amount_of(name, amounts[name]), amounts[name], partial(_supply, name, kinds), name))
        for shape in dict.fromkeys(member.shape for member in members):
            alike = [member for member in members if member.shape == shape]
            count = sum(member.least for member in alike)
            words = f"room for {pods_of(count, [member.pods.name for member in alike])}"
            needs.append(Need(words, count, partial(Space.room, slots=self._slots(alike[0]))))
        return needs

    def _in_domain(self, members: Sequence[Member], constraint: Constraint, whose: str) -> Obstacle | None:
        word = constraint.division.word
        spaces = [alike[0] for alike in self.kinds.divide(self.kinds.everything, constraint.division)]
        if self.holds(members, spaces) or not any(member.least for member in members):
            return None
        where, largest = (f"in {word}", "it") if word.startswith("topology ") else (f"in one {word}", "the largest")
        reason = f"needs room for all its pods {where}{whose}, and none has that"
        fix = "make the gang smaller, or allow a coarser level"
        outside = (
            each for each in members if each.least and not any(space.room(self._slots(each)) for space in spaces)
        )
        if stranger := next(outside, None):
            reason = f"must be {where}, but the nodes that {stranger.pods.name} can use are outside the topology"
            fix = "bring those nodes into the topology, or constrain only the groups that need it"
        elif need := next((each for each in self._needs(members) if each.most_in(spaces) < each.amount), None):
            reason = f"needs {need.words} {where}{whose}; {largest} has {need.say(need.most_in(spaces))}"
        return _in_network(constraint, reason, fix)

    def _part(self, part: Part, space: Space) -> Obstacle | None:
        if obstacle := self._in_domain(part.members, part.constraint, f" for {part.name}"):
            return obstacle
        if (most := self._copies(part, space)) >= part.copies:
            return None
        size, word = part.members[0].least, part.constraint.division.word
        reason = (
            f"needs {part.copies} sets of {pods_of(size, [part.name])}, each in one {word}; there is room for {most}"
        )
        return _in_network(part.constraint, reason, "make the groups smaller or fewer, or allow a coarser level")

    def _copies(self, part: Part, space: Space) -> int:
        """No more than this many copies of the part fit into the space."""
        if not (needs := self._needs(part.members)):
            return part.copies
        return sum(
            int(min(Decimal(need.supply(alike[0])) / need.amount for need in needs)) * len(alike)
            for alike in self.kinds.divide(space, part.constraint.division)
        )

    def _nested(self, gang: Gang, needed: Sequence[Member], parts: Sequence[Part]) -> list[Obstacle]:
        """The gang fits one domain and its parts fit theirs, but perhaps not in the same place."""
        if not gang.constraint or not parts or not needed:
            return []
        for alike in self.kinds.divide(self.kinds.everything, gang.constraint.division):
            spaces = alike if self.holds(needed, alike[:1]) else []
            if any(all(self._copies(part, space) >= part.copies for part in parts) for space in spaces):
                return []
        inner = listing(f"{part.name} in one {part.constraint.division.word}" for part in parts)
        reason = f"needs one {gang.constraint.division.word} that holds the whole gang with {inner}, and none does"
        return [_in_network(gang.constraint, reason, "make the gang smaller, or allow a coarser level")]

    def _no_node(self, member: Member) -> Obstacle:
        shape, spec, start = member.shape, member.pods.spec, f"has no node for {member.pods.name}:"
        among = f" among {self.area}" if self.area and self.area.values is not None else ""
        selected = [kind for kind in self.kinds.in_area(self.area) if shape.selects(kind)]
        if not selected:
            at = spec["nodeSelector"] or spec["affinity"]["nodeAffinity"][REQUIRED]
            terms = (
                listing(" ".join([each.key, each.operator, *sorted(each.values)]) for each in term)
                for term in shape.terms
            )
            reason = f"{start} none{among} matches {', or '.join(terms) or 'its affinity'}"
            return Obstacle(Cause.NO_NODE, at, reason, "correct the selector, or label the nodes")
        if roomy := [kind for kind in selected if copies_in(kind.allocatable, shape.requests)]:
            taints = listing(sorted({taint.key for kind in roomy for taint in shape.repelled_by(kind)}))
            reason = f"{start} it does not tolerate {taints}, which taints every node that would do"
            return Obstacle(Cause.NO_NODE, spec["tolerations"], reason, "add a toleration to the template")
        reason = f"{start} none{among} has {listing(amount_of(*each) for each in shape.amounts)} together"
        for name in scarcest_first(shape.requests):
            most = max(_allocatable(kind, name) for kind in selected)
            if most < shape.requests[name]:
                needs = f"a pod needs {amount_of(name, shape.requests[name])}"
                reason = f"{start} {needs}, and the largest node that it may use has {format_quantity(name, most)}"
                break
        return Obstacle(
            Cause.NO_NODE, spec["containers"][0]["resources"], reason, "ask for less in each pod, or add such nodes"
        )


def _allocatable(kind: Kind, resource: str) -> Decimal:
    return kind.allocatable.get(resource, _ENDLESS if resource in ALWAYS_THERE else Decimal(0))


def _supply(resource: str, kinds: set[Kind], space: Space) -> Decimal | int:
    return sum(_allocatable(kind, resource) * len(space.nodes[kind]) for kind in space.nodes.keys() & kinds)


def _in_network(constraint: Constraint, reason: str, fix: str) -> Obstacle:
    condition = "" if constraint.is_certain else " (if the scheduler enforces hard topology)"
    return Obstacle(Cause.ABOVE_DOMAIN, constraint.at, reason + condition, fix, constraint.is_certain)


def _merged(parts: Sequence[Part]) -> list[Part]:
    """Groups that are alike compete for the same domains, so they count as copies of one."""
    firsts: dict[object, Part] = {}
    copies: Counter[object] = Counter()
    for part in parts:
        key = (part.constraint.division, *((member.shape, member.least) for member in part.members))
        firsts.setdefault(key, part)
        copies[key] += part.copies
    return [part._replace(copies=copies[key]) for key, part in firsts.items()]
