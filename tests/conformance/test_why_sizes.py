"""`why` gives the largest size at which a job would start now. The job is then submitted at that size, and one more."""

import random
from dataclasses import replace

import pytest

from gangplan.why import why_cluster
from tests.conformance.busy.dumps import cluster_from_dump, difference, restored
from tests.conformance.busy.manifests import DIALECTS, manifests
from tests.conformance.busy.stage import RELEASES, job_name, start_stage
from tests.conformance.busy.waits import waiting_world
from tests.conformance.recording import record, recorded, replayed

SEEDS = range(200, 240)
_PATIENCE = 8


@pytest.fixture(scope="module")
def stage(release, tmp_path_factory):
    with start_stage(tmp_path_factory.mktemp("stage"), release.project) as stage:
        yield stage


def world_and_job(scheduler, seed):
    """The job that would wait is kept back, and has more and smaller pods. Some holders go, so that a part may fit."""
    world, chance = waiting_world(scheduler, seed), random.Random(seed)
    job = next(each for each in world.jobs if each.name == "train")
    world.jobs = [each for each in world.jobs if each.name not in ("train", "tune") and chance.random() < 0.7]
    world.queues["a"].closed = False
    shape = {"pods": chance.randint(2, 16), "gpus": chance.choice([1, 2, 2, 4]), "cpus": chance.choice([1, 4])}
    owner = "VolcanoJob" if scheduler == "volcano" else "Job"
    return world, replace(job, queue="a", owner=owner, minimum=None, gated=False, suspended=False, **shape)


def answer_for(release, world, job, dump):
    objects = [*restored(manifests(world), dump), *DIALECTS[world.scheduler](world).job(job)]
    return next(each for each in why_cluster(cluster_from_dump(objects, release)).workloads if each.name == job.name)


def submit(stage, world, job):
    def bound(pods, is_own):
        return {pod["metadata"]["uid"] for pod in pods if "nodeName" in pod["spec"] and is_own == _is_of(pod, job)}

    others = bound(stage.pods(), is_own=False)
    for obj in DIALECTS[world.scheduler](world).job(job):
        stage.create(obj)
    stage.settle(lambda pods: len(bound(pods, is_own=True)) == job.pods, _PATIENCE)
    pods = stage.pods()
    stage.remove(job.name)
    stage.settle()
    if others - bound(pods, is_own=False):
        return "evicts"
    return "starts" if len(bound(pods, is_own=True)) == job.pods else "waits"


def _is_of(pod, job):
    return job_name(pod) == job.name


def sizes_to_try(job, largest):
    return [size for size in (largest, largest + 1) if 1 <= size <= job.pods]


def hold_to(release, seed, real):
    world, job = world_and_job(release.project, seed)
    answer = answer_for(release, world, job, real["dump"])

    assert (answer.cause is None) == (answer.largest_size == job.pods)
    assert list(real["sizes"]) == sizes_to_try(job, answer.largest_size)
    assert all((outcome == "starts") == (size == answer.largest_size) for size, outcome in real["sizes"].items())


@pytest.mark.cluster
@pytest.mark.parametrize("seed", SEEDS)
def test_the_largest_size_starts_and_one_more_pod_does_not(stage, release, seed):
    world, job = world_and_job(release.project, seed)
    with stage.holding(manifests(world)), stage.scheduling():
        stage.settle_with(world)
        dump = difference(manifests(world), stage.dump())
        sizes = sizes_to_try(job, answer_for(release, world, job, dump).largest_size)
        real = {"dump": dump, "sizes": {size: submit(stage, world, replace(job, pods=size)) for size in sizes}}
    record("why-sizes", str(release), seed, real)

    hold_to(release, seed, real)


@replayed("why-sizes")
def test_the_size_is_the_one_that_started(source, case, answer):
    hold_to(RELEASES[source], case, answer)


@pytest.mark.parametrize("source", RELEASES)
def test_jobs_started_whole_in_part_and_not_at_all(source):
    outcomes = {tuple(real["sizes"].values()) for each, *_, real in recorded("why-sizes") if each == source}

    assert outcomes >= {("starts",), ("starts", "waits"), ("waits",)}
