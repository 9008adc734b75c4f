"""Pods that share a PodGroup of Volcano's making, though they ask for different things."""

from collections.abc import Mapping

from gangplan.findings import Rule, Severity, listing
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings
from gangplan.schedulers.volcano.names import TOPOLOGY_MODE, VOLCANO_POD_QUEUE_KEY, VOLCANO_POD_TIER
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.workload import Role

FIRST_POD_DECIDES = Rule(
    "first-pod-decides-pod-group",
    Severity.WARNING,
    "On Volcano, pods of one owner ask for different queues, priorities or topologies.",
    "Volcano's controller makes one PodGroup for all the pods of an owner, from the first pod that it sees. What "
    "later pods ask for is ignored.",
    ("volcano:pkg/controllers/podgroup/pg_controller_handler.go",),
)
"""Each kind whose pods can differ has its own case."""


def disagreements(owner: str, roles: list[Role], fix: str) -> Findings:
    asked = [_asked_by(role) for role in roles]
    for key, first in asked[0].items():
        default = DEFAULT if key == "queue" else "none"
        values = {each[key].text or default: each[key] for each in asked}
        if len(values) > 1:
            at = next(each for value, each in values.items() if value != (first.text or default))
            message = f"the pods of {owner} differ in {key} ({listing(values)}), but the first decides it for all"
            yield FindingAt(at or first, message, fix)


def _asked_by(role: Role) -> Mapping[str, Field]:
    return {
        "queue": role.annotations[VOLCANO_POD_QUEUE_KEY],
        "priority class": role.spec["priorityClassName"],
        "topology mode": role.annotations[TOPOLOGY_MODE],
        "highest tier": role.annotations[VOLCANO_POD_TIER],
    }
