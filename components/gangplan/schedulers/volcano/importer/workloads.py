"""A PodGroup's tiers as a workload's `placement` and `groups`, and its pods' annotations as `scoring`."""

from typing import Any

from gangplan.importer.readings import written
from gangplan.importer.scheduler import Levels
from gangplan.kube.field import Field
from gangplan.kube.keys import HOSTNAME
from gangplan.schedulers.volcano.compiler.placement import SCORING_TYPES
from gangplan.schedulers.volcano.names import SCORING_TYPE
from gangplan.view.pod_group import PodGroup
from gangplan.view.workload import Workload


def placement_keys(workload: Workload, group: PodGroup, levels: Levels) -> dict[str, Any]:
    whole, groups, roles = _placement(group.spec, levels), {}, {role.name: role for role in workload.roles}
    for policy in group.spec["subGroupPolicy"]:
        placement, size = _placement(policy, levels), policy["subGroupSize"].integer(1)
        if not (role := roles.get(policy["name"].text)):  # each of its subgroups is a replica
            whole = whole or placement
        elif placement:
            is_cut = not role.all_labels.keys() >= set(policy["matchLabelKeys"].texts) and size != role.count
            groups[role.name] = written({"segment": size if is_cut else None, "placement": placement})
    asked = {role.annotations[SCORING_TYPE].text for role in workload.roles}
    scoring = next((word for word, each in SCORING_TYPES.items() if asked == {each}), None)
    return {"placement": whole, "groups": groups, "scoring": scoring}


def _placement(holder: Field, levels: Levels) -> dict[str, str] | None:
    bound = holder["networkTopology"]
    key = {"hard": "required", "soft": "preferred"}.get(bound["mode"].text)
    tier = bound["highestTierAllowed"].integer(0)
    for topology, names in levels.items():
        tiered = [name for label, name in names.items() if label != HOSTNAME]
        if key and 1 <= tier <= len(tiered):
            return {"topology": topology, key: tiered[-tier]}
    return None
