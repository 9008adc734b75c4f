"""Actions and plugins that others depend on, or without which the cluster's own settings mean nothing."""

from gangplan.findings import Severity, listing
from gangplan.kube import kinds
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.rules.scope import served, side_by_side, whole_confs
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO, PROPORTION_GO
from gangplan.schedulers.volcano.rules.wording import in_each, names_of
from gangplan.schedulers.volcano.view.queues import AMOUNTS, DEFAULT, VolcanoQueue
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS, SECTIONS, SchedulerConf, scheduler_confs
from gangplan.view.cluster import Cluster

_DRF_PATH = "volcano.sh/hierarchy"


@rule(
    "allocate-missing",
    Severity.ERROR,
    summary="The scheduler has no allocate action.",
    reason="It is the action that places pods. Up to v1.13 even a file with no actions at all is accepted.",
    sources=["volcano:pkg/scheduler/util.go", "volcano:pkg/scheduler/actions/allocate/allocate.go"],
)
def allocate_missing(cluster: Cluster) -> Findings:
    for conf in filter(lambda each: each.is_readable, scheduler_confs(cluster)):
        is_misplaced = set(conf.root.entries()) - set(SECTIONS)
        if conf.lacks_action("allocate"):
            message = "without the allocate action, no pod that requests a resource is ever placed"
            yield FindingAt(conf.root["actions"], message, "add allocate to actions")
        elif not conf.actions and not is_misplaced:
            effect = "the scheduler rejects it" if conf.rejection else "nothing is ever scheduled"
            message = f"the configuration has no actions, so {effect}"
            yield FindingAt(conf.root["actions"], message, "add actions: enqueue, allocate, backfill")


@rule(
    "backfill-missing",
    Severity.ERROR,
    summary="A workload has pods that request nothing, and the scheduler has no backfill action.",
    reason="allocate passes over such pods. Only backfill places them.",
    sources=["volcano:pkg/scheduler/actions/backfill/backfill.go"],
)
def backfill_missing(cluster: Cluster) -> Findings:
    for _, conf, _, workloads in served(cluster):
        empty = [each.name for each in workloads if any(role.count and not role.requests for role in each.roles)]
        if empty and conf.lacks_action("backfill") and not cluster.of_kind(kinds.LIMIT_RANGE):
            message = f"without the backfill action, the pods of {listing(empty)} that request nothing stay pending"
            yield FindingAt(conf.root["actions"], message, "add backfill to actions, or give those pods requests")


@rule(
    "predicates-missing",
    Severity.ERROR,
    summary="The predicates plugin is missing, or its checks are off.",
    reason="Nothing else enforces node selectors, affinity, taints, host ports or volume zones.",
    sources=["volcano:pkg/scheduler/plugins/predicates/predicates.go"],
)
def predicates_missing(cluster: Cluster) -> Findings:
    effect = "node selectors, affinity and taints are ignored"
    for conf in whole_confs(cluster):
        is_on_purpose = "predicates" in conf.plugins and not side_by_side(cluster)
        yield from absence(conf, "predicates", "Predicate", effect, Severity.WARNING if is_on_purpose else None)


@rule(
    "gang-plugin-missing",
    Severity.ERROR,
    summary="The gang plugin is missing, or its check is off. With a single scheduler this is a warning.",
    reason="Nothing else enforces a PodGroup's minMember, so a job can start in part and hold what it cannot use.",
    sources=["volcano:pkg/scheduler/plugins/gang/gang.go"],
)
def gang_missing(cluster: Cluster) -> Findings:
    effect = "minMember is not enforced, and jobs can start in part"
    for conf in whole_confs(cluster):
        yield from absence(conf, "gang", "JobReady", effect, None if side_by_side(cluster) else Severity.WARNING)


def absence(conf: SchedulerConf, plugin: str, callback: str, effect: str, severity: Severity | None = None) -> Findings:
    if conf.lacks(plugin):
        message = f"tiers has no {plugin} plugin, so {effect}"
        yield FindingAt(conf.root["tiers"], message, f"add {plugin} to a tier", severity)
    elif (use := conf.plugins.get(plugin)) and (switch := use.switch_against(callback)):
        yield FindingAt(use.entry[switch], f"{plugin} has {switch}: false, so {effect}", f"remove {switch}", severity)


@rule(
    "limits-not-enforced",
    Severity.ERROR,
    summary="Queues have limits or shares, but no plugin enforces them.",
    reason="Only proportion and capacity read a queue's capability, guarantee, share, priority and closed state.",
    sources=[PROPORTION_GO, CAPACITY_GO],
)
def limits_not_enforced(cluster: Cluster) -> Findings:
    for _, conf, queues, _ in served(cluster)[:1]:  # a further policy must match the first, which is another rule
        if any(use.provides("Allocatable") for use in conf.uses) and not conf.lacks(*QUEUE_PLUGINS):
            continue
        settings = [(queue.name, key, field) for queue in queues for key, field in _settings(queue).items()]
        if not settings or any(use.is_opaque for use in conf.uses):
            continue
        words = listing(dict.fromkeys(cluster.word(key) for _, key, _ in settings))
        ignored = f"nothing enforces the {words} of {listing(dict.fromkeys(name for name, _, _ in settings))}"
        if conf.lacks(*QUEUE_PLUGINS):
            bounds = [field for _, key, field in settings if key in AMOUNTS]
            plugin = "capacity" if any(queue.deserved for queue in queues) else "proportion"
            message = f"{ignored}: the scheduler has neither the proportion nor the capacity plugin"
            places = bounds or [field for _, _, field in settings]
            yield in_each(places, message, f"add {plugin} to a tier", None if bounds else Severity.WARNING)
        elif any(queue.capability for queue in queues):
            effect = f"a queue's running jobs can grow past its {cluster.word('capability')}"
            for name in (each for each in QUEUE_PLUGINS if each in conf.plugins):
                yield from absence(conf, name, "Allocatable", effect, Severity.WARNING)


@rule(
    "drf-hierarchy-ignored",
    Severity.WARNING,
    summary="Queues have a path for hierarchical drf, but drf does not run with enableHierarchy.",
    reason="Nothing else reads a queue's hierarchy annotations, so its weights in that tree have no effect.",
    sources=["volcano:pkg/scheduler/plugins/drf/drf.go"],
)
def drf_hierarchy_ignored(cluster: Cluster) -> Findings:
    for _, conf, queues, _ in served(cluster):
        placed = [each for each in queues if each.name != DEFAULT and each.resource.annotations[_DRF_PATH].text]
        if placed and conf.is_stock and not conf.provides("drf", "Hierarchy"):
            message = f"without enableHierarchy on drf, nothing reads the {_DRF_PATH} of {names_of(placed)}"
            fix = "list drf with enableHierarchy: true, in place of proportion"
            yield in_each([each.resource.annotations[_DRF_PATH] for each in placed], message, fix)


def _settings(queue: VolcanoQueue) -> dict[str, Field]:
    is_set = {key: bool(queue.amounts(key)) for key in ("capability", "guarantee", "deserved")}
    is_set |= {"weight": queue.written_weight != 1, "priority": queue.spec["priority"].integer(0) != 0}
    return {key: queue.spec[key] for key, value in is_set.items() if value}


@rule(
    "plugin-needs-action",
    Severity.WARNING,
    summary="A plugin is listed without the action that calls it, or shuffle without a plugin.",
    reason="Only enqueue asks overcommit and resourcequota, and only shuffle evicts for rescheduling and tdm.",
    sources=["volcano:pkg/scheduler/actions/enqueue/enqueue.go", "volcano:pkg/scheduler/actions/shuffle/shuffle.go"],
)
def plugin_needs_action(cluster: Cluster) -> Findings:
    for conf in whole_confs(cluster):
        for use in conf.uses:
            if use.known and (action := use.known.works_in) and conf.lacks_action(action):
                effect = "evicts nothing" if action == "shuffle" else "has no effect"
                fix = f"add {action} to actions, or remove {use.name}"
                yield FindingAt(use.entry, f"{use.name} {effect} without the {action} action", fix)
        pickers = [name for name, each in conf.release.product.plugins.items() if each.works_in == "shuffle"]
        if "shuffle" in conf.actions and conf.lacks(*pickers) and conf.is_stock:
            message = f"shuffle evicts nothing without the {' or '.join(pickers)} plugin"
            yield FindingAt(conf.root["actions"], message, "add one of them, or remove shuffle")
