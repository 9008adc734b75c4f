"""Jobs that get no gang, or another than they ask for."""

from collections.abc import Iterator

from gangplan.findings import Severity, counted, listing
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.workloads.findings import obstacles, title, unread
from gangplan.rules.workloads.keys import is_attempted, scheduling_key_misplaced
from gangplan.rules.workloads.operators import GANG_PRIORITY_AMBIGUOUS, POD_GROUP_OUTDATED
from gangplan.rules.workloads.unread import GANG_SIZE_UNREAD, TOPOLOGY_REQUEST_DROPPED
from gangplan.schedulers.kai.names import (
    KAI_MIN_MEMBER,
    KAI_PLACEMENT_KEYS,
    KAI_PRIORITY_CLASS,
    KAI_SEGMENT_SIZE,
    KAI_TOPOLOGY_KEY,
)
from gangplan.schedulers.kai.view.labels import kai_queue_key
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER
from gangplan.schedulers.volcano.rules.workloads.automatic_groups import FIRST_POD_DECIDES, disagreements
from gangplan.view.cluster import Cluster
from gangplan.view.places import Places, among
from gangplan.view.workload import Workload, first_set, is_implied
from gangplan.view.workload_kind import integration_of
from gangplan.view.workloads import pod_groups
from gangplan.workloads.training_operator.job import MPI_OPERATOR, POLICY, WORKER, Job
from gangplan.workloads.training_operator.rules.jobs import ganged
from gangplan.workloads.training_operator.view.kai import SEGMENT_KEYS, JobOnKai, PaddleJobOnKai, PyTorchJobOnKai
from gangplan.workloads.training_operator.view.operator import POLICY_KEYS, JobCause, gang_flag, jobs
from gangplan.workloads.training_operator.view.volcano import JobPodsOnVolcano

_KAI_GROUPER = "kai:pkg/podgrouper/podgrouper/plugins/kubeflow/"


def _grouped(cluster: Cluster) -> Iterator[tuple[Workload, Job]]:
    """Those whose PodGroup is made for them."""
    return ((each, job) for each, job in jobs(cluster) if each in pod_groups(cluster) and not each.joins)


@rule(
    "kubeflow-job-not-grouped",
    Severity.ERROR,
    summary="On KAI, a Kubeflow job lacks a count or a role that the pod-grouper needs, or has a bad segment size.",
    reason="The pod-grouper reads the job without its operator's defaults. Unless minAvailable is set, every role must "
    "state replicas above 0. It logs an error and makes no PodGroup, so the pods stay pending.",
    sources=[f"{_KAI_GROUPER}distributed_common.go", f"{_KAI_GROUPER}pytorch/pytorch_grouper.go"],
)
def job_not_grouped(cluster: Cluster) -> Findings:
    return obstacles(cluster, JobCause.NOT_GROUPED)


@rule(
    "job-starts-pod-by-pod",
    Severity.WARNING,
    summary="A distributed job goes to a gang scheduler, but its pods are not a gang.",
    reason="Volcano gets a Kubeflow job's size only from an operator with gang scheduling, and KAI does not group a "
    "PaddleJob. The first pods hold their GPUs while they wait for the rest, and two such jobs can block each other.",
    sources=["volcano:pkg/controllers/podgroup/pg_controller_handler.go", "kai:pkg/podgrouper/podgrouper/hub/hub.go"],
)
def job_starts_pod_by_pod(cluster: Cluster) -> Findings:
    for workload, job in _grouped(cluster):
        own, pods = integration_of(cluster, workload), sum(job.counts.values())
        is_off = isinstance(own, JobPodsOnVolcano) and job.operator in cluster.gang_schedulers
        if pods < 2 or workload.is_finished:
            continue
        at, message = job.resource.metadata["name"], f"the {pods} pods of {title(workload)} start one by one"
        if isinstance(own, PaddleJobOnKai):
            fix = own.how_to_join("name a PodGroup of your own on the templates")
            yield FindingAt(at, f"{message}, since KAI does not group this kind", fix)
        elif is_off and not job.policy.has_any(*POLICY_KEYS):  # else another rule says so
            fix = f"run the operator with {gang_flag(job)}, or name a PodGroup of your own on the templates"
            yield FindingAt(at, f"{message}, since its operator's gang scheduling is off", fix)


@rule(
    "gang-minimum-misread",
    Severity.WARNING,
    summary="A Kubeflow job's gang has another size than its elastic policy or its minAvailable suggests.",
    reason="On Volcano, the training operator does not read elasticPolicy, and waits for every replica. KAI takes a "
    "launcher that waits for the workers off minAvailable, so the value that suits Volcano is one too low.",
    sources=["training_operator:pkg/controller.v1/common/job.go", f"{_KAI_GROUPER}mpi/mpi-grouper.go"],
)
def gang_minimum_misread(cluster: Cluster) -> Findings:
    for workload, job, _ in ganged(cluster):
        least, workers = job.elastic_minimum.integer(0), job.counts.get(WORKER, 0)
        if 0 < least < workers and not job.policy["minAvailable"]:
            pods = sum(job.counts.values())
            message = f"{title(workload)} has minReplicas {least}, but on Volcano it waits for all its {pods} pods"
            yield FindingAt(job.elastic_minimum, message, f"set {POLICY}.minAvailable too")
    for workload, job in _grouped(cluster):
        asked, workers = job.policy["minAvailable"], job.counts.get(WORKER, 0)
        if workload.scheduler == "kai" and job.delays_launcher and asked.integer(0) == workers:
            message = f"{title(workload)} starts once {workers - 1} of its {counted(workers, 'worker')} fit"
            yield FindingAt(asked, message, "remove minAvailable; KAI leaves the launcher out by itself")


@case_of(GANG_SIZE_UNREAD)
def size_annotation_unread(cluster: Cluster) -> Findings:
    for workload, job in _grouped(cluster):
        key, size = KAI_MIN_MEMBER if workload.scheduler == "kai" else VOLCANO_MIN_MEMBER, pod_groups(cluster)[workload]
        written = (job.resource.annotations[key], *(role.annotations[key] for role in workload.roles))
        others = [each for each in written if each.text not in ("", size.spec["minMember"].text)]
        fix = f"set {POLICY}.minAvailable"
        if isinstance(own := integration_of(cluster, workload), JobPodsOnVolcano | PaddleJobOnKai):
            fix = own.how_to_join("name a PodGroup of your own on the templates")
        yield from unread(workload, others, "that is not read for this kind", fix)


@case_of(scheduling_key_misplaced.rule)
def policy_misplaced(cluster: Cluster) -> Findings:
    for workload, job in jobs(cluster):
        stray = among(job.resource["spec"], ("schedulingPolicy", *POLICY_KEYS))
        yield from unread(workload, stray, "nothing reads that directly under spec", f"write its settings in {POLICY}")
    for workload, job in _grouped(cluster):
        if workload.scheduler == "kai":
            places = Places.of(workload)
            place = places.pod_labels if job.kind == "PaddleJob" else places.labels
            for key, label, used in (
                ("queue", kai_queue_key(cluster), workload.queue),
                ("priorityClass", KAI_PRIORITY_CLASS, workload.priority_class),
            ):
                # One that has the label as well is meant to run on either scheduler.
                if (asked := job.policy[key]).text not in ("", used.text) and used.path[-1] != label:
                    fix = f"write {label}: {asked.text} in {place.words}"
                    yield from unread(workload, [asked], "KAI does not read that in a schedulingPolicy", fix)
    for workload, _, _ in ganged(cluster):
        classes = [each for role in workload.roles for each in among(role.spec, ["priorityClassName"])]
        if classes and not workload.priority_class.text:
            message = f"{title(workload)} has priority class {classes[0].text} on its pods, but its PodGroup has none"
            yield FindingAt(classes[0], message, f"set {POLICY}.priorityClass too", Severity.WARNING)


@case_of(POD_GROUP_OUTDATED)
def queue_outdated(cluster: Cluster) -> Findings:
    for workload, job in _grouped(cluster):
        is_kept = workload.scheduler == "kai" or job.operator != MPI_OPERATOR
        if is_kept and (group := workload.pod_group):
            asked, kept = integration_of(cluster, workload).queue(), workload.queue.text
            if asked.text != kept and not is_implied(asked):
                message = f"{title(workload)} asks for queue {asked.text}, but its PodGroup {group.name} keeps {kept}"
                yield FindingAt(asked, message, f"delete the {job.kind} and its PodGroup, and create it again")


@case_of(FIRST_POD_DECIDES)
def roles_disagree(cluster: Cluster) -> Findings:
    for workload, _ in _grouped(cluster):
        if isinstance(integration_of(cluster, workload), JobPodsOnVolcano):
            yield from disagreements(title(workload), list(workload.roles), "give every template the same")


@case_of(GANG_PRIORITY_AMBIGUOUS)
def gang_priority_ambiguous(cluster: Cluster) -> Findings:
    key = KAI_PRIORITY_CLASS
    for workload, _ in _grouped(cluster):
        names = {first_set([role.labels[key]], role.spec[key]).text or "train" for role in workload.roles if role.count}
        if workload.scheduler == "kai" and not workload.labels[key] and len(names) > 1:
            message = f"{title(workload)} changes between the priority classes {listing(sorted(names))}"
            yield FindingAt(workload.priority_class, message, f"set one for the whole job, in its label {key}")


@case_of(TOPOLOGY_REQUEST_DROPPED)
def kai_topology_dropped(cluster: Cluster) -> Findings:
    for workload, _ in _grouped(cluster):
        if not isinstance(own := integration_of(cluster, workload), JobOnKai):
            continue
        of_job = workload.annotations
        levels = (each for role in workload.roles for each in among(role.annotations, KAI_PLACEMENT_KEYS[1:]))
        narrower = [each for each in levels if of_job[each.path[-1]].text not in ("", each.text)]
        yield from unread(workload, narrower, "KAI gives a role no level of its own", "remove it from the template")
        if isinstance(own, PyTorchJobOnKai) and (levels_asked := among(own.worker_annotations, SEGMENT_KEYS[1:])):
            if not is_attempted(cluster, workload, own.worker_annotations[KAI_SEGMENT_SIZE]):
                yield from unread(workload, levels_asked, "it has no segments", f"add {KAI_SEGMENT_SIZE} beside it")
            elif not own.segment_topology().text:
                why, fix = "a level is read only beside a topology", f"add the annotation {KAI_TOPOLOGY_KEY}"
                yield from unread(workload, levels_asked, why, fix)
