"""What every scheduler must have in common, because each one sees and judges every queue and PodGroup."""

from typing import Any

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.lending import victim_blocker
from gangplan.schedulers.volcano.analysis.voting import STRANDING
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.schedulers.volcano.rules.scheduler.essentials import absence
from gangplan.schedulers.volcano.rules.scope import Served, leaves_among, side_by_side
from gangplan.schedulers.volcano.rules.sources import CACHE_GO, NODEGROUP_GO
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf
from gangplan.view.cluster import Cluster

_ACCOUNTING = {"JobEnqueueable", "Allocatable", "Overused", "Hierarchy"}


@rule(
    "policy-changes-admission",
    Severity.ERROR,
    summary="Two schedulers differ in how they admit jobs or account for queues.",
    reason="Every scheduler votes on every PodGroup, and one yes is enough. So the laxest one decides for all.",
    sources=[CACHE_GO, "volcano:pkg/scheduler/actions/enqueue/enqueue.go"],
)
def changes_admission(cluster: Cluster) -> Findings:
    for other in side_by_side(cluster)[1:]:
        base = side_by_side(cluster)[0]
        conf, name, base_name = other.conf, other.scheduler.names[0], base.scheduler.names[0]
        for lax, strict, without in ((name, base.conf, conf), (base_name, conf, base.conf)):
            if "enqueue" in strict.actions and without.lacks_action("enqueue"):
                message = f"only one of {base_name} and {name} has enqueue, so {lax} admits the jobs that it holds back"
                yield FindingAt(conf.root["actions"], message, "list enqueue in every policy, or in none")
        yield from _differences(base.conf, conf, f"{name} differs from {base_name}")


def _differences(base: SchedulerConf, conf: SchedulerConf, lead: str) -> Findings:
    theirs, ours = _gates(base), _gates(conf)
    lacking = [name for name in theirs if name not in ours and (name in conf.plugins or conf.lacks(name))]
    extra = [name for name in ours if name not in theirs and (name in base.plugins or base.lacks(name))]
    if lacking or extra:
        parts = [f"{verb} {listing(names)}" for verb, names in (("lacks", lacking), ("adds", extra)) if names]
        at = ours[extra[0]].entry if extra else conf.root["tiers"]
        fix = "list the same admission plugins in every policy"
        yield FindingAt(at, f"{lead} in admission: it {' and '.join(parts)}", fix)
    elif theirs.keys() == ours.keys() and _grouping(theirs) != _grouping(ours):
        message = f"{lead} in how {listing(ours)} are grouped into tiers, and the first tier that permits a job decides"
        yield FindingAt(conf.root["tiers"], message, "group them in the same way in every policy")
    for name in sorted(theirs.keys() & ours.keys()):
        wanted, found = _settings(theirs[name]), _settings(ours[name])
        if changed := sorted(key for key in wanted.keys() | found.keys() if wanted.get(key) != found.get(key)):
            entry = ours[name].entry
            at = entry["arguments"][changed[0]] or entry[changed[0]] or entry
            fix = f"give {name} the same settings in every policy"
            yield FindingAt(at, f"{lead} in {listing(changed)} of {name}", fix)


def _gates(conf: SchedulerConf) -> dict[str, PluginUse]:
    return {use.name: use for use in conf.uses if use.has("JobEnqueueable")}


def _grouping(gates: dict[str, PluginUse]) -> list[set[str]]:
    tiers = sorted({use.tier for use in gates.values()})
    return [{name for name, use in gates.items() if use.tier == tier} for tier in tiers]


def _settings(use: PluginUse) -> dict[str, Any]:
    """Without those that only order jobs, score nodes or choose victims, which a policy may change."""
    known = use.release.product.switches
    switches = {name: is_on for name, is_on in use.switches.items() if _ACCOUNTING.intersection(known[name].gates)}
    conditions = use.known.conditions.items() if use.known else ()
    free = {key for callback, key in conditions if callback not in _ACCOUNTING}
    return switches | {key: value for key, value in use.settings.in_effect().items() if key not in free}


@rule(
    "policy-not-confined",
    Severity.ERROR,
    summary="One of several schedulers is not kept to its own nodes by the nodegroup plugin.",
    reason="Schedulers reserve nothing for one another, so two of them can bind pods into the same free space.",
    sources=[CACHE_GO, NODEGROUP_GO],
)
def not_confined(cluster: Cluster) -> Findings:
    for scheduler, conf, _, _ in side_by_side(cluster):
        is_sharded = (mode := scheduler.flag("scheduler-sharding-mode")) and mode.value == "hard"
        effect = f"{scheduler.names[0]} can place pods on the nodes of the other schedulers"
        if not scheduler.flag("node-selector") and not is_sharded:
            yield from absence(conf, "nodegroup", "Predicate", effect)


@rule(
    "policy-evicts-everywhere",
    Severity.ERROR,
    summary="One of several schedulers runs shuffle or gangreclaim.",
    reason="Both pick victims without asking which nodes the scheduler may use, so they evict other schedulers' pods. "
    "gangreclaim is sound if only one scheduler has reclaimable queues.",
    sources=[
        "volcano:pkg/scheduler/actions/shuffle/shuffle.go",
        "volcano:pkg/scheduler/actions/gangreclaim/gangreclaim.go",
    ],
)
def evicts_everywhere(cluster: Cluster) -> Findings:
    lending = [scope for scope in side_by_side(cluster) if _lends(cluster, scope)]
    by_pods = f"use reclaim with enableReclaimable: false on gang, at the cost that {STRANDING}"
    fixes = {
        "shuffle": "remove shuffle",
        "gangreclaim": f"set reclaimable: false on the queues of every further policy; or {by_pods}",
    }
    for scope in side_by_side(cluster):
        scheduler, conf, _, _ = scope
        # gangreclaim evicts only once it has found room on its own nodes, and only from queues that lend.
        actions = fixes if scope in lending and len(lending) > 1 else ("shuffle",)
        for action in actions:
            if action in conf.known_actions and not scheduler.flag("node-selector"):
                message = f"{action} in {scheduler.names[0]} evicts pods from the nodes of the other schedulers too"
                yield FindingAt(conf.root["actions"], message, fixes[action])


def _lends(cluster: Cluster, scope: Served) -> bool:
    """The base scheduler also serves the queues that are not in the input, and so may one that has none there."""
    leaves = leaves_among(cluster, scope.queues)
    return BASE_SCHEDULER in scope.scheduler.names or not leaves or not all(map(victim_blocker, leaves))
