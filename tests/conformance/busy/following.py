"""Carries out a remedy of `why` from its fields alone, as a user with kubectl would."""

import re
from dataclasses import replace
from functools import reduce

from tests.conformance.busy.dumps import shortened
from tests.conformance.busy.manifests import DIALECTS
from tests.conformance.busy.world import Queue

# A step that is no single edit is in words. All but a new queue mean that the job is submitted anew.
_BY_HAND = {
    r"create-queue \1": r"create queue \S+ with a weight of (\d+)",
    "create-queue": r"create queue",
    "tolerate": r"add a toleration",
    "select": r"change its node selector",
    "loosen": r"allow a coarser level",
    "ungate": r"the gate",
    r"cpus \1": r"at most (\d+) cpu in each pod",
    r"pods \1": r"gang at most (\d+) pod",
}


def steps_of(remedy):
    """All that is followed, so that two remedies with the same steps have the same result."""
    steps = {
        "end": sorted(f"{each.namespace}/{each.name}" for each in remedy.end),
        "edits": sorted([each.kind, each.name, *each.path, each.value] for each in remedy.edits),
        "byHand": sorted(map(_meaning, remedy.by_hand)),
    }
    steps["nodes"] = list(remedy.nodes) if "select" in steps["byHand"] else None
    return shortened({key: value for key, value in steps.items() if value})


def _meaning(step):
    return next((found.expand(name) for name, pattern in _BY_HAND.items() if (found := re.search(pattern, step))), step)


def follow(stage, world, job, remedy):
    """Returns whether the job was submitted anew, which may give it another PodGroup."""
    dialect, meanings, edits = DIALECTS[world.scheduler](world), steps_of(remedy).get("byHand", []), remedy.edits
    for meaning in (each for each in meanings if each.startswith("create-queue")):
        weight = int(meaning.partition(" ")[2] or 1)
        stage.create(dialect.queue(Queue(job.queue, deserved=world.gpus, weight=weight)))
    changes = {key: each for meaning in meanings for key, each in _changes(meaning, remedy).items()}
    if changes:
        lifted = {"gated": False} if any("schedulingGates" in each.path for each in edits) else {}
        edits = [each for each in edits if "schedulingGates" not in each.path]
        world.jobs[world.jobs.index(job)] = job = replace(job, **changes | lifted)
        stage.remove(job.name)
        for obj in dialect.job(job):
            stage.create(obj)
    for edit in edits:
        obj = {"apiVersion": edit.api_version, "kind": edit.kind, "metadata": {"name": edit.name}}
        obj["metadata"] |= {"namespace": edit.namespace} if edit.namespace else {}
        patch = reduce(lambda value, key: {key: value}, reversed(edit.path), edit.value)
        stage.api.patch(obj, patch, subresource="status" if "status" in patch else None)
    for holder in remedy.end:
        stage.remove(holder.name)
        world.jobs = [each for each in world.jobs if each.name != holder.name]
    return bool(changes)


def _changes(meaning, remedy):
    match meaning.split():
        case ["create-queue", *_]:
            return {}
        case ["cpus", amount]:
            return {"cpus": int(amount)}
        case ["pods", count]:
            return {"pods": int(count), "minimum": None}
    return {
        "tolerate": {"tolerates": True},
        "select": {"model": None, "only_on": list(remedy.nodes)},
        "loosen": {"in_rack": False},
        "ungate": {"gated": False},
    }[meaning]
