"""What a Workflow's steps ask for in vain."""

from gangplan.rules.engine import Findings, case_of
from gangplan.rules.workloads.findings import title
from gangplan.rules.workloads.unread import GANG_SIZE_UNREAD, unread_size
from gangplan.schedulers.kai.names import KAI_MIN_MEMBER
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER
from gangplan.schedulers.volcano.rules.workloads.automatic_groups import FIRST_POD_DECIDES, disagreements
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads
from gangplan.workloads.argo.view import Argo

_MAKE_A_JOB = "let a resource template create a job"


@case_of(FIRST_POD_DECIDES)
def steps_disagree(cluster: Cluster) -> Findings:
    for each in workloads(cluster):
        if isinstance(each.kind, Argo) and each.scheduler == "volcano" and not each.joins:
            fix = f"set it once for the whole Workflow, or {_MAKE_A_JOB} for the step that differs"
            yield from disagreements(title(each), list(each.roles), fix)


@case_of(GANG_SIZE_UNREAD)
def steps_are_no_gang(cluster: Cluster) -> Findings:
    for each in workloads(cluster):
        if isinstance(each.kind, Argo):
            key = VOLCANO_MIN_MEMBER if each.scheduler == "volcano" else KAI_MIN_MEMBER
            yield from unread_size(each, key, f"{_MAKE_A_JOB} that has a gang")
