"""Amounts, times and jobs in an answer."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Protocol

from gangplan.catalogue.resources import is_gpu
from gangplan.findings import listing
from gangplan.kube.quantity import Resources, format_quantity, short_quantity
from gangplan.usage import Job
from gangplan.view.words import scarcest_first

_FEW = 4
_UNITS = (("d", 86400), ("h", 3600), ("m", 60), ("s", 1))


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def namespace(self) -> str: ...


def gpus_in(resources: Resources) -> float:
    gpus = sum(amount for name, amount in resources.items() if is_gpu(name))
    return int(gpus) if gpus == int(gpus) else float(gpus)


def number(resource: str, amount: Decimal) -> str:
    if is_gpu(resource) or resource == "cpu":
        return f"{amount:.3f}".rstrip("0").rstrip(".")
    return short_quantity(format_quantity(resource, amount))


def amount_of(resource: str, amount: Decimal) -> str:
    """`16 GPUs`, `1.5 cpu`, `64Gi memory`."""
    unit = "GPU" if is_gpu(resource) else "pod slot" if resource == "pods" else ""
    return f"{number(resource, amount)} {unit + 's' * (amount != 1) if unit else resource}"


def amounts_of(resources: Resources) -> str:
    return listing(amount_of(name, resources[name]) for name in scarcest_first(resources))


def names_of(names: Iterable[str], most: int = 6) -> str:
    return listing(dict.fromkeys(names), most)


def told_apart(jobs: Iterable[Named]) -> list[str]:
    """Each name once, with its namespace where jobs in several namespaces have it."""
    places = dict.fromkeys((job.namespace, job.name) for job in jobs)
    counts = Counter(name for _, name in places)
    return [f"{namespace}/{name}" if counts[name] > 1 else name for namespace, name in places]


def told_from(own: Job, jobs: Iterable[Job]) -> list[str]:
    """The same in an answer about `own`, which must not seem to wait for itself."""
    others = list(jobs)
    namesakes = (
        f"{job.namespace}/{job.name}" if job.namespace != own.namespace else _as_part(job)
        for job in others
        if job.name == own.name
    )
    return [*told_apart(job for job in others if job.name != own.name), *dict.fromkeys(namesakes)]


def _as_part(job: Job) -> str:
    """An owner with replicas has a PodGroup for each."""
    return f"PodGroup {job.group_name} of {job.name}" if job.group_name not in ("", job.name) else job.name


def some_of(jobs: Iterable[Job], own: Job) -> str:
    """The first few of a list that may itself be cut short."""
    shown = told_from(own, jobs)
    return listing([*shown[:_FEW], "others"] if len(shown) > _FEW else shown)


def duration(seconds: int) -> str:
    """In its two largest units, as kubectl shows an age."""
    parts: list[str] = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count or parts:
            parts.append(f"{count}{unit}" if count else "")
    return "".join(parts[:2]) or "0s"
