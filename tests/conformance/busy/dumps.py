"""A dump, kept as the little by which it differs from the objects of its world."""

import json
import re

from gangplan.catalogue import product
from gangplan.inputs.manifests import cluster_of
from gangplan.source.reader import read_text
from tests.conformance.busy.manifests import STARTED

_UID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# What the server and the controllers add, and nothing that decides who waits.
_NOISE = frozenset(
    {"managedFields", "resourceVersion", "generation", "generateName", "uid", "finalizers", "blockOwnerDeletion"}
    | {"dnsPolicy", "enableServiceLinks", "securityContext", "imagePullPolicy", "env", "creationTimestamp"}
    | {"terminationMessagePath", "terminationMessagePolicy", "strategy", "revisionHistoryLimit", "dequeueStrategy"}
    | {"progressDeadlineSeconds", "lastTransitionTime", "lastUpdateTime", "lastProbeTime", "transitionID"}
    | {"kai.scheduler/last-start-timestamp", "kai.scheduler/top-owner-metadata", "received-resource-type"}
    | {"volcano.sh/job-allocated-hypernode", "controller-uid", "batch.kubernetes.io/controller-uid"}
)
_KEPT_STATUS = {
    "Pod": ("phase",),
    "PodGroup": ("phase",),
    "Queue": ("state",),
    "ResourceQuota": ("hard", "used"),
    "ReplicaSet": ("conditions",),
    "Job": ("state",),
}


def cluster_from_dump(objects, release):
    text = json.dumps({"apiVersion": "v1", "kind": "List", "items": sorted(objects, key=_key)})
    releases = {release.project: product(release.project).release(release.version)}
    return cluster_of(read_text(text, "dump.json").documents, releases)


def shortened(value):
    """Controllers put uids into names."""
    return json.loads(_UID.sub(lambda uid: uid[0][:5], json.dumps(value)))


def difference(objects, dump):
    """By object: a merge patch, or None if it is gone. A new one is a patch on the last of its kind."""
    known = {_key(obj): obj for obj in objects}
    changes, last = dict.fromkeys(sorted(known.keys() - set(map(_key, shortened(dump))))), {}
    for obj in sorted(shortened(dump), key=lambda each: each["metadata"]["creationTimestamp"]):
        if (key := _key(obj)) not in known:
            changes[key] = _patch(last.get(obj["kind"], {}), _trimmed(obj))
            last[obj["kind"]] = _trimmed(obj)
        elif obj["kind"] != "PriorityClass" and (patch := _patch(_trimmed(known[key]), _trimmed(obj))):
            changes[key] = patch
    return changes


def restored(objects, changes):
    """Objects are a second apart, in the order in which they were made."""
    known, last = {_key(obj): obj for obj in objects}, {}
    for key, patch in changes.items():
        kind = key.partition("/")[0]
        if patch is None:
            del known[key]
        elif key in known:
            known[key] = _merged(known[key], patch)
        else:
            known[key] = last[kind] = _merged(last.get(kind, {}), patch)
    times = (STARTED.replace(":00:00", f":{second // 60:02}:{second % 60:02}") for second in range(len(known)))
    return [_merged(obj, {"metadata": {"creationTimestamp": next(times)}}) for obj in known.values()]


def _key(obj):
    return "/".join(filter(None, (obj["kind"], obj["metadata"].get("namespace"), obj["metadata"]["name"])))


def _trimmed(obj):
    status = {key: obj.get("status", {}).get(key) for key in _KEPT_STATUS.get(obj["kind"], ())}
    return _without_noise(obj | {"status": status})


def _without_noise(value):
    if isinstance(value, list):  # every pod tolerates a broken node for five minutes
        return [_without_noise(each) for each in value if "tolerationSeconds" not in each]
    if not isinstance(value, dict):
        return value
    kept = ((key, _without_noise(each)) for key, each in value.items() if key not in _NOISE)
    return {key: each for key, each in kept if each not in (None, {}, [], "") and (key, each) != _USUAL_RESTART}


_USUAL_RESTART = ("restartPolicy", "Always")


def _patch(old, new):
    changed = {key: each for key, each in new.items() if old.get(key) != each}
    nested = {key: _patch(old[key], each) for key, each in changed.items() if isinstance(old.get(key), dict)}
    return {key: None for key in old if key not in new} | changed | nested


def _merged(old, patch):
    merged = old | {
        key: _merged(old.get(key, {}), each) if isinstance(each, dict) else each for key, each in patch.items()
    }
    return {key: each for key, each in merged.items() if each is not None}
