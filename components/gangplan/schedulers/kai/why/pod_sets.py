"""The subgroups of a PodGroup, from its pods' own labels."""

from collections import defaultdict
from collections.abc import Sequence

from gangplan.analysis.fit.constraints import Constraint
from gangplan.kube.field import Field, Resource
from gangplan.schedulers.kai.analysis.network import kai_constraint
from gangplan.schedulers.kai.names import KAI_SUB_GROUP
from gangplan.schedulers.kai.view.shards import pool_of, shard_for
from gangplan.usage import Job, Pod
from gangplan.view.obstacles import Reason
from gangplan.view.pod_group import PodGroup
from gangplan.why.scheduler import PodSet


def group_of(job: Job) -> Resource:
    assert job.pod_group
    return job.pod_group


def constraint_of(job: Job, holder: Field, reasons: list[Reason]) -> Constraint | None:
    group = group_of(job)
    if (shard := shard_for(job.cluster, pool_of(job.cluster, group))) and not shard.has_plugin("topology"):
        return None
    return kai_constraint(job.cluster, PodGroup(group.raw, {(): group}), holder["topologyConstraint"], reasons)


def kai_pod_sets(job: Job, pods: Sequence[Pod], reasons: list[Reason]) -> list[PodSet]:
    spec, children, labelled = group_of(job)["spec"], defaultdict(list), defaultdict(list)
    for each in spec["subGroups"]:
        children[each["parent"].text].append(each)
    for pod in pods:
        labelled[pod.resource.labels[KAI_SUB_GROUP].text].append(pod)

    def below(parent: Field, name: str) -> list[PodSet]:
        """Where only some children are needed, those that have their pods are taken."""
        options = sorted(
            map(sets_of, children.pop(name, ())), key=lambda sets: any(len(each.pods) < each.minimum for each in sets)
        )
        return [each for sets in options[: parent["minSubGroup"].integer(len(options))] for each in sets]

    def sets_of(group: Field) -> list[PodSet]:
        name, constraint = group["name"].text, constraint_of(job, group, reasons)
        if name not in children:
            return [PodSet(f"subgroup {name}", labelled[name], group["minMember"].integer(0), constraint)]
        inner = below(group, name)
        if constraint and any(each.constraint for each in inner):
            reasons.append(f"the level of subgroup {name} is not worked out, as its subgroups have their own")
            return inner
        return [
            *inner,
            PodSet(f"subgroup {name}", list(dict.fromkeys(pod for each in inner for pod in each.pods)), 0, constraint),
        ]

    return below(spec, "")
