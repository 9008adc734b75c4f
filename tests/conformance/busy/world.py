"""A small busy cluster, in terms that fit either scheduler."""

from collections import Counter
from dataclasses import dataclass, field

PRIORITIES = {"low": 10, "train": 50, "high": 80, "polite": 80, "build": 100, "inference": 125}
NODE = {"gpus": 8, "cpus": 32, "gibs": 128}


@dataclass
class Node:
    name: str
    rack: str
    model: str = "h100"
    tainted: bool = False
    cordoned: bool = False


@dataclass
class Queue:
    """Amounts are GPUs."""

    name: str
    parent: str = ""
    deserved: int | None = None
    limit: int | None = None
    guarantee: int | None = None
    weight: int = 1
    closed: bool = False
    spec: dict = field(default_factory=dict)


@dataclass
class Job:
    name: str
    queue: str | None
    """None for the pods of another scheduler."""
    pods: int = 1
    gpus: int = 1
    cpus: int = 1
    gibs: int = 1
    minimum: int | None = None
    priority: str = "train"
    namespace: str = "default"
    nodes: list[str] = field(default_factory=list)
    """Where its pods are bound already."""
    phase: str = "Running"
    owner: str | None = None
    """The kind whose controller makes its pods. Without one, they are bare and have a PodGroup."""
    in_rack: bool = False
    model: str | None = None
    only_on: list[str] = field(default_factory=list)
    tolerates: bool = False
    gated: bool = False
    suspended: bool = False
    opts_out: bool = False
    """Of being evicted."""


@dataclass
class World:
    scheduler: str
    nodes: list[Node]
    queues: dict[str, Queue] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)
    actions: str = ""
    tiers: list[list[dict]] = field(default_factory=list)
    """These two are Volcano's. KAI runs with its built-in configuration."""
    gpu_quotas: dict[str, int] = field(default_factory=dict)
    """A ResourceQuota for each of these namespaces."""

    @property
    def gpus(self):
        return NODE["gpus"] * len(self.nodes)

    @property
    def leaves(self):
        parents = {queue.parent for queue in self.queues.values()}
        return [name for name in self.queues if name not in parents]

    def free(self, node):
        free = Counter(NODE)
        for job in self.jobs:
            here = job.nodes.count(node.name) if job.phase == "Running" else 0
            free.subtract({resource: getattr(job, resource) * here for resource in NODE})
        return free

    def held(self, queue):
        inside = {queue, *(name for name, each in self.queues.items() if each.parent == queue)}
        return sum(job.gpus * len(job.nodes) for job in self.jobs if job.queue in inside and job.phase == "Running")

    def run(self, job, nodes):
        """Binds its pods to the first of the nodes that have room, and leaves out those for which none has."""
        self.jobs.append(job)
        for node in nodes:
            if len(job.nodes) < job.pods and all(self.free(node)[each] >= getattr(job, each) for each in NODE):
                job.nodes.append(node.name)
        job.pods = len(job.nodes)
        job.minimum = job.minimum and min(job.minimum, job.pods)
        if not job.nodes:
            self.jobs.pop()


def racks(count, size):
    return [Node(f"r{rack}-{index}", f"r{rack}") for rack in range(count) for index in range(size)]
