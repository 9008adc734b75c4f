"""What an edit to one of KAI's queues or shards means."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from typing import Any

from gangplan.diff.defaults import maps_at
from gangplan.diff.edits import Edit
from gangplan.diff.meaning import Body
from gangplan.diff.model import Change
from gangplan.diff.scheduler import QueueEdit, SchedulerDiff
from gangplan.diff.sides import Item
from gangplan.diff.wording import UNLIMITED, quota_edit, shown
from gangplan.kube.go_values import parse_duration
from gangplan.kube.quantity import format_quantity
from gangplan.schedulers.kai.names import KAI_QUEUE, KAI_SHARD, KAI_UNITS, NO_BOUND
from gangplan.schedulers.kai.view.shards import pool_of
from gangplan.source.scalars import as_text

_WORDS = {"quota": "deserved", "limit": "limit", "overQuotaWeight": "weight"}


class KaiDiff(SchedulerDiff):
    unset_share = None

    def respell_queue(self, body: Body) -> None:
        for spec, key in product(maps_at(body, "spec"), ("preemptMinRuntime", "reclaimMinRuntime")):
            if (seconds := parse_duration(as_text(spec.get(key)))) is not None:
                spec[key] = f"{seconds:.9f}".rstrip("0").rstrip(".") + "s"

    def queue_edit(self, edit: Edit) -> QueueEdit | None:
        match edit.path:
            case ("spec", "resources", str(resource), str(key)) if resource in KAI_UNITS and key in _WORDS:
                old, new = (_amount(resource, key, value) for value in (edit.old, edit.new))
                return quota_edit(resource, _WORDS[key], old, new)
        return None

    def add_effects(self, change: Change, old: Item, new: Item, edits: Sequence[Edit]) -> None:
        # The operator turns each setting into a flag, or into a ConfigMap whose version is on the scheduler's pods.
        if new.kind == KAI_SHARD and any(edit.path[0] == "spec" for edit in edits):
            change.say("restarts the shard's scheduler", disruptive=True)
        if new.kind == KAI_QUEUE and pool_of(old.side.cluster, old.resource) != pool_of(new.side.cluster, new.resource):
            change.say(
                "workloads that exist stay in the old pool, whose shard no longer sees the queue", disruptive=True
            )


def _amount(resource: str, key: str, number: Any) -> str:
    if key == "overQuotaWeight" or type(number) not in (int, float) or not abs(number) < 1e18:
        return shown(number)
    return UNLIMITED if number == NO_BOUND else format_quantity(resource, Decimal(str(number)) * KAI_UNITS[resource])
