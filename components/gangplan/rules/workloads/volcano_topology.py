"""What Volcano does not do for a PodGroup that has a networkTopology."""

from collections.abc import Iterator

from gangplan.analysis.domains import volcano_network
from gangplan.analysis.fit.constraints import TOPOLOGY_PLUGIN, enforces_hard_mode
from gangplan.analysis.fit.volcano_queues import volcano_conf
from gangplan.analysis.pod_groups import PodGroup, pod_groups
from gangplan.findings import Severity, did_you_mean
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import title
from gangplan.rules.workloads.keys import stray_keys
from gangplan.rules.workloads.places import TIER_KEYS
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import priority_classes
from gangplan.view.workloads import Workload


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
    sources=[sources.VOLCANO_JOB_INFO, sources.VOLCANO_TOPOLOGY, "volcano:pkg/scheduler/framework/session.go"],
)
def hard_topology_not_enforced(cluster: Cluster) -> Faults:
    if not cluster.volcano.has("hard-topology-in-plugin"):
        return
    seen = set()
    for workload, group, asked in _requests(cluster, "hard"):
        for field, why, fix in _loopholes(cluster, workload, asked):
            if (workload, why) not in seen:
                seen.add((workload, why))
                yield Fault(
                    group.source(field),
                    f"{title(workload)} asks for hard topology, but can be placed anywhere: {why}",
                    fix,
                )


def _loopholes(cluster: Cluster, workload: Workload, asked: Field) -> Iterator[tuple[Field, str, str]]:
    tier, name, network = asked["highestTierAllowed"], asked["highestTierName"], volcano_network(cluster)
    if not tier and not name and not _has_stray_tier(cluster, workload):
        yield asked, "it names no tier", f"set {_tier_key(workload)}"
    if network and name and not network.level_named(name.text):
        names = [each for level in network.levels for each in level.names]
        if names or network.is_complete:
            yield (
                name,
                f"no HyperNode has the tier name {name.text}",
                did_you_mean(name.text, names) if names else "set tierName on the HyperNodes",
            )
    conf = volcano_conf(cluster, workload)
    if conf and not enforces_hard_mode(cluster, conf):
        if conf.lacks(TOPOLOGY_PLUGIN):
            yield asked, f"its scheduler has no {TOPOLOGY_PLUGIN} plugin", f"add {TOPOLOGY_PLUGIN} to a tier"
        elif TOPOLOGY_PLUGIN in conf.plugins:
            yield asked, "enabledHyperNodeGradient is off", f"remove that switch from {TOPOLOGY_PLUGIN}"


def _tier_key(workload: Workload) -> str:
    if workload.pod_group or workload.is_volcano_job:
        return "highestTierAllowed"
    return (
        f"the label {keys.TOPOLOGY_TIER}"
        if workload.operator == "volcano"
        else f"the annotation {keys.VOLCANO_POD_TIER}"
    )


def _has_stray_tier(cluster: Cluster, workload: Workload) -> bool:
    """A tier that is misplaced, misspelt or no number is a finding of its own."""
    on_pods = (key for pods in workload.pods for key in pods.annotations.entries())
    return any(key in TIER_KEYS for key in (*stray_keys(cluster, workload), *on_pods))


@rule(
    "soft-topology-tier-ignored",
    Severity.WARNING,
    summary="On Volcano, a soft topology constraint has a tier.",
    reason="Soft mode keeps a gang as close together as it can. The tier is stored, and bounds nothing.",
    sources=[sources.VOLCANO_JOB_INFO],
)
def soft_topology_tier_ignored(cluster: Cluster) -> Faults:
    if cluster.from_spec:  # the compiler says so, in the spec's words
        return
    for workload, group, asked in _requests(cluster, "soft"):
        tier = asked["highestTierAllowed"] or asked["highestTierName"]
        if tier and (written := group.source(tier)).text == tier.text:
            message = f"{title(workload)} has soft topology, which ignores its tier {tier.text}"
            yield Fault(written, message, "use mode hard if the gang must stay within that tier, or remove the tier")


@rule(
    "topology-gang-cannot-preempt",
    Severity.WARNING,
    summary="On Volcano, a gang with a priority class and a topology relies on the preempt action.",
    reason="From v1.14 preempt passes over every job that has a networkTopology.",
    sources=["volcano:pkg/scheduler/actions/preempt/preempt.go"],
)
def topology_gang_cannot_preempt(cluster: Cluster) -> Faults:
    if not cluster.volcano.has("preempt-skips-topology-gangs"):
        return
    has_gang_action = "gangpreempt" in cluster.volcano.only(cluster.volcano.product.actions)
    fix = "use the gangpreempt action" if has_gang_action else "upgrade Volcano and use the gangpreempt action"
    for workload, group in pod_groups(cluster).items():
        asked = group.spec["networkTopology"]
        conf = volcano_conf(cluster, workload) if asked and _outranks_others(cluster, workload) else None
        if conf and "preempt" in conf.actions and conf.lacks_action("gangpreempt"):
            name = workload.priority_class.text
            message = f"{title(workload)} has priority class {name}, but with a topology it never preempts"
            yield Fault(group.source(asked), message, f"{fix}, or drop the topology")


def _outranks_others(cluster: Cluster, workload: Workload) -> bool:
    """The lowest of several classes is not there to preempt."""
    classes = priority_classes(cluster)
    if (own := classes.get(workload.priority_class.text)) is None or not own.may_preempt:
        return False
    return own.value > min((each.value for each in classes.values() if each.resource and each != own), default=0)
