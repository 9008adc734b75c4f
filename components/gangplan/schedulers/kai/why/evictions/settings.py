"""What a job's shard evicts with, and how long it leaves a job alone."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from gangplan.kube.go_values import GO_BOOLEANS, parse_duration
from gangplan.schedulers.kai.view.policy import shard_policy
from gangplan.schedulers.kai.view.queues import KaiQueue, kai_hierarchy
from gangplan.schedulers.kai.view.shards import pool_of, shard_for
from gangplan.schedulers.kai.why.pod_sets import group_of
from gangplan.usage import Job, usage
from gangplan.usage.times import time_of
from gangplan.view.workload import implied

LAST_START = "kai.scheduler/last-start-timestamp"
_LAST_EVICTION = "kai.scheduler/last-eviction-timestamp"


class Settings:
    """KAI's defaults, where the dump has no shard."""

    def __init__(self, job: Job) -> None:
        self.cluster, self.tree, group = job.cluster, kai_hierarchy(job.cluster), group_of(job)
        self.pool = pool_of(job.cluster, group)
        shard = shard_for(job.cluster, self.pool)
        self.spec = shard.spec if shard else implied(group, None)
        policy = shard_policy(self.spec, job.cluster.releases["kai"])
        self.actions: Sequence[str] = policy["actions"]
        self.plugins: Sequence[str] = policy["tiers"][0]
        self._runtimes: Mapping[str, str] = policy["plugins"].get("minruntime", {}).get("arguments", {})

    @property
    def moves_are_free(self) -> bool:
        """Whether a victim that is placed again counts as not reclaimed."""
        return GO_BOOLEANS.get(self.spec["args"]["allow-consolidating-reclaim"].text, True)

    def path(self, queue: str) -> list[KaiQueue]:
        """From the top down."""
        return [*reversed(self.tree.ancestors(queue)), self.tree.queues[queue]] if queue in self.tree.queues else []

    def parting(self, ours: str, theirs: str) -> tuple[KaiQueue, KaiQueue]:
        """The two queues above these, or they themselves, that are siblings."""
        pairs = list(zip(self.path(ours), self.path(theirs), strict=False))
        return next((pair for pair in pairs if pair[0] is not pair[1]), pairs[-1])

    def protected_for(self, victim: Job, claimant: str) -> int:
        """How many seconds are left of its minimum run time against a job of that queue."""
        path, key = self.path(victim.queue), "preempt" if claimant == victim.queue else "reclaim"
        if key == "reclaim" and self._runtimes.get("reclaimResolveMethod") != "queue":
            path = path[: path.index(self.parting(claimant, victim.queue)[1]) + 1]
        written = (queue.spec[f"{key}MinRuntime"].text for queue in reversed(path))
        runtime = next(filter(None, written), self._runtimes.get(f"default{key.title()}MinRuntime", ""))
        started = time_of(group_of(victim).annotations[LAST_START])
        return self._left_of(runtime, started) if "minruntime" in self.plugins else 0

    def delayed_for(self, job: Job) -> int:
        """How many seconds are left before anything is evicted for it."""
        times = [job.created or usage(self.cluster).taken_at, time_of(group_of(job).annotations[_LAST_EVICTION])]
        return self._left_of(group_of(job)["spec"]["preemptionDelay"].text, max(filter(None, times), default=None))

    def _left_of(self, duration: str, since: datetime | None) -> int:
        seconds, now = parse_duration(duration), usage(self.cluster).taken_at
        return max(int(seconds - max((now - since).total_seconds(), 0)), 0) if seconds and since and now else 0
