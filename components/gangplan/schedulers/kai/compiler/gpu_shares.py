"""A role's part of a GPU, as the annotations that KAI reads on its pods."""

from decimal import Decimal
from math import ceil

from gangplan.compiler.draft import ANNOTATIONS, Draft
from gangplan.kube.quantity import parse_quantity
from gangplan.schedulers.kai.names import KAI_GPU_CONTAINER, KAI_GPU_DEVICES, KAI_GPU_FRACTION, KAI_GPU_MEMORY, MEBIBYTE


def share_gpus(draft: Draft) -> None:
    for role in draft.roles:
        if group := draft.workload.groups.get(role.name):
            fraction, memory = group.gpu_fraction, parse_quantity(group.gpu_memory or "")
            for annotation, key, value in (
                (KAI_GPU_FRACTION, "gpuFraction", fraction and f"{Decimal(str(fraction)):f}"),
                (KAI_GPU_MEMORY, "gpuMemory", memory and ceil(memory / MEBIBYTE)),
                (KAI_GPU_DEVICES, "gpuDevices", group.gpu_devices),
                (KAI_GPU_CONTAINER, "gpuContainer", group.gpu_container),
            ):
                if value:
                    draft.put_on_pods(role, ANNOTATIONS, annotation, str(value), because=("groups", role.name, key))
