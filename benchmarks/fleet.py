"""The benchmark's inputs. Scale 1 is 5,000 nodes in 625 racks under 25 spines, and 1,000 queues in 50 departments."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from tests.workloads.kuberay.objects import ray_cluster

GPU = "nvidia.com/gpu"
ALLOCATABLE = f"{{cpu: 96, memory: 1Ti, {GPU}: 8}}"
TEAMS, RACKS_PER_SPINE, NODES_PER_RACK = 19, 25, 8


@dataclass(frozen=True)
class Fleet:
    scale: int
    workloads: int = 0
    limit_factor: int = 2
    has_ranges: bool = False

    def spec(self) -> str:
        lines = [
            "apiVersion: gangplan/v1",
            "volcano: {version: v1.15.1, scheduler: {}}",
            "topologies:\n  fabric:\n    levels:",
            "      - {name: spine, label: example.com/spine}\n      - {name: rack, label: example.com/rack}",
            *(self._spines() if self.has_ranges else self._single_racks()),
            *self._queues(),
            *self._ray(),
        ]
        return "\n".join(lines) + "\n"

    def chart_values(self) -> str:
        """The same Queues and HyperNodes, for the hand-written chart beside this file."""
        racks = [f"r{rack}" for rack in range(self._racks)]
        spines = (
            f"  s{first // RACKS_PER_SPINE}: [{', '.join(racks[first : first + RACKS_PER_SPINE])}]"
            for first in range(0, self._racks, RACKS_PER_SPINE)
        )
        return "\n".join(["spines:", *spines, *self._queues()]) + "\n"

    def jobs(self, count: int) -> str:
        """Volcano Jobs of several sizes, spread over the queues."""
        return "".join(f"---\n{yaml.dump(self._job(index), Dumper=yaml.CSafeDumper)}" for index in range(count))

    def _job(self, index: int) -> dict[str, object]:
        container = {"name": "main", "image": "train", "resources": {"limits": {GPU: 2 ** (index % 4)}}}
        task = {"name": "worker", "replicas": 1 + index % 7, "template": {"spec": {"containers": [container]}}}
        return {
            "apiVersion": "batch.volcano.sh/v1alpha1",
            "kind": "Job",
            "metadata": {"name": f"job{index}", "namespace": f"team{index % TEAMS}"},
            "spec": {
                "queue": f"dept{index % self._departments}-team{index % TEAMS}",
                "networkTopology": {"mode": "hard", "highestTierAllowed": 1},
                "tasks": [task],
            },
        }

    @property
    def _racks(self) -> int:
        return 625 * self.scale

    @property
    def _departments(self) -> int:
        return 50 * self.scale

    def _single_racks(self) -> Iterator[str]:
        yield "nodes:"
        for rack in range(self._racks):
            yield f"  r{rack}:\n    count: {NODES_PER_RACK}\n    allocatable: {ALLOCATABLE}"
            yield f"    labels: {{example.com/spine: s{rack // RACKS_PER_SPINE}, example.com/rack: r{rack}}}"

    def _spines(self) -> Iterator[str]:
        yield f"nodeTypes:\n  h100:\n    allocatable: {ALLOCATABLE}\nnodes:"
        for spine, first in enumerate(range(0, self._racks, RACKS_PER_SPINE)):
            yield f"  s{spine}:\n    type: h100\n    count: {NODES_PER_RACK}"
            yield f"    labels: {{example.com/spine: s{spine}}}"
            yield f'    each: {{example.com/rack: "r{{{first}..{first + RACKS_PER_SPINE - 1}}}"}}'

    def _queues(self) -> list[str]:
        share = self._racks * NODES_PER_RACK * 8 // (self._departments * TEAMS)
        lines = ["queues:"]
        for department in range(self._departments):
            lines.append(f"  dept{department}:\n    deserved: {{{GPU}: {share * TEAMS}}}")
            lines += [
                f"  dept{department}-team{team}:\n    parent: dept{department}\n"
                f"    deserved: {{{GPU}: {share}}}\n    limit: {{{GPU}: {share * self.limit_factor}}}"
                for team in range(TEAMS)
            ]
        return lines

    def _ray(self) -> list[str]:
        lines = ["kuberay: {version: v1.7.0, batchScheduler: volcano}", "ray:"] if self.workloads else []
        for index in range(self.workloads):
            manifest = ray_cluster(gpus=2 ** (index % 4), replicas=1 + index % 7)
            lines.append(
                f"  job{index}:\n    queue: dept{index % self._departments}-team{index % TEAMS}\n"
                f"    placement: {{topology: fabric, required: rack}}\n    manifest: {json.dumps(manifest)}"
            )
        return lines


def kubectl_nodes(count: int) -> Iterator[str]:
    """As `kubectl get nodes -o yaml` prints GPU nodes: about 200 lines each, most of them of no use to a check."""
    yield "apiVersion: v1\nitems:\n"
    for index in range(count):
        yield yaml.dump([_node(index)], Dumper=yaml.CSafeDumper)
    yield "kind: List\n"


def _node(index: int) -> dict[str, object]:
    name, rack, moment = f"gpu-{index:05}", index // NODES_PER_RACK, f"2026-01-01T00:{index % 60:02}:00Z"
    labels = {f"feature.node.kubernetes.io/cpu-cpuid.FLAG{flag}": "true" for flag in range(30)} | {
        "kubernetes.io/hostname": name,
        "kubernetes.io/os": "linux",
        "example.com/spine": f"s{rack // RACKS_PER_SPINE}",
        "example.com/rack": f"r{rack}",
        "nvidia.com/gpu.product": "NVIDIA-H100-80GB-HBM3",
    }
    amounts = {"cpu": "96", "ephemeral-storage": "3844Gi", "memory": f"{1056000000 + index}Ki", GPU: "8", "pods": "110"}
    times = {"lastHeartbeatTime": moment, "lastTransitionTime": moment}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {
            "annotations": {
                "node.alpha.kubernetes.io/ttl": "0",
                "csi.volume.kubernetes.io/nodeid": f'{{"a":"{name}"}}',
            },
            "creationTimestamp": moment,
            "labels": labels,
            "name": name,
            "resourceVersion": str(10**8 + index),
            "uid": f"{index:08x}-0000-4000-8000-{index:012x}",
        },
        "spec": {"providerID": f"metal://{name}", "taints": [{"effect": "NoSchedule", "key": GPU}]},
        "status": {
            "addresses": [{"address": name, "type": "Hostname"}],
            "allocatable": dict(amounts),
            "capacity": dict(amounts),
            "conditions": [
                {**times, "message": f"kubelet reports on {kind}", "reason": "Kubelet", "status": "False", "type": kind}
                for kind in ("MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable")
            ],
            "images": [
                {"names": [f"example.com/image{n}@sha256:{n:064x}", f"example.com/image{n}:1"], "sizeBytes": 10**9 + n}
                for n in range(30)
            ],
            "nodeInfo": {"architecture": "amd64", "bootID": f"{index:032x}", "kubeletVersion": "v1.34.3"},
        },
    }
