"""Settings of a queue that nothing reads."""

from collections.abc import Callable

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.eligible_nodes import schedulers_by_name
from gangplan.schedulers.volcano.analysis.shares import queue_plugin
from gangplan.schedulers.volcano.rules.queues.amounts import SUMMED
from gangplan.schedulers.volcano.rules.sources import CAPACITY_GO, PROPORTION_GO
from gangplan.schedulers.volcano.rules.wording import in_each, names_of
from gangplan.schedulers.volcano.view.queues import AMOUNTS, ROOT, VolcanoQueue, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server


def _queues_under(cluster: Cluster, test: Callable[[SchedulerConf], bool]) -> list[VolcanoQueue]:
    names = {name for name, each in schedulers_by_name(cluster).items() if each.conf and test(each.conf)}
    queues = volcano_queues(cluster).queues.values()
    return [queue for queue in queues if queue.scheduler_name in names and queue.name != ROOT]


@rule(
    "deserved-ignored",
    Severity.WARNING,
    summary="Queues have deserved amounts, but proportion shares out the cluster.",
    reason="proportion works out each share from the weights. Only capacity reads deserved.",
    sources=[PROPORTION_GO],
)
def deserved_ignored(cluster: Cluster) -> Findings:
    queues = _queues_under(cluster, lambda conf: "proportion" in conf.plugins and "capacity" not in conf.plugins)
    # The webhook wants every guarantee repeated under deserved, so that much is there only to be admitted.
    if queues := [queue for queue in queues if queue.deserved and queue.deserved != queue.guarantee]:
        message = f"the proportion plugin shares by weight, and never reads the deserved amounts of {names_of(queues)}"
        fix = "use the capacity plugin in its place, or set weights instead"
        yield in_each([queue.spec["deserved"] for queue in queues], message, fix)


@rule(
    "weight-ignored",
    Severity.WARNING,
    summary="Queues have weights, but capacity shares out the cluster.",
    reason="capacity takes each share from deserved. Only proportion reads weight.",
    sources=[CAPACITY_GO],
)
def weight_ignored(cluster: Cluster) -> Findings:
    queues = _queues_under(cluster, lambda conf: "capacity" in conf.plugins and "proportion" not in conf.plugins)
    if queues := [queue for queue in queues if queue.weight != 1]:
        message = f"the capacity plugin shares by deserved amounts, and never reads the weight of {names_of(queues)}"
        fix = "set deserved instead, or use the proportion plugin"
        yield in_each([queue.spec["weight"] for queue in queues], message, fix)


@rule(
    "parent-ignored",
    Severity.WARNING,
    summary="Queues have parents, but the scheduler treats all queues as one flat list.",
    reason="Only capacity with enableHierarchy holds children to their parent's amounts. The webhook still keeps "
    "Volcano Jobs out of the parent.",
    sources=[CAPACITY_GO, "volcano:pkg/webhooks/admission/jobs/validate/admit_job.go"],
)
def parent_ignored(cluster: Cluster) -> Findings:
    tree = volcano_queues(cluster)

    def is_flat(conf: SchedulerConf) -> bool:
        return queue_plugin(conf) is not None and not conf.provides("capacity", "Hierarchy")

    def has_amounts(name: str) -> bool:
        return name != ROOT and name in tree.queues and any(map(tree.queues[name].amounts, AMOUNTS))

    if queues := [queue for queue in _queues_under(cluster, is_flat) if has_amounts(queue.parent)]:
        parents = listing(sorted({queue.parent for queue in queues}))
        message = f"without hierarchical capacity, the amounts of the parent {parents} do not bind {names_of(queues)}"
        fix = "use the capacity plugin with enableHierarchy: true"
        yield in_each([queue.spec["parent"] for queue in queues], message, fix)


@rule(
    "dequeue-strategy-ignored",
    Severity.WARNING,
    summary="A queue asks for the dequeue strategy fifo.",
    reason="The CRD has the field from v1.14, but no part of Volcano reads it.",
    sources=["volcano:config/crd/volcano/bases/scheduling.volcano.sh_queues.yaml"],
)
def dequeue_strategy_ignored(cluster: Cluster) -> Findings:
    volcano = cluster.releases["volcano"]
    has_field = "dequeueStrategy" in volcano.only(volcano.product.kinds["Queue"].fields["spec"].fields)
    for queue in volcano_queues(cluster).queues.values() if has_field else ():
        if (strategy := queue.spec["dequeueStrategy"]).text == "fifo":
            message = f"queue {queue.name} has dequeueStrategy: fifo, but later jobs still pass one that does not fit"
            yield FindingAt(strategy, message, "remove it; the sla plugin can hold room for a job that has waited long")


@rule(
    "root-amounts-overwritten",
    Severity.WARNING,
    summary="A manifest gives the root queue amounts that the scheduler replaces.",
    reason="Up to v1.14.1 the scheduler writes its own totals to root, which then shows as drift.",
    sources=["volcano:pkg/scheduler/framework/session.go"],
)
def root_amounts_overwritten(cluster: Cluster) -> Findings:
    root, volcano = volcano_queues(cluster).queues.get(ROOT), cluster.releases["volcano"]
    if not root or is_from_server(root.resource) or volcano.has("protected-root"):
        return
    replaced = SUMMED if volcano.has("root-capability") else AMOUNTS
    if keys := [key for key in replaced if root.amounts(key)]:
        message = f"{volcano} puts its own totals in place of the {listing(keys)} of queue root"
        yield FindingAt(root.written(keys[0]), message, "put the amounts on a top queue of your own, below root")


@rule(
    "status-dropped",
    Severity.WARNING,
    summary="A manifest tries to close a queue through its status.",
    reason="The API server drops a status that is written in a manifest, so the queue stays open.",
    sources=["volcano:config/crd/volcano/bases/scheduling.volcano.sh_queues.yaml"],
)
def status_dropped(cluster: Cluster) -> Findings:
    for queue in volcano_queues(cluster).queues.values():
        state = queue.resource["status"]["state"]
        if state.text not in ("", "Open") and not is_from_server(queue.resource):
            fix = f"remove status, and run vcctl queue operate --action close --name {queue.name}"
            yield FindingAt(state, f"the state {state.text} of queue {queue.name} is dropped when it is applied", fix)
