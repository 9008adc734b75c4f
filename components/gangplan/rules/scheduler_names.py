"""Pods that are meant for Volcano or KAI, and whose schedulerName does not take them there."""

from collections.abc import Iterator

from gangplan.findings import Severity
from gangplan.kube import keys, kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.schedulers import BASE_SCHEDULER
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.slips import Slips
from gangplan.rules.workloads import sources
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_made_by_a_controller
from gangplan.view.schedulers import schedulers
from gangplan.view.workloads import workloads
from gangplan.view.workloads.plain import template_of
from gangplan.view.workloads.routing import kai_queue_key, kai_scheduler_name, scheduler_kind

_DEFAULT = "default-scheduler"
_VOLCANO_KEYS = (keys.VOLCANO_POD_QUEUE, keys.VOLCANO_QUEUE, keys.VOLCANO_MIN_MEMBER)
_GUESSES = ("volcano-scheduler", "vc-scheduler", "kai")
"""What the schedulers' Deployments, images and projects are called."""


def _plain(cluster: Cluster) -> Iterator[Resource]:
    """Without those that a controller made, whose owner is the one to mend."""
    resources = (each for kind in kinds.PLAIN_WORKLOADS for each in cluster.of_kind(kind))
    return (each for each in resources if not is_made_by_a_controller(each))


def _scheduler_names(cluster: Cluster) -> Iterator[Field]:
    yield from (template_of(each)["spec"]["schedulerName"] for each in _plain(cluster))
    for workload in workloads(cluster):
        if workload.is_volcano_job:
            yield workload.resource["spec"]["schedulerName"]
        if workload.is_volcano_job or (workload.ray and cluster.batch_scheduler in (None, "none")):
            yield from (pods.spec["schedulerName"] for pods in workload.pods)


@rule(
    "scheduler-name-unknown",
    Severity.ERROR,
    summary="A schedulerName is a near miss of Volcano's or KAI's.",
    reason="Any name is accepted, and a pod that no scheduler answers for stays pending without an event. "
    "For a name that a scheduler outside the input could well have, this is a warning.",
    sources=["volcano:pkg/scheduler/cache/util.go", "kai:pkg/podgrouper/pod_controller.go"],
)
def scheduler_name_unknown(cluster: Cluster) -> Faults:
    kai = kai_scheduler_name(cluster)
    known = {BASE_SCHEDULER, kai, *(name for each in schedulers(cluster) for name in each.names)}
    slips = Slips([BASE_SCHEDULER, kai])
    for name in _scheduler_names(cluster):
        guessed = (kai if name.text == "kai" else BASE_SCHEDULER) if name.text in _GUESSES else None
        if name.text not in known and (meant := slips.meant_by(name.text) or guessed):
            message = f"{name.resource.id.kind} {name.resource.name} has schedulerName {name.text}, not {meant}"
            yield Fault(name, message, f"did you mean {meant}?", Severity.WARNING if guessed else None)


@rule(
    "scheduler-name-missing",
    Severity.WARNING,
    summary="A workload names a queue or a PodGroup, but its pods go to a scheduler that does not read it.",
    reason="A queue does not choose the scheduler. Unless an admission step sets schedulerName, the pods start "
    "outside the queue and one by one.",
    sources=[sources.VOLCANO_GROUPER, "kai:pkg/podgrouper/pod_controller.go"],
)
def scheduler_name_missing(cluster: Cluster) -> Faults:
    kai = kai_scheduler_name(cluster)
    queue_keys = {BASE_SCHEDULER: _VOLCANO_KEYS, kai: (kai_queue_key(cluster),)}
    all_keys = {BASE_SCHEDULER: (*_VOLCANO_KEYS, keys.POD_GROUP), kai: (*queue_keys[kai], keys.KAI_POD_GROUP)}
    for resource in _plain(cluster):
        template = template_of(resource)
        asked = template["spec"]["schedulerName"]
        maps = [each["metadata"][part] for each in (template, resource) for part in ("annotations", "labels")]
        kind = scheduler_kind(cluster, asked.text)
        keys_of = queue_keys if kind else all_keys  # the other scheduler's key for a PodGroup has a rule of its own
        wanted = {name: each[key] for name, own in keys_of.items() for key in own for each in maps if each[key]}
        if asked.text in ("", _DEFAULT) or (kind and all(scheduler_kind(cluster, name) != kind for name in wanted)):
            for name, setting in list(wanted.items())[:1]:
                yield _bypass(asked, f"{setting.path[-1]}: {setting.text}", name)
    for job in (each for each in workloads(cluster) if each.is_volcano_job):
        own = job.resource["spec"]["schedulerName"]
        names = (pods.spec["schedulerName"] or own for pods in job.pods)
        bypass = next((name for name in names if name.text == _DEFAULT), None)
        if bypass and (job.scheduler or job.resource["spec"]["queue"]) and not job.is_finished:
            yield _bypass(bypass, f"the queue {job.queue.text}", BASE_SCHEDULER)


def _bypass(asked: Field, setting: str, scheduler: str) -> Fault:
    owner = f"{asked.resource.id.kind} {asked.resource.name}"
    message = f"{owner} has {setting}, but its pods go to {asked.text or _DEFAULT}, which does not read that"
    return Fault(asked, message, f"set schedulerName: {scheduler}")
