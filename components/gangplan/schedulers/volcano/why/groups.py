"""What a job's PodGroup says, and the configuration that it is scheduled under."""

from gangplan.kube.field import Resource
from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.analysis.eligible_nodes import conf_of
from gangplan.schedulers.volcano.view.deployments import conf_named
from gangplan.schedulers.volcano.view.queues import is_counted, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.usage import Job


def group_of(job: Job) -> Resource:
    assert job.pod_group
    return job.pod_group


def phase_of(job: Job) -> str:
    return group_of(job)["status"]["phase"].text


def awaits_admission(job: Job) -> bool:
    return phase_of(job) in ("", "Pending")


def min_resources(job: Job) -> Resources:
    """Without the names that are there for ResourceQuotas, and without `pods`, which no check of a queue counts."""
    written = group_of(job)["spec"]["minResources"].resources
    return {
        name: amount
        for name, amount in written.items()
        if amount > 0 and name != "pods" and is_counted(name) and not name.startswith("limits.")
    }


def conf_for(job: Job) -> SchedulerConf | None:
    queue = volcano_queues(job.cluster).queues.get(job.queue)
    conf = conf_of(job.cluster, queue) if queue else conf_named(job.cluster)
    return None if conf is None or conf.rejection else conf


def is_nested(conf: SchedulerConf | None) -> bool:
    """Without a configuration, the tree is read as its author meant it."""
    return conf is None or conf.provides("capacity", "Hierarchy")
