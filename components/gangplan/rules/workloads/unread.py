"""Requests for a PodGroup, a gang size or a topology that the workload's scheduler does not read."""

import re
from collections.abc import Collection, Iterator

from gangplan.catalogue import product
from gangplan.findings import Rule, Severity
from gangplan.kube.field import Field
from gangplan.kube.go_values import parse_integer
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title, unread
from gangplan.rules.workloads.keys import stray_keys
from gangplan.view.cluster import Cluster
from gangplan.view.places import Place, Places
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Workload
from gangplan.view.workload_kind import integration_of
from gangplan.view.workloads import workloads

_FOREIGN_KEYS = (
    "pod-group.scheduling.run.ai/name",
    "pod-group.scheduling.sigs.k8s.io",
    "pod-group.scheduling.sigs.k8s.io/name",
    "scheduling.x-k8s.io/pod-group",
    "scheduling.volcano.sh/group-name",
    "gang.scheduling.koordinator.sh/name",
)
"""Keys by which pods try to join a PodGroup, and that none of our schedulers groups them by."""
_NAMES_A_GROUP = re.compile(r"pod[-_.]?group|(?:^|/)group[-_.]?name$", re.IGNORECASE)


TOPOLOGY_REQUEST_DROPPED = Rule(
    "topology-request-dropped",
    Severity.ERROR,
    "A workload's topology keys never become a constraint.",
    "A tier is read only beside a mode, and a level only beside a topology. Older releases do not read some of "
    "these keys at all, and KAI reads segment annotations only for other kinds of workload.",
    sources.TOPOLOGY_REQUEST_DROPPED,
)
"""Each scheduler and operator has its own cases."""
GANG_SIZE_UNREAD = Rule(
    "gang-size-unread",
    Severity.ERROR,
    "A workload sets its gang's size with an annotation that is not read for its kind.",
    "Volcano reads group-min-member only from a Job, ReplicaSet, StatefulSet or DaemonSet that owns the pods. KAI "
    "reads batch-min-member from a Job, but not from one that a CronJob made. The pods start one by one.",
    sources.GANG_SIZE_UNREAD,
)
"""Each kind has its own case."""


def unread_size(workload: Workload, key: str, fix: str) -> Findings:
    written = [*(field for _, name, field in Places.of(workload).written() if name == key)]
    sizes = [each for each in (*written, workload.resource.annotations[key]) if (parse_integer(each.text) or 0) > 1]
    return unread(
        workload, [] if workload.joins else sizes, "that is not read for this kind, so its gang is 1 pod", fix
    )


@rule(
    "pod-group-key-unread",
    Severity.ERROR,
    summary="Pods name a PodGroup by a key that their scheduler does not read.",
    reason="Volcano reads only a pod's annotation scheduling.k8s.io/group-name, and KAI only its annotation "
    "pod-group-name. Other pods get a PodGroup made for them, and start without waiting for the gang. "
    "This is a warning when the PodGroup is not in the input.",
    sources=sources.POD_GROUP_KEY_UNREAD,
)
def pod_group_key_unread(cluster: Cluster) -> Findings:
    written = {each.name for each in cluster.resources if each.id.kind == "PodGroup"}
    schedulers = SchedulerView.registered()
    readable = {
        (name, group.name) for name, each in schedulers.items() for group in cluster.of_kind(each.pod_group_kind)
    }
    empty = {each.name for each in workloads(cluster) if not each.roles}
    for workload in workloads(cluster):
        if not (scheduler := workload.scheduler) or not workload.roles:
            continue
        integration, own_key = integration_of(cluster, workload), schedulers[scheduler].pod_group_key
        if integration.makes_pod_group or any(role.annotations[own_key].text for role in workload.roles):
            continue
        attempt = next(_attempts(workload, empty), None)
        if attempt and own_key not in stray_keys(cluster, workload):
            place, key, name = attempt
            message = (
                f"{title(workload)} has {key}: {name.text} in {place.words}, where "
                f"{product(scheduler).name} does not read that, so it does not join PodGroup {name.text}"
            )
            fix = f"write {own_key}: {name.text} in {Places.of(workload).pod_annotations.words}"
            fix = integration.how_to_join(fix)
            if name.text in written and (scheduler, name.text) not in readable:
                fix += f", and make {name.text} a PodGroup of {product(scheduler).name}'s own API group"
            yield FindingAt(name, message, fix, None if name.text in written else Severity.WARNING)


def _attempts(workload: Workload, empty: Collection[str]) -> Iterator[tuple[Place, str, Field]]:
    """A key that is not known counts when it sounds like one, and its value is a PodGroup that has no pods."""
    places, keys = (
        Places.of(workload),
        (*_FOREIGN_KEYS, *(each.pod_group_key for each in SchedulerView.registered().values())),
    )
    for place, key, name in sorted(places.written(), key=lambda each: each[0] in places[:2]):
        if name.text and (key in keys or (name.text in empty and _NAMES_A_GROUP.search(key))):
            yield place, key, name
