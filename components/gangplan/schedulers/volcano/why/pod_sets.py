"""The tasks and subgroups of a PodGroup, from its pods' own labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gangplan.analysis.fit.constraints import Constraint
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.analysis.network import volcano_constraint
from gangplan.schedulers.volcano.names import VOLCANO_TASK
from gangplan.schedulers.volcano.why.groups import conf_for, group_of
from gangplan.usage import Job, Pod
from gangplan.view.node_sets import requirements_of
from gangplan.view.obstacles import Reason
from gangplan.view.pod_group import PodGroup
from gangplan.why.scheduler import PodSet


def constraint_of(job: Job, holder: Field, reasons: list[Reason]) -> Constraint | None:
    group = PodGroup(group_of(job).raw, {(): group_of(job)})
    return volcano_constraint(job.cluster, conf_for(job), group, holder["networkTopology"], reasons)


def volcano_pod_sets(job: Job, pods: Sequence[Pod], reasons: list[Reason]) -> list[PodSet]:
    spec = group_of(job)["spec"]
    policies = spec["subGroupPolicy"] if job.cluster.releases["volcano"].has("sub-groups") else ()
    sets = [each for policy in policies for each in _sub_groups(job, policy, pods, reasons)]
    floors = {name: each.integer(0) for name, each in spec["minTaskMember"].entries().items()}
    if sum(floors.values()) <= job.minimum:
        sets += (PodSet(f"task {name}", [pod for pod in pods if _task(pod) == name], floors[name]) for name in floors)
    return sets


def _task(pod: Pod) -> str:
    return pod.resource.annotations[VOLCANO_TASK].text or pod.resource.labels[VOLCANO_TASK].text


def _sub_groups(job: Job, policy: Field, pods: Sequence[Pod], reasons: list[Reason]) -> Iterator[PodSet]:
    """As many as its own minimum and that of the gang call for, the fullest first."""
    keys, requirements = policy["matchLabelKeys"].texts, requirements_of(policy["labelSelector"])
    groups = defaultdict(list)
    for pod in pods if keys else ():
        labels = pod.resource.labels.text_map
        if all(key in labels for key in keys) and all(each.holds(labels) for each in requirements):
            groups["-".join(labels[key] for key in keys)].append(pod)
    name, size = policy["name"].text, max(policy["subGroupSize"].integer(1), 1)
    lacking = job.minimum - len(pods) + sum(map(len, groups.values()))
    least = policy["minSubGroups"].integer(0)
    constraint = constraint_of(job, policy, reasons)
    for value in sorted(groups, key=lambda value: -min(len(groups[value]), size))[: max(least, -(-lacking // size))]:
        yield PodSet(f"subgroup {name}-{value}", groups[value], size, constraint)
    if len(groups) < least:
        yield PodSet(f"a further subgroup {name}", [], size * (least - len(groups)))
