"""KAI's shards, and whom they evict."""

from collections.abc import Iterable

from gangplan.catalogue import product
from gangplan.explain.evictions import Evictions, Preemption
from gangplan.explain.focus import Focus
from gangplan.explain.scheduler import PodGroupKeys, SchedulerExplanation, SchedulerSummary
from gangplan.schedulers.kai.analysis.queues import is_preemptible
from gangplan.schedulers.kai.explain.evictions import kai_evictions
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.kai.view.integration import node_pool
from gangplan.schedulers.kai.view.policy import shard_policy
from gangplan.schedulers.kai.view.shards import shard_for, shards
from gangplan.schedulers.kai.why.queues import is_preemptible as is_job_preemptible
from gangplan.source.passwords import without_url_passwords
from gangplan.usage import Job
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups


class KaiExplanation(SchedulerExplanation):
    pod_group_keys = PodGroupKeys(("minMember", "minSubGroup"), "topologyConstraint", "subGroups")
    topology_title = "KAI topology {name}"
    unset_share = "unlimited"

    def queue_resource(self, resource: str) -> str:
        return "gpu" if resource in product(self.name).resources["gpu"] else resource

    def is_held_to_quota(self, job: Job) -> bool:
        return not is_job_preemptible(job)

    def schedulers(self, cluster: Cluster, focus: Focus) -> Iterable[SchedulerSummary]:
        release = cluster.releases[self.name]
        known = release.only(release.product.flags)
        for shard in shards(cluster):
            written = sorted(shard.spec["args"].text_map.items())
            flags = {name: without_url_passwords(value) for name, value in written if name in known}
            yield SchedulerSummary(
                name=f"{KAI_SCHEDULER}-{shard.name}",
                scheduler=self.name,
                configuration=shard_policy(shard.spec, release),
                flags=flags,
                changed=shard_policy(shard.spec, release, defaults=False) | {"flags": flags},
            )

    def evictions(self, cluster: Cluster, focus: Focus) -> Iterable[Evictions]:
        asked = set(focus.queues[self.name])
        if not shards(cluster) and focus.uses(self.name):
            return [kai_evictions(cluster, asked, None)]
        return [kai_evictions(cluster, asked, shard) for shard in shards(cluster)]

    def preemption(self, cluster: Cluster, workload: Workload, priority: int | None) -> Preemption | None:
        shard = shard_for(cluster, node_pool(cluster, workload).text or None)
        preemptible = is_preemptible(cluster, workload)
        if preemptible is None or (shard and not shard.has_action("preempt")):
            return None
        if preemptible:
            return Preemption(priority, None, "higher", None)
        is_asked = pod_groups(cluster)[workload].spec["preemptibility"]
        cause = "it is marked non-preemptible" if is_asked else f"KAI never evicts work with a priority of {priority}"
        return Preemption(priority, None, "none", cause)
