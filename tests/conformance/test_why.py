"""On busy clusters, the gangs that `why` explains are those that wait, and following its fix starts each."""

from collections import Counter

import pytest

from gangplan.why import Cause, why_cluster
from tests.conformance.busy.dumps import cluster_from_dump, difference, restored, shortened
from tests.conformance.busy.following import follow, steps_of
from tests.conformance.busy.manifests import manifests
from tests.conformance.busy.stage import RELEASES, job_name, start_stage
from tests.conformance.busy.waits import waiting_world
from tests.conformance.recording import record, recorded, replayed

SEEDS = range(108)
_PATIENCE = 6
_PATIENCE_WITH_OWNERS = 25
"""A controller that was refused tries again only after a pause."""


@pytest.fixture(scope="module")
def stage(release, tmp_path_factory):
    """Unlike the shared one, with the controllers."""
    with start_stage(tmp_path_factory.mktemp("stage"), release.project) as stage:
        yield stage


def bound(pods, job):
    return sum(job_name(pod) == job.name and "nodeName" in pod["spec"] for pod in pods)


def minimum(dump, world, job):
    """KAI makes a gang of each pod of a Deployment."""
    own = [each for each in dump if each["kind"] == "PodGroup" and each["metadata"]["name"] == job.name]
    if job.owner == "Deployment" and world.scheduler == "kai":
        return job.pods
    return own[0]["spec"]["minMember"] if own else job.minimum or job.pods


def really_waiting(dump, world):
    pods = [each for each in dump if each["kind"] == "Pod"]
    return sorted(job.name for job in world.jobs if not job.nodes and bound(pods, job) < minimum(dump, world, job))


def attempt(stage, world, dump, answer, remedy):
    """Whether the gang starts, and if not, who took the room."""
    job = next(each for each in world.jobs if each.name == answer.name)
    before = {each.name: bound([obj for obj in dump if obj["kind"] == "Pod"], each) for each in world.jobs}
    is_anew = follow(stage, world, job, remedy)

    def has_started(pods):
        if job.owner == "Deployment" and world.scheduler == "kai":
            return bound(pods, job) > (0 if is_anew else before[job.name])
        now = next(each for each in world.jobs if each.name == job.name)
        return bound(pods, job) >= minimum(stage.pod_groups(), world, now)

    stage.settle(has_started, _PATIENCE_WITH_OWNERS if job.owner else _PATIENCE)
    if has_started(pods := stage.pods()):
        return {"starts": True}
    return {"starts": False, "instead": [each.name for each in world.jobs if bound(pods, each) > before[each.name]]}


def rounds(stage, release, seed):
    """One for each job that waits: a dump, a fix, and what came of it."""
    world = waiting_world(release.project, seed)
    known, tried = manifests(world), set()
    with stage.holding(known), stage.scheduling():
        while True:
            stage.settle_with(world)
            dump = stage.dump()
            changes, answers = difference(known, dump), why_cluster(cluster_from_dump(dump, release)).workloads
            known, played = restored(known, changes), {"dump": changes, "waiting": really_waiting(dump, world)}
            untried = [each for each in answers if each.name not in tried and each.name in played["waiting"]]
            if not untried:
                yield played
                return
            answer = min(untried, key=lambda each: (each.name == "greedy", each.position or 1))
            tried.add(answer.name)
            remedy = answer.remedies[seed // 10 % len(answer.remedies)]
            played |= {"gang": shortened(answer.pod_group or answer.name), "cause": str(answer.cause)}
            if answer.cause is not Cause.UNKNOWN:
                played |= {"fix": steps_of(remedy), **attempt(stage, world, dump, answer, remedy)}
            yield played
            if tried >= set(played["waiting"]):
                return


def hold_to(release, seed, played):
    known = manifests(waiting_world(release.project, seed))
    for each in played:
        known = restored(known, each["dump"])
        answers = why_cluster(cluster_from_dump(known, release)).workloads
        assert sorted({answer.name for answer in answers}) == each["waiting"]
        if "gang" in each:
            answer = next(answer for answer in answers if each["gang"] == (answer.pod_group or answer.name))
            assert answer.cause == each["cause"]
        if "fix" in each:
            remedy = next((remedy for remedy in answer.remedies if steps_of(remedy) == each["fix"]), None)
            assert remedy, "no fix is the one that was tried; record this seed again"
            assert each["starts"] or set(each["instead"]) & {rival.name for rival in remedy.rivals}, remedy.summary


@pytest.mark.cluster
@pytest.mark.parametrize("seed", SEEDS)
def test_each_fix_starts_its_gang(stage, release, seed):
    played = list(rounds(stage, release, seed))
    record("why", str(release), seed, played)

    hold_to(release, seed, played)


@replayed("why")
def test_the_answers_are_those_that_worked(source, case, answer):
    hold_to(RELEASES[source], case, answer)


def test_every_cause_was_met_and_few_are_unknown():
    causes = Counter(each["cause"] for *_, played in recorded("why") for each in played if "cause" in each)

    assert set(causes) >= set(Cause) - {Cause.UNKNOWN}
    assert causes[Cause.UNKNOWN] < 0.05 * causes.total()
