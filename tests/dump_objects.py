"""Short ways to write the dump of a running cluster."""

import json
from dataclasses import dataclass

from tests.support import cluster_from
from tests.workload_objects import GPU

NOW = "2026-03-02T12:00:00Z"


def live(api_version, kind, name, metadata=None, **fields):
    metadata = {"name": name, "uid": f"{kind}-{name}", "creationTimestamp": NOW, **(metadata or {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def owned_by(owner):
    """From `Kind/name`."""
    return {"ownerReferences": [dict(zip(("kind", "name"), owner.split("/"), strict=True), controller=True)]}


def node(name, gpu=8, cpu=64, ready="True", labels=None, **spec):
    status = {
        "allocatable": {"cpu": str(cpu), "memory": "512Gi", "pods": "110", GPU: str(gpu)},
        "conditions": [{"type": "Ready", "status": ready, "lastHeartbeatTime": NOW}],
    }
    return live(
        "v1", "Node", name, {"labels": {"kubernetes.io/hostname": name, **(labels or {})}}, spec=spec, status=status
    )


def pod(name, on=None, gpu=0, cpu=1, phase=None, metadata=None, **spec):
    requests = {"cpu": str(cpu)} | ({GPU: str(gpu)} if gpu else {})
    spec = {"containers": [{"name": "main", "resources": {"requests": requests}}], "nodeName": on, **spec}
    status = {"phase": phase or ("Running" if on else "Pending")}
    return live("v1", "Pod", name, {"namespace": "ml", **(metadata or {})}, spec=spec, status=status)


@dataclass
class Scheduler:
    name: str
    api_version: str
    key: str

    def job(self, name, *nodes, queue="research", gpu=8, cpu=1, pods=None, metadata=None, phase=None, **spec):
        """A PodGroup with a pod for each of the nodes. None stands for a pod that is pending."""
        amounts = {"cpu": str(cpu * len(nodes)), GPU: str(gpu * len(nodes))}
        usual = {"minMember": len(nodes)} | ({"minResources": amounts} if self is VOLCANO else {})
        status = {"phase": phase or ("Running" if any(nodes) else "Inqueue")} if self is VOLCANO else {}
        metadata = {"namespace": "ml", **(metadata or {})}
        group = live(
            self.api_version, "PodGroup", name, metadata, spec={"queue": queue, **usual, **spec}, status=status
        )
        own = {"schedulerName": self.name, **(pods or {})}
        own["metadata"] = own.get("metadata", {}) | {"namespace": metadata["namespace"]}
        own["metadata"]["annotations"] = own["metadata"].get("annotations", {}) | {self.key: name}
        return [group, *(pod(f"{name}-{index}", on, gpu, cpu, **own) for index, on in enumerate(nodes))]


VOLCANO = Scheduler("volcano", "scheduling.volcano.sh/v1beta1", "scheduling.k8s.io/group-name")
KAI = Scheduler("kai-scheduler", "scheduling.run.ai/v2alpha2", "pod-group-name")


def dump_text(*objects):
    """Each argument is an object or a list of them."""
    items = [item for each in objects for item in (each if isinstance(each, list) else [each])]
    return json.dumps({"apiVersion": "v1", "items": items, "kind": "List"})


def dump(*objects, **versions):
    return cluster_from(dump_text(*objects), **versions)
