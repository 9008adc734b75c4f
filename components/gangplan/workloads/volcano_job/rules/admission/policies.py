"""The lifecycle policies of a Job, or of one task."""

from gangplan.catalogue import Release
from gangplan.findings import Severity, did_you_mean
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings
from gangplan.workloads.volcano_job.rules.admission.repeats import repeats

_KEYS = {"action", "event", "events", "exitCode", "timeout"}
_ACTIONS = ("AbortJob", "CompleteJob", "RestartJob", "RestartPod", "RestartTask", "ResumeJob", "TerminateJob")
_INTERNAL_EVENTS = ("CommandIssued", "OutOfSync", "PodRunning")


def policy_findings(release: Release, policies: Field) -> Findings:
    events = [event for policy in policies for event in _events(policy)]
    for policy in filter(lambda each: isinstance(each.raw, dict), policies):
        yield from _trigger_findings(policy)
        yield from _action_findings(release, policy)
    for event in repeats(events):
        yield FindingAt(event, f"has two policies for the event {event.text}", "keep one action for each event")
    for code in repeats(policy["exitCode"] for policy in policies):
        yield FindingAt(code, f"has two policies for exitCode {code.text}", "keep one action for each exit code")
    if len(by_name := {event.text: event for event in events}) > 1 and "*" in by_name:
        yield FindingAt(by_name["*"], "has a policy for * beside other events", "name the events, or keep only *")


def _events(policy: Field) -> list[Field]:
    """One policy may repeat an event."""
    return list({each.text: each for each in (*policy["events"], policy["event"]) if each.text}.values())


def _is_well_written(policy: Field) -> bool:
    """Otherwise what seems to be missing is misspelt or mistyped, which is a finding of its own."""
    return policy.entries().keys() <= _KEYS and not policy["events"].text and not policy["event"].texts


def _trigger_findings(policy: Field) -> Findings:
    events, code = _events(policy), policy["exitCode"]
    if events and code:
        yield FindingAt(code, "has a policy with both an event and an exitCode", "keep one of them")
    elif not events and not code and _is_well_written(policy):
        yield FindingAt(policy, "has a policy with neither an event nor an exitCode", "set one of them")
    elif code.integer(1) == 0:
        yield FindingAt(code, "has a policy for exitCode 0, which is no failure", "use the event TaskCompleted")
    for event in (each for each in events if each.text in _INTERNAL_EVENTS):
        message = f"has a policy for {event.text}, an event that Volcano keeps for itself"
        yield FindingAt(event, message, "use an event such as PodFailed, PodEvicted or TaskCompleted")


def _action_findings(release: Release, policy: Field) -> Findings:
    action, known = policy["action"], [*_ACTIONS, *["RestartPartition"] * release.has("sub-groups")]
    if action.text in known or not (action or _is_well_written(policy)):
        return
    message = f"has a policy with the action {action.text}, which {release} does not offer"
    fix = did_you_mean(action.text, known, f"use one of {', '.join(known)}")
    # The webhook looks at the action only beside an event.
    severity = None if _events(policy) else Severity.WARNING
    yield FindingAt(
        action,
        message if action.text else "has a policy with no action",
        fix,
        severity,
        unknown_to=release if action.text else None,
    )
