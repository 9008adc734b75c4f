"""Ray objects whose PodGroup is not theirs alone, or no longer what they ask for."""

from collections.abc import Iterator

from gangplan.analysis.pod_groups import pod_groups
from gangplan.findings import Severity, listing
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.kube.ray import ray_spec, submission_mode
from gangplan.kube.schedulers import KAI_SCHEDULER
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import ray_workloads, title
from gangplan.view.cluster import Cluster
from gangplan.view.shards import node_pool_key
from gangplan.view.workloads import Workload
from gangplan.view.workloads.routing import kai_label, kai_queue_key, kai_scheduler_name


@rule(
    "pod-group-shared",
    Severity.ERROR,
    summary="On Volcano, a RayJob and a RayCluster in one namespace have the same name.",
    reason="Both get the PodGroup ray-<name>-pg, and each overwrites its size with its own.",
    sources=[sources.RAY_VOLCANO],
)
def pod_group_shared(cluster: Cluster) -> Faults:
    firsts: dict[tuple[str, str], Workload] = {}
    for workload, group in pod_groups(cluster).items():
        name = group.body["metadata"]["name"]
        if workload.operator == "volcano" and name == f"ray-{workload.name}-pg":
            first = firsts.setdefault((workload.namespace, name), workload)
            if first.resource.id.kind != workload.resource.id.kind:
                message = f"{title(workload)} shares PodGroup {name} with {title(first)}"
                yield Fault(workload.resource.metadata["name"], message, "rename one of them")


@rule(
    "pod-group-field-erased",
    Severity.WARNING,
    summary="A PodGroup that KubeRay manages has a subGroupPolicy or a highestTierName.",
    reason="The operator's client library has neither field, so it drops them when it first resizes the group.",
    sources=[sources.RAY_VOLCANO, "kuberay:ray-operator/go.mod"],
)
def pod_group_field_erased(cluster: Cluster) -> Faults:
    for workload, _ in ray_workloads(cluster):
        if workload.operator == "volcano" and (group := workload.pod_group):
            for field in filter(
                None, (group["spec"]["subGroupPolicy"], group["spec"]["networkTopology"]["highestTierName"])
            ):
                message = f"PodGroup {group.name} loses {field.path[-1]} when KubeRay resizes it for {title(workload)}"
                fix = "use an operator with no batch scheduler, and name the PodGroup on the templates"
                yield Fault(field, message, fix)


@rule(
    "pod-group-outdated",
    Severity.WARNING,
    summary="A Ray object asks for another queue, priority or topology than its PodGroup has.",
    reason="KubeRay sets these only when it creates a Volcano PodGroup. KAI keeps the first queue and node pool, "
    "and a topology that was removed.",
    sources=[sources.RAY_VOLCANO, "kai:pkg/podgrouper/podgroup/handler.go"],
)
def pod_group_outdated(cluster: Cluster) -> Faults:
    for workload, _ in ray_workloads(cluster):
        if workload.pod_group and not workload.joins:
            for word, asked, kept in _frozen(cluster, workload, workload.pod_group):
                if asked.text != kept.text:
                    message = (
                        f"{title(workload)} asks for {word} {asked.text or 'none'}, "
                        f"but its PodGroup {workload.pod_group.name} keeps {kept.text or 'none'}"
                    )
                    yield Fault(
                        asked, message, f"delete the {workload.resource.id.kind} and its PodGroup, and create it again"
                    )


def _frozen(cluster: Cluster, workload: Workload, group: Field) -> Iterator[tuple[str, Field, Field]]:
    spec, labels = group["spec"], workload.labels
    if workload.scheduler == "kai":
        queue, pool = (
            kai_label(workload.resource, workload.pods, key(cluster)) for key in (kai_queue_key, node_pool_key)
        )
        pairs = [("queue", queue, spec["queue"]), ("node pool", pool, group.resource.labels[node_pool_key(cluster)])]
        if not (topology := workload.annotations[keys.KAI_TOPOLOGY]):
            yield "topology", topology, spec["topologyConstraint"]["topology"]
    else:
        pairs = [
            ("queue", labels[keys.VOLCANO_QUEUE], workload.queue),
            ("priority class", labels[keys.RAY_PRIORITY_CLASS], spec["priorityClassName"]),
        ]
        if labels[keys.TOPOLOGY_MODE] and cluster.kuberay.has("topology-labels"):
            pairs.append(("topology mode", labels[keys.TOPOLOGY_MODE], spec["networkTopology"]["mode"]))
            pairs.append(("tier", labels[keys.TOPOLOGY_TIER], spec["networkTopology"]["highestTierAllowed"]))
    yield from (pair for pair in pairs if pair[1].text)


@rule(
    "submitter-in-no-subgroup",
    Severity.ERROR,
    summary="A RayJob's submitter pod asks for KAI.",
    reason="The pod joins the job's PodGroup but none of its subgroups, and KAI never schedules such a pod. "
    "The cluster starts and the job is never submitted.",
    sources=[sources.KAI_RAY_GROUPER, "kai:pkg/scheduler/api/podgroup_info/job_info.go"],
)
def submitter_in_no_subgroup(cluster: Cluster) -> Faults:
    for workload, shape in ray_workloads(cluster):
        name = ray_spec(workload.resource)["submitterPodTemplate"]["spec"]["schedulerName"]
        is_up_to_template = cluster.batch_scheduler not in ("volcano", KAI_SCHEDULER) and not workload.joins
        has_submitter = shape.spec and submission_mode(workload.resource) == "K8sJobMode"
        if has_submitter and is_up_to_template and name.text == kai_scheduler_name(cluster):
            message = f"the submitter of {title(workload)} asks for {name.text}, which never schedules it"
            yield Fault(name, message, "remove schedulerName from submitterPodTemplate")


@rule(
    "pod-priority-unset",
    Severity.INFO,
    summary="On Volcano, a Ray object's priority class does not reach its pods.",
    reason="From KubeRay v1.5 the label sets only the PodGroup's priority. To the kubelet and to other schedulers "
    "the pods have the default one.",
    sources=[sources.RAY_VOLCANO],
)
def pod_priority_unset(cluster: Cluster) -> Faults:
    if cluster.kuberay.has("pod-priority-from-label"):
        return
    for workload, shape in ray_workloads(cluster):
        label, unset = (
            workload.labels[keys.RAY_PRIORITY_CLASS],
            [each.name for each in workload.pods if not each.spec["priorityClassName"]],
        )
        if cluster.batch_scheduler == "volcano" and shape.spec and label.text and unset:
            message = f"{title(workload)} has priority class {label.text}, but the pods of {listing(unset)} do not"
            yield Fault(label, message, "set priorityClassName on the templates too")
