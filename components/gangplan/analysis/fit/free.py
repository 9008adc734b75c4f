"""What is left on the nodes while a gang is placed."""

from collections.abc import Callable
from decimal import ROUND_CEILING, Context, Decimal
from itertools import islice

from gangplan.analysis.fit.node_index import Mask, NodeIndex, union
from gangplan.analysis.fit.shapes import copies_in
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import Resources

_rounded_up = Context(prec=2, rounding=ROUND_CEILING).plus


class Free:
    def __init__(self, index: NodeIndex) -> None:
        self._index = index
        self.used: Mask = 0
        self._left: dict[Node, Resources] = {}
        self._history: list[tuple[Node, Resources]] = []
        # The nodes that ran short of something, by the most that they have left of it, so that pods can skip them.
        self._short: dict[tuple[str, Decimal], Mask] = {}

    def checkpoint(self) -> Callable[[], None]:
        """Returns a function that takes back the pods that are placed from now on."""
        length, used, short = len(self._history), self.used, dict(self._short)

        def restore() -> None:
            self._left.update(reversed(self._history[length:]))
            del self._history[length:]
            self.used, self._short = used, short

        return restore

    def too_full_for(self, requests: Resources) -> Mask:
        """As far as is known."""
        taken = _with_pod(requests)
        return union(nodes for (name, most), nodes in self._short.items() if most < taken.get(name, 0))

    def fill(self, nodes: Mask, requests: Resources, count: int) -> int:
        """Fills one node after the other, and returns how many pods are left."""
        candidates = self._index.nodes(nodes & ~self.too_full_for(requests))
        while count and (node := next(candidates, None)):
            if fitting := min(copies_in(self._left.get(node, node.allocatable), requests), count):
                self._take(node, requests, fitting)
                count -= fitting
            else:
                self._note_shortage(node, requests)
        return count

    def scatter(self, nodes: Mask, requests: Resources, count: int) -> int:
        """Puts one pod on each empty node, and returns how many are left."""
        empty = list(islice(self._index.nodes(nodes & ~self.used), count))
        for node in empty:
            self._take(node, requests, 1)
        return count - len(empty)

    def _take(self, node: Node, requests: Resources, count: int) -> None:
        has, taken = self._left.get(node, node.allocatable), _with_pod(requests)
        self._history.append((node, has))
        self._left[node] = {name: amount - taken.get(name, 0) * count for name, amount in has.items()}
        self.used |= self._index.mask([node])
        self._note_shortage(node, requests)

    def _note_shortage(self, node: Node, requests: Resources) -> None:
        has = self._left[node]
        for name, amount in _with_pod(requests).items():
            if has.get(name, amount) < amount:
                key = name, _rounded_up(has[name])
                self._short[key] = self._short.get(key, 0) | self._index.mask([node])


def _with_pod(requests: Resources) -> Resources:
    return {"pods": Decimal(1), **requests}
