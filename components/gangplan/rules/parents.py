"""Parents that do not exist, for the queues of either scheduler."""

from collections.abc import Collection

from gangplan.kube.names import is_subdomain
from gangplan.rules.engine import Fault, Faults
from gangplan.rules.slips import Slips
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server
from gangplan.view.queues import ROOT, AnyQueue, QueueTree


def missing_parents(cluster: Cluster, tree: QueueTree[AnyQueue], key: str, built_in: Collection[str]) -> Faults:
    """A parent that is not in the input may still exist, unless its name is a slip or the input lists all queues."""
    known = {*tree.queues, *built_in, *(name for kind, name in cluster.external if kind == "Queue")}
    slips = Slips(known)
    is_full_list = ROOT in tree.queues and is_from_server(tree.queues[ROOT].resource)
    for parent in sorted({queue.parent for queue in tree.queues.values()} - known - {""}):
        orphans = tree.children(parent)
        meant = slips.meant_by(parent, other_than={queue.name for queue in orphans})
        for queue in orphans if meant or is_full_list or not is_subdomain(parent) else ():
            fix = f"did you mean {meant}?" if meant else "create that queue, or name another"
            yield Fault(queue.spec[key], f"queue {queue.name} has the parent {parent}, which does not exist", fix)
