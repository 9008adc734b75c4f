"""What an edit to a Ray object means."""

from typing import Any

from gangplan.diff.defaults import maps_at
from gangplan.diff.workload_kind import WorkloadDiff
from gangplan.kube.field import Resource
from gangplan.workloads.kuberay.shape import RayShape


class RayDiff(WorkloadDiff):
    noun = "Ray cluster"

    def take_autoscaled(self, body: dict[str, Any]) -> dict[str, Any] | None:
        if not (shape := RayShape.of(Resource(body))).autoscaling:
            return None
        counts = {}
        for group in maps_at(shape.spec.raw, "workerGroupSpecs.*"):
            counts[str(group.get("groupName"))] = group.get("replicas") or None
            group["replicas"] = group["scaleStrategy"] = None
        return counts
