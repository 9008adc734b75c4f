"""Which job each pod belongs to."""

from collections.abc import Iterator
from functools import cache, partial

from gangplan.usage.jobs import Job
from gangplan.usage.owners import owners_of
from gangplan.usage.pods import pods_in
from gangplan.usage.scheduler import SchedulerUsage
from gangplan.view.cluster import Cluster
from gangplan.view.scheduler import SchedulerView, scheduler_answering
from gangplan.view.workload import namespace_of


def jobs_in(cluster: Cluster) -> Iterator[Job]:
    views, answering = SchedulerView.registered(), cache(partial(scheduler_answering, cluster))
    jobs: dict[tuple[str | None, str, object], Job] = {
        (name, namespace_of(group), group.name): Job(cluster, namespace_of(group), name, group.name, group)
        for name, view in views.items()
        for group in cluster.of_kind(view.pod_group_kind)
    }
    for pod in pods_in(cluster):
        resource, is_finished = pod.resource, pod.phase in ("Succeeded", "Failed")
        if pod.is_terminating and not (pod.node or is_finished):
            continue
        namespace, named = (
            namespace_of(resource),
            {key: resource.annotations[views[key].pod_group_key].text for key in views},
        )
        # A scheduler may go by any name, which the dump need not show.
        joined = (key for key in views if named[key] and (key, namespace, named[key]) in jobs)
        scheduler = answering(resource["spec"]["schedulerName"].text) or next(joined, None)
        group_name = named[scheduler] if scheduler else ""
        key = scheduler, namespace, group_name or next(reversed(owners_of(cluster, resource)), resource)
        job = jobs.get(key) or jobs.setdefault(key, Job(cluster, namespace, scheduler, group_name))
        (job.finished if is_finished else job.bound if pod.node else job.pending).append(pod)
    for accounts in SchedulerUsage.registered().values():
        accounts.settle([pod for job in jobs.values() for pod in job.bound])
    yield from jobs.values()
