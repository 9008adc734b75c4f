"""What Volcano's webhook refuses in a new Job. Types, bounds and choices are in the catalogue's kinds."""

from gangplan.findings import Severity
from gangplan.rules.engine import Faults, rule
from gangplan.rules.workloads.faults import title
from gangplan.rules.workloads.job_admission.policies import policy_faults
from gangplan.rules.workloads.job_admission.settings import name_faults, plugin_faults, tier_faults, volume_faults
from gangplan.rules.workloads.job_admission.tasks import dependency_faults, size_faults, task_name_faults
from gangplan.rules.workloads.job_admission.templates import template_faults
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads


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
def volcano_job_refused(cluster: Cluster) -> Faults:
    release = cluster.volcano
    for job in (each for each in workloads(cluster) if each.is_volcano_job):
        spec = job.resource["spec"]
        faults = [
            *size_faults(release, spec),
            *task_name_faults(spec),
            *dependency_faults(spec),
            *name_faults(release, spec),
            *tier_faults(release, spec),
            *plugin_faults(release, spec),
            *volume_faults(release, spec),
            *(fault for owner in (spec, *spec["tasks"]) for fault in policy_faults(release, owner["policies"])),
            *template_faults(spec),
        ]
        yield from (fault._replace(message=f"{title(job)} {fault.message}") for fault in faults)
