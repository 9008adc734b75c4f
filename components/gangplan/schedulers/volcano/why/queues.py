"""Whether a Volcano queue takes a job at all, and on which nodes."""

from collections.abc import Iterator, Sequence

from gangplan.analysis.eligible_nodes import Area, eligible_among
from gangplan.schedulers.volcano.analysis.eligible_nodes import affinity_owners, volcano_eligible_nodes
from gangplan.schedulers.volcano.names import NODE_GROUP, VOLCANO_QUEUE
from gangplan.schedulers.volcano.view.queues import DEFAULT, ROOT, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS
from gangplan.schedulers.volcano.why.groups import conf_for, is_nested
from gangplan.schedulers.volcano.why.weights import weight_of_new_queue
from gangplan.usage import Job, usage
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes
from gangplan.why.hindrances import Hindrance, edit_of, missing_queue, parent_queue
from gangplan.why.model import Cause
from gangplan.why.words import names_of


def volcano_refusals(job: Job) -> Iterator[Hindrance]:
    tree, conf, name = volcano_queues(job.cluster), conf_for(job), job.queue
    if (queue := tree.queues.get(name)) is None:
        if name != DEFAULT or VOLCANO_QUEUE in job.cluster.listed:  # the scheduler makes that one itself
            weight = weight_of_new_queue(job) if conf and conf.provides("proportion", "Allocatable") else 1
            yield missing_queue(name, tree, f" with a weight of {weight}" * (weight > 1))
        return
    state = queue.resource["status"]["state"]
    if state.text not in ("", "Open") and (conf is None or any(each in conf.plugins for each in QUEUE_PLUGINS)):
        fix = f"open queue {name} (vcctl queue operate -n {name} -a open)"
        yield Hindrance(Cause.QUEUE_CLOSED, f"is in queue {name}, which is {state.text}", fix, [edit_of(state, "Open")])
    if not (conf and is_nested(conf)):
        return
    if tree.children(name):
        yield parent_queue(name, tree)
    elif (above := [queue, *tree.ancestors(name)][-1].parent) not in ("", ROOT):
        message = f"is in queue {name}, which is below queue {above}, and that does not exist"
        yield Hindrance(Cause.QUEUE_MISSING, message, f"create queue {above}")
    elif misplaced := _in_parent_queues(job.cluster):
        names = names_of(each.name for each in misplaced)
        message = f"waits with all others: the capacity plugin opens no queue while {names} is in one with children"
        yield Hindrance(Cause.QUEUE_CLOSED, message, f"delete {names}, or move it to another queue", holders=misplaced)


@per_cluster
def _in_parent_queues(cluster: Cluster) -> Sequence[Job]:
    tree = volcano_queues(cluster)
    return [job for name in tree.queues if tree.children(name) for job in usage(cluster).queue("volcano", name).jobs]


def volcano_area(job: Job) -> Area | None:
    """Without a configuration, a queue's affinity is taken to be enforced."""
    cluster = job.cluster
    if eligible := volcano_eligible_nodes(cluster, job.queue):
        return eligible.area
    owner = affinity_owners(cluster).get(job.queue)
    if owner and owner.affinity and any(owner.affinity):
        return eligible_among(cluster, NODE_GROUP, owner.affinity.allowed, all_nodes(cluster), owner).area
    return None
