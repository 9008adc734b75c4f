"""Parents that do not exist or that form a loop, for the queues of any scheduler."""

from collections.abc import Collection

from gangplan.findings import Severity
from gangplan.kube.names import is_subdomain
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.typos import Typos
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server
from gangplan.view.queues import AnyQueue, QueueTree
from gangplan.view.scheduler import SchedulerView


def missing_parents(
    cluster: Cluster, tree: QueueTree[AnyQueue], key: str, built_in: Collection[str], root: str = ""
) -> Findings:
    """A parent that is not in the input may still exist, unless its name is a typo or a cluster's `root` is there."""
    known = {*tree.queues, *built_in, *(name for kind, name in cluster.external if kind == "Queue")}
    typos = Typos(known)
    is_full_list = root in tree.queues and is_from_server(tree.queues[root].resource)
    for parent in sorted({queue.parent for queue in tree.queues.values()} - known - {""}):
        orphans = tree.children(parent)
        meant = typos.meant_by(parent, other_than={queue.name for queue in orphans})
        for queue in orphans if meant or is_full_list or not is_subdomain(parent) else ():
            fix = f"did you mean {meant}?" if meant else "create that queue, or name another"
            yield FindingAt(queue.spec[key], f"queue {queue.name} has the parent {parent}, which does not exist", fix)


_LONGEST_LOOP_SHOWN = 8


@rule(
    "queue-parent-cycle",
    Severity.ERROR,
    summary="A queue is its own ancestor.",
    reason="Volcano's webhook lets in a loop that is made by moving a queue, and then hangs when it walks up the tree. "
    "KAI does not look for loops at all.",
    sources=sources.QUEUE_PARENT_CYCLE,
)
def parent_cycle(cluster: Cluster) -> Findings:
    for scheduler in SchedulerView.registered().values():
        for cycle in scheduler.queues(cluster).cycles:
            names = [queue.name for queue in cycle]
            if len(names) > _LONGEST_LOOP_SHOWN:
                names[_LONGEST_LOOP_SHOWN:] = ["…"]
            loop = " → ".join([*names, names[0]])
            yield FindingAt(
                cycle[0].spec[scheduler.parent_key],
                f"the parents go round in a circle: {loop}",
                "give one another parent",
            )
