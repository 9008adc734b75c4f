"""What a Ray object asks of its operator in vain."""

from gangplan.findings import Severity
from gangplan.rules.engine import Findings, case_of, rule
from gangplan.rules.workloads.findings import unread
from gangplan.rules.workloads.operators import SCHEDULER_CHOICE_OVERRIDDEN
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.volcano.names import VOLCANO_QUEUE_KEY, VOLCANO_TOPOLOGY_KEYS
from gangplan.view.cluster import Cluster
from gangplan.view.places import among
from gangplan.workloads.kuberay.names import RAY_GANG, RAY_PRIORITY_CLASS, RAY_SCHEDULER
from gangplan.workloads.kuberay.view.operator import KAI_KEYS, batch_scheduler_for, batch_scheduler_of, ray_workloads

_VOLCANO_KEYS = (VOLCANO_QUEUE_KEY, *VOLCANO_TOPOLOGY_KEYS)


@rule(
    "scheduler-not-in-use",
    Severity.ERROR,
    summary="A Ray object has the labels of a scheduler that its pods do not go to.",
    reason="The operator's batch scheduler holds for every Ray object. With none, pods go where their templates say, "
    "and nothing reads Volcano's labels.",
    sources=["kuberay:ray-operator/controllers/ray/batchscheduler/schedulermanager.go"],
)
def scheduler_not_in_use(cluster: Cluster) -> Findings:
    if batch_scheduler_of(cluster) is None:
        return
    why = f"the operator's batch scheduler is {batch_scheduler_of(cluster)}"
    for workload, _ in ray_workloads(cluster):
        volcanos = among(workload.labels, _VOLCANO_KEYS)
        kais = among(workload.labels, KAI_KEYS) + among(workload.annotations, KAI_KEYS)
        # An object that has the keys of both is meant to run on either.
        if (
            batch_scheduler_for(cluster, workload) != "volcano"
            and not workload.joins
            and not (kais and workload.scheduler == "kai")
        ):
            lost = [each for each in volcanos if workload.scheduler != "volcano" or each.text != workload.queue.text]
            yield from unread(workload, lost, why, "run the operator with batch scheduler volcano")
        if workload.scheduler != "kai" and not (volcanos and workload.scheduler == "volcano"):
            if batch_scheduler_of(cluster) == "none":
                fix = f"set schedulerName: {KAI_SCHEDULER} on every template"
                yield from unread(workload, kais, f"{why}, and no template asks for KAI", fix)
            else:
                yield from unread(workload, kais, why, f"name a Volcano queue in the label {VOLCANO_QUEUE_KEY}")


@case_of(SCHEDULER_CHOICE_OVERRIDDEN)
def scheduler_choice_overridden(cluster: Cluster) -> Findings:
    if (operator := batch_scheduler_of(cluster)) is None:
        return
    for workload, _ in ray_workloads(cluster):
        label, gang = workload.labels[RAY_SCHEDULER], workload.labels[RAY_GANG]
        names = [each.spec["schedulerName"] for each in workload.roles]
        if operator == "none":
            is_unmet = (
                label and label.text not in (name.text for name in names) and not among(workload.labels, _VOLCANO_KEYS)
            )
            fix = "set the operator's batch scheduler, or schedulerName on every template"
            yield from unread(workload, [label] if is_unmet else [], "KubeRay no longer reads that label", fix)
        else:
            others = [each for each in (label, *names) if each.text not in ("", operator)]
            why = f"the operator sends every Ray pod to {operator}, as a gang"
            fix = "remove it, or use an operator with no batch scheduler"
            yield from unread(workload, others + ([gang] if gang.text == "false" else []), why, fix)


@rule(
    "ray-cron-job-metadata-dropped",
    Severity.ERROR,
    summary="A RayCronJob has a queue, priority or topology in its own metadata.",
    reason="The RayJobs that it makes get none of its labels or annotations.",
    sources=["kuberay:ray-operator/controllers/ray/raycronjob_controller.go"],
)
def cron_job_metadata_dropped(cluster: Cluster) -> Findings:
    names = (*_VOLCANO_KEYS, *KAI_KEYS, RAY_PRIORITY_CLASS)
    for workload, _ in ray_workloads(cluster):
        if (cron_job := workload.resource).id.kind == "RayCronJob":
            written = among(cron_job.labels, names) + among(cron_job.annotations, names)
            lost = [each for each in written if each.text not in (workload.queue.text, workload.priority_class.text)]
            fix = "set it on the pod templates" if workload.scheduler == "kai" else "create the RayJobs from a CronJob"
            yield from unread(workload, lost, "its RayJobs do not inherit its metadata", fix)
