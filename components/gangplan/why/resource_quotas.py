"""The ResourceQuotas that refuse a gang's pods. The API server does the refusing, so pods that exist are past it."""

from collections.abc import Iterator
from decimal import Decimal

from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.pods import pod_requests
from gangplan.kube.quantity import Resources, format_quantity, times, total
from gangplan.usage import Job, usage
from gangplan.view.workload import Role, namespace_of
from gangplan.why.hindrances import Hindrance, edit_of
from gangplan.why.model import Cause
from gangplan.why.requests import Request
from gangplan.why.words import number


def refusing_quotas(request: Request) -> Iterator[Hindrance]:
    job = request.job
    for quota in (each for each in job.cluster.of_kind(kinds.RESOURCE_QUOTA) if namespace_of(each) == job.namespace):
        hard, used = (quota["spec"]["hard"] or quota["status"]["hard"]).resources, quota["status"]["used"].resources
        asked = total(times(_counted(role), count) for role, count in request.uncreated if _is_in_scope(quota, role))
        asked |= request.scheduler.asked_of_quotas(job) if job.pod_group else {}
        for name in hard:
            if asked.get(name) and (taken := used.get(name, Decimal(0))) + asked[name] > hard[name]:
                yield _refusal(job, quota, name, asked[name], taken, hard[name])


def _refusal(job: Job, quota: Resource, name: str, asked: Decimal, used: Decimal, hard: Decimal) -> Hindrance:
    resource = name.removeprefix("requests.").removeprefix("limits.")
    allows = f"ResourceQuota {quota.name} allows {number(resource, hard)}, and {number(resource, used)} are used"
    neighbours = (each for each in usage(job.cluster).jobs if each.namespace == job.namespace and each is not job)
    return Hindrance(
        Cause.BLOCKED,
        f"needs {number(resource, asked)} {name}; {allows}",
        f"raise {name} of ResourceQuota {quota.name} to {number(resource, used + asked)}",
        [edit_of(quota["spec"]["hard"][name], format_quantity(resource, used + asked))],
        sorted((each for each in neighbours if each.held.get(resource)), key=lambda each: -each.held[resource]),
    )


def _counted(role: Role) -> Resources:
    """One pod, under each name that a quota may use. An extended resource counts only as a request."""
    limits = pod_requests(role.spec, read=lambda container: container["resources"]["limits"].resources)
    return {
        **{name: amount for name, amount in role.requests.items() if "/" not in name},
        **{f"requests.{name}": amount for name, amount in role.requests.items()},
        **{f"limits.{name}": amount for name, amount in limits.items() if "/" not in name},
        **dict.fromkeys(("pods", "count/pods"), Decimal(1)),
    }


def _is_in_scope(quota: Resource, role: Role) -> bool:
    name, has_deadline = role.spec["priorityClassName"].text, bool(role.spec["activeDeadlineSeconds"])
    scopes = {"Terminating": has_deadline, "NotTerminating": not has_deadline, "PriorityClass": bool(name)}
    scopes |= {"BestEffort": not role.requests, "NotBestEffort": bool(role.requests)}

    def holds(term: Field) -> bool:
        is_found = name in values if (values := term["values"].texts) else scopes.get(term["scopeName"].text, False)
        return is_found == (term["operator"].text in ("In", "Exists"))

    is_selected = all(map(holds, quota["spec"]["scopeSelector"]["matchExpressions"]))
    return is_selected and all(scopes.get(scope, False) for scope in quota["spec"]["scopes"].texts)
