"""Percentages and sums, worked out into the quantities that a scheduler reads."""

from collections import defaultdict
from collections.abc import Callable
from decimal import ROUND_FLOOR, Decimal
from functools import cache
from typing import TypeVar

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.compiler.usable_nodes import NOTHING, UnknownAmountError, UsableNodes
from gangplan.findings import listing
from gangplan.kube.quantity import format_quantity, parse_quantity
from gangplan.source.tree import KeyPath, dotted
from gangplan.spec import Queue, Spec
from gangplan.spec.amounts import KEYS, SUM, by_resource, is_relative, percentage_in
from gangplan.spec.rules import INVALID_VALUE, ROUNDS_TO_ZERO
from gangplan.spec.values import UNLIMITED

Result = TypeVar("Result")


def with_shares_worked_out(compilation: Compilation) -> Spec:
    """An amount that cannot be worked out is reported, and left out."""
    spec = compilation.spec
    if not (relative := {name: keys for name, queue in spec.queues.items() if (keys := _relative_keys(queue))}):
        return spec
    amounts = _Shares(compilation).amounts
    queues = {
        name: spec.queues[name].model_copy(update={key: amounts(name, key) for key in keys})
        for name, keys in sorted(relative.items())
    }
    return spec.model_copy(update={"queues": spec.queues | queues})


def _relative_keys(queue: Queue) -> list[str]:
    written = ((key, getattr(queue, key)) for key in KEYS)
    return [key for key, each in written if each == SUM or any(map(is_relative, each.values()))]


class _Shares:
    def __init__(self, compilation: Compilation) -> None:
        self.compilation, self.queues, self.report = compilation, compilation.spec.queues, compilation.report
        self.children = defaultdict(list)
        for name, queue in sorted(self.queues.items()):
            self.children[queue.parent].append(name)
        self.usable = UsableNodes(compilation)
        self.amounts, self.amount = cache(self._amounts), cache(self._amount)

    def _amounts(self, name: str, key: str) -> dict[str, str]:
        if (written := getattr(self.queues[name], key)) == SUM:
            return self._reporting(("queues", name, key), lambda: self._whole_sum(name, key)) or {}
        return {resource: amount for resource in written if (amount := self.amount(name, key, resource))}

    def _amount(self, name: str, key: str, resource: str) -> str | None:
        if (amounts := getattr(self.queues[name], key)) == SUM:
            return self.amounts(name, key).get(resource)
        written, at = by_resource(amounts).get(resource), ("queues", name, key, resource)
        if written == SUM:
            return self._reporting(at, lambda: self._sum(name, key, resource))
        if written and (percentage := percentage_in(written)) is not None:
            return self._reporting(at, lambda: self._part(at, percentage, self._whole(name, key, resource)))
        return written

    def _reporting(self, at: KeyPath, work_out: Callable[[], Result]) -> Result | None:
        try:
            self._refuse_a_circle(str(at[1]))
            return work_out()
        except UnknownAmountError as error:
            if error.args:
                self.report.add(INVALID_VALUE, at, f"{dotted(at)}: {error.args[0]}", error.args[1])
            self.report.damage(at)
            return None

    def _refuse_a_circle(self, name: str) -> None:
        chain = [name, *self.compilation.queue_ancestors[name]]
        if self.queues[chain[-1]].parent == name:
            self._require_sound(*(("queues", each) for each in chain))
            cause = f"it depends on parents that go round in a circle: {' → '.join([*chain, name])}"
            raise UnknownAmountError(cause, "remove one parent")

    def _require_sound(self, *paths: KeyPath) -> None:
        if not all(map(self.report.is_sound, paths)):
            raise UnknownAmountError

    def _whole_sum(self, name: str, key: str) -> dict[str, str]:
        resources = {resource for child in self.children[name] for resource in self.amounts(child, key)}
        self._require_summands(name, (key,), has_any=bool(resources))
        return {resource: self._sum(name, key, resource) for resource in sorted(resources)}

    def _sum(self, name: str, key: str, resource: str) -> str:
        parts = [amount for child in self.children[name] if (amount := self.amount(child, key, resource))]
        self._require_summands(name, (key, resource), has_any=bool(parts))
        return UNLIMITED if UNLIMITED in parts else format_quantity(resource, sum(map(_number, parts), Decimal(0)))

    def _require_summands(self, name: str, keys: tuple[str, ...], *, has_any: bool) -> None:
        if not (children := self.children[name]):
            raise UnknownAmountError(f"queue {name} has no children to add up", "write an amount, or give it children")
        self._require_sound(*(("queues", child, *keys) for child in children))
        if not has_any:
            cause = f"no child of queue {name} has any {' '.join(keys)} to add up"
            raise UnknownAmountError(cause, f"give some to {listing(children)}, or remove the sum")

    def _part(self, at: KeyPath, percentage: Decimal, whole: Decimal) -> str:
        smallest = Decimal("0.001") if (resource := str(at[-1])) == "cpu" else Decimal(1)
        part = (whole * percentage / 100 / smallest).to_integral_value(ROUND_FLOOR) * smallest
        if percentage and not part:
            message = f"{dotted(at)}: {percentage}% of {format_quantity(resource, whole)} rounds down to 0"
            self.report.note(ROUNDS_TO_ZERO, at, message, "raise the percentage, or write an amount")
        return format_quantity(resource, part)

    def _whole(self, name: str, key: str, resource: str) -> Decimal:
        """What a percentage is of."""
        schedulers, parent = self.compilation.queue_schedulers, self.queues[name].parent
        self._require_sound(("queues", name, "parent"))
        if schedulers[name] not in self.compilation.spec.schedulers or (parent and parent not in schedulers):
            raise UnknownAmountError
        if parent is None or parent == SchedulerCompiler.registered()[str(schedulers[name])].root_queue:
            return self.usable.amount(name, resource)
        if parent not in self.queues or self.queues[parent].external:
            raise UnknownAmountError(f"the spec does not say what its parent {parent} deserves", "write an amount")
        if (self._written(parent, "deserved", resource) or self._written(parent, key, resource)) == SUM:
            return self.usable.amount(name, resource)
        if whole := _number(deserved := self.amount(parent, "deserved", resource)):
            return whole
        self._require_sound(("queues", parent, "deserved", resource))
        has = f"an {UNLIMITED} amount of" if deserved == UNLIMITED else "no"
        fix = f"write an amount, here or under {parent}'s deserved; under deserved: {SUM}, a percentage is of the nodes"
        raise UnknownAmountError(f"{NOTHING}: its parent {parent} deserves {has} {resource}", fix)

    def _written(self, name: str, key: str, resource: str) -> str | None:
        amounts = getattr(self.queues[name], key)
        return SUM if amounts == SUM else by_resource(amounts).get(resource)


def _number(quantity: str | None) -> Decimal:
    return parse_quantity(quantity or "") or Decimal(0)
