"""`why` says whether the scheduler will evict for a newcomer, and whom. Then the scheduler is let loose."""

from collections import Counter

import pytest

from gangplan.why import why_cluster
from tests.conformance.busy.contests import NEWCOMER, contested_world
from tests.conformance.busy.dumps import cluster_from_dump, restored
from tests.conformance.busy.manifests import manifests
from tests.conformance.busy.stage import RELEASES, job_name
from tests.conformance.recording import record, replayed

SEEDS = range(100)


def outcome(stage, world):
    with stage.holding(manifests(world)), stage.scheduling():
        assert stage.settle()
        bound = Counter(job_name(pod) for pod in stage.pods() if "nodeName" in pod["spec"])
        lost = {job.name: len(job.nodes) - bound[job.name] for job in world.jobs if bound[job.name] < len(job.nodes)}
        return {"starts": bound[NEWCOMER] > 0, "actions": stage.evicting_actions(), "lost": lost}


def before(release, world):
    """The dump that is taken while the newcomer is pending."""
    return cluster_from_dump(restored(manifests(world), {}), release)


def outlook_in(cluster):
    (answer,) = why_cluster(cluster, NEWCOMER).workloads
    return answer.eviction


def hold_to(cluster, world, real):
    outlook, lost = outlook_in(cluster), real["lost"]
    if outlook is None or outlook.evicts is False:
        assert not lost
        return
    assert lost or not outlook.evicts
    assert real["starts"] or not outlook.starts
    assert set(real["actions"]) <= set(outlook.actions)
    assert all(lost.get(each.name, 0) >= each.pods for each in outlook.victims)
    assert set(lost) <= {each.name for each in (*outlook.victims, *outlook.candidates)}
    for name in lost:
        (answer,) = why_cluster(cluster, name).workloads
        assert any(each.is_possible for each in answer.threats if each.action in real["actions"])


@pytest.mark.cluster
@pytest.mark.parametrize("seed", SEEDS)
def test_the_scheduler_evicts_as_predicted(stage, release, seed):
    world = contested_world(release.project, seed)
    real = outcome(stage, world)
    record("why-evictions", str(release), seed, real)

    hold_to(before(release, world), world, real)


def test_kai_may_put_back_part_of_a_gang_that_it_takes():
    """In twelve runs of this cluster, KAI left that gang none, one or two of its three pods."""
    victims = outlook_in(before(RELEASES["kai-v0.17.0"], contested_world("kai", 41))).victims

    assert (victims[0].name, victims[0].pods, victims[0].toll) == ("job02", 1, "1 to 3 of its 3 pods")


@replayed("why-evictions")
def test_the_prediction_is_what_happened(source, case, answer):
    world = contested_world(RELEASES[source].project, case)

    hold_to(before(RELEASES[source], world), world, answer)
