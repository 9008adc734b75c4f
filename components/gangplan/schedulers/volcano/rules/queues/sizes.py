"""Amounts that are admitted, but that cannot mean what they say."""

from gangplan.catalogue import product
from gangplan.findings import Severity, listing
from gangplan.kube.quantity import total
from gangplan.rules.amounts import beyond_where_set, in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.typos import Typos
from gangplan.schedulers.volcano.analysis.shares import queue_plugin
from gangplan.schedulers.volcano.rules.queues.admission import out_of_order
from gangplan.schedulers.volcano.rules.queues.amounts import SUMMED, valid_queues
from gangplan.schedulers.volcano.rules.queues.hierarchy_check import is_fatal
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO, PROPORTION_GO
from gangplan.schedulers.volcano.rules.wording import names_of
from gangplan.schedulers.volcano.view.deployments import conf_named
from gangplan.schedulers.volcano.view.queues import AMOUNTS, ROOT, is_counted, volcano_queues
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes

_RESOURCE_INFO = "volcano:pkg/scheduler/api/resource_info.go"
_MEBIBYTE = 2**20


@rule(
    "resource-name-unknown",
    Severity.ERROR,
    summary="A Volcano queue names a resource that the scheduler drops, or misspells one.",
    reason="Only cpu, memory, pods, storage and names with a domain count. "
    "An amount of gpu or requests.cpu binds nothing.",
    sources=[_RESOURCE_INFO],
)
def resource_name_unknown(cluster: Cluster) -> Findings:
    queues = volcano_queues(cluster).queues.values()
    real = {"cpu", "memory", *product("kubernetes").resources["gpus"], *all_nodes(cluster).capacity}
    typos = Typos(real)
    written = {name for queue in queues for key in AMOUNTS for name in queue.amounts(key)} - real
    fixes = {name: fix for name in written if (fix := _better_name(name, real, typos))}
    for queue in queues if fixes else ():
        places = {name: queue.written(key)[name] for key in AMOUNTS for name in queue.amounts(key) if name in fixes}
        for name, at in places.items():
            why = "which looks misspelt" if is_counted(name) else "which Volcano does not take for a resource"
            # Without nodes there is no telling a typo from a real name such as nvidia.com/pgpu.
            severity = Severity.WARNING if is_counted(name) and not cluster.nodes else None
            yield FindingAt(at, f"queue {queue.name} has an amount of {name}, {why}", fixes[name], severity)


def _better_name(name: str, real: set[str], typos: Typos) -> str | None:
    bare = name.removeprefix("requests.").removeprefix("limits.")
    if meant := bare if bare != name and is_counted(bare) else typos.meant_by(name):
        return f"did you mean {meant}?"
    return None if is_counted(name) else "use the name that pods request, such as cpu, memory or nvidia.com/gpu"


@rule(
    "zero-is-not-a-limit",
    Severity.WARNING,
    summary="A Volcano queue has a capability of no CPU or no memory, or a weight of 0.",
    reason="The scheduler reads such a capability as unlimited, and the webhook turns a new queue's weight of "
    "0 into 1.",
    sources=[CAPACITY_GO, PROPORTION_GO, "volcano:pkg/webhooks/admission/queues/mutate/mutate_queue.go"],
)
def zero_is_not_a_limit(cluster: Cluster) -> Findings:
    fix = "to stop the queue, close it with vcctl queue operate; otherwise write an amount above 0"
    for queue in volcano_queues(cluster).queues.values():
        if names := [name for name in ("cpu", "memory") if queue.capability.get(name) == 0]:
            message = f"queue {queue.name} has a {cluster.word('capability')} of 0 {listing(names)}: that is no limit"
            yield FindingAt(queue.written("capability")[names[0]], message, fix)
        if queue.written_weight == 0:
            yield FindingAt(queue.spec["weight"], f"queue {queue.name} has the weight 0, which becomes 1", fix)


@rule(
    "memory-without-unit",
    Severity.WARNING,
    summary="A Volcano queue has less than a mebibyte of memory.",
    reason="A bare number is bytes and the suffix m is thousandths of a byte, so no pod fits.",
    sources=[_RESOURCE_INFO],
)
def memory_without_unit(cluster: Cluster) -> Findings:
    for queue in volcano_queues(cluster).queues.values():
        for key in AMOUNTS:
            if 0 < queue.amounts(key).get("memory", 0) < _MEBIBYTE:
                at = queue.written(key)["memory"]
                message = f"queue {queue.name} has {at.text} memory under {cluster.word(key)}, which is read as bytes"
                yield FindingAt(at, message, "give it a unit such as Mi or Gi")


@rule(
    "amounts-contradict",
    Severity.WARNING,
    summary="A queue's amounts are out of order, on a version that admits them.",
    reason="v1.12 raises the share to the guarantee and cuts it to the capability, so one of the numbers has "
    "no effect. Later versions refuse the queue.",
    sources=[CAPACITY_GO, PROPORTION_GO],
)
def amounts_contradict(cluster: Cluster) -> Findings:
    for queue in () if cluster.releases["volcano"].has("ordered-amounts") else valid_queues(cluster):
        for lower, upper in (("guarantee", "capability"), ("deserved", "capability"), ("guarantee", "deserved")):
            bound = queue.limits if upper == "capability" else queue.deserved
            if names := beyond_where_set(queue.amounts(lower), bound):
                yield out_of_order(cluster, queue, lower, upper, names)
                break


@rule(
    "shares-above-cluster",
    Severity.WARNING,
    summary="The guarantees or deserved amounts of Volcano's queues add up to more than the nodes have.",
    reason="Guarantees come off every other queue's ceiling, even while idle. Deserved amounts that cannot all be met "
    "leave a queue below its share with nobody to reclaim from.",
    sources=[CAPACITY_GO, PROPORTION_GO],
)
def shares_above_cluster(cluster: Cluster) -> Findings:
    if not cluster.nodes or is_fatal(cluster):
        return
    conf, capacity = conf_named(cluster), all_nodes(cluster).capacity
    tops = volcano_queues(cluster).children(ROOT)
    for key in SUMMED if conf is None or queue_plugin(conf) == "capacity" else ("guarantee",):
        summed = total(queue.counted(key) for queue in tops)
        if names := beyond_where_set(summed, capacity):
            givers = [queue for queue in tops if queue.amounts(key).get(names[0])] or tops
            asked, has = in_words(summed, names), in_words(capacity, names)
            message = f"the {key} amounts of {names_of(givers)} come to {asked}, and the nodes have {has}"
            largest = max(givers, key=lambda queue: queue.amounts(key).get(names[0], 0))
            yield FindingAt(largest.written(key)[names[0]], message, "lower them, or add nodes")
            return
