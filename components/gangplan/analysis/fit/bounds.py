"""Proofs that a gang cannot be placed: what it needs, against the most that the nodes could give it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from gangplan.analysis.eligible_nodes import Area
from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.gangs import Gang, Member, Part
from gangplan.analysis.fit.node_index import Mask, union
from gangplan.analysis.fit.shapes import REQUIRED
from gangplan.analysis.fit.spaces import Amount, Need, Space, Spaces, Supply, domains_with
from gangplan.findings import listing
from gangplan.kube.field import Field
from gangplan.kube.quantity import format_quantity, times, total
from gangplan.view.obstacles import Cause, Obstacle
from gangplan.view.words import amount_of, pods_of, scarcest_first


class _WordedNeed(NamedTuple):
    need: Need
    words: str
    resource: str = ""
    """Empty when what is counted is pods."""

    def say(self, amount: Amount) -> str:
        return format_quantity(self.resource, Decimal(amount)) if self.resource else f"room for {amount}"


@dataclass(eq=False)
class Bounds:
    spaces: Spaces
    area: Area | None

    def obstacles(self, gang: Gang, at: Field) -> list[Obstacle]:
        """Only those of the first test that fails, since the later ones would repeat it."""
        needed = [member for member in gang.members if member.least]
        if homeless := [self._no_node(member) for member in needed if not self._room(member).nodes]:
            return homeless
        parts = _merged(gang.parts)
        in_domains = [self._in_domain(needed, gang.constraint, "")] if gang.constraint else []
        in_domains += map(self._part, parts)
        if found := [each for each in in_domains if each and each.is_certain]:
            return found
        if shortage := self._shortage(needed, self.spaces.divided(None)):
            reason = f"needs {shortage[0]} at once; the nodes that it can use have {shortage[1]}"
            return [Obstacle(Cause.ABOVE_NODES, at, reason, "make the gang smaller, or give it more nodes")]
        return [each for each in in_domains if each] or self._nested(gang, needed, parts)

    def _room(self, member: Member) -> Supply:
        return self.spaces.room(member.shape, self.area, surely=False)

    def _needs(self, members: Sequence[Member]) -> Iterator[_WordedNeed]:
        members = [member for member in members if member.least]
        amounts = total(times(member.shape.requests, member.least) for member in members)
        for name in scarcest_first(amounts):
            nodes = union(self._room(member).nodes for member in members if name in member.shape.requests)
            need = Need(self.spaces.resource(name, nodes), amounts[name])
            yield _WordedNeed(need, amount_of(name, amounts[name]), name)
        by_shape = defaultdict(list)
        for member in members:
            by_shape[member.shape].append(member)
        for alike in by_shape.values():
            count = sum(member.least for member in alike)
            words = f"room for {pods_of(count, [member.role.name for member in alike])}"
            yield _WordedNeed(Need(self._room(alike[0]), count), words)

    def _shortage(self, members: Sequence[Member], space: Space) -> tuple[str, str] | None:
        """The first need that no domain meets, and the most that one has."""
        for each in self._needs(members):
            if (most := each.need.supply.most_in_a_domain(space)) < each.need.amount:
                return each.words, each.say(most)
        return None

    def _holding(self, members: Sequence[Member], constraint: Constraint, within: Mask) -> Iterator[Space]:
        needs = [each.need for each in self._needs(members)]
        return domains_with(needs, self.spaces.divided(constraint.division), within)

    def _in_domain(self, members: Sequence[Member], constraint: Constraint, whose: str) -> Obstacle | None:
        word, space = constraint.division.word, self.spaces.divided(constraint.division)
        if not any(member.least for member in members) or any(self._holding(members, constraint, space.nodes)):
            return None
        where, largest = (f"in {word}", "it") if word.startswith("topology ") else (f"in one {word}", "the largest")
        reason = f"needs room for all its pods {where}{whose}, and none has that"
        fix = "make the gang smaller, or allow a coarser level"
        outside = (each for each in members if each.least and not self._room(each).nodes & space.nodes)
        if stranger := next(outside, None):
            reason = f"must be {where}, but the nodes that {stranger.role.name} can use are outside the topology"
            fix = "bring those nodes into the topology, or constrain only the groups that need it"
        elif shortage := self._shortage(members, space):
            reason = f"needs {shortage[0]} {where}{whose}; {largest} has {shortage[1]}"
        return _in_network(constraint, reason, fix)

    def _part(self, part: Part) -> Obstacle | None:
        if obstacle := self._in_domain(part.members, part.constraint, f" for {part.name}"):
            return obstacle
        if (most := self._copies(part, self.spaces.index.all)) >= part.copies:
            return None
        size, word = part.members[0].least, part.constraint.division.word
        reason = (
            f"needs {part.copies} sets of {pods_of(size, [part.name])}, each in one {word}; there is room for {most}"
        )
        return _in_network(part.constraint, reason, "make the groups smaller or fewer, or allow a coarser level")

    def _copies(self, part: Part, within: Mask) -> int:
        """No more than this many of the part's copies fit on these nodes."""
        if not (needs := [each.need for each in self._needs(part.members)]):
            return part.copies
        most, domains = 0, domains_with(needs, self.spaces.divided(part.constraint.division), within)
        while most < part.copies and (domain := next(domains, None)):
            most += int(min(Decimal(supply.among(domain.nodes)) / amount for supply, amount in needs))
        return min(most, part.copies)

    def _nested(self, gang: Gang, needed: Sequence[Member], parts: Sequence[Part]) -> list[Obstacle]:
        """The gang fits one domain and its parts fit theirs, but perhaps not in the same place."""
        if not gang.constraint or not parts or not needed:
            return []
        for domain in self._holding(needed, gang.constraint, self.spaces.index.all):
            if all(self._copies(part, domain.nodes) >= part.copies for part in parts):
                return []
        inner = listing(f"{part.name} in one {part.constraint.division.word}" for part in parts)
        reason = f"needs one {gang.constraint.division.word} that holds the whole gang with {inner}, and none does"
        return [_in_network(gang.constraint, reason, "make the gang smaller, or allow a coarser level")]

    def _no_node(self, member: Member) -> Obstacle:
        shape, spec, start = member.shape, member.role.spec, f"has no node for {member.role.name}:"
        among = f" among {self.area}" if self.area and self.area.values is not None else ""
        index = self.spaces.index
        if not (selected := index.in_area(self.area) & index.selected_by(shape)):
            at = spec["nodeSelector"] or spec["affinity"]["nodeAffinity"][REQUIRED]
            reason = f"{start} none{among} matches {shape.selector or 'its affinity'}"
            return Obstacle(Cause.NO_NODE, at, reason, "correct the selector, or label the nodes")
        if roomy := selected & index.holding(shape.requests, 1):
            taints = listing(sorted(index.repelling_taints(shape, roomy)))
            reason = f"{start} it does not tolerate {taints}, which taints every node that would do"
            return Obstacle(Cause.NO_NODE, spec["tolerations"], reason, "add a toleration to the template")
        reason = f"{start} none{among} has {listing(amount_of(*each) for each in shape.amounts)} together"
        for name in scarcest_first(shape.requests):
            if (most := index.ranking(name).largest(selected)) < shape.requests[name]:
                needs = f"a pod needs {amount_of(name, shape.requests[name])}"
                reason = f"{start} {needs}, and the largest node that it may use has {format_quantity(name, most)}"
                break
        return Obstacle(
            Cause.NO_NODE, spec["containers"][0]["resources"], reason, "ask for less in each pod, or add such nodes"
        )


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
