"""What Volcano does not do for a PodGroup that has a networkTopology."""

from collections.abc import Iterator

from gangplan.findings import Severity, did_you_mean
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import obstacles, title, unread
from gangplan.rules.workloads.keys import stray_keys
from gangplan.rules.workloads.unread import TOPOLOGY_REQUEST_DROPPED
from gangplan.schedulers.volcano.analysis.network import TOPOLOGY_PLUGIN, enforces_hard_mode, volcano_network
from gangplan.schedulers.volcano.analysis.queues import volcano_conf
from gangplan.schedulers.volcano.names import TIER_KEYS, VOLCANO_TOPOLOGY_KEYS
from gangplan.schedulers.volcano.rules.scope import volcano_workloads
from gangplan.schedulers.volcano.rules.sources import TOPOLOGY_GO, VOLCANO_JOB_INFO_GO
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Cause
from gangplan.view.places import among
from gangplan.view.pod_group import PodGroup
from gangplan.view.priority_classes import priority_classes
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups


def _requests(cluster: Cluster, mode: str) -> Iterator[tuple[Workload, PodGroup, Field]]:
    for workload, group in pod_groups(cluster).items():
        for part in (group.spec, *group.spec["subGroupPolicy"]):
            asked = part["networkTopology"]
            if asked and (asked["mode"].text or "hard") == mode:
                yield workload, group, asked


@rule(
    "hard-topology-not-enforced",
    Severity.ERROR,
    summary="On Volcano, a hard topology constraint lets the gang go anywhere.",
    reason="From v1.14 the tier has no default, a tier name that no HyperNode has is skipped, and only the "
    "network-topology-aware plugin applies the bound.",
    sources=[VOLCANO_JOB_INFO_GO, TOPOLOGY_GO, "volcano:pkg/scheduler/framework/session.go"],
)
def hard_topology_not_enforced(cluster: Cluster) -> Findings:
    has_external = any(kind in ("HyperNode", "Topology") for kind, _ in cluster.external)
    if "volcano" in cluster.submitted_to and not (volcano_network(cluster) or has_external):
        for workload, group, asked in _requests(cluster, "hard"):
            message = f"{title(workload)} asks for hard topology, but the spec has no topology on Volcano"
            yield FindingAt(group.source(asked), message, "remove the constraint, or have a topology added")
        return
    if not cluster.releases["volcano"].has("hard-topology-in-plugin"):
        return
    seen = set()
    for workload, group, asked in _requests(cluster, "hard"):
        for field, why, fix in _why_not_enforced(cluster, workload, asked):
            if (workload, why) not in seen:
                seen.add((workload, why))
                message = f"{title(workload)} asks for hard topology, but can be placed anywhere: {why}"
                yield FindingAt(group.source(field), message, fix)


def _why_not_enforced(cluster: Cluster, workload: Workload, asked: Field) -> Iterator[tuple[Field, str, str]]:
    tier, name, network = asked["highestTierAllowed"], asked["highestTierName"], volcano_network(cluster)
    if not tier and not name and not _has_stray_tier(cluster, workload):
        place = "highestTierAllowed" if workload.pod_group else on_volcano(cluster, workload).tier_place
        yield asked, "it names no tier", f"set {place}"
    if network and name and not network.level_named(name.text):
        names = [each for level in network.levels for each in level.names]
        if names or network.is_complete:
            fix = did_you_mean(name.text, names) if names else "set tierName on the HyperNodes"
            yield name, f"no HyperNode has the tier name {name.text}", fix
    conf = volcano_conf(cluster, workload)
    if conf and not enforces_hard_mode(cluster, conf):
        if conf.lacks(TOPOLOGY_PLUGIN):
            yield asked, f"its scheduler has no {TOPOLOGY_PLUGIN} plugin", f"add {TOPOLOGY_PLUGIN} to a tier"
        elif TOPOLOGY_PLUGIN in conf.plugins:
            yield asked, "enabledHyperNodeGradient is off", f"remove that switch from {TOPOLOGY_PLUGIN}"


def _has_stray_tier(cluster: Cluster, workload: Workload) -> bool:
    """A tier that is misplaced, misspelt or no number is a finding of its own."""
    on_pods = (key for role in workload.roles for key in role.annotations.entries())
    return any(key in TIER_KEYS for key in (*stray_keys(cluster, workload), *on_pods))


@rule(
    "soft-topology-tier-ignored",
    Severity.WARNING,
    summary="On Volcano, a soft topology constraint has a tier.",
    reason="Soft mode keeps a gang as close together as it can. The tier is stored, and bounds nothing.",
    sources=[VOLCANO_JOB_INFO_GO],
)
def soft_topology_tier_ignored(cluster: Cluster) -> Findings:
    if cluster.from_spec and not cluster.submitted_to:  # the compiler says so, in the spec's words
        return
    for workload, group, asked in _requests(cluster, "soft"):
        tier = asked["highestTierAllowed"] or asked["highestTierName"]
        if tier and (written := group.source(tier)).text == tier.text:
            message = f"{title(workload)} has soft topology, which ignores its tier {tier.text}"
            fix = "use mode hard if the gang must stay within that tier, or remove the tier"
            yield FindingAt(written, message, fix)


@rule(
    "topology-gang-cannot-preempt",
    Severity.WARNING,
    summary="On Volcano, a gang with a priority class and a topology relies on the preempt action.",
    reason="From v1.14 preempt passes over every job that has a networkTopology.",
    sources=["volcano:pkg/scheduler/actions/preempt/preempt.go"],
)
def topology_gang_cannot_preempt(cluster: Cluster) -> Findings:
    volcano = cluster.releases["volcano"]
    if not volcano.has("preempt-skips-topology-gangs"):
        return
    has_gang_action = "gangpreempt" in volcano.only(volcano.product.actions)
    fix = f"{'' if has_gang_action else 'upgrade Volcano and '}replace preempt with gangpreempt in actions"
    for workload, group in pod_groups(cluster).items():
        asked = group.spec["networkTopology"]
        conf = volcano_conf(cluster, workload) if asked and _outranks_others(cluster, workload) else None
        if conf and "preempt" in conf.actions and conf.lacks_action("gangpreempt"):
            name = workload.priority_class.text
            message = f"{title(workload)} has priority class {name}, but with a topology it never preempts"
            yield FindingAt(group.source(asked), message, f"{fix}, or drop the topology")


def _outranks_others(cluster: Cluster, workload: Workload) -> bool:
    """The lowest of several classes is not there to preempt."""
    classes = priority_classes(cluster)
    if (own := classes.get(workload.priority_class.text)) is None or not own.may_preempt:
        return False
    return own.value > min((each.value for each in classes.values() if each.resource and each != own), default=0)


@rule(
    "subgroup-without-label-keys",
    Severity.ERROR,
    summary="A Volcano subGroupPolicy with minSubGroups has no matchLabelKeys.",
    reason="Subgroups are formed from the values of those labels. With a labelSelector alone none is formed, and the "
    "gang waits for it.",
    sources=[VOLCANO_JOB_INFO_GO],
)
def subgroup_without_label_keys(cluster: Cluster) -> Findings:
    return obstacles(cluster, Cause.SUB_GROUP_KEYS)


@case_of(TOPOLOGY_REQUEST_DROPPED)
def topology_annotations_dropped(cluster: Cluster) -> Findings:
    volcano = cluster.releases["volcano"]
    for workload in () if volcano.has("pod-topology-annotations") else volcano_workloads(cluster):
        if not (workload.joins or on_volcano(cluster, workload).makes_pod_group):
            fields = [field for role in workload.roles for field in among(role.annotations, VOLCANO_TOPOLOGY_KEYS)]
            why = f"that needs {volcano.needs('pod-topology-annotations')}"
            yield from unread(workload, fields, why, "upgrade Volcano")
