"""Jobs as an answer names them."""

from collections.abc import Callable
from functools import cache

from gangplan.kube.quantity import format_resources
from gangplan.usage import Job, usage
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.why.model import Holder


def holder_of(job: Job, is_terminating: bool = False) -> Holder:
    """If `is_terminating`, it stands for those of its pods that are."""
    return _holders(job.cluster)(job, is_terminating)


@per_cluster
def _holders(cluster: Cluster) -> Callable[[Job, bool], Holder]:
    """The same few jobs stand in the way of many."""
    return cache(_holder)


def _holder(job: Job, is_terminating: bool) -> Holder:
    held = job.charged(pod for pod in job.bound if pod.is_terminating) if is_terminating else job.held
    is_leaving = is_terminating or (bool(job.bound) and all(pod.is_terminating for pod in job.bound))
    queue, group, age = job.queue or None, job.group_name or None, usage(job.cluster).age(job)
    return Holder(
        job.name, job.namespace, job.kind, queue, group, job.priority, age, format_resources(held), is_leaving
    )
