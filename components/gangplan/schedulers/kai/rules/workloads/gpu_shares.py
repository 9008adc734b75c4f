"""Parts of a GPU, which KAI's pods ask for by annotation."""

from gangplan.findings import Severity
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import obstacles, title
from gangplan.schedulers.kai.analysis.gpu_shares import ShareCause
from gangplan.schedulers.kai.names import GPU_MEMORY_LABEL
from gangplan.schedulers.kai.view.gpu_shares import refusals
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads


@rule(
    "gpu-share-refused",
    Severity.ERROR,
    summary="On KAI, a pod asks for a share of a GPU in a way that the webhook refuses.",
    reason="A pod takes a fraction below 1, a whole number of MiB, or whole GPUs, and only one of those. "
    "The webhook sees pods, so their owner is applied and then gets none.",
    sources=["kai:pkg/binder/plugins/gpusharing/gpu-request/gpu_request_validator.go"],
)
def gpu_share_refused(cluster: Cluster) -> Findings:
    pods = ((each, role) for each in workloads(cluster) if each.scheduler == "kai" for role in each.roles)
    for workload, role in pods:
        if refusal := next(refusals(role), None):
            at, why, fix = refusal
            yield FindingAt(at, f"{title(workload)} has {at.path[-1]}: {at.text}, {why}", fix)


@rule(
    "gpu-sharing-off",
    Severity.ERROR,
    summary="A pod asks for a share of a GPU, and KAI is installed without GPU sharing.",
    reason="Sharing is off unless the chart's global.gpuSharing is true, and the webhook then refuses the pod.",
    sources=["kai:pkg/admission/webhook/v1alpha2/gpusharing/gpu_sharing.go"],
)
def gpu_sharing_off(cluster: Cluster) -> Findings:
    return obstacles(cluster, ShareCause.SHARING_OFF)


@rule(
    "gpu-share-fits-no-node",
    Severity.ERROR,
    summary="On KAI, a pod asks for a share of a GPU, and no node of its pool in the input can give one.",
    reason=f"A share needs a node with GPUs that are neither DRA's nor MIG's. One that is given in MiB also needs "
    f"the node's {GPU_MEMORY_LABEL} label, and must fit one GPU.",
    sources=["kai:pkg/scheduler/api/node_info/node_info.go"],
)
def gpu_share_fits_no_node(cluster: Cluster) -> Findings:
    return obstacles(cluster, ShareCause.NO_NODE)
