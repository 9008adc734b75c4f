"""What CronJobs and bare pods ask for in vain."""

from collections import defaultdict

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.keys import keys_not_passed_on, scheduling_key_misplaced
from gangplan.rules.workloads.unread import GANG_SIZE_UNREAD, unread_size
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER, VOLCANO_POD_GROUP_KEY
from gangplan.schedulers.volcano.rules.workloads.automatic_groups import FIRST_POD_DECIDES, disagreements
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Role, Workload
from gangplan.view.workloads import workloads
from gangplan.workloads.plain.view import CRON_JOB, Plain, controller_of


@case_of(scheduling_key_misplaced.rule)
def keys_on_the_cron_job(cluster: Cluster) -> Findings:
    for workload in workloads(cluster):
        if workload.resource.id.group_kind == CRON_JOB:
            yield from keys_not_passed_on(cluster, workload, workload.resource)


@case_of(GANG_SIZE_UNREAD)
def plain_size_unread(cluster: Cluster) -> Findings:
    fix = "use a plain Job, or name a PodGroup of your own on the pods"
    for workload in (each for each in workloads(cluster) if isinstance(each.kind, Plain)):
        if workload.scheduler == "kai" and workload.resource.id.kind != "Job" and not _has_an_owner(workload):
            yield from unread_size(workload, KAI_MIN_MEMBER, fix)
        elif workload.scheduler == "volcano" and workload.is_a_pod and not _has_an_owner(workload):
            yield from unread_size(workload, VOLCANO_MIN_MEMBER, fix)


@rule(
    "pod-group-shared-by-runs",
    Severity.WARNING,
    summary="A CronJob's pods name a PodGroup, which all its runs then share.",
    reason="The pods of earlier runs count towards the gang for as long as they exist, even once they have succeeded. "
    "So a later run can start with only some of its pods.",
    sources=["volcano:pkg/scheduler/api/job_info.go"],
)
def pod_group_shared_by_runs(cluster: Cluster) -> Findings:
    for workload in (each for each in workloads(cluster) if each.joins):
        if workload.pod_group and workload.pod_group["spec"]["minMember"].integer(1) <= 1:
            continue
        key = SchedulerView.registered()[str(workload.scheduler)].pod_group_key
        fix = "create each run as a Job with a PodGroup of its own"
        if workload.scheduler == "volcano":
            fix = f"remove {key}, and write {VOLCANO_MIN_MEMBER} in the jobTemplate's annotations"
        for role in workload.roles:
            if (owner := role.template.resource).id.group_kind == CRON_JOB:
                message = f"every run of CronJob {owner.name} joins PodGroup {workload.joins}, and counts earlier pods"
                yield FindingAt(role.annotations[key], message, fix)


@case_of(FIRST_POD_DECIDES)
def pods_of_one_owner(cluster: Cluster) -> Findings:
    owned: dict[tuple[str, ...], list[Role]] = defaultdict(list)
    for pod in (each for each in workloads(cluster) if each.is_a_pod and each.scheduler == "volcano"):
        if not pod.joins and (owner := controller_of(pod.resource)):
            owned[pod.namespace, owner["uid"].text, f"{owner['kind'].text} {owner['name'].text}"] += pod.roles
    for (*_, name), roles in owned.items():
        yield from disagreements(name, roles, f"give each a PodGroup, named in its annotation {VOLCANO_POD_GROUP_KEY}")


def _has_an_owner(workload: Workload) -> bool:
    """The size may then be read from that owner, which is not in the input."""
    return any(workload.resource.metadata["ownerReferences"])
