"""What is left on each node, and what each queue holds and waits for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property

from gangplan.kube.nodes import Node
from gangplan.kube.quantity import Resources, total
from gangplan.usage.grouping import jobs_in
from gangplan.usage.jobs import Job
from gangplan.usage.pods import Pod
from gangplan.usage.times import taken_at
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes

_NONE = Decimal(0)


@dataclass(eq=False)
class QueueUse:
    """Of the jobs in the queue itself, without those in queues below it. Amounts go by Kubernetes' names."""

    jobs: Sequence[Job] = ()

    @cached_property
    def held(self) -> Resources:
        return total(job.held for job in self.jobs)

    @cached_property
    def wanted(self) -> Resources:
        return total(job.wanted for job in self.jobs)


@dataclass(eq=False)
class Usage:
    cluster: Cluster
    jobs: Sequence[Job]
    """Every PodGroup and every pod in the input is in one, whoever schedules it."""

    @cached_property
    def is_dump(self) -> bool:
        """Whether the input has pods or PodGroups that come from a cluster."""
        return any(job.is_submitted for job in self.jobs)

    @property
    def taken_at(self) -> datetime | None:
        return taken_at(self.cluster)

    def age(self, job: Job) -> int | None:
        """In seconds, when the dump was taken."""
        return int((self.taken_at - job.created).total_seconds()) if job.created and self.taken_at else None

    def queue(self, scheduler: str, name: str) -> QueueUse:
        return self.queues.get((scheduler, name)) or QueueUse()

    @cached_property
    def queues(self) -> Mapping[tuple[str, str], QueueUse]:
        """By scheduler and name, for the queues that submitted jobs name."""
        jobs = defaultdict(list)
        for job in self.jobs:
            if job.scheduler and job.queue and job.is_submitted:
                jobs[job.scheduler, job.queue].append(job)
        return {key: QueueUse(each) for key, each in jobs.items()}

    @cached_property
    def on_node(self) -> Mapping[str, Sequence[tuple[Job, Pod]]]:
        """By the name of each node that has any pods."""
        pods = defaultdict(list)
        for job in self.jobs:
            for pod in job.bound:
                pods[pod.node].append((job, pod))
        return dict(pods)

    @cached_property
    def free(self) -> Mapping[str, Resources]:
        """By the name of each node, cordoned and broken ones too. `pods` is how many more it takes."""
        return {node: {name: max(each, _NONE) for name, each in left.items()} for node, left in self.balance.items()}

    @cached_property
    def balance(self) -> Mapping[str, Resources]:
        """The same, and below zero where a node has lost what its pods hold."""
        return {
            node.name: left_on(node, [pod for _, pod in self.on_node.get(node.name, ())])
            for node in all_nodes(self.cluster)
        }


@per_cluster
def usage(cluster: Cluster) -> Usage:
    return Usage(cluster, list(jobs_in(cluster)))


def left_on(node: Node, pods: Sequence[Pod]) -> Resources:
    taken = total(pod.requests for pod in pods) | {"pods": Decimal(len(pods))}
    return {name: amount - taken.get(name, 0) for name, amount in node.allocatable.items()}
