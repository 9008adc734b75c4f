"""CronJobs and JobFlows that do not make the Jobs that they seem to."""

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.objects.identity import kind_not_served
from gangplan.rules.typos import Typos
from gangplan.rules.workloads.findings import obstacles, unread
from gangplan.rules.workloads.keys import keys_not_passed_on, scheduling_key_misplaced
from gangplan.schedulers.volcano.names import VOLCANO_JOB, VOLCANO_PREEMPTABLE
from gangplan.view.cluster import Cluster
from gangplan.view.places import among
from gangplan.workloads.volcano_job.view import volcano_jobs
from gangplan.workloads.volcano_job.view.jobs import CRON_JOB, JOB_FLOW, job_spec, job_templates, templates_of
from gangplan.workloads.volcano_job.view.refusals import Refusal

_FLOW_CONTROLLER = "volcano:pkg/controllers/jobflow/jobflow_controller_action.go"


@rule(
    "volcano-cron-job-refused",
    Severity.ERROR,
    summary="Volcano's webhook refuses a CronJob for its name or its schedule.",
    reason="The name may have 52 characters, since each Job's name adds the time to it. A time zone belongs in "
    "timeZone, and a schedule has five fields.",
    sources=["volcano:pkg/webhooks/admission/cronjobs/validate/admit_cronjob.go"],
)
def volcano_cron_job_refused(cluster: Cluster) -> Findings:
    return obstacles(cluster, Refusal.CRON_JOB)


@rule(
    "job-flow-stalls",
    Severity.ERROR,
    summary="A JobFlow has a step whose Job is never created.",
    reason="A step waits until its JobTemplate exists in the JobFlow's namespace, and until the Jobs of all its "
    "targets have completed. Volcano's chart does not turn on the webhook that would refuse a cycle.",
    sources=[_FLOW_CONTROLLER],
)
def job_flow_stalls(cluster: Cluster) -> Findings:
    yield from obstacles(cluster, Refusal.JOB_FLOW)
    for flow in cluster.of_kind(JOB_FLOW):
        found = templates_of(cluster, flow)
        if not (missing := [step["name"] for step in flow["spec"]["flows"] if not found[step["name"].text]]):
            continue
        spare = {name: each for (_, name), each in job_templates(cluster).items() if not found.get(name)}
        for name in missing:
            message = f"JobFlow {flow.name} names JobTemplate {name.text}, which is"
            if (other := spare.get(name.text)) and other.id.namespace and flow.id.namespace:
                yield FindingAt(name, f"{message} in namespace {other.id.namespace}", "put both in one namespace")
            elif not other and (meant := Typos(spare).meant_by(name.text)):
                yield FindingAt(name, f"{message} not in the input", f"did you mean {meant}?")


@rule(
    "job-flow-patch-ignored",
    Severity.ERROR,
    summary="A step of a JobFlow has a patch, which is never applied.",
    reason="The API server accepts the field, but the controller makes each Job from its JobTemplate alone.",
    sources=[_FLOW_CONTROLLER],
)
def job_flow_patch_ignored(cluster: Cluster) -> Findings:
    for flow in cluster.of_kind(JOB_FLOW):
        for step in (each for each in flow["spec"]["flows"] if any(each["patch"].entries().values())):
            message = f"JobFlow {flow.name} has a patch for {step['name'].text}, which the controller never applies"
            yield FindingAt(step["patch"], message, "write the change in a JobTemplate of its own")


@rule(
    "job-flow-probe-ignored",
    Severity.WARNING,
    summary="A step of a JobFlow depends on a probe, which is never run.",
    reason="The API server accepts the field, but the controller only waits for the Jobs of the step's targets to "
    "complete. A step that probes a server therefore never starts, and one without targets starts at once.",
    sources=[_FLOW_CONTROLLER],
)
def job_flow_probe_ignored(cluster: Cluster) -> Findings:
    for flow in cluster.of_kind(JOB_FLOW):
        for step in flow["spec"]["flows"]:
            probe, targets = step["dependsOn"]["probe"], step["dependsOn"]["targets"].texts
            if any(list(probes) for probes in probe.entries().values()):
                when = f"only after the completion of {listing(targets)}" if targets else "at once"
                message = f"JobFlow {flow.name} never runs the probe of {step['name'].text}, which starts {when}"
                yield FindingAt(probe, message, "remove it, and let an init container of the step do the waiting")


@case_of(kind_not_served.rule)
def tasks_in_a_kubernetes_cron_job(cluster: Cluster) -> Findings:
    for each in cluster.of_kind(("batch", "CronJob")):
        if each["spec"]["jobTemplate"]["spec"]["tasks"]:
            message = f"CronJob {each.name} has tasks, which only Volcano's CronJob has"
            yield FindingAt(each["apiVersion"], message, "write apiVersion: batch.volcano.sh/v1alpha1")


@case_of(scheduling_key_misplaced.rule)
def keys_that_reach_no_job(cluster: Cluster) -> Findings:
    plugins = cluster.releases["volcano"].product.plugins.values()
    keys = dict.fromkeys([VOLCANO_PREEMPTABLE, *(key for plugin in plugins for key in plugin.annotations)])
    for job in (each for each in volcano_jobs(cluster) if each.resource.id.group_kind != VOLCANO_JOB):
        is_cron_job = job.resource.id.group_kind == CRON_JOB
        fix = "move that to the jobTemplate's annotations" if is_cron_job else "use a plain Job or a CronJob for that"
        for owner in dict.fromkeys((job.resource, job_spec(job).resource)):
            yield from keys_not_passed_on(cluster, job, owner)
            lost = [
                key for key in keys if not job.annotations[key] and not any(role.annotations[key] for role in job.roles)
            ]
            why = f"a {owner.id.kind}'s own annotations are not copied to its Jobs"
            yield from unread(job, among(owner.annotations, lost), why, fix)
