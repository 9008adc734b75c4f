"""A topology that does not hold a JobSet's Jobs as it was meant to."""

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import title, unread
from gangplan.rules.workloads.unread import TOPOLOGY_REQUEST_DROPPED
from gangplan.schedulers.kai.names import KAI_PLACEMENT_KEYS, KAI_TOPOLOGY_KEY
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER
from gangplan.view.cluster import Cluster
from gangplan.view.places import among
from gangplan.view.workloads import pod_groups
from gangplan.workloads.jobset.rules.job_sets import job_sets
from gangplan.workloads.jobset.view.jobs import jobs_of


@case_of(TOPOLOGY_REQUEST_DROPPED)
def job_topology_dropped(cluster: Cluster) -> Findings:
    kai = cluster.releases["kai"]
    for workload in (each for each in job_sets(cluster, "kai") if not each.joins):
        for annotations in (job.job_metadata["annotations"] for job in jobs_of(workload)):
            levels = among(annotations, KAI_PLACEMENT_KEYS[1:])
            if not kai.has("jobset-sub-groups"):
                why = f"on a Job template that needs {kai.needs('jobset-sub-groups')}"
                yield from unread(workload, levels, why, "upgrade KAI, or constrain the whole gang")
            elif not annotations[KAI_TOPOLOGY_KEY].text:
                fix = f"add {KAI_TOPOLOGY_KEY} to the same Job template; it is not inherited"
                yield from unread(workload, levels, "a level is read only beside a topology", fix)


@rule(
    "hard-topology-without-gang",
    Severity.WARNING,
    summary="On Volcano, a Job's pods must share a domain, but its gang is one pod.",
    reason="The domain is chosen for the first pod alone. The others are held to it, though it may have no room for "
    "them, and wait while the first runs.",
    sources=["volcano:pkg/controllers/podgroup/pg_controller_handler.go", "volcano:pkg/scheduler/api/job_info.go"],
)
def hard_topology_without_gang(cluster: Cluster) -> Findings:
    for workload in job_sets(cluster, "volcano"):
        group, pods = pod_groups(cluster).get(workload), sum(role.count for role in workload.roles)
        if group and not workload.joins and group.spec["minMember"].integer(0) <= 1 < pods:
            mode, name = group.spec["networkTopology"]["mode"], workload.roles[0].name
            if mode.text == "hard":
                message = f"{title(workload)} holds the {pods} pods of each Job of {name} to a domain chosen for one"
                fix = f'write {VOLCANO_MIN_MEMBER}: "{pods}" in the Job template\'s annotations'
                yield FindingAt(group.source(mode), message, fix)
