"""The gang that a KAI PodGroup stands for."""

from collections import defaultdict

from gangplan.analysis.fit.constraints import Constraint
from gangplan.analysis.fit.gangs import Gang, Part, joined_roles, members_of, shortfall
from gangplan.kube.field import Field
from gangplan.schedulers.kai.analysis.network import kai_constraint
from gangplan.schedulers.kai.names import KAI_SUB_GROUP
from gangplan.schedulers.kai.view.integration import node_pool, on_kai
from gangplan.schedulers.kai.view.shards import shard_for
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Reason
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
    if any(each["parent"] for each in sub_groups) or spec["minSubGroup"].integer(len(sub_groups)) < len(sub_groups):
        reasons.append("nested and optional subgroups are not worked out")
        return Gang([], whole, [])
    members, parts, by_sub_group = [], [], defaultdict(list)
    for each in joined:
        by_sub_group[_sub_group_of(workload, each)].append(each)
    integration = on_kai(cluster, workload)
    for sub_group, constraint in zip(sub_groups, constraints, strict=True):
        name, size = sub_group["name"].text, sub_group["minMember"].integer(0)
        roles = by_sub_group[name]
        reasons += integration.missing_pods(name, roles, size)
        own = members_of(dict.fromkeys(roles, 0), size)
        members += own
        parts += [Part(name, own, constraint)] if constraint else []
    return Gang(members, whole, parts)


def _sub_group_of(workload: Workload, role: Role) -> str:
    return role.labels[KAI_SUB_GROUP].text if workload.joins else role.name
