"""Ray objects whose PodGroup is not theirs alone, or no longer what they ask for."""

from collections.abc import Iterator

from gangplan.findings import Severity, listing
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import title
from gangplan.rules.workloads.operators import (
    GANG_PRIORITY_AMBIGUOUS,
    POD_GROUP_FIELD_ERASED,
    POD_GROUP_OUTDATED,
    POD_GROUP_SHARED,
)
from gangplan.schedulers.kai.names import KAI_PRIORITY_CLASS, KAI_SCHEDULER, KAI_TOPOLOGY_KEY
from gangplan.schedulers.kai.view.labels import kai_label, kai_queue_key, kai_scheduler_name
from gangplan.schedulers.kai.view.shards import node_pool_key
from gangplan.schedulers.volcano.names import TOPOLOGY_MODE, TOPOLOGY_TIER, VOLCANO_QUEUE_KEY
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload, first_set
from gangplan.view.workloads import pod_groups
from gangplan.workloads.kuberay.names import RAY_PRIORITY_CLASS
from gangplan.workloads.kuberay.rules.sources import KAI_RAY_GROUPER_GO, RAY_VOLCANO_GO
from gangplan.workloads.kuberay.shape import ray_spec, submission_mode
from gangplan.workloads.kuberay.view.operator import batch_scheduler_for, batch_scheduler_of, ray_workloads


@case_of(POD_GROUP_SHARED)
def pod_group_shared(cluster: Cluster) -> Findings:
    firsts: dict[tuple[str, str], Workload] = {}
    for workload, _ in (each for each in ray_workloads(cluster) if each[0] in pod_groups(cluster)):
        name = pod_groups(cluster)[workload].body["metadata"]["name"]
        if batch_scheduler_for(cluster, workload) == "volcano" and name == f"ray-{workload.name}-pg":
            first = firsts.setdefault((workload.namespace, name), workload)
            if first.resource.id.kind != workload.resource.id.kind:
                message = f"{title(workload)} shares PodGroup {name} with {title(first)}"
                yield FindingAt(workload.resource.metadata["name"], message, "rename one of them")


@case_of(POD_GROUP_FIELD_ERASED)
def pod_group_field_erased(cluster: Cluster) -> Findings:
    for workload, _ in ray_workloads(cluster):
        if batch_scheduler_for(cluster, workload) == "volcano" and (group := workload.pod_group):
            for field in filter(
                None, (group["spec"]["subGroupPolicy"], group["spec"]["networkTopology"]["highestTierName"])
            ):
                message = f"PodGroup {group.name} loses {field.path[-1]} when KubeRay resizes it for {title(workload)}"
                fix = "use an operator with no batch scheduler, and name the PodGroup on the templates"
                yield FindingAt(field, message, fix)


@case_of(POD_GROUP_OUTDATED)
def pod_group_outdated(cluster: Cluster) -> Findings:
    for workload, _ in ray_workloads(cluster):
        if workload.pod_group and not workload.joins:
            for word, asked, kept in _frozen(cluster, workload, workload.pod_group):
                if asked.text != kept.text:
                    message = (
                        f"{title(workload)} asks for {word} {asked.text or 'none'}, "
                        f"but its PodGroup {workload.pod_group.name} keeps {kept.text or 'none'}"
                    )
                    yield FindingAt(
                        asked, message, f"delete the {workload.resource.id.kind} and its PodGroup, and create it again"
                    )


def _frozen(cluster: Cluster, workload: Workload, group: Field) -> Iterator[tuple[str, Field, Field]]:
    spec, labels = group["spec"], workload.labels
    if workload.scheduler == "kai":
        queue, pool = (kai_label(workload, key(cluster)) for key in (kai_queue_key, node_pool_key))
        pairs = [("queue", queue, spec["queue"]), ("node pool", pool, group.resource.labels[node_pool_key(cluster)])]
        if not (topology := workload.annotations[KAI_TOPOLOGY_KEY]):
            yield "topology", topology, spec["topologyConstraint"]["topology"]
    else:
        pairs = [
            ("queue", labels[VOLCANO_QUEUE_KEY], workload.queue),
            ("priority class", labels[RAY_PRIORITY_CLASS], spec["priorityClassName"]),
        ]
        if labels[TOPOLOGY_MODE] and cluster.releases["kuberay"].has("topology-labels"):
            pairs.append(("topology mode", labels[TOPOLOGY_MODE], spec["networkTopology"]["mode"]))
            pairs.append(("tier", labels[TOPOLOGY_TIER], spec["networkTopology"]["highestTierAllowed"]))
    yield from (pair for pair in pairs if pair[1].text)


@rule(
    "submitter-in-no-subgroup",
    Severity.ERROR,
    summary="A RayJob's submitter pod asks for KAI.",
    reason="The pod joins the job's PodGroup but none of its subgroups, and KAI never schedules such a pod. "
    "The cluster starts and the job is never submitted.",
    sources=[KAI_RAY_GROUPER_GO, "kai:pkg/scheduler/api/podgroup_info/job_info.go"],
)
def submitter_in_no_subgroup(cluster: Cluster) -> Findings:
    for workload, shape in ray_workloads(cluster):
        name = ray_spec(workload.resource)["submitterPodTemplate"]["spec"]["schedulerName"]
        is_up_to_template = batch_scheduler_of(cluster) not in ("volcano", KAI_SCHEDULER) and not workload.joins
        has_submitter = shape.spec and submission_mode(workload.resource) == "K8sJobMode"
        if has_submitter and is_up_to_template and name.text == kai_scheduler_name(cluster):
            message = f"the submitter of {title(workload)} asks for {name.text}, which never schedules it"
            yield FindingAt(name, message, "remove schedulerName from submitterPodTemplate")


@rule(
    "pod-priority-unset",
    Severity.INFO,
    summary="On Volcano, a Ray object's priority class does not reach its pods.",
    reason="From KubeRay v1.5 the label sets only the PodGroup's priority. To the kubelet and to other schedulers "
    "the pods have the default one.",
    sources=[RAY_VOLCANO_GO],
)
def pod_priority_unset(cluster: Cluster) -> Findings:
    if cluster.releases["kuberay"].has("pod-priority-from-label"):
        return
    for workload, shape in ray_workloads(cluster):
        label, unset = (
            workload.labels[RAY_PRIORITY_CLASS],
            [each.name for each in workload.roles if not each.spec["priorityClassName"]],
        )
        if batch_scheduler_of(cluster) == "volcano" and shape.spec and label.text and unset:
            message = f"{title(workload)} has priority class {label.text}, but the pods of {listing(unset)} do not"
            yield FindingAt(label, message, "set priorityClassName on the templates too")


@case_of(GANG_PRIORITY_AMBIGUOUS)
def gang_priority_ambiguous(cluster: Cluster) -> Findings:
    key = KAI_PRIORITY_CLASS
    for workload, _ in ray_workloads(cluster):
        is_settled = workload.joins or workload.labels[RAY_PRIORITY_CLASS] or workload.labels[key]
        names = {first_set([each.labels[key]], each.spec[key]).text or "train" for each in workload.roles}
        if workload.scheduler == "kai" and not is_settled and len(names) > 1:
            message = f"{title(workload)} changes between the priority classes {listing(sorted(names))}"
            yield FindingAt(workload.priority_class, message, f"set one for the whole cluster ({RAY_PRIORITY_CLASS})")
