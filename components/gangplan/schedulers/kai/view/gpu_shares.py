"""Parts of a GPU, which KAI's pods ask for by annotation."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from gangplan.kube.field import Field
from gangplan.kube.quantity import parse_quantity
from gangplan.schedulers.kai.names import (
    KAI_GPU_CONTAINER,
    KAI_GPU_DEVICES,
    KAI_GPU_FRACTION,
    KAI_GPU_MEMORY,
    WHOLE_GPU,
)
from gangplan.view.workload import Role


class GpuShare(NamedTuple):
    at: Field
    fraction: Decimal
    mebibytes: int
    """One of the two is 0."""
    devices: int

    def __str__(self) -> str:
        return f"{self.at.path[-1]}: {self.at.text}"


def gpu_share(role: Role) -> GpuShare | None:
    """None also for one that KAI's webhook refuses."""
    fraction, memory, devices = (role.annotations[key] for key in (KAI_GPU_FRACTION, KAI_GPU_MEMORY, KAI_GPU_DEVICES))
    if not (fraction or memory) or any(refusals(role)):
        return None
    part = parse_quantity(fraction.text) or Decimal(0)
    return GpuShare(fraction or memory, part, int(memory.text or 0), int(devices.text or 1))


def refusals(role: Role) -> Iterator[tuple[Field, str, str]]:
    """Each with the annotation, the words that follow its value, and a fix."""
    fraction, memory, devices = (role.annotations[key] for key in (KAI_GPU_FRACTION, KAI_GPU_MEMORY, KAI_GPU_DEVICES))
    if fraction and not (re.fullmatch(r"[\d.eE+-]+", fraction.text) and 0 < (parse_quantity(fraction.text) or 0) < 1):
        yield fraction, "which is not between 0 and 1", f'write a fraction such as "0.5", or request {WHOLE_GPU}'
    for count, fix in ((memory, "write the MiB with no unit"), (devices, "write the number of GPUs")):
        if count and not re.fullmatch(r"0{0,20}[1-9][0-9]{0,19}", count.text):
            yield count, "which is not a whole number above 0", fix
    if fraction and memory:
        yield memory, f"and also {KAI_GPU_FRACTION}", "keep one of them"
    if (share := fraction or memory) and WHOLE_GPU in role.requests:
        yield share, f"and also requests {WHOLE_GPU}", "keep one of them"
    if devices and not share:
        yield devices, "but no share of each", f"add {KAI_GPU_FRACTION} or {KAI_GPU_MEMORY}"
    names = [each["name"].text for key in ("containers", "initContainers") for each in role.spec[key]]
    if share and (container := role.annotations[KAI_GPU_CONTAINER]) and names and container.text not in names:
        yield container, "which is none of its containers", f"name one of {', '.join(names)}"
