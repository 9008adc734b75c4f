"""Like nodes, folded into pools."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import count
from typing import Any

from gangplan.importer.readings import Choice, Reading, amount, finding_at, written
from gangplan.kube.keys import HOSTNAME
from gangplan.kube.names import to_dns_label
from gangplan.kube.nodes import Node
from gangplan.kube.quantity import format_resources
from gangplan.rules.importing import NOT_CARRIED_OVER


def node_choices(nodes: Sequence[Node]) -> Iterator[Choice]:
    alike: defaultdict[object, list[Node]] = defaultdict(list)
    for node in sorted(nodes, key=lambda node: node.name):
        alike[frozenset(_labels(node).items()), frozenset(node.allocatable.items()), node.taints].append(node)
    taken: set[str] = set()
    for members in alike.values():
        taken.add(name := _pool_name([node.name for node in members], taken))
        yield _pool(name, members)


def _pool(name: str, members: Sequence[Node]) -> Choice:
    first, names = members[0], [node.name for node in members]
    is_counted = set(names) == {f"{name}-{index}" for index in range(len(names))}
    pool: dict[str, Any] = {"count": len(names)} if is_counted else {"names": names}
    pool |= {
        "labels": dict(sorted(_labels(first).items())),
        "allocatable": {resource: amount(text) for resource, text in format_resources(first.allocatable).items()},
        "taints": [written(taint._asdict(), effect="NoSchedule") for taint in first.taints],
    }
    yield Reading({("nodes", name): written(pool, count=1)})
    message = f"node {first.name} and those like it are left out: a name, label, taint or amount of theirs is not valid"
    yield Reading(
        {}, findings=[finding_at(NOT_CARRIED_OVER, first.written, message, "save kubectl get nodes -o yaml anew")]
    )


def _labels(node: Node) -> dict[str, str]:
    """A pool gives each node its hostname label."""
    return {key: value for key, value in node.labels.items() if (key, value) != (HOSTNAME, node.name)}


def _pool_name(names: Sequence[str], taken: Container[str]) -> str:
    """What the names are without their last part, or else the first of them, whichever no other pool has."""
    stems = {name.rpartition("-")[0] for name in names}
    prefix = to_dns_label(stems.pop()) if len(stems) == 1 else ""
    first = to_dns_label(names[0]) or "pool"
    if free := next((name for name in (prefix, first) if name and name not in taken), None):
        return free
    return next(name for index in count(2) if (name := f"{first}-{index}") not in taken)
