"""Small manifests to import."""

from textwrap import dedent

import yaml

from tests.support import objects_of, plan_of

GPU = "nvidia.com/gpu"


def manifest(api_version, kind, name, metadata=None, **body):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **(metadata or {})}, **body}


def volcano_queue(name, metadata=None, **spec):
    return manifest("scheduling.volcano.sh/v1beta1", "Queue", name, metadata, spec=spec)


def kai_queue(name, **spec):
    return manifest("scheduling.run.ai/v2", "Queue", name, spec=spec)


def node(name, labels=None, **allocatable):
    metadata = {"labels": {"kubernetes.io/hostname": name, **(labels or {})}}
    return manifest("v1", "Node", name, metadata, status={"allocatable": allocatable or {"cpu": "8"}})


def conf(text, name="volcano-scheduler-configmap"):
    data = {"volcano-scheduler.conf": dedent(text)}
    return manifest("v1", "ConfigMap", name, {"namespace": "volcano-system"}, data=data)


def conf_with(*plugins, actions="allocate", **sections):
    tiers = [{"plugins": [{"name": "gang"}, {"name": "predicates"}, *plugins]}]
    return conf(yaml.safe_dump({"actions": actions, "tiers": tiers, **sections}))


def ray_cluster(name, labels, namespace="ml", **pod):
    template = {"spec": {"containers": [{"name": "ray", "image": "ray:2"}], **pod}}
    spec = {"headGroupSpec": {"template": template}}
    return manifest("ray.io/v1", "RayCluster", name, {"namespace": namespace, "labels": labels}, spec=spec)


def rendered(spec):
    """Keyed like `Queue/research`."""
    return objects_of(plan_of("apiVersion: gangplan/v1\n" + dedent(spec)))
