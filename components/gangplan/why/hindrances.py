"""One reason why a gang waits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.findings import listing, nearest
from gangplan.kube.field import Field
from gangplan.usage import Job
from gangplan.view.queues import QueueTree
from gangplan.why.model import Cause, Edit


@dataclass(eq=False)
class Hindrance:
    cause: Cause
    message: str
    """It follows the workload's name: `needs 16 GPUs in one rack; r0 has 15 free`."""
    fix: str = ""
    edits: Sequence[Edit] = ()
    """Those that carry out the fix, if it is no more than that."""
    holders: Sequence[Job] = ()
    is_fallback: bool = False
    """Whether it is the cause only where nothing else is."""


def edit_of(field: Field, value: Any) -> Edit:
    resource, path = field.resource, tuple(map(str, field.path))
    return Edit(resource["apiVersion"].text, resource.id.kind, resource.id.namespace, resource.name, path, value)


def missing_queue(name: str, tree: QueueTree[Any], settings: str = "") -> Hindrance:
    leaves = [each for each in tree.queues if not tree.children(each)]
    other = f"queue {match}" if (match := nearest(name, leaves)) else "another"
    message = f"is in queue {name}, which does not exist" if name else "names no queue"
    return Hindrance(
        Cause.QUEUE_MISSING,
        message,
        f"create queue {name}{settings} (or submit it to {other})" if name else "name a queue",
    )


def parent_queue(name: str, tree: QueueTree[Any]) -> Hindrance:
    fix = f"submit it to a queue without children, such as {listing(each.name for each in tree.children(name))}"
    return Hindrance(Cause.QUEUE_CLOSED, f"is in queue {name}, which has children and so runs nothing itself", fix)
