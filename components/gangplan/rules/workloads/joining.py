"""Pods that try to join a PodGroup by a key that their scheduler does not read."""

import re
from collections.abc import Collection, Iterator

from gangplan.findings import Severity
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.kube.schedulers import SCHEDULER_TITLES
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import title
from gangplan.rules.workloads.kai_pod_grouper import how_to_join
from gangplan.rules.workloads.keys import stray_keys
from gangplan.rules.workloads.places import Place, Places
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import Workload, workloads
from gangplan.view.workloads.plain import POD_GROUP_SCHEDULERS
from gangplan.view.workloads.routing import POD_GROUP_KEYS, pod_group_named_by

_JOINING_KEYS = (*POD_GROUP_KEYS.values(), *keys.FOREIGN_POD_GROUPS)
_NAMES_A_GROUP = re.compile(r"pod[-_.]?group|(?:^|/)group[-_.]?name$", re.IGNORECASE)


@rule(
    "pod-group-key-unread",
    Severity.ERROR,
    summary="Pods name a PodGroup by a key that their scheduler does not read.",
    reason=f"Volcano reads only a pod's annotation {keys.POD_GROUP}, and KAI only its annotation "
    f"{keys.KAI_POD_GROUP}. Other pods get a PodGroup made for them, and start without waiting for the gang. "
    "This is a warning when the PodGroup is not in the input.",
    sources=[sources.VOLCANO_JOB_INFO, sources.KAI_POD_CONTROLLER],
)
def pod_group_key_unread(cluster: Cluster) -> Faults:
    written = {each.name for each in cluster.resources if each.id.kind == "PodGroup"}
    readable = {(reader, each.name) for kind, reader in POD_GROUP_SCHEDULERS.items() for each in cluster.of_kind(kind)}
    empty = {each.name for each in workloads(cluster) if not each.pods}
    for workload in workloads(cluster):
        scheduler, is_operators = workload.scheduler, workload.is_volcano_job or workload.operator == "volcano"
        if not scheduler or is_operators or not workload.pods or pod_group_named_by(workload.pods, scheduler):
            continue
        attempt, own_key = next(_attempts(workload, empty), None), POD_GROUP_KEYS[scheduler]
        if attempt and own_key not in stray_keys(cluster, workload):
            place, key, name = attempt
            message = (
                f"{title(workload)} has {key}: {name.text} in {place.words}, where "
                f"{SCHEDULER_TITLES[scheduler]} does not read that, so it does not join PodGroup {name.text}"
            )
            fix = f"write {own_key}: {name.text} in {Places.of(workload).pod_annotations.words}"
            fix = how_to_join(cluster, workload, fix) if scheduler == "kai" else fix
            if name.text in written and (scheduler, name.text) not in readable:
                fix += f", and make {name.text} a PodGroup of {SCHEDULER_TITLES[scheduler]}'s own API group"
            yield Fault(name, message, fix, None if name.text in written else Severity.WARNING)


def _attempts(workload: Workload, empty: Collection[str]) -> Iterator[tuple[Place, str, Field]]:
    """A key that is not known counts when it sounds like one, and its value is a PodGroup that has no pods."""
    places = Places.of(workload)
    for place, key, name in sorted(places.written(), key=lambda each: each[0] in places[:2]):
        if name.text and (key in _JOINING_KEYS or (name.text in empty and _NAMES_A_GROUP.search(key))):
            yield place, key, name
