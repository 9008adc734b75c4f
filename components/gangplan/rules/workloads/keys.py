"""Labels and annotations that are written where, or how, nothing reads them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from gangplan.findings import Severity, listing, nearest
from gangplan.kube.field import Field, Resource
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.view.cluster import Cluster
from gangplan.view.places import Place, Places, Setting
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Workload
from gangplan.view.workload_kind import integration_of, workload_kinds
from gangplan.view.workloads import workloads

_Misplaced = Iterator[tuple[Setting, Place, str, Field]]


@rule(
    "scheduling-key-misplaced",
    Severity.ERROR,
    summary="A queue, priority or topology key is written where it is not read.",
    reason="Each key is read from one or two places: labels or annotations, on the workload or on its pods. "
    "Anywhere else it is plain metadata, and the default applies.",
    sources=sources.SCHEDULING_KEY_MISPLACED,
)
def scheduling_key_misplaced(cluster: Cluster) -> Findings:
    for workload in workloads(cluster):
        yield from _moves(workload, _misplaced_keys(cluster, workload))


def keys_not_passed_on(cluster: Cluster, workload: Workload, owner: Resource) -> Findings:
    """For an object whose own labels and annotations do not reach the jobs that are made from it."""
    places = [Place(f"the {owner.id.kind}'s own {part}", [owner.metadata[part]]) for part in ("labels", "annotations")]
    written = [(place, key, field) for place in places for key, field in sorted(place.maps[0].entries().items())]
    return _moves(workload, _misplaced_among(cluster, workload, written))


def _moves(workload: Workload, misplaced: _Misplaced) -> Findings:
    moves = defaultdict(list)
    for setting, place, key, field in misplaced:
        moves[place.words, setting.read_in[0].words].append((setting.key, key, field))
    for (written_in, read_in), found in moves.items():
        written = listing(f"{key}: {field.text}" for _, key, field in found)
        message = f"{title(workload)} has {written} in {written_in}, where nothing reads that"
        yield FindingAt(found[0][2], message, f"write {listing(key for key, _, _ in found)} in {read_in}")


def _misplaced_keys(cluster: Cluster, workload: Workload) -> _Misplaced:
    return _misplaced_among(cluster, workload, list(Places.of(workload).written()))


def _misplaced_among(cluster: Cluster, workload: Workload, written: list[tuple[Place, str, Field]]) -> _Misplaced:
    in_effect = (workload.queue.text, workload.priority_class.text)
    for setting in _settings(cluster, workload):
        names = setting.other_keys or [setting.key]
        strays = (each for each in written if each[1] in names and each[2].text not in in_effect)
        if (stray := next(strays, None)) and not setting.is_set:
            yield setting, *stray


@rule(
    "scheduling-key-misspelt",
    Severity.ERROR,
    summary="A label or annotation is a near miss of one that a scheduler reads.",
    reason="Any key is valid metadata, so a misspelt one is stored and the default applies.",
    sources=sources.SCHEDULING_KEY_MISSPELT,
)
def scheduling_key_misspelt(cluster: Cluster) -> Findings:
    for workload in workloads(cluster):
        for key, meant, field in _misspelt_keys(cluster, workload):
            yield FindingAt(
                field, f"{title(workload)} has the key {key}, which nothing reads", f"did you mean {meant}?"
            )


def _misspelt_keys(cluster: Cluster, workload: Workload) -> Iterator[tuple[str, str, Field]]:
    written = {key: field for _, key, field in reversed(list(Places.of(workload).written()))}
    for key, field in written.items():
        if (meant := _meant_by(key)) and meant not in written:
            own = {name: each.key for each in _settings(cluster, workload) for name in (each.key, *each.other_keys)}
            if key not in own:
                yield key, own.get(meant, meant), field


def stray_keys(cluster: Cluster, workload: Workload) -> set[str]:
    """The keys that it tries to set, but misplaces or misspells. Other rules do not call them missing."""
    misplaced = (setting.key for setting, *_ in _misplaced_keys(cluster, workload))
    return {*misplaced, *(meant for _, meant, _ in _misspelt_keys(cluster, workload))}


def is_attempted(cluster: Cluster, workload: Workload, setting: Field) -> bool:
    return bool(setting) or setting.path[-1] in stray_keys(cluster, workload)


def _settings(cluster: Cluster, workload: Workload) -> Iterable[Setting]:
    return integration_of(cluster, workload).settings() if workload.scheduler else ()


@lru_cache(maxsize=1 << 12)
def _meant_by(key: str) -> str | None:
    schedulers = SchedulerView.registered().values()
    known = {*chain(*(each.keys for each in schedulers), *(each.keys for each in workload_kinds().values()))}
    is_upstreams = key in known or any(key.startswith(each.similar_keys) for each in schedulers)
    return None if is_upstreams else nearest(key, known, cutoff=0.86)
