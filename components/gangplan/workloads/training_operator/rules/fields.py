"""Versions and scheduling fields that the operators' CRDs do not have."""

from gangplan.findings import did_you_mean
from gangplan.rules.engine import FindingAt, Findings, case_of
from gangplan.rules.objects.fields import field_unknown
from gangplan.rules.objects.identity import kind_not_served
from gangplan.view.cluster import Cluster
from gangplan.view.places import among
from gangplan.workloads.training_operator.job import POLICY
from gangplan.workloads.training_operator.rules.jobs import written_jobs
from gangplan.workloads.training_operator.view.operator import POLICY_KEYS, unserved_version

_POLICY_FIELDS = (*POLICY_KEYS, "scheduleTimeoutSeconds")
_POD_GROUP_NAMES = {"minMember": "minAvailable", "priorityClassName": "priorityClass"}


@case_of(kind_not_served.rule)
def job_not_served(cluster: Cluster) -> Findings:
    for job, _ in written_jobs(cluster):
        if found := unserved_version(job):
            yield FindingAt(found.at, f"{job.kind} {job.resource.name} {found.reason}", found.fix)


@case_of(field_unknown.rule)
def scheduling_field_unknown(cluster: Cluster) -> Findings:
    for job, _ in written_jobs(cluster):
        spec = job.resource["spec"]
        run_policy, roles = spec["runPolicy"], job.specs.entries().values()
        strays = [
            (each["schedulerName"], "write it in the spec of each pod template")
            for each in (spec, run_policy, job.policy, *roles)
        ]
        for field in among(run_policy, (*_POLICY_FIELDS, *_POD_GROUP_NAMES)):
            key = str(field.path[-1])
            strays.append((field, f"write {POLICY}.{_POD_GROUP_NAMES.get(key, key)}"))
        for key, field in job.policy.entries().items():
            if key not in (*_POLICY_FIELDS, "schedulerName"):
                strays.append((field, did_you_mean(_POD_GROUP_NAMES.get(key, key), _POLICY_FIELDS)))
        for field, fix in strays:
            if field:
                path = ".".join(map(str, field.path))
                yield FindingAt(field, f"{job.kind} {job.resource.name}: {path} is not a field", fix)
