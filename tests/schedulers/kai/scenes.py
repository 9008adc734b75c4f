"""Small KAI clusters that both the rules and KAI's own programs are asked about."""

from typing import NamedTuple

import yaml

from gangplan.analysis.verdicts import verdicts
from tests.queue_objects import cluster_with, kai_queue, manifest, shard
from tests.support import findings_of

GPU = "nvidia.com/gpu"
SKIP, JOIN = {"kai.scheduler/skip-podgrouper": "true"}, {"pod-group-name": "mine"}
FLAT = {"full-hierarchy-fairness": "false"}
SIDECAR = {"name": "proxy", "image": "none", "restartPolicy": "Always", "resources": {"requests": {"cpu": 1}}}


class Reported(NamedTuple):
    rule: str
    line: str
    words: str


def template(gpus=0, cpu=0, labels=None, annotations=None, scheduler="kai-scheduler", **spec):
    limits = {name: amount for name, amount in ((GPU, gpus), ("cpu", cpu)) if amount}
    container = {"name": "main", "image": "none", "resources": {"limits": limits}}
    metadata = {"labels": labels or {}, "annotations": annotations or {}}
    return {"metadata": metadata, "spec": {"schedulerName": scheduler, "containers": [container], **spec}}


def pod(name, queue="team", labels=None, **settings):
    made = template(labels={"kai.scheduler/queue": queue, **(labels or {})}, **settings)
    return manifest("v1", "Pod", name, {"namespace": "default", **made["metadata"]}, spec=made["spec"])


def pod_group(size, queue="team"):
    spec = {"queue": queue, "minMember": size}
    return manifest("scheduling.run.ai/v2alpha2", "PodGroup", "mine", {"namespace": "default"}, spec=spec)


def ray_cluster(annotations, on_head=JOIN, on_workers=JOIN):
    head = {"rayStartParams": {}, "template": template(annotations=on_head)}
    workers = {"groupName": "gpuWorkers", "replicas": 2, "maxReplicas": 2, "rayStartParams": {}}
    spec = {"headGroupSpec": head, "workerGroupSpecs": [workers | {"template": template(1, annotations=on_workers)}]}
    return manifest("ray.io/v1", "RayCluster", "ray", {"namespace": "default", "annotations": annotations}, spec=spec)


def hierarchy():
    """Each queue has a pod of its own name, which asks for more than `dept` allows."""
    queues = [
        kai_queue("dept", gpu=(2, 2)),
        kai_queue("middle", "dept", gpu=(2, 8)),
        kai_queue("team", "middle", gpu=(2, 8)),
        kai_queue("orphan", "gone", gpu=(2, 8)),
        kai_queue("solo", gpu=(2, 8)),
    ]
    return [*queues, *(pod(each["metadata"]["name"], each["metadata"]["name"], gpus=3) for each in queues)]


def flat_shard():
    return shard("default", args=FLAT)


def device_class(**spec):
    selector = {"cel": {"expression": 'device.driver == "gpu.nvidia.com"'}}
    return manifest("resource.k8s.io/v1", "DeviceClass", "gpu.nvidia.com", spec={"selectors": [selector], **spec})


def resource_slice(node, count, driver="gpu.nvidia.com"):
    pool = {"name": node, "generation": 1, "resourceSliceCount": 1}
    devices = [{"name": f"gpu-{index}"} for index in range(count)]
    spec = {"driver": driver, "nodeName": node, "pool": pool, "devices": devices}
    return manifest("resource.k8s.io/v1", "ResourceSlice", f"{node}-{driver}", spec=spec)


def answers(*objects, **versions):
    return {workload.name: each.answer for workload, each in verdicts(cluster_with(*objects, **versions)).items()}


def reported(*objects, **versions):
    """Each finding's severity and rule, the line that it points at, and its words."""
    lines = (text := yaml.safe_dump_all(objects)).splitlines()
    return [
        Reported(f"{each.severity} {each.rule}", lines[each.position.line - 1].strip(), f"{each.message}; {each.fix}")
        for each in findings_of(text, **versions)
    ]
