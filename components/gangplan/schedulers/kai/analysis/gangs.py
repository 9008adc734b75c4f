"""The gang that a KAI PodGroup stands for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.gangs import Gang, Member, Part, joined_roles, members_of, shortfall
from gangplan.kube.field import Field
from gangplan.schedulers.kai.analysis.network import kai_constraint
from gangplan.schedulers.kai.names import KAI_SUB_GROUP
from gangplan.schedulers.kai.view.integration import KaiIntegration, node_pool, on_kai
from gangplan.schedulers.kai.view.shards import shard_for
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Obstacle, Reason
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Role, Workload


def kai_gang(cluster: Cluster, workload: Workload, group: PodGroup, reasons: list[Reason]) -> Gang:
    spec, shard = group.spec, shard_for(cluster, node_pool(cluster, workload).text or None)

    def constraint_of(asked: Field) -> Constraint | None:
        is_read = shard is None or shard.has_plugin("topology")
        return kai_constraint(cluster, group, asked["topologyConstraint"], reasons) if is_read else None

    whole, sub_groups = constraint_of(spec), list(spec["subGroups"])
    constraints = [constraint_of(each) for each in sub_groups]
    joined = dict.fromkeys(joined_roles(workload), 0)
    reasons += (f"the pods of {each.name} are in another PodGroup" for each in workload.roles if each not in joined)
    if not sub_groups:
        size = spec["minMember"].integer(1)
        reasons += shortfall(workload, group, list(joined), size)
        return Gang(members_of(joined, size), whole, [])
    integration = on_kai(cluster, workload)
    leaves = _labelled(joined) if workload.joins else integration.sub_group_roles()
    tree = _Tree(integration, leaves, reasons)
    for sub_group, constraint in zip(sub_groups, constraints, strict=True):
        tree.children[sub_group["parent"].text].append((sub_group, constraint))
    members, parts = tree.below(spec, "", is_certain=True)
    if tree.children:
        reasons.append("its subgroups do not form a tree")
    return Gang(members, whole, parts)


@dataclass(eq=False)
class _Tree:
    integration: KaiIntegration
    leaves: Mapping[str, Sequence[Role]]
    reasons: list[Reason]
    children: dict[str, list[tuple[Field, Constraint | None]]] = field(default_factory=lambda: defaultdict(list))
    """By parent, the subgroups that are still to be visited."""

    def below(self, parent: Field, name: str, *, is_certain: bool) -> tuple[list[Member], list[Part]]:
        """Where only some children are needed, the first are tried, and none of them is sure to be needed."""
        children = self.children.pop(name, [])
        needed = parent["minSubGroup"].integer(len(children))
        members, parts = [], []
        for place, (child, constraint) in enumerate(children):
            before = len(self.reasons)
            own, inner = self._of(child, constraint, is_certain=is_certain and needed >= len(children))
            if place < needed:
                members += own
                parts += inner
            else:
                del self.reasons[before:]
        return members, parts

    def _of(self, group: Field, constraint: Constraint | None, *, is_certain: bool) -> tuple[list[Member], list[Part]]:
        name, size = group["name"].text, group["minMember"].integer(0)
        if name in self.children:
            members, parts = self.below(group, name, is_certain=is_certain)
        else:
            roles, parts = self.leaves.get(name, ()), []
            missing = self.integration.missing_pods(name, roles, size)
            self.reasons += (each.reason if isinstance(each, Obstacle) and not is_certain else each for each in missing)
            members = members_of(dict.fromkeys(roles, 0), size)
            members = members if is_certain else [replace(each, least=0) for each in members]
        if constraint and parts:
            self.reasons.append(f"the level of subgroup {name} is not worked out, as its subgroups have their own")
        return members, parts or ([Part(name, members, constraint)] if constraint else [])


def _labelled(roles: Iterable[Role]) -> Mapping[str, Sequence[Role]]:
    by_label = defaultdict(list)
    for role in roles:
        by_label[role.labels[KAI_SUB_GROUP].text].append(role)
    return by_label
