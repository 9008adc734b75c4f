"""What the controller's Volcano provider drops, and what is lost without it."""

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.scheduler_names import scheduler_name_missing
from gangplan.rules.workloads.findings import title, unread
from gangplan.rules.workloads.operators import OPERATOR_GANG_SCHEDULING_OFF, POD_GROUP_OVERWRITTEN
from gangplan.schedulers.volcano.names import (
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
)
from gangplan.view.cluster import Cluster
from gangplan.view.places import among
from gangplan.view.workload import first_set, is_implied
from gangplan.view.workloads import pod_groups
from gangplan.workloads.lws.rules.sets import GROUPER_GO, OWN_POD_GROUP, SETTING, TURN_ON, sets_on_volcano
from gangplan.workloads.lws.view import leader_worker_sets
from gangplan.workloads.lws.view.shape import SetShape
from gangplan.workloads.lws.view.volcano import counted_resources, provider_of

_PROVIDER_GO = "lws:pkg/schedulerprovider/volcano_provider.go"


@rule(
    "replica-not-a-gang",
    Severity.WARNING,
    summary="A LeaderWorkerSet's leaders are scheduled apart from their workers.",
    reason="Without the controller's scheduler provider, Volcano groups the leaders and the workers separately. Under "
    "LeaderReady, a gang is the leader alone. Leaders can then take the room that any one replica needs to be whole.",
    sources=[_PROVIDER_GO, GROUPER_GO],
)
def replica_not_a_gang(cluster: Cluster) -> Findings:
    for workload in leader_worker_sets(cluster):
        shape = SetShape(workload.resource)
        if shape.size == 1 or workload.joins or workload not in pod_groups(cluster):
            continue
        if shape.waits_for_ready_leader:
            message = f"with LeaderReady, each leader of {title(workload)} starts with no room kept for its workers"
            yield FindingAt(shape.startup_policy, message, "use LeaderCreated, and let the workers wait for the leader")
        elif workload.scheduler == "volcano" and provider_of(cluster) == "none":
            message = f"no PodGroup holds a whole replica of {title(workload)}, since its controller makes none"
            if not workload.annotations[VOLCANO_POD_QUEUE_KEY]:  # which is an error with the same fix
                yield FindingAt(shape.group["size"], message, TURN_ON)


@rule(
    "replica-priority-dropped",
    Severity.WARNING,
    summary="On Volcano, a LeaderWorkerSet's priority class does not reach its PodGroups.",
    reason="The controller makes them with no priority class, and Volcano orders and preempts gangs by that of the "
    "PodGroup.",
    sources=[_PROVIDER_GO],
)
def replica_priority_dropped(cluster: Cluster) -> Findings:
    for workload in sets_on_volcano(cluster, "volcano"):
        if (
            name := first_set((role.spec["priorityClassName"] for role in workload.roles), workload.priority_class)
        ).text:
            message = f"the pods of {title(workload)} have priority class {name.text}, but their PodGroups have none"
            yield FindingAt(name, message, OWN_POD_GROUP)


@rule(
    "replica-limits-uncounted",
    Severity.INFO,
    summary="On Volcano, a LeaderWorkerSet has limits without requests, which its PodGroups leave out.",
    reason="The controller adds up only the requests in the templates. Volcano then admits a replica to its queue "
    "without asking whether the queue has room for those resources.",
    sources=["lws:pkg/utils/utils.go"],
)
def replica_limits_uncounted(cluster: Cluster) -> Findings:
    for workload in sets_on_volcano(cluster, "volcano"):
        counted = counted_resources(workload)
        for role in [each for each in workload.roles if each.requests.keys() - counted][:1]:
            names = listing(sorted(role.requests.keys() - counted))
            message = f"the minResources of {title(workload)} leave out {names}, for which it has only limits"
            yield FindingAt(role.spec["containers"][0]["resources"], message, "repeat the limits under requests")


@case_of(OPERATOR_GANG_SCHEDULING_OFF)
def queue_needs_provider(cluster: Cluster) -> Findings:
    for workload in sets_on_volcano(cluster, "none"):
        if (queue := workload.annotations[VOLCANO_POD_QUEUE_KEY]).text not in ("", workload.queue.text):
            yield from unread(workload, [queue], "its controller makes no PodGroups, so nothing reads that", TURN_ON)


@case_of(POD_GROUP_OVERWRITTEN)
def provider_overwrites_pod_group(cluster: Cluster) -> Findings:
    for workload in sets_on_volcano(cluster, "volcano"):
        names = [field for role in workload.roles for field in among(role.annotations, [VOLCANO_POD_GROUP_KEY])]
        why, fix = "its controller overwrites that with its own", f"remove it, or run the controller without {SETTING}"
        yield from unread(workload, names, why, fix)


@case_of(scheduler_name_missing.rule)
def template_bypasses_volcano(cluster: Cluster) -> Findings:
    """The shared case needs a queue to be named."""
    for workload in leader_worker_sets(cluster):
        if workload.scheduler == "volcano" and is_implied(workload.queue) and not workload.joins:
            for role in (each for each in workload.roles if not each.spec["schedulerName"].text):
                message = f"{title(workload)} asks for Volcano, but not in its {role.template.path[-1]}"
                yield FindingAt(role.spec["schedulerName"], message, "set the same schedulerName on both templates")
