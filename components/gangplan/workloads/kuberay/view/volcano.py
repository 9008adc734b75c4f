"""Ray on Volcano: through the operator's own integration, or as plain pods."""

from collections.abc import Iterable, Iterator

from gangplan.findings import did_you_mean
from gangplan.kube.field import Field
from gangplan.kube.go_values import parse_integer
from gangplan.kube.pods import container_requests
from gangplan.kube.quantity import Resources, format_resources, times, total
from gangplan.schedulers.volcano.names import (
    BASE_SCHEDULER,
    TIER_KEYS,
    TOPOLOGY_MODE,
    TOPOLOGY_TIER,
    VOLCANO_QUEUE_KEY,
    VOLCANO_QUEUE_KEYS,
)
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration, network_topology
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.cluster import Cluster
from gangplan.view.obstacles import Obstacle, Obstacles, Reason
from gangplan.view.places import Places, Setting
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Workload, first_set, implied
from gangplan.workloads.kuberay.names import RAY_CLUSTER, RAY_CRON_JOB, RAY_JOB, RAY_PRIORITY_CLASS
from gangplan.workloads.kuberay.shape import RayShape, ray_spec, submission_mode
from gangplan.workloads.kuberay.view.rejections import RayCause
from gangplan.workloads.kuberay.view.roles import SUBMITTER_REQUESTS

_MODES = ("hard", "soft")


class RayPodsOnVolcano(VolcanoIntegration):
    """Under an operator with no batch scheduler."""

    def settings(self) -> Iterator[Setting]:
        if self.workload.resource.id.group_kind != RAY_CRON_JOB:  # which has no right place for any key
            yield from super().settings()

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        return ()


class RayOnVolcano(RayPodsOnVolcano):
    makes_pod_group = True
    sets_scheduler_name = True
    tier_place = f"the label {TOPOLOGY_TIER}"
    queue_label_place = "its labels"

    def queue(self) -> Field:
        return first_set([self.workload.labels[VOLCANO_QUEUE_KEY]], implied(self.workload.resource, DEFAULT))

    def priority_class(self) -> Field:
        return self.workload.labels[RAY_PRIORITY_CLASS]

    def pod_group_name(self) -> str:
        return f"ray-{self.workload.name}-pg"

    def pod_group(self) -> PodGroup:
        cluster, workload, kuberay = self.cluster, self.workload, self.cluster.releases["kuberay"]
        shape, kind = RayShape.of(workload.resource), workload.resource.id.group_kind
        size = {
            "minMember": shape.gang_size,
            "minResources": format_resources(_ray_resources(cluster, workload, shape)),
        }
        if workload.pod_group:  # the operator changes nothing else in a PodGroup that exists
            return self.written_pod_group(workload.pod_group, **size)
        topology = None
        if (mode := workload.labels[TOPOLOGY_MODE]) and kuberay.has("topology-labels"):
            topology = network_topology(cluster, mode, mode.text, workload.labels[TOPOLOGY_TIER])
        has_own_name = kind == RAY_CLUSTER or (kind == RAY_JOB and kuberay.has("job-pod-group"))
        name = self.pod_group_name() if has_own_name else f"ray-{workload.name}-<suffix>-pg"
        return self.named(name, size | {"networkTopology": topology})

    def rejections(self) -> Iterable[Reason]:
        copies_labels = not self.workload.pod_group and self.cluster.releases["kuberay"].has("topology-labels")
        return _topology_labels(self.workload) if copies_labels else ()

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        yield Setting(VOLCANO_QUEUE_KEY, [places.labels], VOLCANO_QUEUE_KEYS)
        yield Setting(RAY_PRIORITY_CLASS, [places.labels])
        yield Setting(TOPOLOGY_MODE, [places.labels])
        yield Setting(TOPOLOGY_TIER, [places.labels], TIER_KEYS)

    def scheduler_names(self) -> Iterable[Field]:
        return [implied(self.workload.resource, BASE_SCHEDULER)]

    def pods_name_their_queue(self) -> bool:
        return bool(self.workload.labels[VOLCANO_QUEUE_KEY].text) or super().pods_name_their_queue()


def _ray_resources(cluster: Cluster, workload: Workload, shape: RayShape) -> Resources:
    """Unlike minMember, this does not hold `replicas` between its bounds."""
    parts = [
        times(group.pod_resources, (group.min_replicas if shape.autoscaling else group.replicas) * group.hosts)
        for group in shape.groups
        if not group.suspended
    ]
    mode = submission_mode(workload.resource) if cluster.releases["kuberay"].has("job-pod-group") else ""
    template = ray_spec(workload.resource)["submitterPodTemplate"]
    if mode == "K8sJobMode" and template:
        return total([*parts, container_requests(template["spec"])])
    return total([*parts, SUBMITTER_REQUESTS if mode in ("K8sJobMode", "SidecarMode") else {}])


def _topology_labels(workload: Workload) -> Obstacles:
    mode, tier = workload.labels[TOPOLOGY_MODE], workload.labels[TOPOLOGY_TIER]
    if mode.text not in ("", *_MODES):
        reason = f"gets no PodGroup and no pods, since {TOPOLOGY_MODE} is {mode.text}"
        yield Obstacle(RayCause.TOPOLOGY_LABEL, mode, reason, did_you_mean(mode.text, _MODES, "use hard or soft"))
    if mode and tier and ((number := parse_integer(tier.text)) is None or number < 0):
        reason = f"gets no PodGroup and no pods, since {TOPOLOGY_TIER} is {tier.text or 'empty'}"
        yield Obstacle(RayCause.TOPOLOGY_LABEL, tier, reason, 'write the number of a tier, such as "1"')
