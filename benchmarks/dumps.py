"""Clusters as kubectl prints them. Scale 1 is 5,000 nodes in racks of 8, no two with quite the same memory."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from benchmarks.fleet import GPU, NODES_PER_RACK

Object = dict[str, Any]

_VOLCANO = "scheduling.volcano.sh/v1beta1"
_HYPERNODES = "topology.volcano.sh/v1alpha1"
_CONF = """actions: allocate, backfill
tiers:
- plugins: [{name: gang}, {name: predicates}, {name: capacity}, {name: nodeorder}, {name: network-topology-aware}]
"""
_ZONES = 5
_TIER = "volcano.sh/network-topology-highest-tier-allowed"
_IN_RACK = {
    "volcano": {"volcano.sh/network-topology-mode": "hard", _TIER: "1"},
    "kai": {"kai.scheduler/topology": "fabric", "kai.scheduler/topology-required-placement": "rack"},
}


@dataclass(frozen=True)
class Dump:
    scale: float
    scheduler: str = "volcano"
    has_topology: bool = False

    @property
    def flags(self) -> list[str]:
        return ["--batch-scheduler", "kai-scheduler" if self.scheduler == "kai" else "volcano"]

    def shapes(self) -> Iterator[Object]:
        """Ray clusters that each have a shape of pod of their own. Some are too large for a rack."""
        yield from self._cluster()
        for index in range(self._scaled(500)):
            yield self._ray(index, [self._group(index, replicas=1 + index % 12)], self._in_rack)

    def selectors(self) -> Iterator[Object]:
        """The same, each for one rack, which has a taint of its own."""
        yield from self._cluster(is_tainted=True)
        for index in range(self._scaled(500)):
            tolerations = [{"key": f"rack{index}", "operator": "Exists"}]
            group = self._group(index, 1 + index % 12, nodeSelector={"rack": f"r{index}"}, tolerations=tolerations)
            yield self._ray(index, [group], self._in_rack)

    def groups(self) -> Iterator[Object]:
        """One Ray cluster of many groups. With a topology, KAI holds each to a rack, and Volcano all to a zone."""
        yield from self._cluster()
        groups = [self._group(index, replicas=1 + index % 8) for index in range(self._scaled(200))]
        if self.scheduler == "volcano":
            yield self._ray(0, groups, self._in_rack and self._in_rack | {_TIER: "2"})
            return
        for group in groups:
            group["template"]["metadata"] = {"annotations": self._in_rack}
        yield self._ray(0, groups, {})

    def busy(self) -> Iterator[Object]:
        """Three running jobs on each node, and one that waits in each queue."""
        yield from self._cluster()
        queues = self._scaled(500)
        for index in range(self._scaled(5000)):
            for slot, gpus in enumerate((4, 2, 2 if index % NODES_PER_RACK else 1)):
                yield from _job(f"run{index}-{slot}", f"team{(index + slot) % queues}", gpus, f"node{index}")
        for index in range(queues):
            yield from _job(f"wait{index}", f"team{index}", 8, None, cpu=8 + index % 80)

    def pods(self) -> Iterator[Object]:
        """Pods with as much in them as real ones have."""
        return map(_running_pod, range(self._scaled(5000)))

    @property
    def _in_rack(self) -> dict[str, str]:
        return _IN_RACK[self.scheduler] if self.has_topology else {}

    def _scaled(self, count: int) -> int:
        return round(count * self.scale)

    def _cluster(self, *, is_tainted: bool = False) -> Iterator[Object]:
        yield from self._kai() if self.scheduler == "kai" else self._volcano()
        for index in range(self._scaled(5000)):
            name, rack = f"node{index}", index // NODES_PER_RACK
            amounts = {
                "cpu": "96",
                "memory": f"{1_056_000_000 + index * 7919 % 100_003 * 4}Ki",
                "pods": "110",
                GPU: "8",
            }
            labels = {"kubernetes.io/hostname": name, "rack": f"r{rack}"}
            taints = [{"key": f"rack{rack}", "effect": "NoSchedule"}] if is_tainted and rack else []
            status = {"allocatable": amounts, "conditions": [{"type": "Ready", "status": "True"}]}
            yield _object("v1", "Node", name, {"labels": labels}, spec={"taints": taints}, status=status)

    def _volcano(self) -> Iterator[Object]:
        data = {"volcano-scheduler.conf": _CONF}
        yield _object("v1", "ConfigMap", "volcano-scheduler-configmap", {"namespace": "volcano-system"}, data=data)
        for index in range(self._scaled(500)):
            yield _object(_VOLCANO, "Queue", f"team{index}", {}, spec={"deserved": {GPU: "72"}})
        if self.has_topology:
            yield from self._hypernodes(range(-(-self._scaled(5000) // NODES_PER_RACK)))

    def _hypernodes(self, racks: range) -> Iterator[Object]:
        for zone in range(_ZONES):
            inner = [{"type": "HyperNode", "selector": {"exactMatch": {"name": f"r{n}"}}} for n in racks[zone::_ZONES]]
            yield _object(_HYPERNODES, "HyperNode", f"z{zone}", {}, spec={"tier": 2, "members": inner})
        for rack in racks:
            members = [{"type": "Node", "selector": {"labelMatch": {"matchLabels": {"rack": f"r{rack}"}}}}]
            spec = {"tier": 1, "members": members}
            yield _object(_HYPERNODES, "HyperNode", f"r{rack}", {}, spec=spec)

    def _kai(self) -> Iterator[Object]:
        resources = {name: {"quota": -1, "limit": -1, "overQuotaWeight": 1} for name in ("cpu", "gpu", "memory")}
        for index in range(self._scaled(500)):
            yield _object("scheduling.run.ai/v2", "Queue", f"team{index}", {}, spec={"resources": resources})
        if self.has_topology:
            yield _object("kai.scheduler/v1alpha1", "Topology", "fabric", {}, spec={"levels": [{"nodeLabel": "rack"}]})

    def _group(self, index: int, replicas: int, **spec: Any) -> Object:
        amounts = {"cpu": str(4 + index % 7), "memory": f"{16_000 + index * 37}Mi", GPU: str(2 ** (index % 4))}
        sizes = dict.fromkeys(("replicas", "minReplicas", "maxReplicas"), replicas)
        return {"groupName": f"group{index}", **sizes, "template": {"spec": _pod_spec(amounts) | spec}}

    def _ray(self, index: int, groups: list[Object], placement: dict[str, str]) -> Object:
        queue = {"kai.scheduler/queue" if self.scheduler == "kai" else "volcano.sh/queue-name": f"team{index}"}
        metadata = (
            {"labels": queue, "annotations": placement} if self.scheduler == "kai" else {"labels": queue | placement}
        )
        head = {"template": {"spec": groups[0]["template"]["spec"] | _pod_spec({"cpu": "2", "memory": "8Gi"})}}
        spec = {"headGroupSpec": head, "workerGroupSpecs": groups}
        return _object("ray.io/v1", "RayCluster", f"ray{index}", metadata, spec=spec)


def write_list(file: Path, items: Iterable[Object]) -> Path:
    """As JSON or YAML, by the file's name. Piece by piece, since Linux counts this process's peak in its children's."""
    start, between, end = '{\n    "apiVersion": "v1",\n    "items": [\n', ",\n", '\n    ],\n    "kind": "List"\n}\n'
    printed: Callable[[Object], str] = _as_json
    if file.suffix == ".yaml":
        start, between, end, printed = "apiVersion: v1\nitems:\n", "", "kind: List\n", _as_yaml
    with file.open("w") as stream:
        stream.write(start)
        stream.writelines((between if index else "") + printed(item) for index, item in enumerate(items))
        stream.write(end)
    return file


def _as_json(item: Object) -> str:
    return indent(json.dumps(item, indent=4), " " * 8)


def _as_yaml(item: Object) -> str:
    return str(yaml.dump([json.loads(json.dumps(item))], Dumper=yaml.CSafeDumper))  # a copy, which has no aliases


def _object(api_version: str, kind: str, name: str, metadata: Object, **body: Any) -> Object:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **metadata}, **body}


def _pod_spec(amounts: dict[str, str], **container: Any) -> Object:
    resources = {"requests": amounts, "limits": amounts}
    return {"containers": [{"name": "main", "image": "example.com/trainer:1", "resources": resources, **container}]}


def _job(name: str, queue: str, gpus: int, node: str | None, cpu: int = 8) -> list[Object]:
    status, amounts = {"phase": "Running" if node else "Pending"}, {"cpu": str(cpu), "memory": "64Gi", GPU: str(gpus)}
    group = {"queue": queue, "minMember": 1, "minResources": amounts}
    metadata = {"namespace": queue, "annotations": {"scheduling.k8s.io/group-name": name}}
    spec = _pod_spec(amounts, env=[{"name": f"SETTING_{index}", "value": name} for index in range(12)])
    spec |= {"schedulerName": "volcano", **({"nodeName": node} if node else {})}
    return [
        _object(_VOLCANO, "PodGroup", name, {"namespace": queue}, spec=group, status=status),
        _object("v1", "Pod", f"{name}-0", metadata, spec=spec, status=status),
    ]


def _running_pod(index: int) -> Object:
    pod, moment = _job(f"run{index}", f"team{index % 50}", 1, f"node{index // 8}")[1], "2026-01-01T00:00:00Z"
    volumes = [f"volume{number}" for number in range(6)]
    pod["metadata"] |= {"creationTimestamp": moment, "labels": {f"label{n}": f"run{index}" for n in range(10)}}
    pod["spec"]["containers"][0]["volumeMounts"] = [{"mountPath": f"/mnt/{name}", "name": name} for name in volumes]
    pod["spec"]["volumes"] = [{"name": name, "configMap": {"defaultMode": 420, "name": name}} for name in volumes]
    pod["spec"]["tolerations"] = [
        {"effect": "NoExecute", "key": f"node.kubernetes.io/{state}", "operator": "Exists", "tolerationSeconds": 300}
        for state in ("not-ready", "unreachable")
    ]
    pod["status"]["conditions"] = [
        {"lastProbeTime": None, "lastTransitionTime": moment, "status": "True", "type": kind}
        for kind in ("PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled")
    ]
    ids = {"containerID": f"containerd://{index:064x}", "imageID": f"example.com/trainer@sha256:{0:064x}"}
    pod["status"]["containerStatuses"] = [{**ids, "name": "main", "state": {"running": {"startedAt": moment}}}]
    return pod
