"""Queues, nodes and topologies as plain objects, and short ways to check them."""

import yaml

from gangplan.rules import all_checks
from gangplan.rules.engine import run_checks
from tests.support import cluster_from

GPU = "nvidia.com/gpu"
NESTED = {"name": "capacity", "enableHierarchy": True}
LENIENT = {"name": "nodegroup", "arguments": {"strict": False}}
LIVE = {"uid": "0", "resourceVersion": "1"}
_OTHER_AREAS = {"policies", "scheduler", "scheduler_names", "silencing", "workloads"}
_LISTS = {
    "required": ("nodeGroupAffinity", "required"),
    "preferred": ("nodeGroupAffinity", "preferred"),
    "forbidden": ("nodeGroupAntiAffinity", "required"),
    "avoided": ("nodeGroupAntiAffinity", "preferred"),
}


def manifest(api_version, kind, name, metadata=None, **rest):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **(metadata or {})}, **rest}


def queue(name, metadata=None, **spec):
    if "guarantee" in spec:
        spec["guarantee"] = {"resource": spec["guarantee"]}
    return manifest("scheduling.volcano.sh/v1beta1", "Queue", name, metadata, spec=spec)


def groups(**lists):
    affinity = {}
    for key, names in lists.items():
        side, strength = _LISTS[key]
        affinity.setdefault(side, {})[f"{strength}DuringSchedulingIgnoredDuringExecution"] = names
    return affinity


def kai_queue(name, parent="", pool=None, **resources):
    """Each resource is a quota and a limit, or the map itself."""
    given = dict.fromkeys(("cpu", "gpu", "memory"), (-1, -1)) | resources
    resources = {
        key: each if isinstance(each, dict) else {"quota": each[0], "limit": each[1], "overQuotaWeight": 1}
        for key, each in given.items()
    }
    metadata = {"labels": {"kai.scheduler/node-pool": pool}} if pool else None
    spec = {"parentQueue": parent, "resources": resources}
    return manifest("scheduling.run.ai/v2", "Queue", name, metadata, spec=spec)


def node(name, labels=None, *, group=None, gpus=8):
    labels = (labels or {}) | ({"volcano.sh/nodegroup-name": group} if group else {})
    return manifest("v1", "Node", name, {"labels": labels}, status={"allocatable": {"cpu": 64, GPU: gpus}})


def conf(*plugins):
    entries = [{"name": each} if isinstance(each, str) else each for each in ("gang", "predicates", *plugins)]
    text = yaml.safe_dump({"actions": "enqueue, allocate", "tiers": [{"plugins": entries}]})
    return manifest("v1", "ConfigMap", "scheduler", data={"volcano-scheduler.conf": text})


def discovery(*labels):
    levels = [{"nodeLabel": label} for label in (*labels, "kubernetes.io/hostname")]
    source = {"source": "label", "enabled": True, "config": {"networkTopologyTypes": {"fabric": levels}}}
    text = yaml.safe_dump({"networkTopologyDiscovery": [source]})
    return manifest("v1", "ConfigMap", "controller", data={"volcano-controller.conf": text})


def hypernode(name, tier, *members, **spec):
    return manifest(
        "topology.volcano.sh/v1alpha1", "HyperNode", name, spec={"tier": tier, "members": [*members], **spec}
    )


def named(name, type="Node"):
    return {"type": type, "selector": {"exactMatch": {"name": name}}}


def matching(pattern):
    return {"type": "Node", "selector": {"regexMatch": {"pattern": pattern}}}


def labelled(**selector):
    return {"type": "Node", "selector": {"labelMatch": selector}}


def topology(*levels):
    levels = [{"nodeLabel": each} if isinstance(each, str) else each for each in levels]
    return manifest("kai.scheduler/v1alpha1", "Topology", "fabric", spec={"levels": levels})


def shard(name, **spec):
    return manifest("kai.scheduler/v1", "SchedulingShard", name, spec=spec)


def cluster_with(*objects, **versions):
    return cluster_from(yaml.safe_dump_all(objects), **versions)


def object_findings(cluster):
    """Those of the rules about queues, topologies and objects."""
    ids = {each.rule.id for each in all_checks() if _OTHER_AREAS.isdisjoint(each.search.__module__.split("."))}
    return list(run_checks((each for each in all_checks() if each.rule.id in ids), cluster))


def findings(*objects, **versions):
    return sorted(f"{each.severity} {each.rule}" for each in object_findings(cluster_with(*objects, **versions)))
