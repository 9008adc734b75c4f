"""The pods of each group of a Ray cluster."""

from gangplan.kube.field import Resource
from gangplan.kube.pods import requests_of
from gangplan.kube.quantity import Resources, parse_resources, total
from gangplan.view.workload import Role
from gangplan.workloads.kuberay.names import RAY_GROUP_KEY
from gangplan.workloads.kuberay.shape import RayGroup, RayShape, submission_mode

SUBMITTER_REQUESTS = parse_resources({"cpu": "500m", "memory": "200Mi"})
_AUTOSCALER_REQUESTS = parse_resources({"cpu": "500m", "memory": "512Mi"})


def role_of(resource: Resource, shape: RayShape, group: RayGroup) -> Role:
    added = _added_to_head(resource, shape) if group is shape.head else {}
    count, intended = max(group.starting_pods(autoscaling=False), 0), group.starting_pods(shape.autoscaling)
    return Role(group.name, group.template, count, {RAY_GROUP_KEY: group.name}, added, intended)


def _added_to_head(resource: Resource, shape: RayShape) -> Resources:
    options = shape.spec["autoscalerOptions"]
    autoscaler = requests_of(options) if options["resources"] else _AUTOSCALER_REQUESTS
    submitter = SUBMITTER_REQUESTS if submission_mode(resource) == "SidecarMode" else {}
    return total([autoscaler if shape.autoscaling else {}, submitter])
