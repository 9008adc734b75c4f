"""Short ways to ask why, and to follow a remedy."""

import copy

import pytest

from gangplan.why import why_cluster
from tests.dump_objects import KAI, VOLCANO, dump, live
from tests.workload_objects import GPU, conf, kai_queue, volcano_queue

ON_BOTH = pytest.mark.parametrize("scheduler", [VOLCANO, KAI], ids=["volcano", "kai"])
NESTED = {"name": "capacity", "enableHierarchy": True}


def queue(scheduler, name="research", limit=None, parent=None, **spec):
    if scheduler is KAI:
        return kai_queue(name, limit=-1 if limit is None else limit, parent=parent, **spec)
    spec |= {"parent": parent, "capability": None if limit is None else {GPU: limit}}
    return volcano_queue(name, **spec) | {"status": {"state": "Open"}}


def usual(scheduler, *plugins):
    """Queues `research` and `other`, and a configuration."""
    settings = [conf("predicates", "network-topology-aware", *(plugins or ["capacity"]))] * (scheduler is VOLCANO)
    return [queue(scheduler), queue(scheduler, "other"), *settings]


def flat(*objects):
    """A later object takes the place of an earlier one of its name."""
    items = [item for each in objects for item in (each if isinstance(each, list) else [each])]
    return list({(each["kind"], each["metadata"]["name"]): each for each in items}.values())


def ask(*objects, workload=None):
    return why_cluster(dump(flat(*objects)), workload)


def answer(*objects, name="train"):
    [found] = [each for each in ask(*objects).workloads if each.name == name]
    return found


def followed(remedy, objects):
    """The objects once the jobs have ended and the edits are made."""
    ended = {each.pod_group or each.name for each in remedy.end}
    kept = [copy.deepcopy(each) for each in objects if ended.isdisjoint(_jobs_of(each))]
    for edit in remedy.edits:
        [holder] = [each for each in kept if (each["kind"], each["metadata"]["name"]) == (edit.kind, edit.name)]
        for key in edit.path[:-1]:
            holder = holder.setdefault(key, {})
        holder[edit.path[-1]] = edit.value
    return kept


def _jobs_of(body):
    metadata = body["metadata"]
    owners = [each["name"] for each in metadata.get("ownerReferences", ())]
    named = [metadata["name"], *metadata.get("annotations", {}).values(), *owners]
    return named if body["kind"] in ("Pod", "PodGroup") else ()


def has_room(objects, name="train"):
    found = answer(objects, name=name)
    return found.cause == "unknown" and "have room for it" in found.message


def owner(api_version, kind, spec, name="train", **fields):
    return live(api_version, kind, name, {"namespace": "ml"}, spec=spec, **fields)
