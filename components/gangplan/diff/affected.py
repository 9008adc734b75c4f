"""The jobs of a running cluster that a change bears on."""

from collections.abc import Iterator, Sequence

from gangplan.diff.evictable import newly_evictable
from gangplan.diff.model import Affected, Effect
from gangplan.diff.running import on_running_jobs
from gangplan.diff.waiting import has_too_many_jobs, on_waiting_jobs
from gangplan.findings import listing
from gangplan.kube import kinds
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import pod_group_kinds
from gangplan.why.lacks import lacks_kind


def unjudged_job_notes(cluster: Cluster) -> Iterator[str]:
    """Notes on why some jobs of the running cluster cannot be judged."""
    has_pods = not lacks_kind(cluster, kinds.POD)
    lacks = {
        "no Pods": not has_pods,
        "only some Pods": has_pods and kinds.POD in cluster.unread,
        "no PodGroups": has_pods and all(lacks_kind(cluster, each) for each in pod_group_kinds()),
        "no Nodes": not cluster.nodes,
    }
    if shown := listing(words for words, holds in lacks.items() if holds):
        yield f"The running cluster shows {shown}, so more jobs may be affected than are named."
    if has_too_many_jobs(cluster):
        yield "With so many jobs, those that would start by evicting others are not named; why --workload tells of one."


def rivalry_notes(affected: Sequence[Affected]) -> Iterator[str]:
    if sum(each.effect is Effect.CAN_START for each in affected) > 1:
        yield "Each job that can start was judged alone, so there may not be room for all of them."


def affected_jobs(old: Cluster, new: Cluster) -> list[Affected]:
    """Both clusters have the same jobs. An owner with several PodGroups is named once for each effect."""
    found: dict[tuple[int, str, str], Affected] = {}
    for job, effect, message in (*on_waiting_jobs(old, new), *newly_evictable(old, new), *on_running_jobs(old, new)):
        key = list(Effect).index(effect), job.namespace, job.name
        found.setdefault(key, Affected(job.name, job.namespace, job.queue, effect, message))
    return [found[key] for key in sorted(found)]
