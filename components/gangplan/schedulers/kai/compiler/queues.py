"""KAI Queues, in KAI's units."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple, TypeVar

from gangplan.catalogue import product
from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.manifest import Owner
from gangplan.findings import did_you_mean
from gangplan.kube.go_values import parse_duration
from gangplan.kube.quantity import parse_quantity
from gangplan.schedulers.kai.compiler.installation import label_key
from gangplan.schedulers.kai.compiler.pools import pool_label_value, pools_of, queue_with_pool
from gangplan.schedulers.kai.names import KAI_UNITS, NO_BOUND
from gangplan.schedulers.kai.view.installation import POOL_LABEL
from gangplan.source.tree import KeyPath
from gangplan.spec import Queue
from gangplan.spec.amounts import by_resource
from gangplan.spec.rules import CONFLICTING_SETTINGS, INVALID_VALUE, UNSUPPORTED_KEY
from gangplan.spec.values import UNLIMITED

Amount = TypeVar("Amount")


class QueueResource(NamedTuple):
    name: str
    quota: float
    limit: float
    weight: float


class KaiQueues:
    def __init__(self, compilation: Compilation) -> None:
        self.compilation = compilation
        self.pool_key = label_key(compilation.spec, POOL_LABEL)
        gpus = product("kai").resources["gpu"]
        self.kai_names = {"cpu": "cpu", "memory": "memory"} | dict.fromkeys(gpus, "gpu")
        shares = (resource for queue in compilation.queues_on("kai").values() for resource in queue.deserved)
        # A quota of 0 blocks non-preemptible work, so a resource that nobody has a share of gets an unlimited one.
        self.with_quota = set(map(self.kai_names.get, shares))

    def compile(self, name: str, queue: Queue) -> None:
        compilation, entry = self.compilation, ("queues", name)
        self._check_pool(name, queue)
        if compilation.is_external(queue, entry, may_have=("scheduler", "pool")):
            return
        compilation.refuse_keys_of_others(queue, entry, ["kai"])
        self._check_duration(queue.preempt_min_runtime, (*entry, "preemptMinRuntime"))
        self._check_duration(queue.reclaim_min_runtime, (*entry, "reclaimMinRuntime"))
        origins: dict[KeyPath, KeyPath] = {
            ("metadata",): entry,
            ("spec",): entry,
            ("spec", "parentQueue"): (*entry, "parent"),
        }
        if self.pool_key not in queue.labels:
            origins["metadata", "labels", self.pool_key] = (*entry, "pool")
        quotas = self._by_kai_name(by_resource(queue.deserved), (*entry, "deserved"), "quota", origins)
        limits = self._by_kai_name(queue.limit, (*entry, "limit"), "limit", origins)
        by_name = queue.weight if isinstance(queue.weight, dict) else {}
        weights = self._by_kai_name(by_name, (*entry, "weight"), "overQuotaWeight", origins)
        resources = [
            QueueResource(
                resource,
                _in_kai_units(quotas.get(resource, "0" if resource in self.with_quota else UNLIMITED), resource),
                _in_kai_units(limits.get(resource, UNLIMITED), resource),
                _number(weights.get(resource, 1) if isinstance(queue.weight, dict) else queue.weight),
            )
            for resource in KAI_UNITS
        ]
        compilation.emit(
            "kai-queue",
            entry,
            origins=origins,
            after=compilation.objects_of("queues", queue.parent or ""),
            owner=Owner.UPSTREAM if name in product("kai").queues else Owner.GANGPLAN,
            name=name,
            labels=self._labels(name, queue),
            annotations=queue.annotations | ignore_annotations(queue.ignore),
            queue=queue,
            resources=resources,
        )

    def _check_pool(self, name: str, queue: Queue) -> None:
        compilation, holder = self.compilation, queue_with_pool(self.compilation, name)
        if holder and (pool := compilation.spec.queues[holder].pool):
            used_at = ("queues", holder, "pool")
            if not compilation.is_defined(pool, pools_of(compilation.spec), "kai.pools", used_at):
                compilation.report.damage(("queues", name, "pool"))

    def _labels(self, name: str, queue: Queue) -> dict[str, str]:
        holder, value = queue_with_pool(self.compilation, name), pool_label_value(self.compilation, name)
        if holder and (written := queue.labels.get(self.pool_key, value)) != value:
            message = f"queue {name} has the label {self.pool_key}: {written}, against queues.{holder}.pool"
            path = ("queues", name, "labels", self.pool_key)
            self.compilation.report.add(CONFLICTING_SETTINGS, path, message, "remove the label")
        return queue.labels | ({self.pool_key: value} if value else {})

    def _by_kai_name(
        self, amounts: Mapping[str, Amount], path: KeyPath, field: str, origins: dict[KeyPath, KeyPath]
    ) -> dict[str, Amount]:
        report, renamed = self.compilation.report, {}
        origins.update({("spec", "resources", resource, field): path for resource in KAI_UNITS})
        for resource, amount in sorted(amounts.items()):
            if not (kai_name := self.kai_names.get(resource)):
                message = f"queue {path[1]}: KAI has quotas only for CPU, memory and GPUs, not {resource}"
                fix = "did you mean nvidia.com/gpu?" if resource == "gpu" else did_you_mean(resource, self.kai_names)
                report.add(UNSUPPORTED_KEY, (*path, resource), message, fix)
            elif kai_name in renamed:
                message = f"queue {path[1]}: KAI counts the GPUs of all makers as one resource"
                report.add(CONFLICTING_SETTINGS, (*path, resource), message, "give their sum under one name")
            else:
                renamed[kai_name] = amount
                origins["spec", "resources", kai_name, field] = (*path, resource)
        return renamed

    def _check_duration(self, text: str | None, path: KeyPath) -> None:
        if text is not None and parse_duration(text) is None:
            fix = "write it like 90s, 10m or 2h; there is no unit for days"
            self.compilation.report.add(INVALID_VALUE, path, f"{path[-1]}: {text!r} is not a duration", fix)


def _in_kai_units(quantity: str, resource: str) -> float:
    amount = parse_quantity(quantity)
    return NO_BOUND if amount is None else _number(amount / KAI_UNITS[resource])


def _number(amount: Decimal | float) -> float:
    return int(amount) if amount == int(amount) else float(amount)
