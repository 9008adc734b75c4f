"""Jobs that contend for a full cluster, on either scheduler. An evicted pod is made again, as a controller would."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from gangplan.plan import plan_value
from tests.conformance.deploying import fake_nodes, rendered
from tests.conformance.workloads import GPU, gang, pool
from tests.harness.api import Object
from tests.harness.stand_ins import VOLCANO_QUEUE
from tests.harness.testbed import KAI_POD_GROUP, Testbed
from tests.harness.waiting import wait_until


class Job(NamedTuple):
    name: str
    queue: str
    pods: int = 1
    gpus: int = 8
    """For each pod."""
    priority: str = "low"
    in_rack: bool = False
    least: int | None = None
    """Its minimum, if that is not all of its pods."""
    nodes: Sequence[str] = ()
    """Where its pods run already."""
    labels: Mapping[str, str] = {}

    @property
    def minimum(self) -> int:
        return self.least or self.pods


def running(name: str, queue: str, nodes: Sequence[str], **settings: object) -> Job:
    return Job(name, queue, len(nodes), nodes=nodes, **settings)


class Outcome(NamedTuple):
    jobs: Sequence[Job]
    bound: Mapping[str, int]
    """How many pods of each job."""
    evictions: Mapping[str, int]
    is_settled: bool
    """False if the jobs go on evicting one another."""

    def starts(self, job: Job) -> bool:
        return self.bound[job.name] >= job.minimum

    @property
    def stranded(self) -> int:
        """The GPUs of gangs that run with less than their minimum."""
        return sum(self.bound[job.name] * job.gpus for job in self.jobs if not self.starts(job))

    def evicted(self, queue: str | None = None) -> int:
        return sum(self.evictions[job.name] * job.gpus for job in self.jobs if queue in (None, job.queue))

    def held(self, queue: str) -> int:
        return sum(self.bound[job.name] * job.gpus for job in self.jobs if job.queue == queue)


def racks(count: int, nodes: int) -> Object:
    """The part of a spec for racks r0, r1 and so on, whose nodes have 8 GPUs."""
    return {
        "nodes": {f"r{rack}": pool(nodes, {"example.com/rack": f"r{rack}"}) for rack in range(count)},
        "topologies": {"fabric": {"levels": [{"name": "rack", "label": "example.com/rack"}]}},
    }


def start_scheduler(testbed: Testbed, spec: Object) -> None:
    plan = plan_value(spec)
    testbed.apply(fake_nodes(plan.cluster.nodes))
    if plan.spec.kai:
        testbed.start_kai()
    testbed.apply(rendered(plan))
    if plan.spec.volcano:
        for queue in testbed.api.list_objects(*VOLCANO_QUEUE):  # in place of Volcano's controller
            testbed.api.patch(queue, {"status": {"state": "Open"}}, subresource="status")


def contend(
    testbed: Testbed,
    spec: Object,
    *arrivals: Sequence[Job],
    before_leaving: Callable[[], None] = lambda: None,
    rounds: int = 12,
) -> Outcome:
    """Each list of jobs arrives once the cluster has come to rest, or after that many `rounds` of evictions."""
    jobs, pods, evictions, is_settled = [], [], Counter(), True
    for arriving in arrivals:
        jobs += arriving
        for job in arriving:
            group, *members = _on_kai(job) if "kai" in spec else _on_volcano(job, spec)
            pods += members
            # The PodGroup comes after the pods that wait, so that no cycle sees only some of them.
            testbed.apply([group, *map(_bound, members, job.nodes)] if job.nodes else [*members, group])
        is_settled = _come_to_rest(testbed, pods, evictions, rounds)
    before_leaving()
    bound = Counter(_job_of(pod) for pod in testbed.pods() if "nodeName" in pod["spec"])
    testbed.remove_workloads()
    return Outcome(jobs, bound, evictions, is_settled)


def _come_to_rest(testbed: Testbed, pods: Iterable[Object], evictions: Counter, rounds: int) -> bool:
    def gone() -> list[Object]:
        names = {pod["metadata"]["name"] for pod in testbed.pods()}
        return [pod for pod in pods if pod["metadata"]["name"] not in names]

    def is_steady(pod: Object) -> bool:
        is_starting = "nodeName" in pod["spec"] and pod["status"]["phase"] == "Pending"
        return not is_starting and "deletionTimestamp" not in pod["metadata"]

    for _ in range(rounds):
        wait_until(lambda: all(map(is_steady, testbed.pods())), "no pod is starting or stopping")
        testbed.settle(unless=gone)
        if not (evicted := gone()):
            return True
        evictions.update(map(_job_of, evicted))
        testbed.apply(evicted)
    return False


def _job_of(pod: Object) -> str:
    return pod["metadata"]["name"].rpartition("-")[0]


def _bound(pod: Object, node: str) -> Object:
    return pod | {"spec": pod["spec"] | {"nodeName": node}}


def _on_volcano(job: Job, spec: Object) -> list[Object]:
    policy = spec["queues"][job.queue].get("policy")
    in_rack = {"networkTopology": {"mode": "hard", "highestTierAllowed": 1}} if job.in_rack else {}
    return _gang(job, scheduler=f"volcano-{policy}" if policy else "volcano", **in_rack)


def _on_kai(job: Job) -> list[Object]:
    group, *pods = _gang(job, scheduler="kai-scheduler")
    spec = {key: group["spec"][key] for key in ("queue", "minMember", "priorityClassName")}
    if job.in_rack:
        spec["topologyConstraint"] = {"topology": "fabric", "requiredTopologyLevel": "example.com/rack"}
    joining = {"annotations": {"pod-group-name": job.name}, "labels": {"kai.scheduler/queue": job.queue}}
    joined = (pod | {"metadata": pod["metadata"] | joining} for pod in pods)
    return [group | {"apiVersion": KAI_POD_GROUP[0], "spec": spec}, *joined]


def _gang(job: Job, **settings: object) -> list[Object]:
    resources = {GPU: job.gpus, "cpu": job.gpus, "memory": job.gpus * 2**30}
    group, *pods = gang(job.name, job.queue, job.pods, resources, least=job.least, priority=job.priority, **settings)
    return [group, *(pod | {"metadata": pod["metadata"] | {"labels": job.labels}} for pod in pods)]
