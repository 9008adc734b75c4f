"""What can hold a gang back on Volcano, and is not worked out here."""

from collections.abc import Iterator, Sequence

from gangplan.analysis.fit.gangs import Gang, Member
from gangplan.schedulers.volcano.analysis.eligible_nodes import volcano_eligible_nodes
from gangplan.schedulers.volcano.analysis.queues import volcano_conf
from gangplan.schedulers.volcano.analysis.routes import misrouted
from gangplan.schedulers.volcano.names import BASE_SCHEDULER
from gangplan.schedulers.volcano.view.deployments import schedulers
from gangplan.schedulers.volcano.view.integration import on_volcano
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload

_PLUGINS_WITH_OUTSIDE_STATE = ("extender", "resourcequota", "tdm")


def conf_unknowns(conf: SchedulerConf, members: Sequence[Member]) -> Iterator[str]:
    for member in members:
        if (action := "allocate" if member.role.requests else "backfill") not in conf.actions:
            yield f"the scheduler does not run the {action} action"
    for name, use in sorted(conf.plugins.items()):
        reserves = use.arguments["proportional"] or use.arguments["predicate.ProportionalEnable"]
        if use.known is None or name in _PLUGINS_WITH_OUTSIDE_STATE or reserves:
            yield f"plugin {name} may hold it back"


def volcano_unknowns(cluster: Cluster, workload: Workload, gang: Gang) -> Iterator[str]:
    tree, name = volcano_queues(cluster), workload.queue.text
    if conf := volcano_conf(cluster, workload):
        yield from conf_unknowns(conf, [member for member in gang.members if member.count])
    elif any(each.conf and BASE_SCHEDULER in each.names for each in schedulers(cluster)):
        yield "the input does not settle which configuration its scheduler runs"
    if name in tree.queues and not volcano_eligible_nodes(cluster, name):
        is_confined = any(queue.affinity or queue.policy for queue in (tree.queues[name], *tree.ancestors(name)))
        if conf or is_confined:
            yield f"the input does not say which nodes queue {name} may use"
    for asked, wanted in misrouted(cluster, workload):
        yield f"its pods ask for {asked.text or 'the default scheduler'}, and its queue is served by {wanted}"
    yield from on_volcano(cluster, workload).unknowns(sum(member.count for member in gang.members))
