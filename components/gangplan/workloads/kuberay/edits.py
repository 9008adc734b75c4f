"""Which edits a running Ray cluster ignores. KubeRay accepts them all, and leaves the pods as they are."""

from collections.abc import Mapping
from typing import Any

from gangplan.kube.edits import differences, one_spelling
from gangplan.kube.field import Resource
from gangplan.schedulers.kai.names import KAI_PLACEMENT_KEYS, KAI_QUEUE_KEY
from gangplan.schedulers.volcano.names import TOPOLOGY_MODE, TOPOLOGY_TIER, VOLCANO_QUEUE_KEY
from gangplan.source.tree import dotted, plain
from gangplan.workloads.kuberay.names import RAY_PRIORITY_CLASS
from gangplan.workloads.kuberay.shape import RayShape

_READ_AT_START = {
    "labels": (VOLCANO_QUEUE_KEY, KAI_QUEUE_KEY, RAY_PRIORITY_CLASS, TOPOLOGY_MODE, TOPOLOGY_TIER),
    "annotations": KAI_PLACEMENT_KEYS,
}
_DEFAULTS = (("enableInTreeAutoscaling", False), ("numOfHosts", 1), ("protocol", "TCP"))
_LIVE_IN_GROUP = ("idleTimeoutSeconds", "maxReplicas", "minReplicas", "replicas", "scaleStrategy", "suspend")
_LIVE_IN_CLUSTER = ("suspend", "upgradeStrategy", "workerGroupSpecs")
_LIVE_IN_JOB = (
    "activeDeadlineSeconds",
    "backoffLimit",
    "deletionStrategy",
    "shutdownAfterJobFinishes",
    "suspend",
    "ttlSecondsAfterFinished",
)


def fixed_at_start(body: Mapping[str, Any]) -> dict[str, Any]:
    """The parts of a Ray object that are read once. Worker groups are keyed by name.

    Pulumi state holds a digest of this, so a change to what it returns would replace running clusters.
    """
    ray = Resource(body)
    metadata = {
        section: {key: ray["metadata"][section][key].text for key in names if ray["metadata"][section][key]}
        for section, names in _READ_AT_START.items()
    }
    spec = ray["spec"]
    if ray.id.kind == "RayJob":
        return {"metadata": metadata, "spec": _without(spec.raw, _LIVE_IN_JOB)}
    strategy = spec["upgradeStrategy"]["type"].text
    if strategy == "Recreate" or (ray.id.kind == "RayService" and strategy != "None"):
        return {"metadata": metadata}
    spec = RayShape.of(ray).spec
    groups = {group["groupName"].text: _without(group.raw, _LIVE_IN_GROUP) for group in spec["workerGroupSpecs"]}
    return {"metadata": metadata, "spec": _without(spec.raw, _LIVE_IN_CLUSTER) | {"workerGroupSpecs": groups}}


def ignored_edits(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    """The paths of the edits that would have no effect. A new worker group does take effect."""
    before, after = fixed_at_start(old), fixed_at_start(new)
    if "spec" not in before or "spec" not in after:
        before, after = {"metadata": before["metadata"]}, {"metadata": after["metadata"]}
    elif "workerGroupSpecs" in after["spec"]:
        groups, running = after["spec"]["workerGroupSpecs"], before["spec"].get("workerGroupSpecs", {})
        after["spec"]["workerGroupSpecs"] = {name: group for name, group in groups.items() if name in running}
    return [dotted(path) for path in differences(before, after)]


def _without(section: Any, live: tuple[str, ...]) -> dict[str, Any]:
    entries = section.items() if isinstance(section, Mapping) else ()
    kept: dict[str, Any] = one_spelling({key: plain(value) for key, value in entries if key not in live}, _DEFAULTS)
    return kept
