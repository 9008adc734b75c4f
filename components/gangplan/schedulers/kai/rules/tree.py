"""KAI's queue tree."""

from gangplan.findings import Severity
from gangplan.rules.amounts import in_words
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.parents import missing_parents
from gangplan.schedulers.kai.rules.quotas import has_valid_amounts
from gangplan.schedulers.kai.view.queues import is_dropped, kai_hierarchy, kai_queues
from gangplan.schedulers.kai.view.shards import FULL_HIERARCHY, is_in_flat_shard
from gangplan.view.cluster import Cluster

_SNAPSHOT = "kai:pkg/scheduler/cache/cluster_info/queue.go"


@rule(
    "kai-parent-missing",
    Severity.ERROR,
    summary="A KAI queue's parent does not exist.",
    reason="The queue is admitted, and the scheduler then drops it with everything below it.",
    sources=[_SNAPSHOT],
)
def parent_missing(cluster: Cluster) -> Findings:
    return missing_parents(cluster, kai_hierarchy(cluster), "parentQueue", cluster.releases["kai"].product.queues)


@rule(
    "kai-queue-dropped",
    Severity.ERROR,
    summary="A KAI queue has neither a parent nor children, in a shard without full hierarchy fairness.",
    reason="Such a shard schedules only from the queues that name a parent.",
    sources=[_SNAPSHOT],
)
def queue_dropped(cluster: Cluster) -> Findings:
    tree = kai_queues(cluster)
    for name, queue in tree.queues.items():
        if (
            is_dropped(cluster, queue)
            and not tree.children(name)
            and name not in cluster.releases["kai"].product.queues
        ):
            message = f"queue {name} has no parent, so a shard without {FULL_HIERARCHY} runs nothing from it"
            fix = f"give it a {cluster.word('parentQueue')}, or turn {FULL_HIERARCHY} on"
            yield FindingAt(queue.resource.metadata["name"], message, fix)


@rule(
    "kai-parent-limit-ignored",
    Severity.WARNING,
    summary="A KAI queue with children has a limit, in a shard without full hierarchy fairness.",
    reason="Such a shard puts every queue that names a parent under one unlimited parent of its own.",
    sources=[_SNAPSHOT],
)
def parent_limit_ignored(cluster: Cluster) -> Findings:
    tree = kai_queues(cluster)
    for name, queue in tree.queues.items():
        if tree.children(name) and is_in_flat_shard(cluster, queue.resource) and has_valid_amounts(queue):
            resources = queue.spec["resources"]
            if limited := [each for each in queue.limit if resources[each]["limit"]]:
                message = (
                    f"queue {name} has a limit of {in_words(queue.limit, limited)}, "
                    f"which does not bind its children in a shard without {FULL_HIERARCHY}"
                )
                yield FindingAt(
                    resources[limited[0]]["limit"], message, f"limit each child, or turn {FULL_HIERARCHY} on"
                )
