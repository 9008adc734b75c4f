"""Topologies, levels and subgroups that a workload names in vain."""

from gangplan.findings import Severity, did_you_mean
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import obstacles, unread
from gangplan.rules.workloads.keys import is_attempted
from gangplan.rules.workloads.names import mistyped_names
from gangplan.rules.workloads.unread import TOPOLOGY_REQUEST_DROPPED
from gangplan.schedulers.kai.names import KAI_PLACEMENT_KEYS, KAI_SEGMENT_PREFIX, KAI_SUB_GROUP, KAI_TOPOLOGY_KEY
from gangplan.schedulers.kai.rules.sources import KAI_TOPOLOGY_GO
from gangplan.schedulers.kai.view.integration import on_kai
from gangplan.schedulers.kai.view.topologies import kai_topologies
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause
from gangplan.view.places import Places, among
from gangplan.view.workloads import pod_groups, workloads


@rule(
    "workload-topology-unknown",
    Severity.ERROR,
    summary="On KAI, a workload's topology is a near miss of one in the input, or is not in the spec that it is "
    "checked against.",
    reason="The gang stays pending until a Topology of that name exists.",
    sources=[KAI_TOPOLOGY_GO],
)
def workload_topology_unknown(cluster: Cluster) -> Findings:
    uses = (
        (workload, group.source(name))
        for workload, group in pod_groups(cluster).items()
        for part in (group.spec, *group.spec["subGroups"])
        if (name := part["topologyConstraint"]["topology"])
    )
    return mistyped_names(cluster, "Topology", kai_topologies(cluster), uses)


@rule(
    "workload-subgroup-unknown",
    Severity.ERROR,
    summary="On KAI, a pod names a subgroup that its PodGroup does not have.",
    reason="The scheduler leaves such a pod out of the gang, which goes on waiting for its members.",
    sources=["kai:pkg/scheduler/api/podgroup_info/job_info.go"],
)
def workload_subgroup_unknown(cluster: Cluster) -> Findings:
    for workload in workloads(cluster):
        if workload.scheduler == "kai" and workload.joins and workload.pod_group:
            known = {each["name"].text for each in workload.pod_group["spec"]["subGroups"]}
            labels = (role.labels[KAI_SUB_GROUP] for role in reversed(workload.roles))
            for name, label in {each.text: each for each in labels if known and each.text}.items():
                if name not in known:
                    message = (
                        f"{label.resource.name} names subgroup {name}, which PodGroup {workload.joins} does not have"
                    )
                    yield FindingAt(label, message, did_you_mean(name, known))


@rule(
    "topology-level-unusable",
    Severity.ERROR,
    summary="On KAI, a workload names no level of its topology, an unknown one, or two in the wrong order.",
    reason="Levels are free text that only the scheduler compares with the Topology. It leaves the gang pending, even "
    "if the level is only preferred.",
    sources=[KAI_TOPOLOGY_GO],
)
def topology_level_unusable(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.LEVEL)


@case_of(TOPOLOGY_REQUEST_DROPPED)
def topology_annotations_dropped(cluster: Cluster) -> Findings:
    kai = cluster.releases["kai"]
    for workload in (each for each in workloads(cluster) if each.scheduler == "kai" and not each.joins):
        if not is_attempted(cluster, workload, workload.annotations[KAI_TOPOLOGY_KEY]):
            levels, fix = among(workload.annotations, KAI_PLACEMENT_KEYS), f"add the annotation {KAI_TOPOLOGY_KEY}"
            yield from unread(workload, levels, "a level is read only beside a topology", fix)
        if on_kai(cluster, workload).reads_template_topology and not kai.has("group-topology"):
            levels = [field for role in workload.roles for field in among(role.annotations, KAI_PLACEMENT_KEYS[1:])]
            why = f"on a template that needs {kai.needs('group-topology')}"
            yield from unread(workload, levels, why, "upgrade KAI, or constrain the whole gang")
        if on_kai(cluster, workload).makes_segments:
            continue
        segments = [field for _, key, field in Places.of(workload).written() if key.startswith(KAI_SEGMENT_PREFIX)]
        fix = "remove them; in a Ray cluster, give each segment a worker group with its own required level"
        yield from unread(workload, segments, "KAI makes no segments for this kind", fix)
