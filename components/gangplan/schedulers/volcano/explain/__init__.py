"""Volcano's schedulers, and whom they evict."""

from collections.abc import Iterable

from gangplan.explain.evictions import Evictions, Preemption
from gangplan.explain.focus import Focus
from gangplan.explain.scheduler import PodGroupKeys, SchedulerExplanation, SchedulerSummary
from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.analysis.effective import effective_flags, effective_policy
from gangplan.schedulers.volcano.explain.evictions import volcano_evictions
from gangplan.schedulers.volcano.explain.preemption import volcano_preemption
from gangplan.schedulers.volcano.names import BASE_POLICY, BASE_SCHEDULER, NODE_GROUP
from gangplan.schedulers.volcano.view.deployments import Scheduler, conf_named, schedulers
from gangplan.schedulers.volcano.view.queues import ROOT, volcano_queues
from gangplan.source.passwords import without_url_passwords
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload


class VolcanoExplanation(SchedulerExplanation):
    pod_group_keys = PodGroupKeys(
        ("minMember", "minSubGroups", "subGroupSize"), "networkTopology", "subGroupPolicy", ("minResources",)
    )
    topology_title = "Volcano topology"
    implied_parent = ROOT
    usual_policy = BASE_POLICY
    short_labels = ((NODE_GROUP, "group"),)

    def policy(self, cluster: Cluster, queue: str) -> str:
        return volcano_queues(cluster).queues[queue].policy or BASE_POLICY

    def schedulers(self, cluster: Cluster, focus: Focus) -> Iterable[SchedulerSummary]:
        names = self._names_in(cluster, focus)
        serving = (each for each in schedulers(cluster) if not names.isdisjoint(each.names))
        return sorted(map(self._summary, serving), key=lambda each: each.name)

    def evictions(self, cluster: Cluster, focus: Focus) -> Iterable[Evictions]:
        for name in sorted(self._names_in(cluster, focus)):
            if conf := conf_named(cluster, name):
                yield volcano_evictions(cluster, set(focus.queues[self.name]), name, conf.in_effect)

    def preemption(self, cluster: Cluster, workload: Workload, priority: int | None) -> Preemption | None:
        return volcano_preemption(cluster, workload, priority)

    def _names_in(self, cluster: Cluster, focus: Focus) -> set[str]:
        """Those of the schedulers that serve it. The base scheduler serves any queue that is not in the input."""
        if not focus.is_narrowed:
            return {name for each in schedulers(cluster) for name in each.names}
        known = volcano_queues(cluster).queues
        used = (each.queue.text for each in focus.workloads if each.scheduler == self.name)
        return {
            known[name].scheduler_name if name in known else BASE_SCHEDULER
            for name in (*focus.queues[self.name], *used)
        }

    def _summary(self, scheduler: Scheduler) -> SchedulerSummary:
        conf = scheduler.conf
        changed = effective_policy(conf, defaults=False) if conf else {}
        return SchedulerSummary(
            name=", ".join(scheduler.names),
            scheduler=self.name,
            configuration=effective_policy(conf) if conf else None,
            flags=without_url_passwords(effective_flags(scheduler)),
            changed=changed | {"flags": without_url_passwords(effective_flags(scheduler, defaults=False))},
            admission=[use.name for use in admission(conf.in_effect).asked] if conf else (),
            rejected=conf.rejection if conf else None,
        )
