"""The changed part of the queue tree, as a Mermaid picture."""

import re
from itertools import islice

from gangplan.diff.loss_words import lost_in_words
from gangplan.diff.model import Action, Change, Diff
from gangplan.findings import counted
from gangplan.kube import kinds
from gangplan.kube.objects import ObjectId
from gangplan.reporting.words import harmless

_MOST_BOXES = 30
_MORE_FOR_ANCESTORS = 10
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
    if not (changed := _changed_queues(diff)):
        return ""
    boxes = {queue: f"q{number}" for number, queue in enumerate(sorted(_shown(diff, changed)))}
    lines = [_box(box, queue, changed.get(queue)) for queue, box in boxes.items()]
    parents = diff.queue_parents
    lines += [f"{boxes[up]} --> {box}" for queue, box in boxes.items() if (up := parents.get(queue)) in boxes]
    if hidden := len(changed.keys() - boxes.keys()):
        lines.append(f'more["and {counted(hidden, "more changed queue")}"]')
    lines += [f"classDef {action} {style}" for action, style in _STYLES.items()]
    return "\n".join(["```mermaid", "flowchart LR", *(f"  {line}" for line in lines), "```"])


def _changed_queues(diff: Diff) -> dict[ObjectId, Change]:
    """In the order in which they get a box: disruptive changes, losses, and then the rest."""
    own = {change.id: change for change in diff.changes if kinds.facts_of(change.id.group_kind).is_queue}
    together = {key: Change(key, Action.AFFECTED) for change in diff.changes for key in change.stands_for}
    losers = {each.queue: Change(each.queue, Action.AFFECTED, effects=lost_in_words(each)) for each in diff.losses}
    disruptive = {key: change for key, change in own.items() if change.disruptive}
    return {key: own.get(key) or losers.get(key) or together[key] for key in (*disruptive, *losers, *own, *together)}


def _shown(diff: Diff, changed: dict[ObjectId, Change]) -> set[ObjectId]:
    """An unchanged ancestor never takes the place of a changed queue."""
    shown = set(generation := list(islice(changed, _MOST_BOXES)))
    while generation:
        parents = dict.fromkeys(filter(None, map(diff.queue_parents.get, generation)))
        generation = [each for each in parents if each not in shown][: _MOST_BOXES + _MORE_FOR_ANCESTORS - len(shown)]
        shown.update(generation)
    return shown


def _box(box: str, queue: ObjectId, change: Change | None) -> str:
    details = change.details if change else []
    hidden = len(details) - _MOST_DETAILS
    lines = [queue.name or "(no name)", *details[:_MOST_DETAILS], *([f"and {hidden:,} more"] if hidden > 0 else ())]
    label = "<br>".join(map(_escaped, lines))
    return f'{box}["{label}"]' + (f":::{change.action}" if change else "")


def _escaped(text: str) -> str:
    """Anything but plain words becomes a character code, so that no name can end its box or the picture."""
    text = harmless(text)
    text = text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "…"
    return re.sub(r"[^\w .,/()→…-]", lambda match: f"#{ord(match[0])};", text)
