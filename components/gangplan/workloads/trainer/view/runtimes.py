"""The runtime that a TrainJob names, and the JobSet that the two make."""

from collections.abc import Iterator, Mapping
from functools import partial, reduce

from gangplan.kube.field import Field, Resource
from gangplan.view.assembled import Assembled
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workload import namespace_of
from gangplan.workloads.jobset.view.jobs import ReplicatedJob, replicated_jobs
from gangplan.workloads.trainer.names import ANCESTOR, CLUSTER_RUNTIME, NODE, RUNTIME, TRAINER

_MERGED_BY_NAME = ("replicatedJobs", "containers", "initContainers")
_ADDED_TO = ("volumes", "schedulingGates")


@per_cluster
def runtimes(cluster: Cluster) -> Mapping[tuple[str, str, str], Resource]:
    """By kind, namespace and name."""
    found = {(CLUSTER_RUNTIME[1], "", each.name): each for each in cluster.of_kind(CLUSTER_RUNTIME)}
    return found | {(RUNTIME[1], namespace_of(each), each.name): each for each in cluster.of_kind(RUNTIME)}


def runtime_kind(train_job: Resource) -> str:
    return train_job["spec"]["runtimeRef"]["kind"].text or CLUSTER_RUNTIME[1]


def runtime_of(cluster: Cluster, train_job: Resource) -> Resource | None:
    kind, name = runtime_kind(train_job), train_job["spec"]["runtimeRef"]["name"].text
    return runtimes(cluster).get((kind, namespace_of(train_job) if kind == RUNTIME[1] else "", name))


def is_trainer(entry: Field) -> bool:
    return entry["template"]["metadata"]["labels"][ANCESTOR].text == TRAINER


def job_set_for(cluster: Cluster, train_job: Resource, runtime: Resource) -> Field:
    job_set = reduce(patched, patches_of(cluster, train_job), runtime["spec"]["template"])
    asked, policy = train_job["spec"]["trainer"]["resourcesPerNode"], runtime["spec"]["mlPolicy"]
    if not asked.has_any("limits", "requests"):
        return job_set
    is_merged = cluster.releases["trainer"].has("resources-merged")
    launcher_is_node = policy["mpi"]["runLauncherAsNode"].boolean(False)

    def sized(entry: Field) -> Field:
        is_a_trainer = is_trainer(entry) and (bool(policy) or not is_merged)
        if not (is_a_trainer or (launcher_is_node and entry["name"].text == NODE)):
            return entry
        containers = entry["template"]["spec"]["template"]["spec"]["containers"]
        changed = [
            _with(each, patched(each["resources"], asked) if is_merged else asked, "resources")
            if each["name"].text == NODE
            else each
            for each in containers
        ]
        return _with(entry, Assembled(containers, changed), "template", "spec", "template", "spec", "containers")

    entries = job_set["spec"]["replicatedJobs"]
    return _with(job_set, Assembled(entries, list(map(sized, entries))), "spec", "replicatedJobs")


def jobs_for(train_job: Resource, runtime: Resource, job_set: Field) -> tuple[ReplicatedJob, ...]:
    return replicated_jobs(train_job.name, job_set, partial(_size, train_job["spec"]["trainer"]["numNodes"], runtime))


def _size(asked: Field, runtime: Resource, entry: Field) -> tuple[int, int]:
    """Trainer sets both parallelism and completions, in every replicated job."""
    policy = runtime["spec"]["mlPolicy"]
    usual = policy["numNodes"] if policy and is_trainer(entry) else entry["template"]["spec"]["parallelism"]
    count = max(usual.integer(1), 1)
    if asked and takes_num_nodes(runtime, entry):
        count = asked.integer(count)
        count = max(count - 1, 1) if policy["mpi"]["runLauncherAsNode"].boolean(False) else count
    return count, count


def takes_num_nodes(runtime: Resource, entry: Field) -> bool:
    return entry["name"].text == NODE if runtime["spec"]["mlPolicy"]["mpi"] else is_trainer(entry)


def patches_of(cluster: Cluster, train_job: Resource) -> Iterator[Field]:
    """Each in the shape of a JobSet."""
    spec = train_job["spec"]
    if cluster.releases["trainer"].has("runtime-patches"):
        yield from (each["trainingRuntimeSpec"]["template"] for each in spec["runtimePatches"])
        return
    yield Assembled(spec, {"metadata": Assembled(spec, {key: spec[key] for key in ("labels", "annotations")})})
    for override in spec["podTemplateOverrides"]:
        targets = [_with(each, override, "template", "spec", "template") for each in override["targetJobs"]]
        yield _with(Assembled(override, {}), Assembled(override, targets), "spec", "replicatedJobs")


def patched(base: Field, patch: Field, key: str = "") -> Field:
    """A strategic merge, as far as it bears on scheduling."""
    if not (base and patch):
        return patch or base
    if isinstance(base.raw, dict) and isinstance(patch.raw, dict):
        return Assembled(base, {each: patched(base[each], patch[each], each) for each in base.raw | patch.raw})
    if key in _MERGED_BY_NAME:
        by_name = {each["name"].text: each for each in patch}
        return Assembled(base, [patched(each, by_name.get(each["name"].text, patch[""])) for each in base])
    if key in _ADDED_TO:
        return Assembled(base, [*base, *patch])
    return base if key == "name" else patch


def _with(holder: Field, value: Field, key: str, *inner: str) -> Field:
    return Assembled(holder, holder.entries() | {key: _with(holder[key], value, *inner) if inner else value})
