"""Parts of a GPU, which KAI's pods ask for by annotation."""

import re
from collections.abc import Iterator

from gangplan.findings import Severity
from gangplan.kube.quantity import parse_quantity
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.schedulers.kai.names import GPU_MEMORY_LABEL, KAI_GPU_FRACTION, KAI_GPU_MEMORY, WHOLE_GPU
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.workload import Role, Workload
from gangplan.view.workloads import workloads

_DEVICES = "gpu-fraction-num-devices"


def _kai_pods(cluster: Cluster) -> Iterator[tuple[Workload, Role]]:
    return ((each, role) for each in workloads(cluster) if each.scheduler == "kai" for role in each.roles)


@rule(
    "gpu-share-refused",
    Severity.ERROR,
    summary="On KAI, a pod asks for a share of a GPU in a way that the webhook refuses.",
    reason="A pod takes a fraction below 1, a whole number of MiB, or whole GPUs, and only one of those. "
    "The webhook sees pods, so their owner is applied and then gets none.",
    sources=["kai:pkg/binder/plugins/gpusharing/gpu-request/gpu_request_validator.go"],
)
def gpu_share_refused(cluster: Cluster) -> Findings:
    for workload, role in _kai_pods(cluster):
        if finding := next(_rejections(role), None):
            yield finding._replace(
                message=f"{title(workload)} has {finding.at.path[-1]}: {finding.at.text}, {finding.message}"
            )


def _rejections(role: Role) -> Findings:
    fraction, memory, devices = (role.annotations[key] for key in (KAI_GPU_FRACTION, KAI_GPU_MEMORY, _DEVICES))
    if fraction and not (re.fullmatch(r"[\d.eE+-]+", fraction.text) and 0 < (parse_quantity(fraction.text) or 0) < 1):
        yield FindingAt(
            fraction, "which is not between 0 and 1", f'write a fraction such as "0.5", or request {WHOLE_GPU}'
        )
    for count, fix in ((memory, "write the MiB with no unit"), (devices, "write the number of GPUs")):
        if count and not re.fullmatch(r"0*[1-9]\d*", count.text):
            yield FindingAt(count, "which is not a whole number above 0", fix)
    if fraction and memory:
        yield FindingAt(memory, f"and also {KAI_GPU_FRACTION}", "keep one of them")
    if (share := fraction or memory) and WHOLE_GPU in role.requests:
        yield FindingAt(share, f"and also requests {WHOLE_GPU}", "keep one of them")
    if devices and not share:
        yield FindingAt(devices, "but no share of each", f"add {KAI_GPU_FRACTION} or {KAI_GPU_MEMORY}")


@rule(
    "gpu-share-fits-no-node",
    Severity.WARNING,
    summary="On KAI, a pod asks for a share of a GPU, and no node in the input can give one.",
    reason=f"A share needs a node with GPUs. One that is given in MiB also needs the node's {GPU_MEMORY_LABEL} label.",
    sources=["kai:pkg/scheduler/api/node_info/node_info.go"],
)
def gpu_share_fits_no_node(cluster: Cluster) -> Findings:
    for workload, role in _kai_pods(cluster) if cluster.nodes else ():
        memory, nodes = role.annotations[KAI_GPU_MEMORY], all_nodes(cluster)
        if not (share := role.annotations[KAI_GPU_FRACTION] or memory) or any(_rejections(role)):
            continue
        asks = f"{title(workload)} has {share.path[-1]}: {share.text}, but no node has"
        if not nodes.capacity.get(WHOLE_GPU):
            yield FindingAt(share, f"{asks} {WHOLE_GPU}", "add GPU nodes, or install their device plugin")
        elif memory and not any(nodes.by_label(GPU_MEMORY_LABEL)):
            fix = f"run GPU feature discovery, or use {KAI_GPU_FRACTION}"
            yield FindingAt(share, f"{asks} the label {GPU_MEMORY_LABEL}", fix)
