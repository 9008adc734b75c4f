"""JobSets that are refused, never start in full, or are evicted between their stages."""

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import is_open, obstacles, title
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF, gang_waits_for_missing_pods
from gangplan.rules.workloads.operators import TEMPLATE_BYPASSES_SCHEDULER
from gangplan.rules.workloads.values import scheduling_value_invalid
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import pod_groups
from gangplan.workloads.jobset.rules.job_sets import job_sets
from gangplan.workloads.jobset.view.gangs import NEVER_STALE
from gangplan.workloads.jobset.view.jobs import jobs_of
from gangplan.workloads.jobset.view.kai import leaf_minimum
from gangplan.workloads.jobset.view.obstacles import JobSetCause, is_held_back

_KAI_GROUPER = "kai:pkg/podgrouper/podgrouper/plugins/jobset/jobset_grouper.go"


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
    for workload in (each for each in job_sets(cluster, "kai") if not each.joins and is_open(cluster, each)):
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
    for workload in job_sets(cluster, "kai"):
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
