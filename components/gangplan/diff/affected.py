"""The jobs of a running cluster that a change bears on."""

from gangplan.diff.model import Affected, Effect
from gangplan.diff.running import on_running_jobs
from gangplan.view.cluster import Cluster


def affected_jobs(old: Cluster, new: Cluster) -> list[Affected]:
    """Both clusters have the same jobs. An owner with several PodGroups is named once for each effect."""
    found: dict[tuple[int, str, str], Affected] = {}
    for job, effect, message in on_running_jobs(old, new):
        key = list(Effect).index(effect), job.namespace, job.name
        found.setdefault(key, Affected(job.name, job.namespace, job.queue, effect, message))
    return [found[key] for key in sorted(found)]
