"""PodCliqueSets that are refused, or whose scheduling keys nothing reads."""

from gangplan.findings import Severity
from gangplan.rules.engine import Findings, case_of, rule
from gangplan.rules.scheduler_names import (
    bypassing,
    mistyped_schedulers,
    scheduler_name_missing,
    scheduler_name_unknown,
)
from gangplan.rules.workloads.findings import obstacles, unread
from gangplan.rules.workloads.unread import TOPOLOGY_REQUEST_DROPPED
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.kai.view.labels import kai_queue_key
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, VOLCANO_TOPOLOGY_KEYS
from gangplan.view.cluster import Cluster
from gangplan.view.places import Places
from gangplan.workloads.grove.view import GroveCause, clique_sets
from gangplan.workloads.grove.view.operator import KUBE_PROFILE, configuration_of
from gangplan.workloads.grove.view.shape import POD_CLIQUE_SET, QUEUE_ANNOTATION, CliqueSetShape


@rule(
    "pod-clique-set-refused",
    Severity.ERROR,
    summary="A PodCliqueSet has a scheduler, a topology, a size or a name that Grove's webhook refuses.",
    reason="All cliques need the same scheduler, and the operator a profile for it; its chart has none for Volcano. "
    "A topologyConstraint needs KAI, topologyAwareScheduling, and domains of one ClusterTopologyBinding that get "
    "finer from the set to its cliques.",
    sources=[
        "grove:operator/internal/webhook/admission/pcs/validation/podcliqueset.go",
        "grove:operator/internal/scheduler/volcano/backend.go",
    ],
)
def pod_clique_set_refused(cluster: Cluster) -> Findings:
    return obstacles(cluster, GroveCause.REFUSED)


@case_of(scheduler_name_unknown.rule)
def clique_scheduler_unknown(cluster: Cluster) -> Findings:
    cliques = (each for owner in cluster.of_kind(POD_CLIQUE_SET) for each in CliqueSetShape(owner).cliques.values())
    return mistyped_schedulers(cluster, (each["spec"]["podSpec"]["schedulerName"] for each in cliques))


@case_of(scheduler_name_missing.rule)
def clique_bypasses_scheduler(cluster: Cluster) -> Findings:
    conf = configuration_of(cluster)
    for owner in cluster.of_kind(POD_CLIQUE_SET):
        for clique in CliqueSetShape(owner).cliques.values():
            asked = clique["spec"]["podSpec"]["schedulerName"]
            queues = {
                KAI_SCHEDULER: clique["labels"][kai_queue_key(cluster)] or owner.labels[kai_queue_key(cluster)],
                BASE_SCHEDULER: owner.annotations[QUEUE_ANNOTATION],
            }
            if (asked.text or (conf and conf.default_profile)) == KUBE_PROFILE:
                named = [(name, queue) for name, queue in queues.items() if queue]
                yield from (bypassing(asked, f"{queue.path[-1]}: {queue.text}", name) for name, queue in named[:1])


@case_of(TOPOLOGY_REQUEST_DROPPED)
def clique_topology_dropped(cluster: Cluster) -> Findings:
    for workload in (each for each in clique_sets(cluster) if each.scheduler == "volcano"):
        fields = [field for _, key, field in Places.of(workload).written() if key in VOLCANO_TOPOLOGY_KEYS]
        yield from unread(workload, fields, "Grove gives its PodGroups no topology", "use KAI, and topologyConstraint")
