"""Short ways to write workloads and the clusters that they run on."""

import yaml

from tests.support import cluster_from, findings_of

GPU = "nvidia.com/gpu"
VOLCANO_QUEUE, KAI_QUEUE = "volcano.sh/queue-name", "kai.scheduler/queue"
MODE, TIER = "volcano.sh/network-topology-mode", "volcano.sh/network-topology-highest-tier-allowed"
TOPOLOGY, REQUIRED = "kai.scheduler/topology", "kai.scheduler/topology-required-placement"
PREFERRED = "kai.scheduler/topology-preferred-placement"
ON_KAI, ON_VOLCANO = {"batch_scheduler": "kai-scheduler"}, {"batch_scheduler": "volcano"}


def cluster_with(*objects, **settings):
    return cluster_from(yaml.safe_dump_all(objects), **settings)


def findings_on(*objects, **settings):
    return findings_of(yaml.safe_dump_all(objects), **settings)


def manifest(api_version, kind, name, labels=None, annotations=None, owner=None, **fields):
    metadata = {"name": name, "labels": labels or {}, "annotations": annotations or {}}
    if owner:
        metadata["ownerReferences"] = [dict(zip(("kind", "name"), owner.split("/"), strict=True))]
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def template(gpu=0, cpu=0, labels=None, annotations=None, **spec):
    requests = {name: amount for name, amount in ((GPU, gpu), ("cpu", cpu)) if amount}
    resources = {"requests": requests} | ({"limits": {GPU: gpu}} if gpu else {})
    containers = [{"name": "main", "image": "app", "resources": resources}]
    metadata = {"labels": labels or {}, "annotations": annotations or {}}
    return {"metadata": metadata, "spec": {"containers": containers, **spec}}


def workers(replicas, pod=None, name="workers", **fields):
    return {"groupName": name, "replicas": replicas, "template": pod or template(cpu=1), **fields}


def ray_spec(*groups, head=None, autoscaling=False):
    head_group = {"template": head or template(cpu=1)}
    return {"headGroupSpec": head_group, "workerGroupSpecs": list(groups), "enableInTreeAutoscaling": autoscaling}


def ray_cluster(*groups, head=None, autoscaling=False, name="train", **metadata):
    spec = ray_spec(*groups, head=head, autoscaling=autoscaling)
    return manifest("ray.io/v1", "RayCluster", name, spec=spec, **metadata)


def ray_job(*groups, labels=None, **spec):
    return manifest("ray.io/v1", "RayJob", "train", labels, spec={"rayClusterSpec": ray_spec(*groups), **spec})


def volcano_job(*tasks, **spec):
    return manifest("batch.volcano.sh/v1alpha1", "Job", "train", spec={"tasks": list(tasks), **spec})


def task(name, replicas, pod, **fields):
    return {"name": name, "replicas": replicas, "template": pod, **fields}


def deployment(pod, replicas=1, **metadata):
    return manifest("apps/v1", "Deployment", "serve", spec={"replicas": replicas, "template": pod}, **metadata)


def pod_group(name="train", owner=None, **spec):
    return manifest("scheduling.volcano.sh/v1beta1", "PodGroup", name, owner=owner, spec=spec)


def volcano_queue(name="research", **spec):
    return manifest("scheduling.volcano.sh/v1beta1", "Queue", name, spec=spec)


def kai_queue(name="research", quota=-1, limit=-1, parent=None):
    resources = {each: {"quota": -1, "limit": -1, "overQuotaWeight": 1} for each in ("cpu", "memory")}
    resources["gpu"] = {"quota": quota, "limit": limit, "overQuotaWeight": 1}
    return manifest("scheduling.run.ai/v2", "Queue", name, spec={"resources": resources, "parentQueue": parent})


def node(name, gpu=8, cpu=64, taints=(), **labels):
    allocatable = {"cpu": cpu, "memory": "512Gi", GPU: gpu}
    return manifest("v1", "Node", name, labels, spec={"taints": list(taints)}, status={"allocatable": allocatable})


def racks(*sizes, zone="z1"):
    return [
        node(f"{zone}-r{rack}-{index}", zone=zone, rack=f"r{rack}")
        for rack, size in enumerate(sizes, start=1)
        for index in range(size)
    ]


def kai_topology():
    levels = [{"nodeLabel": "zone"}, {"nodeLabel": "rack"}]
    return manifest("kai.scheduler/v1alpha1", "Topology", "fabric", spec={"levels": levels})


def hypernode(rack):
    member = {"type": "Node", "selector": {"labelMatch": {"matchLabels": {"rack": rack}}}}
    spec = {"tier": 1, "tierName": "rack", "members": [member]}
    return manifest("topology.volcano.sh/v1alpha1", "HyperNode", rack, spec=spec)


def conf(*plugins, actions="enqueue, allocate, backfill"):
    tier = {"plugins": [each if isinstance(each, dict) else {"name": each} for each in ("gang", *plugins)]}
    text = yaml.safe_dump({"actions": actions, "tiers": [tier]})
    return manifest("v1", "ConfigMap", "volcano-scheduler-configmap", data={"volcano-scheduler.conf": text})
