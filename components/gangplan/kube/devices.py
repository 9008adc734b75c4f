"""GPUs that a DRA driver publishes in ResourceSlices, where a device plugin would list them on the node."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal

from gangplan.kube.field import Resource
from gangplan.kube.quantity import Resources, total

DRA_GROUP = "resource.k8s.io"
DEVICE_CLASS = (DRA_GROUP, "DeviceClass")
RESOURCE_SLICE = (DRA_GROUP, "ResourceSlice")
CLASS_RESOURCE_PREFIX = "deviceclass.resource.kubernetes.io/"
"""Followed by a DeviceClass's name, it asks for that class's devices."""


def gpus_by_node(resources: Iterable[Resource]) -> Mapping[str, Resources]:
    """Every device of a driver that has `gpu` in its name."""
    slices = {each.name or each: each["spec"] for each in resources if each.id.group_kind == RESOURCE_SLICE}
    gpus = defaultdict(list)
    for spec in slices.values():
        if "gpu" in (driver := spec["driver"].text.lower()) and (devices := list(spec["devices"])):
            gpus[spec["nodeName"].text].append({_resource_name(driver): Decimal(len(devices))})
    return {node: total(amounts) for node, amounts in gpus.items()}


def _resource_name(driver: str) -> str:
    """The driver `gpu.nvidia.com` has what its device plugin calls `nvidia.com/gpu`."""
    return f"{driver.removeprefix('gpu.')}/gpu"
