"""Settings that are in their right place, but that do not reach the PodGroup."""

from collections.abc import Iterator

from gangplan.analysis.pod_groups.kai import DELAYS, PREEMPTIBILITIES
from gangplan.findings import Severity, did_you_mean
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.kube.go_values import GO_BOOLEANS, parse_duration, parse_integer
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import title, unread
from gangplan.rules.workloads.keys import stray_keys
from gangplan.rules.workloads.places import VOLCANO_TOPOLOGY_KEYS, WAITING_TIME_KEYS, Places, among
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import Workload, workloads

_DURATIONS = (*DELAYS.values(), *WAITING_TIME_KEYS, "volcano.sh/cooldown-time")


@rule(
    "topology-request-dropped",
    Severity.ERROR,
    summary="A workload's topology keys never become a constraint.",
    reason="A tier is read only beside a mode, and a level only beside a topology. Older releases do not read some of "
    "these keys at all, and KAI reads segment annotations only for other kinds of workload.",
    sources=[
        sources.RAY_VOLCANO,
        "kai:pkg/scheduler/api/podgroup_info/subgroup_info/factory.go",
        sources.KAI_RAY_GROUPER,
    ],
)
def topology_request_dropped(cluster: Cluster) -> Faults:
    for workload in workloads(cluster):
        if not workload.joins and workload.scheduler:
            dropped = _dropped_by_kai if workload.scheduler == "kai" else _dropped_by_volcano
            for fields, why, fix in dropped(cluster, workload):
                yield from unread(workload, fields, why, fix)


def _has(cluster: Cluster, workload: Workload, setting: Field) -> bool:
    return bool(setting) or setting.path[-1] in stray_keys(cluster, workload)


def _dropped_by_volcano(cluster: Cluster, workload: Workload) -> Iterator[tuple[list[Field], str, str]]:
    labels = among(workload.labels, VOLCANO_TOPOLOGY_KEYS)
    if workload.operator != "volcano":
        if not workload.is_volcano_job and not cluster.volcano.has("pod-topology-annotations"):
            fields = [field for each in workload.pods for field in among(each.annotations, VOLCANO_TOPOLOGY_KEYS)]
            yield fields, f"that needs {cluster.volcano.needs('pod-topology-annotations')}", "upgrade Volcano"
    elif not cluster.kuberay.has("topology-labels"):
        yield labels, f"that needs {cluster.kuberay.needs('topology-labels')}", "upgrade the operator"
    elif labels and not _has(cluster, workload, workload.labels[keys.TOPOLOGY_MODE]):
        yield labels, "the tier is read only beside a mode", f"add the label {keys.TOPOLOGY_MODE}: hard"


def _dropped_by_kai(cluster: Cluster, workload: Workload) -> Iterator[tuple[list[Field], str, str]]:
    if not _has(cluster, workload, workload.annotations[keys.KAI_TOPOLOGY]):
        levels = among(workload.annotations, keys.KAI_PLACEMENT_KEYS)
        yield levels, "a level is read only beside a topology", f"add the annotation {keys.KAI_TOPOLOGY}"
    if workload.ray and not cluster.kai.has("group-topology"):
        levels = [field for each in workload.pods for field in among(each.annotations, keys.KAI_PLACEMENT_KEYS[1:])]
        yield (
            levels,
            f"on a template that needs {cluster.kai.needs('group-topology')}",
            "upgrade KAI, or constrain the whole gang",
        )
    segments = [field for _, key, field in Places.of(workload).written() if key.startswith(keys.KAI_SEGMENT_PREFIX)]
    yield (
        segments,
        "KAI makes no segments for this kind",
        "give each segment a worker group with its own required level",
    )


@rule(
    "scheduling-value-invalid",
    Severity.ERROR,
    summary="A scheduling label or annotation has a value that cannot be read.",
    reason="The controller that makes the PodGroup logs it, and then uses the default or gives up.",
    sources=[sources.KAI_GROUPER, sources.VOLCANO_GROUPER],
)
def scheduling_value_invalid(cluster: Cluster) -> Faults:
    for workload in workloads(cluster):
        fields = {field.path: (key, field) for _, key, field in Places.of(workload).written()}
        for key, field in fields.values():
            if field.text and (fix := _value_fix(key, field.text)):
                yield Fault(field, f"{title(workload)} has {key}: {field.text}, which cannot be read", fix)


def _value_fix(key: str, text: str) -> str | None:
    if key == keys.KAI_PREEMPTIBILITY and text not in PREEMPTIBILITIES:
        return did_you_mean(text, PREEMPTIBILITIES, "write preemptible or non-preemptible")
    if key == keys.VOLCANO_PREEMPTABLE and text not in GO_BOOLEANS:
        return 'write "true" or "false"'
    if key in _DURATIONS and parse_duration(text) is None:
        return "write a duration with a unit, such as 90s or 5m"
    numbers = (keys.KAI_MIN_MEMBER, keys.VOLCANO_MIN_MEMBER, keys.VOLCANO_POD_TIER)
    return "write a whole number" if key in numbers and parse_integer(text) is None else None
