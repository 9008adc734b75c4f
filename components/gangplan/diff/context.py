"""Both sides describe one cluster, so what one leaves unsaid is taken from the other."""

from dataclasses import replace
from typing import Any

from gangplan.diff.sides import Side
from gangplan.inputs import Input
from gangplan.inputs.model import Certainty
from gangplan.schedulers.volcano.names import CHART_VALUES


def sides_of(old: Input, new: Input) -> tuple[Side, Side]:
    as_values = any(each.cluster.of_kind(CHART_VALUES) for each in (old, new))
    return Side(_completed(old, new), as_values), Side(_completed(new, old), as_values)


def _completed(one: Input, other: Input) -> Input:
    if one.plan:
        return one
    cluster = one.cluster
    known = {used.release.product for used in one.versions if used.certainty is not Certainty.ASSUMED}
    unsaid: dict[str, Any] = {
        "releases": {
            name: own if own.product in known else other.cluster.releases[name]
            for name, own in cluster.releases.items()
        },
        "gang_schedulers": {**other.cluster.gang_schedulers, **cluster.gang_schedulers},
    }
    if other.plan and other.plan.spec.volcano and not cluster.extensions:
        unsaid["extensions"] = other.plan.spec.volcano.extensions.model_dump(exclude_defaults=True)
    return replace(one, cluster=replace(cluster, nodes=cluster.nodes or other.cluster.nodes, **unsaid))
