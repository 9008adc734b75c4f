"""Replicas that never start, or not in the way that their set asks for."""

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import obstacles, title, unread
from gangplan.rules.workloads.incomplete import GANG_WAITS_FOR_ITSELF
from gangplan.rules.workloads.keys import stray_keys
from gangplan.rules.workloads.unread import GANG_SIZE_UNREAD, TOPOLOGY_REQUEST_DROPPED, unread_size
from gangplan.schedulers.kai.names import KAI_SEGMENT_SIZE, KAI_STALENESS, KAI_TOPOLOGY_KEY
from gangplan.schedulers.volcano.names import (
    VOLCANO_MIN_MEMBER,
    VOLCANO_TOPOLOGY_KEYS,
)
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.view.cluster import Cluster
from gangplan.view.places import Places, among
from gangplan.view.workloads import pod_groups
from gangplan.workloads.lws.rules.sets import (
    GROUPER_GO,
    OWN_POD_GROUP,
    TURN_ON,
    grouped_by_kai,
    sets_on_volcano,
)
from gangplan.workloads.lws.view.kai import SEGMENT_LEVELS
from gangplan.workloads.lws.view.shape import LwsCause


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
    sources=[GROUPER_GO],
)
def replica_segments_unusable(cluster: Cluster) -> Findings:
    return obstacles(cluster, LwsCause.SEGMENTS)


@case_of(GANG_WAITS_FOR_ITSELF)
def workers_wait_for_their_leader(cluster: Cluster) -> Findings:
    return obstacles(cluster, LwsCause.WAITS_FOR_ITSELF)


@rule(
    "slow-leader-evicted",
    Severity.WARNING,
    summary="On KAI, a LeaderWorkerSet with LeaderReady loses a leader that is slow to become ready.",
    reason="Once the leader is bound, the gang's minimum rises to the whole replica, whose workers do not exist yet. "
    "KAI evicts a gang that stays below its minimum for the grace period, which is 60 seconds by default.",
    sources=[GROUPER_GO, "kai:pkg/scheduler/actions/stalegangeviction/stalegangeviction.go"],
)
def slow_leader_evicted(cluster: Cluster) -> Findings:
    kai = cluster.releases["kai"]
    needs = "" if kai.has("eviction-delays") else f" (it needs {kai.needs('eviction-delays')})"
    for each in grouped_by_kai(cluster):
        if each.shape.waits_for_ready_leader and not pod_groups(cluster)[each.workload].spec["stalenessGracePeriod"]:
            message = f"KAI evicts a leader of {title(each.workload)} that is not ready within the grace period"
            fix = f"use LeaderCreated, or add the annotation {KAI_STALENESS}: -1s{needs}"
            yield FindingAt(each.shape.startup_policy, message, fix)


@case_of(GANG_SIZE_UNREAD)
def min_member_unread(cluster: Cluster) -> Findings:
    for workload in sets_on_volcano(cluster, "none"):
        if not (workload.annotations[VOLCANO_MIN_MEMBER] and on_volcano(cluster, workload).reads_min_member()):
            yield from unread_size(workload, VOLCANO_MIN_MEMBER, TURN_ON)


@case_of(TOPOLOGY_REQUEST_DROPPED)
def replica_topology_dropped(cluster: Cluster) -> Findings:
    for workload in sets_on_volcano(cluster, "volcano"):
        fields = [field for _, key, field in Places.of(workload).written() if key in VOLCANO_TOPOLOGY_KEYS]
        yield from unread(workload, fields, "its controller gives its PodGroups no topology", OWN_POD_GROUP)
    for each in grouped_by_kai(cluster):
        levels, strays = among(each.worker_annotations, SEGMENT_LEVELS), stray_keys(cluster, each.workload)
        if not each.segment_size and KAI_SEGMENT_SIZE not in strays:
            yield from unread(each.workload, levels, "it has no segments", f"add {KAI_SEGMENT_SIZE} beside it")
        elif not each.segment_topology.text and KAI_TOPOLOGY_KEY not in strays:
            why = "a level is read only beside a topology"
            yield from unread(each.workload, levels, why, f"add {KAI_TOPOLOGY_KEY} beside it")
