"""The traps of a JobSet, which are also those of a TrainJob."""

from collections.abc import Iterator

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import is_open, obstacles, title, unread
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF, gang_waits_for_missing_pods
from gangplan.rules.workloads.operators import TEMPLATE_BYPASSES_SCHEDULER
from gangplan.rules.workloads.unread import TOPOLOGY_REQUEST_DROPPED
from gangplan.rules.workloads.values import scheduling_value_invalid
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER, KAI_PLACEMENT_KEYS, KAI_TOPOLOGY_KEY
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER
from gangplan.view.cluster import Cluster
from gangplan.view.places import among
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups, workloads
from gangplan.workloads.jobset.view.gangs import NEVER_STALE
from gangplan.workloads.jobset.view.jobs import JobSetWorkload, jobs_of
from gangplan.workloads.jobset.view.kai import leaf_minimum
from gangplan.workloads.jobset.view.obstacles import JobSetCause, is_held_back

_KAI_GROUPER = "kai:pkg/podgrouper/podgrouper/plugins/jobset/jobset_grouper.go"


def _job_sets(cluster: Cluster, scheduler: str) -> Iterator[Workload]:
    return (each for each in workloads(cluster) if isinstance(each, JobSetWorkload) and each.scheduler == scheduler)


@rule(
    "jobset-refused",
    Severity.ERROR,
    summary="A JobSet, or a Job that is made from it, is refused.",
    reason="JobSet's webhook checks dependsOn and the length of the names that it will make. It also makes Jobs "
    "Indexed, and the API server refuses such a Job if it has parallelism and no completions.",
    sources=["jobset:pkg/webhooks/jobset_webhook.go", "kubernetes:pkg/apis/batch/validation/validation.go"],
)
def jobset_refused(cluster: Cluster) -> Findings:
    return obstacles(cluster, JobSetCause.REFUSED)


@case_of(GANG_WAITS_FOR_ITSELF)
def jobs_wait_for_each_other(cluster: Cluster) -> Findings:
    return obstacles(cluster, JobSetCause.WAITS_FOR_ITSELF)


@case_of(gang_waits_for_missing_pods.rule)
def last_pods_too_few(cluster: Cluster) -> Findings:
    """KAI does not count pods that have succeeded. Only a warning, since the last ones may start while others run."""
    for workload in (each for each in _job_sets(cluster, "kai") if not each.joins and is_open(cluster, each)):
        jobs, group = jobs_of(workload), pod_groups(cluster).get(workload)
        if not group or group.spec["minSubGroup"].integer(0) < len(jobs):
            continue
        for job in (each for each in jobs if each.count):
            last, size = (job.completions or 0) % job.job_size, leaf_minimum(job).value
            if 0 < last < size <= job.job_size:
                message = (
                    f"{title(workload)} waits for {size} pods in each Job of {job.name}, "
                    f"but has only {last} left if the earlier ones finish together"
                )
                fix = f'make completions a multiple of parallelism, or give the Job template {KAI_MIN_MEMBER}: "{last}"'
                yield FindingAt(job.entry["template"]["spec"]["completions"], message, fix, Severity.WARNING)


@case_of(TEMPLATE_BYPASSES_SCHEDULER)
def job_bypasses_scheduler(cluster: Cluster) -> Findings:
    return obstacles(cluster, JobSetCause.BYPASSES_SCHEDULER)


@case_of(scheduling_value_invalid.rule)
def minimum_invalid(cluster: Cluster) -> Findings:
    return obstacles(cluster, JobSetCause.MINIMUM_INVALID)


@case_of(TOPOLOGY_REQUEST_DROPPED)
def job_topology_dropped(cluster: Cluster) -> Findings:
    kai = cluster.releases["kai"]
    for workload in (each for each in _job_sets(cluster, "kai") if not each.joins):
        for annotations in (job.job_metadata["annotations"] for job in jobs_of(workload)):
            levels = among(annotations, KAI_PLACEMENT_KEYS[1:])
            if not kai.has("jobset-sub-groups"):
                why = f"on a Job template that needs {kai.needs('jobset-sub-groups')}"
                yield from unread(workload, levels, why, "upgrade KAI, or constrain the whole gang")
            elif not annotations[KAI_TOPOLOGY_KEY].text:
                fix = f"add {KAI_TOPOLOGY_KEY} to the same Job template; it is not inherited"
                yield from unread(workload, levels, "a level is read only beside a topology", fix)


@rule(
    "gang-evicted-between-stages",
    Severity.WARNING,
    summary="On KAI, a gang starts in stages, and is evicted if one takes long.",
    reason="KAI evicts a gang that has had a running pod and a subgroup below its minimum for 60 seconds, even a "
    "subgroup that is optional. That ends only once a pod has succeeded.",
    sources=[_KAI_GROUPER, "kai:pkg/scheduler/actions/stalegangeviction/stalegangeviction.go"],
)
def gang_evicted_between_stages(cluster: Cluster) -> Findings:
    kai = cluster.releases["kai"]
    for workload in _job_sets(cluster, "kai"):
        jobs, group = jobs_of(workload), pod_groups(cluster).get(workload)
        later = [job for job in jobs if job.count and is_held_back(job, jobs)]
        if not (later and group and group.spec["subGroups"] and not workload.joins and is_open(cluster, workload)):
            continue
        if not group.spec["stalenessGracePeriod"]:  # whoever set one has thought of this
            message = (
                f"{title(workload)} is evicted if its first pods run for 60 seconds "
                f"before those of {listing(job.name for job in later)} are created and bound"
            )
            needs = "" if kai.has("eviction-delays") else f", which needs {kai.needs('eviction-delays')}"
            yield FindingAt(later[0].ordered_by, message, f"annotate it with {NEVER_STALE}{needs}")


@rule(
    "hard-topology-without-gang",
    Severity.WARNING,
    summary="On Volcano, a Job's pods must share a domain, but its gang is one pod.",
    reason="The domain is chosen for the first pod alone. The others are held to it, though it may have no room for "
    "them, and wait while the first runs.",
    sources=["volcano:pkg/controllers/podgroup/pg_controller_handler.go", "volcano:pkg/scheduler/api/job_info.go"],
)
def hard_topology_without_gang(cluster: Cluster) -> Findings:
    for workload in _job_sets(cluster, "volcano"):
        group, pods = pod_groups(cluster).get(workload), sum(role.count for role in workload.roles)
        if group and not workload.joins and group.spec["minMember"].integer(0) <= 1 < pods:
            mode, name = group.spec["networkTopology"]["mode"], workload.roles[0].name
            if mode.text == "hard":
                message = f"{title(workload)} holds the {pods} pods of each Job of {name} to a domain chosen for one"
                fix = f'write {VOLCANO_MIN_MEMBER}: "{pods}" in the Job template\'s annotations'
                yield FindingAt(group.source(mode), message, fix)
