"""What keeps a gang from reaching the scheduler whole: suspension, gates, ResourceQuotas and missing pods."""

from collections.abc import Iterator
from decimal import Decimal

from gangplan.findings import counted
from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.pods import pod_requests
from gangplan.kube.quantity import Resources, format_quantity, times, total
from gangplan.usage import usage
from gangplan.view.obstacles import Cause as Obstacles
from gangplan.view.obstacles import Obstacle
from gangplan.view.workload import Role, namespace_of
from gangplan.why.hindrances import Hindrance, edit_of
from gangplan.why.model import Cause, State
from gangplan.why.requests import Request
from gangplan.why.words import names_of, number

_CAUSES = {
    Obstacles.PODS_MISSING: Cause.GANG_INCOMPLETE,
    Obstacles.SUB_GROUP_KEYS: Cause.GANG_INCOMPLETE,
    Obstacles.LEVEL: Cause.NO_ELIGIBLE_NODE,
    Obstacles.NO_NODE: Cause.NO_ELIGIBLE_NODE,
}
_WORKED_OUT_HERE = (
    Obstacles.QUEUE_UNUSABLE,
    Obstacles.NODE_POOL,
    Obstacles.ABOVE_LIMIT,
    Obstacles.ABOVE_QUOTA,
    Obstacles.ELSEWHERE,
)


def blocks(request: Request) -> Iterator[Hindrance]:
    yield from _suspension(request)
    yield from _gates(request)
    yield from _resource_quotas(request)
    yield from _missing_pods(request)
    for each in request.reasons:
        if isinstance(each, Obstacle) and (each.cause not in _WORKED_OUT_HERE or not request.job.pod_group):
            yield Hindrance(_CAUSES.get(each.cause, Cause.BLOCKED), each.reason, each.fix)  # type: ignore[call-overload]


def _suspension(request: Request) -> Iterator[Hindrance]:
    for owner in reversed(request.job.owners):
        spec = owner.resource["spec"] if owner.resource else None
        for switch in (spec["suspend"], spec["runPolicy"]["suspend"]) if spec and not spec["schedule"] else ():
            if switch.boolean(False):
                fix = f"set {'.'.join(map(str, switch.path))}: false on {owner.kind} {owner.name}"
                yield Hindrance(Cause.BLOCKED, "is suspended", fix, [edit_of(switch, False)])
                return


def _gates(request: Request) -> Iterator[Hindrance]:
    specs = [pod.resource["spec"] for pod in request.pods] + [role.spec for role, _ in request.uncreated]
    lifted = request.scheduler.own_gates if request.job.scheduler else ()
    gated = {
        each: names
        for each in specs
        if (names := [name for gate in each["schedulingGates"] if (name := gate["name"].text) not in lifted])
    }
    if gates := names_of(name for names in gated.values() for name in names):
        edits = [edit_of(spec["schedulingGates"], None) for spec in gated if spec.path == ("spec",)]
        message = f"has pods that are held by the scheduling gate {gates}"
        yield Hindrance(Cause.BLOCKED, message, f"have the gate {gates} lifted", edits)


def _resource_quotas(request: Request) -> Iterator[Hindrance]:
    """The API server refuses pods, so those that exist are past it."""
    job = request.job
    for quota in (each for each in job.cluster.of_kind(kinds.RESOURCE_QUOTA) if namespace_of(each) == job.namespace):
        hard, used = (quota["spec"]["hard"] or quota["status"]["hard"]).resources, quota["status"]["used"].resources
        asked = total(times(_counted(role), count) for role, count in request.uncreated if _is_in_scope(quota, role))
        if job.pod_group:
            asked = {**asked, **request.scheduler.asked_of_quotas(job)}
        for name in (name for name in hard if asked.get(name) and used.get(name, 0) + asked[name] > hard[name]):
            resource, taken = name.removeprefix("requests.").removeprefix("limits."), used.get(name, Decimal(0))
            amounts = [number(resource, each) for each in (asked[name], hard[name], taken, taken + asked[name])]
            message = "needs {} {name}; ResourceQuota {quota} allows {}, and {} are used".format(
                *amounts, name=name, quota=quota.name
            )
            edit = edit_of(quota["spec"]["hard"][name], format_quantity(resource, taken + asked[name]))
            fix = f"raise {name} of ResourceQuota {quota.name} to {amounts[-1]}"
            holders = [
                each
                for each in usage(job.cluster).jobs
                if each.namespace == job.namespace and each is not job and each.held.get(resource)
            ]
            yield Hindrance(Cause.BLOCKED, message, fix, [edit], holders)


def _counted(role: Role) -> Resources:
    """One pod, under each name that a quota may use."""
    limits = pod_requests(role.spec, read=lambda container: container["resources"]["limits"].resources)
    named = {
        f"{kind}.{name}": each
        for kind, own in (("requests", role.requests), ("limits", limits))
        for name, each in own.items()
        if kind == "requests" or "/" not in name
    }
    return {
        **{name: each for name, each in role.requests.items() if "/" not in name},
        **named,
        "pods": Decimal(1),
        "count/pods": Decimal(1),
    }


def _is_in_scope(quota: Resource, role: Role) -> bool:
    name, has_deadline = role.spec["priorityClassName"].text, bool(role.spec["activeDeadlineSeconds"])
    scopes = {"Terminating": has_deadline, "NotTerminating": not has_deadline, "PriorityClass": bool(name)}
    scopes |= {"BestEffort": not role.requests, "NotBestEffort": bool(role.requests)}

    def holds(term: Field) -> bool:
        operator, values = term["operator"].text, term["values"].texts
        return (name in values if values else scopes.get(term["scopeName"].text, False)) == (
            operator in ("In", "Exists")
        )

    selected = all(map(holds, quota["spec"]["scopeSelector"]["matchExpressions"]))
    return selected and all(scopes.get(scope, False) for scope in quota["spec"]["scopes"].texts)


def _missing_pods(request: Request) -> Iterator[Hindrance]:
    job = request.job
    if not (request.short or (request.uncreated and request.state is State.WAITING)):
        return
    name, has, needs = request.short[0] if request.short else ("", 0, job.minimum)
    message = f"has {has} of the {counted(needs, 'pod')} that {name or 'it'} needs to start"
    if failed := sum(pod.phase == "Failed" for pod in job.finished):
        message += f", as {failed} failed"
    if request.uncreated and (job.has_owner or request.owner):
        command = f"kubectl describe {job.kind.lower()} {job.name} -n {job.namespace}"
        fix = f"see why {job.kind} {job.name} creates no more pods: {command}"
        if not request.scheduler.awaits_admission(job):
            yield Hindrance(Cause.GANG_INCOMPLETE, message, fix, is_fallback=True)
        return
    fix, minimum = f"create {counted(needs - has, 'more pod')}", request.scheduler.smaller_minimum(job)
    edits = [edit_of(minimum, has)] if minimum and has and not name else []
    is_early = bool(request.uncreated) and request.scheduler.awaits_admission(job) and bool(job.wanted)
    fix = f"lower minMember to {has} (or {fix})" if edits else fix
    yield Hindrance(
        Cause.GANG_INCOMPLETE, f"{message}, and no owner that will add the rest", fix, edits, is_fallback=is_early
    )
