"""What a pod's own settings mean for its eviction."""

from gangplan.kube.field import Field
from gangplan.kube.go_values import GO_BOOLEANS
from gangplan.schedulers.volcano.names import VOLCANO_PREEMPTABLE


def is_system(namespace: str, pod_spec: Field) -> bool:
    is_critical = pod_spec["priorityClassName"].text in ("system-cluster-critical", "system-node-critical")
    return is_critical or namespace == "kube-system"


def opts_out(metadata: Field) -> bool:
    """Volcano takes a value that it cannot read for false."""
    written = metadata["annotations"][VOLCANO_PREEMPTABLE] or metadata["labels"][VOLCANO_PREEMPTABLE]
    return bool(written) and not GO_BOOLEANS.get(written.text)
