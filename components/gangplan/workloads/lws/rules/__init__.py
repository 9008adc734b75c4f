"""LeaderWorkerSets that are refused, that never start, or whose replicas are not the gangs that they seem."""

from collections.abc import Iterator

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.scheduler_names import scheduler_name_missing
from gangplan.rules.workloads.findings import obstacles, title, unread
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF
from gangplan.rules.workloads.keys import stray_keys
from gangplan.rules.workloads.operators import OPERATOR_GANG_SCHEDULING_OFF, POD_GROUP_OVERWRITTEN
from gangplan.rules.workloads.unread import GANG_SIZE_UNREAD, TOPOLOGY_REQUEST_DROPPED, unread_size
from gangplan.schedulers.kai.names import KAI_SEGMENT_SIZE, KAI_STALENESS, KAI_TOPOLOGY_KEY
from gangplan.schedulers.volcano.names import (
    VOLCANO_MIN_MEMBER,
    VOLCANO_POD_GROUP_KEY,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_TOPOLOGY_KEYS,
)
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.view.cluster import Cluster
from gangplan.view.places import Places, among
from gangplan.view.workload import Workload, first_set, is_implied
from gangplan.view.workloads import pod_groups
from gangplan.workloads.lws.view import leader_worker_sets
from gangplan.workloads.lws.view.kai import SEGMENT_LEVELS, LwsOnKai
from gangplan.workloads.lws.view.shape import LwsCause, SetShape
from gangplan.workloads.lws.view.volcano import counted_resources, provider_of

_PROVIDER_GO = "lws:pkg/schedulerprovider/volcano_provider.go"
_GROUPER_GO = "kai:pkg/podgrouper/podgrouper/plugins/leaderworkerset/lws_grouper.go"
_SETTING = "gangSchedulingManagement.schedulerProvider"
_TURN_ON = f"set {_SETTING}: volcano for the controller"
_OWN_POD_GROUP = f"run the controller without {_SETTING}, and name a PodGroup of your own on the templates"


def _on_volcano(cluster: Cluster, provider: str) -> list[Workload]:
    """Under a controller that is known to have this setting."""
    found = leader_worker_sets(cluster) if provider_of(cluster) == provider else ()
    return [each for each in found if each.scheduler == "volcano"]


def _grouped_by_kai(cluster: Cluster) -> Iterator[LwsOnKai]:
    found = (each for each in leader_worker_sets(cluster) if each.scheduler == "kai" and not each.joins)
    return (LwsOnKai(cluster, each) for each in found if each in pod_groups(cluster))


@rule(
    "leader-worker-set-refused",
    Severity.ERROR,
    summary="A LeaderWorkerSet has a name, a size or subgroups that its webhook refuses.",
    reason="The name must suit a Service. A subGroupSize must divide size or size - 1, and only the latter will do "
    "with LeaderExcluded.",
    sources=["lws:pkg/webhooks/leaderworkerset_webhook.go"],
)
def leader_worker_set_refused(cluster: Cluster) -> Findings:
    return obstacles(cluster, LwsCause.REFUSED)


@rule(
    "replica-segments-unusable",
    Severity.ERROR,
    summary="On KAI, a LeaderWorkerSet's replicas cannot be cut into the segments that it asks for.",
    reason="The pod-grouper takes subGroupSize as the segment size, and makes no PodGroup unless that is between 2 "
    "and the gang's size, which is 1 under LeaderReady. A single segment of size - 1 waits for one pod too many.",
    sources=[_GROUPER_GO],
)
def replica_segments_unusable(cluster: Cluster) -> Findings:
    return obstacles(cluster, LwsCause.SEGMENTS)


@case_of(GANG_WAITS_FOR_ITSELF)
def workers_wait_for_their_leader(cluster: Cluster) -> Findings:
    return obstacles(cluster, LwsCause.WAITS_FOR_ITSELF)


@rule(
    "replica-not-a-gang",
    Severity.WARNING,
    summary="A LeaderWorkerSet's leaders are scheduled apart from their workers.",
    reason="Without the controller's scheduler provider, Volcano groups the leaders and the workers separately. Under "
    "LeaderReady, a gang is the leader alone. Leaders can then take the room that any one replica needs to be whole.",
    sources=[_PROVIDER_GO, _GROUPER_GO],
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
                yield FindingAt(shape.group["size"], message, _TURN_ON)


@rule(
    "slow-leader-evicted",
    Severity.WARNING,
    summary="On KAI, a LeaderWorkerSet with LeaderReady loses a leader that is slow to become ready.",
    reason="Once the leader is bound, the gang's minimum rises to the whole replica, whose workers do not exist yet. "
    "KAI evicts a gang that stays below its minimum for the grace period, which is 60 seconds by default.",
    sources=[_GROUPER_GO, "kai:pkg/scheduler/actions/stalegangeviction/stalegangeviction.go"],
)
def slow_leader_evicted(cluster: Cluster) -> Findings:
    kai = cluster.releases["kai"]
    needs = "" if kai.has("eviction-delays") else f" (it needs {kai.needs('eviction-delays')})"
    for each in _grouped_by_kai(cluster):
        if each.shape.waits_for_ready_leader and not pod_groups(cluster)[each.workload].spec["stalenessGracePeriod"]:
            message = f"KAI evicts a leader of {title(each.workload)} that is not ready within the grace period"
            fix = f"use LeaderCreated, or add the annotation {KAI_STALENESS}: -1s{needs}"
            yield FindingAt(each.shape.startup_policy, message, fix)


@rule(
    "replica-priority-dropped",
    Severity.WARNING,
    summary="On Volcano, a LeaderWorkerSet's priority class does not reach its PodGroups.",
    reason="The controller makes them with no priority class, and Volcano orders and preempts gangs by that of the "
    "PodGroup.",
    sources=[_PROVIDER_GO],
)
def replica_priority_dropped(cluster: Cluster) -> Findings:
    for workload in _on_volcano(cluster, "volcano"):
        if (
            name := first_set((role.spec["priorityClassName"] for role in workload.roles), workload.priority_class)
        ).text:
            message = f"the pods of {title(workload)} have priority class {name.text}, but their PodGroups have none"
            yield FindingAt(name, message, _OWN_POD_GROUP)


@rule(
    "replica-limits-uncounted",
    Severity.INFO,
    summary="On Volcano, a LeaderWorkerSet has limits without requests, which its PodGroups leave out.",
    reason="The controller adds up only the requests in the templates. Volcano then admits a replica to its queue "
    "without asking whether the queue has room for those resources.",
    sources=["lws:pkg/utils/utils.go"],
)
def replica_limits_uncounted(cluster: Cluster) -> Findings:
    for workload in _on_volcano(cluster, "volcano"):
        counted = counted_resources(workload)
        for role in [each for each in workload.roles if each.requests.keys() - counted][:1]:
            names = listing(sorted(role.requests.keys() - counted))
            message = f"the minResources of {title(workload)} leave out {names}, for which it has only limits"
            yield FindingAt(role.spec["containers"][0]["resources"], message, "repeat the limits under requests")


@case_of(OPERATOR_GANG_SCHEDULING_OFF)
def queue_needs_provider(cluster: Cluster) -> Findings:
    for workload in _on_volcano(cluster, "none"):
        if (queue := workload.annotations[VOLCANO_POD_QUEUE_KEY]).text not in ("", workload.queue.text):
            yield from unread(workload, [queue], "its controller makes no PodGroups, so nothing reads that", _TURN_ON)


@case_of(POD_GROUP_OVERWRITTEN)
def provider_overwrites_pod_group(cluster: Cluster) -> Findings:
    for workload in _on_volcano(cluster, "volcano"):
        names = [field for role in workload.roles for field in among(role.annotations, [VOLCANO_POD_GROUP_KEY])]
        why, fix = "its controller overwrites that with its own", f"remove it, or run the controller without {_SETTING}"
        yield from unread(workload, names, why, fix)


@case_of(GANG_SIZE_UNREAD)
def min_member_unread(cluster: Cluster) -> Findings:
    for workload in _on_volcano(cluster, "none"):
        if not (workload.annotations[VOLCANO_MIN_MEMBER] and on_volcano(cluster, workload).reads_min_member()):
            yield from unread_size(workload, VOLCANO_MIN_MEMBER, _TURN_ON)


@case_of(scheduler_name_missing.rule)
def template_bypasses_volcano(cluster: Cluster) -> Findings:
    """The shared case needs a queue to be named."""
    for workload in leader_worker_sets(cluster):
        if workload.scheduler == "volcano" and is_implied(workload.queue) and not workload.joins:
            for role in (each for each in workload.roles if not each.spec["schedulerName"].text):
                message = f"{title(workload)} asks for Volcano, but not in its {role.template.path[-1]}"
                yield FindingAt(role.spec["schedulerName"], message, "set the same schedulerName on both templates")


@case_of(TOPOLOGY_REQUEST_DROPPED)
def replica_topology_dropped(cluster: Cluster) -> Findings:
    for workload in _on_volcano(cluster, "volcano"):
        fields = [field for _, key, field in Places.of(workload).written() if key in VOLCANO_TOPOLOGY_KEYS]
        yield from unread(workload, fields, "its controller gives its PodGroups no topology", _OWN_POD_GROUP)
    for each in _grouped_by_kai(cluster):
        levels, strays = among(each.worker_annotations, SEGMENT_LEVELS), stray_keys(cluster, each.workload)
        if not each.segment_size and KAI_SEGMENT_SIZE not in strays:
            yield from unread(each.workload, levels, "it has no segments", f"add {KAI_SEGMENT_SIZE} beside it")
        elif not each.segment_topology.text and KAI_TOPOLOGY_KEY not in strays:
            why = "a level is read only beside a topology"
            yield from unread(each.workload, levels, why, f"add {KAI_TOPOLOGY_KEY} beside it")
