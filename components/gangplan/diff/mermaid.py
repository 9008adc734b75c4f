"""The changed part of the queue tree, as a Mermaid picture."""

import re

from gangplan.diff.model import Action, Change, Diff
from gangplan.kube import kinds
from gangplan.kube.objects import ObjectId
from gangplan.reporting.words import harmless

_MOST_BOXES = 30
_LONGEST_LINE = 40
_MOST_DETAILS = 2
_STYLES = {
    Action.ADDED: "stroke:#2da44e,stroke-width:2px",
    Action.REMOVED: "stroke:#cf222e,stroke-width:2px,stroke-dasharray:4",
    Action.CHANGED: "stroke:#bf8700,stroke-width:2px",
    Action.AFFECTED: "stroke:#0969da,stroke-width:2px",
}


def queue_picture(diff: Diff) -> str:
    """The changed queues under their ancestors. Empty if no queue has changed."""
    changed = {change.id: change for change in diff.changes if kinds.facts_of(change.id.group_kind).is_queue}
    if not changed:
        return ""
    boxes = {queue: f"q{number}" for number, queue in enumerate(sorted(_shown(diff, changed)))}
    lines = [_box(box, queue, changed.get(queue)) for queue, box in boxes.items()]
    lines += [
        f"{boxes[up]} --> {box}" for queue, box in boxes.items() if (up := diff.queue_parents.get(queue)) in boxes
    ]
    if hidden := len(changed.keys() - boxes.keys()):
        lines.append(f'more["and {hidden:,} more"]')
    lines += [f"classDef {action} {style}" for action, style in _STYLES.items()]
    return "\n".join(["```mermaid", "flowchart LR", *(f"  {line}" for line in lines), "```"])


def _shown(diff: Diff, changed: dict[ObjectId, Change]) -> set[ObjectId]:
    shown: set[ObjectId] = set()
    for start in changed:
        queue: ObjectId | None = start
        while queue and queue not in shown and len(shown) < _MOST_BOXES:
            shown.add(queue)
            queue = diff.queue_parents.get(queue)
    return shown


def _box(box: str, queue: ObjectId, change: Change | None) -> str:
    lines = [queue.name or "(no name)", *(change.details[:_MOST_DETAILS] if change else ())]
    label = "<br>".join(map(_escaped, lines))
    return f'{box}["{label}"]' + (f":::{change.action}" if change else "")


def _escaped(text: str) -> str:
    """Anything but plain words becomes a character code, so that no name can end its box or the picture."""
    text = harmless(text)
    text = text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "…"
    return re.sub(r"[^\w .,/()→…-]", lambda match: f"#{ord(match[0])};", text)
