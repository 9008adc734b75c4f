"""Pods whose schedulerName does not take them to the scheduler that they are meant for."""

from collections.abc import Iterable
from itertools import chain

from gangplan.findings import Severity
from gangplan.kube.field import Field
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.typos import Typos
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.declared_kinds import kinds_of
from gangplan.view.origins import is_made_by_a_controller
from gangplan.view.scheduler import SchedulerView, scheduler_answering

DEFAULT_SCHEDULER = "default-scheduler"


@rule(
    "scheduler-name-unknown",
    Severity.ERROR,
    summary="A schedulerName is a near miss of Volcano's or KAI's, or the spec that it is checked against lacks "
    "that scheduler.",
    reason="Any name is accepted, and a pod that no scheduler answers for stays pending without an event. "
    "For a name that a scheduler outside the input could well have, this is a warning.",
    sources=sources.SCHEDULER_NAME_UNKNOWN,
)
def scheduler_name_unknown(cluster: Cluster) -> Findings:
    return mistyped_schedulers(cluster, (each["spec"]["schedulerName"] for each in routed_templates(cluster)))


def mistyped_schedulers(cluster: Cluster, names: Iterable[Field]) -> Findings:
    real = {each: each.scheduler_names(cluster) for each in SchedulerView.registered().values()}
    known, typos = set(chain(*real.values())), Typos([own[0] for own in real.values()])
    for name in names:
        guessed = next((own[0] for each, own in real.items() if name.text in each.other_names), None)
        if name.text not in known and (meant := typos.meant_by(name.text) or guessed):
            message = f"{name.resource.id.kind} {name.resource.name} has schedulerName {name.text}, not {meant}"
            yield FindingAt(name, message, f"did you mean {meant}?", Severity.WARNING if guessed else None)


@rule(
    "scheduler-name-missing",
    Severity.WARNING,
    summary="A workload names a queue or a PodGroup, but its pods go to a scheduler that does not read it.",
    reason="A queue does not choose the scheduler. Unless an admission step sets schedulerName, the pods start "
    "outside the queue and one by one.",
    sources=sources.SCHEDULER_NAME_MISSING,
)
def scheduler_name_missing(cluster: Cluster) -> Findings:
    return bypassing_templates(cluster, routed_templates(cluster))


def bypassing_templates(cluster: Cluster, templates: Iterable[Field]) -> Findings:
    schedulers = {each.scheduler_names(cluster)[0]: each for each in SchedulerView.registered().values()}
    queue_keys = {name: each.queue_keys(cluster) for name, each in schedulers.items()}
    all_keys = {name: (*queue_keys[name], each.pod_group_key) for name, each in schedulers.items()}
    for template in templates:
        asked = template["spec"]["schedulerName"]
        owner = template.resource
        holders = (template["metadata"], kinds_of(cluster)[owner.id.group_kind].metadata(owner), owner.metadata)
        maps = [each[part] for each in holders for part in ("annotations", "labels")]
        reached = scheduler_answering(cluster, asked.text)
        keys_of = queue_keys if reached else all_keys  # another scheduler's key for a PodGroup has a rule of its own
        wanted = {name: each[key] for name, own in keys_of.items() for key in own for each in maps if each[key]}
        if asked.text in ("", DEFAULT_SCHEDULER) or (
            reached and all(schedulers[name].name != reached for name in wanted)
        ):
            for name, setting in list(wanted.items())[:1]:
                yield bypassing(asked, f"{setting.path[-1]}: {setting.text}", name)


@per_cluster
def routed_templates(cluster: Cluster) -> list[Field]:
    """Those that decide where their pods go. Of an object that a controller made, the owner is the one to mend."""
    routed = (
        (kind, each)
        for key, kind in kinds_of(cluster).items()
        for each in cluster.of_kind(key)
        if kind.is_routed_by_templates
    )
    return [template for kind, each in routed if not is_made_by_a_controller(each) for template in kind.templates(each)]


def bypassing(asked: Field, setting: str, scheduler: str) -> FindingAt:
    owner = f"{asked.resource.id.kind} {asked.resource.name}"
    message = f"{owner} has {setting}, but its pods go to {asked.text or DEFAULT_SCHEDULER}, which does not read that"
    return FindingAt(asked, message, f"set schedulerName: {scheduler}")
