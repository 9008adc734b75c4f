"""The groups of a Ray cluster, and the size of the gang that KubeRay asks Volcano for."""

from dataclasses import dataclass
from functools import cached_property

from gangplan.kube.field import Field, Resource
from gangplan.kube.pods import container_requests
from gangplan.kube.quantity import Resources, times, total

HEAD_GROUP = "headgroup"
_CLUSTER_SPEC_KEYS = {"RayJob": "rayClusterSpec", "RayCronJob": "rayClusterSpec", "RayService": "rayClusterConfig"}
_NO_MAXIMUM = 2**31 - 1


@dataclass(eq=False)
class RayGroup:
    name: str
    spec: Field
    replicas: int
    min_replicas: int
    max_replicas: int
    hosts: int = 1
    suspended: bool = False

    @classmethod
    def of_workers(cls, spec: Field) -> "RayGroup":
        return cls(
            spec["groupName"].text,
            spec,
            spec["replicas"].integer(0),
            spec["minReplicas"].integer(0),
            spec["maxReplicas"].integer(_NO_MAXIMUM),
            spec["numOfHosts"].integer(1),
            spec["suspend"].boolean(False),
        )

    @property
    def template(self) -> Field:
        return self.spec["template"]

    @cached_property
    def pod_resources(self) -> Resources:
        return container_requests(self.template["spec"])

    def starting_pods(self, autoscaling: bool) -> int:
        """How many of its pods are in the gang."""
        if self.suspended:
            return 0
        replicas = self.min_replicas if autoscaling else min(max(self.replicas, self.min_replicas), self.max_replicas)
        return replicas * self.hosts


@dataclass(eq=False)
class RayShape:
    spec: Field
    """The RayCluster spec, wherever this kind of object keeps it."""
    head: RayGroup
    workers: tuple[RayGroup, ...]
    autoscaling: bool

    @classmethod
    def of(cls, ray: Resource) -> "RayShape":
        spec = ray_spec(ray)[key] if (key := _CLUSTER_SPEC_KEYS.get(ray.id.kind)) else ray["spec"]
        head = RayGroup(HEAD_GROUP, spec["headGroupSpec"], 1, 1, 1)
        workers = tuple(map(RayGroup.of_workers, spec["workerGroupSpecs"]))
        return cls(spec, head, workers, spec["enableInTreeAutoscaling"].boolean(False))

    @property
    def groups(self) -> tuple[RayGroup, ...]:
        return (self.head, *self.workers)

    @property
    def gang_size(self) -> int:
        return sum(group.starting_pods(self.autoscaling) for group in self.groups)

    @property
    def gang_resources(self) -> Resources:
        return total(times(group.pod_resources, group.starting_pods(self.autoscaling)) for group in self.groups)


def ray_spec(ray: Resource) -> Field:
    """The object's own spec, or that of the RayJobs that a RayCronJob makes."""
    return ray["spec"]["jobTemplate"] if ray.id.kind == "RayCronJob" else ray["spec"]


def submission_mode(ray: Resource) -> str:
    """Empty for an object that submits no job."""
    return (ray_spec(ray)["submissionMode"].text or "K8sJobMode") if ray.id.kind.endswith("Job") else ""
