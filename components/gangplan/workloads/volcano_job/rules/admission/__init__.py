"""What Volcano's webhook refuses in a new Job. Types, bounds and choices are in the catalogue's kinds."""

from gangplan.findings import Severity
from gangplan.kube.names import created_name
from gangplan.rules.engine import Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.workloads.volcano_job.rules.admission.policies import policy_findings
from gangplan.workloads.volcano_job.rules.admission.settings import (
    name_findings,
    plugin_findings,
    tier_findings,
    volume_findings,
)
from gangplan.workloads.volcano_job.rules.admission.tasks import dependency_findings, size_findings, task_name_findings
from gangplan.workloads.volcano_job.rules.admission.templates import template_findings
from gangplan.workloads.volcano_job.view import volcano_jobs
from gangplan.workloads.volcano_job.view.jobs import CRON_JOB, JOB_FLOW, job_spec


@rule(
    "volcano-job-refused",
    Severity.ERROR,
    summary="Volcano's webhook refuses a Job for its tasks, policies, plugins, volumes or names.",
    reason="The webhook wants distinct names that fit a pod's, minimums and partitions that fit the replicas, one "
    "policy for each event or exit code, dependencies that form no cycle, and pod templates that Kubernetes takes.",
    sources=[
        "volcano:pkg/webhooks/admission/jobs/validate/admit_job.go",
        "volcano:pkg/webhooks/admission/jobs/validate/util.go",
        "volcano:pkg/webhooks/admission/jobs/mutate/mutate_job.go",
    ],
)
def volcano_job_refused(cluster: Cluster) -> Findings:
    release = cluster.releases["volcano"]
    for job in volcano_jobs(cluster):
        spec = job_spec(job)
        findings = [
            *size_findings(release, spec),
            *task_name_findings(spec, _created_name(job)),
            *dependency_findings(spec),
            *name_findings(release, spec),
            *tier_findings(release, spec),
            *plugin_findings(release, spec),
            *volume_findings(release, spec),
            *(finding for owner in (spec, *spec["tasks"]) for finding in policy_findings(release, owner["policies"])),
            *template_findings(spec),
        ]
        yield from (finding._replace(message=f"{title(job)} {finding.message}") for finding in findings)


def _created_name(job: Workload) -> str:
    """One as long as that of the Job. A CronJob adds the minutes since 1970."""
    added = {CRON_JOB: "-30000000", JOB_FLOW: f"-{job_spec(job).resource.name}"}
    return created_name(job.resource.metadata) + added.get(job.resource.id.group_kind, "")
