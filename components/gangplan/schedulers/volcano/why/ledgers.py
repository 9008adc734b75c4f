"""What Volcano counts against a queue and against the cluster."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache, cached_property

from gangplan.kube.quantity import Resources, total
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.schedulers.volcano.why.groups import min_resources, phase_of
from gangplan.usage import Job, usage
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.why.limits import Ledger, jobs_below

_ADMITTED = "holds or has promised"


class Ledgers:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self.allocated = cache(self._allocated)
        self.admitted = cache(self._admitted)
        self.asked_by_others = cache(self._asked_by_others)

    @cached_property
    def committed(self) -> Ledger:
        """What the overcommit plugin counts: every pod on a node, and what admitted jobs have yet to take."""
        jobs = usage(self._cluster).jobs
        promised = {
            job: min_resources(job)
            for job in jobs
            if job.scheduler == "volcano" and job.pod_group and phase_of(job) == "Inqueue"
        }
        return Ledger(((job, total([job.held, promised.get(job, {})])) for job in jobs), _ADMITTED)

    @cached_property
    def asked(self) -> dict[str, Ledger]:
        """By queue, what proportion takes for its demand. A pod that does not exist yet is no part of that."""
        queues, known = usage(self._cluster).queues, volcano_queues(self._cluster).queues
        return {
            name: Ledger((job, total([job.allocated, job.charged(job.pending)])) for job in use.jobs)
            for (scheduler, name), use in queues.items()
            if scheduler == "volcano" and name in known
        }

    def _allocated(self, queue: str, is_nested: bool) -> Ledger:
        return Ledger((job, job.allocated) for job in self._jobs(queue, is_nested))

    def _admitted(self, queue: str, is_nested: bool) -> Ledger:
        return Ledger(((job, _at_admission(job)) for job in self._jobs(queue, is_nested)), _ADMITTED)

    def _asked_by_others(self, queue: str) -> Ledger:
        return Ledger(each for name, ledger in self.asked.items() if name != queue for each in ledger.amounts.items())

    def _jobs(self, queue: str, is_nested: bool) -> Iterable[Job]:
        return jobs_below(self._cluster, "volcano", volcano_queues(self._cluster) if is_nested else None, queue)


@per_cluster
def ledgers(cluster: Cluster) -> Ledgers:
    return Ledgers(cluster)


def _at_admission(job: Job) -> Resources:
    """An admitted job counts with its minimum, whatever it holds: what is above that can be taken back."""
    least, running = min_resources(job), sum(not pod.is_terminating for pod in job.bound)
    if phase_of(job) == "Inqueue":
        gated = job.charged(pod for pod in job.pending if pod.gates)
        return {name: max(amount - gated.get(name, 0), Decimal(0)) for name, amount in least.items()}
    if phase_of(job) == "Running" and running >= job.minimum:
        return least
    return {name: min(amount, job.allocated.get(name, Decimal(0))) for name, amount in least.items()}
