"""Labels and annotations that are written where, or how, nothing reads them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from gangplan.findings import Severity, listing, nearest
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.rules.engine import Fault, Faults, rule
from gangplan.rules.workloads import sources
from gangplan.rules.workloads.faults import title
from gangplan.rules.workloads.places import (
    TIER_KEYS,
    VOLCANO_QUEUE_KEYS,
    Place,
    Places,
    Setting,
    settings,
)
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import Workload, workloads

_KNOWN_KEYS = (
    *VOLCANO_QUEUE_KEYS,
    *TIER_KEYS,
    *keys.KAI_PLACEMENT_KEYS,
    keys.KAI_QUEUE,
    keys.POD_GROUP,
    keys.RAY_PRIORITY_CLASS,
    keys.SCORING_TYPE,
    keys.SCORING_WEIGHTS,
    keys.TOPOLOGY_MODE,
    keys.KAI_GPU_FRACTION,
    keys.KAI_MIN_MEMBER,
    keys.KAI_PREEMPTIBILITY,
    keys.KAI_PREEMPTION_DELAY,
    keys.KAI_STALENESS,
    keys.VOLCANO_MIN_MEMBER,
    keys.KAI_NODE_POOL,
)
_LOOK_ALIKES = (
    keys.KAI_SEGMENT_PREFIX,
    "scheduling.volcano.sh/group-name",
    keys.DISCOVERY_SOURCE,
)
"""Upstream's own keys that happen to be close to one of those."""


@rule(
    "scheduling-key-misplaced",
    Severity.ERROR,
    summary="A queue, priority or topology key is written where it is not read.",
    reason="Each key is read from one or two places: labels or annotations, on the workload or on its pods. "
    "Anywhere else it is plain metadata, and the default applies.",
    sources=[sources.RAY_VOLCANO, sources.VOLCANO_GROUPER, sources.KAI_GROUPER],
)
def scheduling_key_misplaced(cluster: Cluster) -> Faults:
    for workload in workloads(cluster):
        moves = defaultdict(list)
        for setting, place, key, field in _misplaced_keys(cluster, workload):
            moves[place.words, setting.read_in[0].words].append((setting.key, key, field))
        for (written_in, read_in), found in moves.items():
            written = listing(f"{key}: {field.text}" for _, key, field in found)
            message = f"{title(workload)} has {written} in {written_in}, where nothing reads that"
            yield Fault(found[0][2], message, f"write {listing(key for key, _, _ in found)} in {read_in}")


def _misplaced_keys(cluster: Cluster, workload: Workload) -> Iterator[tuple[Setting, Place, str, Field]]:
    if workload.resource.id.kind == "RayCronJob" and workload.scheduler == "volcano":
        return  # there is no right place
    written, in_effect = list(Places.of(workload).written()), (workload.queue.text, workload.priority_class.text)
    for setting in settings(cluster, workload):
        names = setting.other_keys or [setting.key]
        strays = (each for each in written if each[1] in names and each[2].text not in in_effect)
        if (stray := next(strays, None)) and not setting.is_set:
            yield setting, *stray


@rule(
    "scheduling-key-misspelt",
    Severity.ERROR,
    summary="A label or annotation is a near miss of one that a scheduler reads.",
    reason="Any key is valid metadata, so a misspelt one is stored and the default applies.",
    sources=[sources.RAY_VOLCANO, sources.VOLCANO_GROUPER, sources.KAI_GROUPER],
)
def scheduling_key_misspelt(cluster: Cluster) -> Faults:
    for workload in workloads(cluster):
        for key, meant, field in _misspelt_keys(cluster, workload):
            yield Fault(field, f"{title(workload)} has the key {key}, which nothing reads", f"did you mean {meant}?")


def _misspelt_keys(cluster: Cluster, workload: Workload) -> Iterator[tuple[str, str, Field]]:
    written = {key: field for _, key, field in reversed(list(Places.of(workload).written()))}
    for key, field in written.items():
        if (meant := _meant_by(key)) and meant not in written:
            own = {name: each.key for each in settings(cluster, workload) for name in (each.key, *each.other_keys)}
            if key not in own:
                yield key, own.get(meant, meant), field


def stray_keys(cluster: Cluster, workload: Workload) -> set[str]:
    """The keys that it tries to set, but misplaces or misspells. Other rules do not call them missing."""
    misplaced = (setting.key for setting, *_ in _misplaced_keys(cluster, workload))
    return {*misplaced, *(meant for _, meant, _ in _misspelt_keys(cluster, workload))}


@lru_cache(maxsize=1 << 12)
def _meant_by(key: str) -> str | None:
    return None if key in _KNOWN_KEYS or key.startswith(_LOOK_ALIKES) else nearest(key, _KNOWN_KEYS, cutoff=0.86)
