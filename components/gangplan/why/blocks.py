"""What keeps a gang from reaching the scheduler whole: suspension, gates, ResourceQuotas and missing pods."""

from collections.abc import Mapping
from enum import Enum

from gangplan.findings import counted
from gangplan.usage import Job
from gangplan.view import obstacles
from gangplan.why.hindrances import Hindrance, edit_of
from gangplan.why.model import Cause, State
from gangplan.why.requests import Request
from gangplan.why.resource_quotas import refusing_quotas
from gangplan.why.words import names_of

_CAUSES: Mapping[Enum, Cause | None] = {
    obstacles.Cause.PODS_MISSING: Cause.GANG_INCOMPLETE,
    obstacles.Cause.SUB_GROUP_KEYS: Cause.GANG_INCOMPLETE,
    obstacles.Cause.LEVEL: Cause.NO_ELIGIBLE_NODE,
    obstacles.Cause.NO_NODE: Cause.NO_ELIGIBLE_NODE,
    obstacles.Cause.QUEUE_UNUSABLE: None,
    obstacles.Cause.NODE_POOL: None,
    obstacles.Cause.ABOVE_LIMIT: None,
    obstacles.Cause.ABOVE_QUOTA: None,
    obstacles.Cause.ELSEWHERE: None,
}
"""For what keeps a workload from ever starting. None where `why` finds the same itself, and `blocked` for the rest."""


def blocks(request: Request) -> list[Hindrance]:
    found = [*filter(None, (suspension(request.job), _gates(request))), *refusing_quotas(request)]
    known = [each for each in request.reasons if isinstance(each, obstacles.Obstacle)]
    causes = _CAUSES if request.job.pod_group else {}
    found += (
        Hindrance(cause, each.reason, each.fix) for each in known if (cause := causes.get(each.cause, Cause.BLOCKED))
    )
    missing = _missing_pods(request)
    return [*found, missing] if missing and not (found and request.uncreated) else found


def suspension(job: Job) -> Hindrance | None:
    """A suspended CronJob only skips its next runs."""
    for owner in reversed(job.owners):
        spec = owner.resource["spec"] if owner.resource else None
        for switch in (spec["suspend"], spec["runPolicy"]["suspend"]) if spec and not spec["schedule"] else ():
            if switch.boolean(False):
                fix = f"set {'.'.join(map(str, switch.path))}: false on {owner.kind} {owner.name}"
                return Hindrance(Cause.BLOCKED, "is suspended", fix, [edit_of(switch, False)])
    return None


def _gates(request: Request) -> Hindrance | None:
    specs = [*(pod.resource["spec"] for pod in request.pods), *(role.spec for role, _ in request.uncreated)]
    gates = [gate for spec in specs for gate in spec["schedulingGates"]]
    if not (gates := [gate for gate in gates if gate["name"].text not in request.scheduler.own_gates]):
        return None
    names, pods = names_of(gate["name"].text for gate in gates), dict.fromkeys(gate.resource for gate in gates)
    edits = [edit_of(pod["spec"]["schedulingGates"], None) for pod in pods if pod.id.kind == "Pod"]
    return Hindrance(Cause.BLOCKED, f"has pods that the scheduling gate {names} holds", f"lift the gate {names}", edits)


def _missing_pods(request: Request) -> Hindrance | None:
    job = request.job
    if not (request.short or (request.uncreated and request.state is State.WAITING and job.group_name)):
        return None
    part, has, needs = request.short[0] if request.short else ("", 0, job.minimum)
    message = f"has {has} of the {counted(needs, 'pod')} that {part or 'it'} needs to start"
    if failed := sum(pod.phase == "Failed" for pod in job.finished):
        message += f", as {failed} failed"
    if leaving := sum(pod.is_terminating for pod in job.bound):
        message += f"{' and' if failed else ', as'} {leaving} {'is' if leaving == 1 else 'are'} terminating"
    is_early = bool(request.uncreated) and request.scheduler.awaits_admission(job)
    if request.uncreated and job.has_owner:
        command = f"kubectl describe {job.kind.lower()} {job.name} -n {job.namespace}"
        fix = f"see why {job.kind} {job.name} creates no more pods: {command}"
        return None if is_early else Hindrance(Cause.GANG_INCOMPLETE, message, fix, is_fallback=True)
    fix, minimum = f"create {counted(needs - has, 'more pod')}", request.scheduler.smaller_minimum(job)
    edits = [edit_of(minimum, has)] if minimum and has and not part else []
    return Hindrance(
        Cause.GANG_INCOMPLETE,
        f"{message}, and no owner that will add the rest",
        f"lower minMember to {has} (or {fix})" if edits else fix,
        edits,
        is_fallback=is_early and bool(job.wanted),
    )
