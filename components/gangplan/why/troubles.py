"""What is broken in a cluster, and keeps GPUs from work without the scheduler being at fault."""

from collections.abc import Iterator

from gangplan.catalogue.resources import is_accelerator
from gangplan.usage import Pod, usage
from gangplan.usage.times import time_of
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.why.words import names_of

_CONTAINERS = ("initContainerStatuses", "containerStatuses")
_STARTING = ("ContainerCreating", "PodInitializing")
_PATIENCE = 300
"""The seconds past its grace period after which a pod is taken to be stuck."""


def troubles_in(cluster: Cluster) -> Iterator[str]:
    if failing := names_of(_failing_jobs(cluster)):
        yield f"these jobs hold devices for containers that do not run: {failing}"
    if lost := names_of(_lost_devices(cluster)):
        yield f"these nodes offer fewer devices than they have, as when one is unhealthy: {lost}"


def waiting_reasons(pod: Pod) -> list[str]:
    """The kubelet's word for each container that does not run. Its message is left out, as it can quote a secret."""
    status = pod.resource["status"]
    if not status.has_any(*_CONTAINERS):
        return []
    states = (each["state"] for key in _CONTAINERS for each in status[key])
    return [reason for each in states if (reason := each["waiting"]["reason"].text)]


def failures(pod: Pod) -> list[str]:
    return [reason for reason in waiting_reasons(pod) if reason not in _STARTING]


def overdue(cluster: Cluster, pod: Pod) -> int:
    """For how many seconds a terminating pod has been stuck. Its `deletionTimestamp` is the end of its grace period."""
    due, now = time_of(pod.resource.metadata["deletionTimestamp"]), usage(cluster).taken_at
    seconds = int((now - due).total_seconds()) if due and now else 0
    return seconds if seconds > _PATIENCE else 0


def _failing_jobs(cluster: Cluster) -> Iterator[str]:
    for job in usage(cluster).jobs:
        reasons = [reason for pod in job.bound if not pod.is_terminating for reason in failures(pod)]
        if reasons and any(map(is_accelerator, job.held)):
            yield f"{job.namespace}/{job.name} ({names_of(reasons)})"


def _lost_devices(cluster: Cluster) -> Iterator[str]:
    """A device that its plugin reports as unhealthy stays in the node's capacity, and leaves what is allocatable."""
    for node in all_nodes(cluster):
        capacity = node.written.resource["status"]["capacity"].resources
        for name in (name for name in node.allocatable if is_accelerator(name)):
            if (offered := node.allocatable[name]) < (whole := capacity.get(name, 0)):
                yield f"{node.name} ({offered:f} of {whole:f} {name})"
