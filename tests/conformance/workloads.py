"""Small workloads, as plain manifests."""

GPU = "nvidia.com/gpu"


def template(resources, **spec):
    container = {"name": "main", "image": "none", "resources": {"limits": resources}}
    return {"metadata": {}, "spec": {"containers": [container], **spec}}


def gang(name, queue, size, resources, *, least=None, scheduler="volcano", priority=None, **pod_group):
    """A Volcano PodGroup and its pods, of which `least` must start together."""
    classed = {"priorityClassName": priority} if priority else {}
    least = least or size
    needed = {resource: amount * least for resource, amount in resources.items()}
    spec = {"queue": queue, "minMember": least, "minResources": needed, **classed, **pod_group}
    annotations = {"scheduling.k8s.io/group-name": name, "scheduling.volcano.sh/queue-name": queue}
    pod = {"apiVersion": "v1", "kind": "Pod", **template(resources, schedulerName=scheduler, **classed)}
    return [
        {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "PodGroup", "metadata": {"name": name}, "spec": spec},
        *(pod | {"metadata": {"name": f"{name}-{index}", "annotations": annotations}} for index in range(size)),
    ]


def deployment(name, queue, replicas, resources):
    """It asks for `volcano`, and leaves its PodGroup to Volcano's controller."""
    metadata = {"labels": {"app": name}, "annotations": {"scheduling.volcano.sh/queue-name": queue}}
    spec = {
        "replicas": replicas,
        "selector": {"matchLabels": {"app": name}},
        "template": template(resources, schedulerName="volcano") | {"metadata": metadata},
    }
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec}


def ray_cluster(name, resources, **replicas):
    """A head and a worker group for each keyword, with pods of one size."""
    groups = [
        {"groupName": group, "replicas": count, "template": template(resources)} for group, count in replicas.items()
    ]
    spec = {"headGroupSpec": {"template": template(resources)}, "workerGroupSpecs": groups}
    metadata = {"name": name, "namespace": "default"}
    return {"apiVersion": "ray.io/v1", "kind": "RayCluster", "metadata": metadata, "spec": spec}


def pool(count, labels=None, gpus=8):
    """An entry of a spec's `nodes`."""
    return {"count": count, "labels": labels or {}, "allocatable": {"cpu": 64, "memory": "512Gi", GPU: gpus}}


def pools_of(nodes):
    """Nodes are named after their pool, like `r1-0`."""
    return {node.rpartition("-")[0] for node in nodes}
