"""`diff --running` says whom a change of queues affects. Then the change is made, under the real scheduler."""

import json
import random
from collections import Counter
from copy import deepcopy

import pytest

from tests.check.running import run
from tests.conformance.busy.contests import NEWCOMER, contested_world
from tests.conformance.busy.dumps import difference, restored
from tests.conformance.busy.manifests import manifests
from tests.conformance.busy.stage import RELEASES, job_name
from tests.conformance.recording import record, replayed

SEEDS = range(20)


def worlds(release, seed):
    """Before, the newcomer's queue has no share and the others have all. After, it has one, or else a low limit."""
    old, chance = contested_world(release.project, seed), random.Random(seed)
    for job in (each for each in old.jobs if each.queue == "a" and each.name != NEWCOMER):
        job.queue = "b"
    new = deepcopy(old)
    for queue in old.queues.values():
        queue.deserved, queue.weight, queue.guarantee = (0, 1, None) if queue.name == "a" else (old.gpus, 100, None)
    if chance.random() < 0.25:
        new.queues["a"].limit = new.queues["a"].deserved = 3
    return old, new


def queues_of(world):
    return [obj for obj in manifests(world) if obj["kind"] == "Queue"]


def bound_in(pods):
    return Counter(job_name(pod) for pod in pods if "nodeName" in pod["spec"])


def hold_to(real, release, seed, folder):
    old, new = worlds(release, seed)
    files = {"old": queues_of(old), "new": queues_of(new), "dump": restored(manifests(old), real["dump"])}
    for name, objects in files.items():
        (folder / name).write_text(json.dumps(objects))
    options = f"--running={folder / 'dump'}", f"--{release.project}={release.version}", "--format=json"
    affected = json.loads(run("diff", folder / "old", folder / "new", *options).stdout)["affected"]
    effects = {(each["name"], each["effect"]) for each in affected}
    assert ((NEWCOMER, "can-start") in effects) == real["starts"]
    assert {(name, "evictable") for name in real["evicted"]} <= effects
    if (NEWCOMER, "never-starts") in effects:
        assert new.queues["a"].limit < new.jobs[-1].pods * new.jobs[-1].gpus


@pytest.mark.cluster
@pytest.mark.parametrize("seed", SEEDS)
def test_the_change_does_what_was_predicted(stage, release, seed, tmp_path):
    old, new = worlds(release, seed)
    with stage.holding(manifests(old)), stage.scheduling():
        assert stage.settle()
        dump, before = stage.dump(), bound_in(stage.pods())
        for queue in queues_of(new):
            stage.api.patch(queue, {"spec": queue["spec"]})
        assert stage.settle(patience=2)
        after = bound_in(stage.pods())
    real = {
        "dump": difference(manifests(old), dump),
        "starts": after[NEWCOMER] > before[NEWCOMER],
        "evicted": sorted(before - after),
    }
    record("affected", str(release), seed, real)

    hold_to(real, release, seed, tmp_path)


@replayed("affected")
def test_the_prediction_is_what_happened(source, case, answer, tmp_path):
    hold_to(answer, RELEASES[source], case, tmp_path)
