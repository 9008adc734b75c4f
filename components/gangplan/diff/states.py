"""Whether a Volcano queue is open. That is in its status, which says nothing else that anybody chose."""

from gangplan.diff.model import Action, Changes
from gangplan.diff.sides import Side
from gangplan.kube.objects import ObjectId
from gangplan.schedulers.volcano.names import VOLCANO_QUEUE

_OPEN = "Open"


def add_queue_states(changes: Changes, old: Side, new: Side) -> None:
    before, after = _not_open(old), _not_open(new)
    for key in before.keys() | after.keys():
        was, now = before.get(key, _OPEN), after.get(key, _OPEN)
        if was == now or (change := changes.of(key)).action is Action.REMOVED:
            continue
        if change.action is Action.AFFECTED:
            change.action = Action.CHANGED
        change.edits.append(f"state {was} → {now}")
        if now != _OPEN:
            change.say("it takes no new work", disruptive=was == _OPEN and change.action is not Action.ADDED)
        elif not new.is_live:
            change.steps.append(f"deploying does not open it: run vcctl queue operate --name {key.name} --action open")


def _not_open(side: Side) -> dict[ObjectId, str]:
    queues = ((key, item) for key, item in side.items.items() if item.kind == VOLCANO_QUEUE)
    return {key: state for key, item in queues if (state := item.resource["status"]["state"].text) not in ("", _OPEN)}
