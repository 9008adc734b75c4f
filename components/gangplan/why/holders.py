"""Jobs as an answer names them."""

from gangplan.kube.quantity import format_resources
from gangplan.usage import Job, usage
from gangplan.why.model import Holder


def holder_of(job: Job, is_terminating: bool = False) -> Holder:
    """If `is_terminating`, it stands for those of its pods that are."""
    held = job.charged(pod for pod in job.bound if pod.is_terminating) if is_terminating else job.held
    is_leaving = is_terminating or (bool(job.bound) and all(pod.is_terminating for pod in job.bound))
    queue, group, age = job.queue or None, job.group_name or None, usage(job.cluster).age(job)
    return Holder(
        job.name, job.namespace, job.kind, queue, group, job.priority, age, format_resources(held), is_leaving
    )
