"""Whether the installation and the nodes can ever give a pod its part of a GPU."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from gangplan.analysis.fit.gangs import Member
from gangplan.kube.nodes import DraNode, Node
from gangplan.schedulers.kai.analysis.eligible_nodes import kai_eligible_nodes
from gangplan.schedulers.kai.names import GPU_MEMORY_LABEL, KAI_GPU_FRACTION, MEBIBYTE, PARTIAL, WHOLE_GPU
from gangplan.schedulers.kai.view.gpu_shares import GpuShare, gpu_share
from gangplan.schedulers.kai.view.installation import GPU_SHARING, turned_off
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import NodeSet, all_nodes, may_grow
from gangplan.view.obstacles import Obstacle
from gangplan.view.workload import Workload

_MIG_STRATEGIES = ("single", "mixed")


class ShareCause(Enum):
    SHARING_OFF = auto()
    NO_NODE = auto()


class _Lack(NamedTuple):
    what: str
    fix: str
    is_certain: bool = True
    """False for what an agent on the node adds once it runs."""


def share_obstacles(cluster: Cluster, workload: Workload, members: Sequence[Member]) -> Iterator[Obstacle]:
    """One that stops only pods beyond the gang's minimum is not certain."""
    needed = {each.role for each in members if each.least}
    for role in workload.roles:
        if not (share := gpu_share(role)):
            continue
        if off := turned_off(cluster, GPU_SHARING):
            key = "kai.gpuSharing" if off.at.resource.annotations[PARTIAL] and cluster.from_spec else off.key
            reason = f"has {share}, but KAI is installed without GPU sharing, so its webhook refuses the pods"
            yield Obstacle(
                ShareCause.SHARING_OFF, share.at, reason, f"set {key} to true", off.is_certain and role in needed
            )
        eligible = kai_eligible_nodes(cluster, workload.queue.text)
        if (nodes := eligible.nodes if eligible else all_nodes(cluster)) and (lack := _lack(share, nodes)):
            where = "" if len(nodes) == len(all_nodes(cluster)) else " of its pool"
            reason = f"has {share}, but no node{where} has {lack.what}"
            is_certain = lack.is_certain and role in needed and not may_grow(cluster)
            yield Obstacle(ShareCause.NO_NODE, share.at, reason, lack.fix, is_certain)


def _lack(share: GpuShare, among: NodeSet) -> _Lack | None:
    if not (nodes := [node for node in among if node.allocatable.get(WHOLE_GPU)]):
        return _Lack(WHOLE_GPU, "add GPU nodes, or install their device plugin", is_certain=False)
    if not (nodes := list(filter(_can_share, nodes))):
        return _Lack("GPUs outside DRA and MIG, which KAI does not share", f"request {WHOLE_GPU} instead")
    if (most := max(node.allocatable[WHOLE_GPU] for node in nodes)) < share.devices:
        return _Lack(f"{share.devices} GPUs to give a part of each", f"ask for at most {most} devices")
    if not share.mebibytes:
        return None
    sizes = [_mebibytes(node) for node in nodes if node.allocatable[WHOLE_GPU] >= share.devices]
    if not (largest := max(sizes)):
        fix = f"run GPU feature discovery, or use {KAI_GPU_FRACTION}"
        return _Lack(f"the label {GPU_MEMORY_LABEL}", fix, is_certain=False)
    if largest < share.mebibytes:
        fix = f"ask for at most {largest} MiB, which is what KAI counts of the largest"
        return _Lack("a GPU with that much memory", fix, is_certain=all(sizes))
    return None


def _can_share(node: Node) -> bool:
    said = node.labels.get("node-role.kubernetes.io/mig-enabled")
    is_mig = said == "true" if said else any(name.startswith("nvidia.com/mig-") for name in node.allocatable)
    return not (isinstance(node, DraNode) or (is_mig and node.labels.get("nvidia.com/mig.strategy") in _MIG_STRATEGIES))


def _mebibytes(node: Node) -> int:
    """Of each GPU. KAI takes a very large label for bytes, and rounds down to hundreds."""
    text = node.labels.get(GPU_MEMORY_LABEL, "")
    amount = int(text) if text.isascii() and text.isdecimal() and len(text) < 20 else 0
    return (amount if amount < MEBIBYTE else amount // MEBIBYTE) // 100 * 100
