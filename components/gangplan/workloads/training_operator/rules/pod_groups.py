"""What the PodGroup that an operator makes overwrites, drops or waits for."""

from gangplan.findings import listing
from gangplan.kube.pods import container_requests
from gangplan.rules.engine import FindingAt, Findings, case_of
from gangplan.rules.workloads.findings import obstacles, title, unread
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF
from gangplan.rules.workloads.operators import (
    MIN_RESOURCES_OMIT_LIMITS,
    POD_GROUP_FIELD_ERASED,
    POD_GROUP_OVERWRITTEN,
    POD_GROUP_SHARED,
)
from gangplan.rules.workloads.unread import TOPOLOGY_REQUEST_DROPPED
from gangplan.schedulers.volcano.names import VOLCANO_POD_GROUP_KEY, VOLCANO_TOPOLOGY_KEYS
from gangplan.view.cluster import Cluster
from gangplan.view.places import Places, among
from gangplan.view.words import scarcest_first
from gangplan.view.workload import Workload
from gangplan.workloads.training_operator.job import POLICY
from gangplan.workloads.training_operator.rules.jobs import ganged
from gangplan.workloads.training_operator.view.operator import (
    JobCause,
    gang_flag,
)

_OWN_POD_GROUP = "and name a PodGroup of your own on the templates"


@case_of(GANG_WAITS_FOR_ITSELF)
def launcher_awaited(cluster: Cluster) -> Findings:
    return obstacles(cluster, JobCause.LAUNCHER_AWAITED)


@case_of(POD_GROUP_OVERWRITTEN)
def pod_group_overwritten(cluster: Cluster) -> Findings:
    for workload, job, _ in ganged(cluster):
        names = (role.annotations[VOLCANO_POD_GROUP_KEY] for role in workload.roles)
        for name in [each for each in names if each.text not in ("", workload.name)][:1]:
            message = f"{title(workload)} names PodGroup {name.text}, but its operator overwrites that with its own"
            yield FindingAt(name, message, f"run the operator without {gang_flag(job)}, or remove the annotation")


@case_of(POD_GROUP_SHARED)
def pod_group_shared(cluster: Cluster) -> Findings:
    yield from obstacles(cluster, JobCause.POD_GROUP_TAKEN)
    firsts: dict[tuple[str, str], Workload] = {}
    for workload, job, _ in ganged(cluster):
        if workload.name and not workload.is_finished:
            first = firsts.setdefault((workload.namespace, workload.name), workload)
            if first.resource.id.kind != job.kind:
                message = f"{title(workload)} shares PodGroup {workload.name} with {title(first)}"
                yield FindingAt(job.resource.metadata["name"], message, "rename one of them")


@case_of(POD_GROUP_FIELD_ERASED)
def pod_group_field_erased(cluster: Cluster) -> Findings:
    for workload, job, _ in ganged(cluster):
        if group := workload.pod_group:
            for field in among(group["spec"], ("networkTopology", "subGroupPolicy", "minTaskMember")):
                message = (
                    f"PodGroup {group.name} loses {field.path[-1]} when the operator rewrites it for {title(workload)}"
                )
                yield FindingAt(field, message, f"run the operator without {gang_flag(job)}, {_OWN_POD_GROUP}")


@case_of(TOPOLOGY_REQUEST_DROPPED)
def topology_keys_dropped(cluster: Cluster) -> Findings:
    for workload, job, _ in ganged(cluster):
        keys = [field for _, key, field in Places.of(workload).written() if key in VOLCANO_TOPOLOGY_KEYS]
        fix = f"run the operator without {gang_flag(job)}, {_OWN_POD_GROUP}"
        yield from unread(workload, keys, "the PodGroup that its operator makes has no topology", fix)


@case_of(MIN_RESOURCES_OMIT_LIMITS)
def min_resources_omit_limits(cluster: Cluster) -> Findings:
    for workload, job, own in ganged(cluster):
        for role in () if job.policy["minResources"] else (each for each in workload.roles if each.count):
            needed, counted = container_requests(role.spec), own.counted_requests(role)
            if lost := scarcest_first(name for name in needed if needed[name] > counted.get(name, 0)):
                resources = (each["resources"] for each in role.spec["containers"])
                at = next(each["limits"][lost[0]] for each in resources if each["limits"][lost[0]])
                message = f"the minResources of {title(workload)} leave out {listing(lost)} of {role.name}"
                yield FindingAt(at, message, f"repeat it under requests, or set {POLICY}.minResources")
