"""Whether each policy has a scheduler of its own, that runs."""

from collections.abc import Callable, Hashable, Iterable, Iterator

from gangplan.findings import Severity, did_you_mean, nearest
from gangplan.kube.field import Field, Resource
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.effective import flag_value
from gangplan.schedulers.volcano.names import POLICY_CONFIG_MAP_PREFIX, SCHEDULER_CONF
from gangplan.schedulers.volcano.rules.sources import CACHE_GO, PROPORTION_GO
from gangplan.schedulers.volcano.view.deployments import Scheduler, schedulers, schedulers_by_deployment
from gangplan.schedulers.volcano.view.scheduler_conf import scheduler_confs
from gangplan.source.reader import read_text
from gangplan.source.tree import value_at
from gangplan.view.cluster import Cluster

_MAIN = "volcano:cmd/scheduler/main.go"


def _deployed(cluster: Cluster) -> dict[Resource, Scheduler]:
    """One for each Deployment's name, without those that are scaled to nothing."""
    by_id = schedulers_by_deployment(cluster)
    deployed = {deployment: by_id[key] for key in sorted(by_id) if (deployment := by_id[key].deployment)}
    return {deployment: each for deployment, each in deployed.items() if deployment["spec"]["replicas"].integer(1)}


def _clashes(
    cluster: Cluster, claims: Callable[[Scheduler], Iterable[Hashable]]
) -> Iterator[tuple[Hashable, Resource, Resource]]:
    holders: dict[Hashable, Resource] = {}
    # The one that keeps the default name is taken for the original.
    for deployment, scheduler in sorted(_deployed(cluster).items(), key=lambda each: "scheduler-name" in each[1].flags):
        for claim in claims(scheduler):
            if (first := holders.setdefault(claim, deployment)) is not deployment:
                yield claim, first, deployment


def _lease(scheduler: Scheduler) -> list[str]:
    name, namespace = (flag_value(scheduler, f"leader-elect-resource-{key}") for key in ("name", "namespace"))
    namespace = flag_value(scheduler, "lock-object-namespace") or namespace
    return [f"{namespace}/{name}"] if flag_value(scheduler, "leader-elect") and "$" not in name else []


def _at(scheduler: Scheduler, flag: str, otherwise: Resource) -> Field:
    given = scheduler.flag(flag)
    return given.at if given else scheduler.container["args"] if scheduler.container else otherwise


@rule(
    "scheduler-name-taken",
    Severity.ERROR,
    summary="Two scheduler Deployments answer to the same name.",
    reason="Both place the same pods, each by its own configuration.",
    sources=["volcano:pkg/scheduler/cache/util.go"],
)
def name_taken(cluster: Cluster) -> Findings:
    deployed = _deployed(cluster)
    for name, first, second in _clashes(cluster, lambda scheduler: scheduler.names):
        takes_turns = _lease(deployed[first]) and _lease(deployed[first]) == _lease(deployed[second])
        if not takes_turns and "$" not in str(name):
            message = f"{first.name} and {second.name} both schedule the pods that ask for {name}"
            fix = "give each a --scheduler-name of its own"
            yield FindingAt(_at(deployed[second], "scheduler-name", second), message, fix)


@rule(
    "scheduler-lease-shared",
    Severity.ERROR,
    summary="Two scheduler Deployments compete for one lease.",
    reason="The lease is called volcano whatever --scheduler-name says, so one of them stays on standby for good.",
    sources=[_MAIN],
)
def lease_shared(cluster: Cluster) -> Findings:
    deployed = _deployed(cluster)
    for lease, first, second in _clashes(cluster, _lease):
        message = f"{first.name} and {second.name} share the lease {lease}, so only one of them ever schedules"
        fix = f"give {second.name} --leader-elect-resource-name={second.name}"
        yield FindingAt(_at(deployed[second], "leader-elect-resource-name", second), message, fix)


@rule(
    "node-selector-splits-quota",
    Severity.WARNING,
    summary="One of several schedulers is kept to its nodes by --node-selector.",
    reason="The flag hides nodes but not queues, so the scheduler divides its own nodes among all queues.",
    sources=[CACHE_GO, PROPORTION_GO],
)
def selector_splits_quota(cluster: Cluster) -> Findings:
    deployed = _deployed(cluster)
    for deployment, scheduler in deployed.items():
        if len(deployed) > 1 and (flag := scheduler.flag("node-selector")):
            message = f"with --node-selector, {deployment.name} charges the other schedulers' queues to its own nodes"
            yield FindingAt(flag.at, message, "remove it, and keep the schedulers apart by their queues' node groups")


@rule(
    "policy-not-mounted",
    Severity.ERROR,
    summary="A scheduler configuration is read by no scheduler.",
    reason="Volcano reads one file, the one that --scheduler-conf names. It never looks for policies elsewhere.",
    sources=["volcano:pkg/scheduler/scheduler.go"],
)
def not_mounted(cluster: Cluster) -> Findings:
    deployed = [each for each in schedulers(cluster) if each.deployment]
    mounted = {each.conf.config_map.id for each in deployed if each.conf}
    running = {each.conf for each in schedulers(cluster)}
    wanted = {volume["configMap"]["name"].text for each in deployed if not each.conf for volume in each.volumes} - {""}
    fix = "run a further scheduler that mounts it, with a --scheduler-name and a lease of its own"
    for conf in scheduler_confs(cluster) if not cluster.from_spec else ():  # a spec says which policies are unused
        config_map, name = conf.config_map, conf.config_map.name
        is_policy = name.startswith(POLICY_CONFIG_MAP_PREFIX)
        if config_map.id.kind == "ConfigMap" and config_map.id not in mounted:
            at = config_map.metadata["name"]
            if name not in wanted and nearest(name, wanted, cutoff=0.85):
                yield FindingAt(at, f"no scheduler mounts {name}, so it has no effect", did_you_mean(name, wanted))
            elif conf not in running:
                message = f"no scheduler in the input mounts {name}, and by itself it has no effect"
                yield FindingAt(at, message, fix, None if is_policy and deployed else Severity.WARNING)
        for key, text in config_map["data"].entries().items():
            is_named = any(key in (flag.value or "") for each in deployed if (flag := each.flag("scheduler-conf")))
            if key != SCHEDULER_CONF and not is_named and value_at(read_text(text.text).documents, (0, "tiers")):
                message = f"the scheduler reads only {SCHEDULER_CONF}, so the policy in {key} has no effect"
                yield FindingAt(text, message, fix, Severity.WARNING)
