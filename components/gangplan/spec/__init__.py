"""The spec as pydantic models: camelCase in YAML, snake_case in Python."""

from gangplan.spec.nodes import NodePool, NodeType, Taint
from gangplan.spec.policies import ActionSettings, PluginSettings, Policy
from gangplan.spec.pools import Pool, TimeBasedFairShare
from gangplan.spec.root import Spec
from gangplan.spec.schedulers import Controller, Extension, Extensions, Kai, KubeRay, Kubernetes, Scheduler, Volcano
from gangplan.spec.scheduling import Level, NodeGroups, PriorityClass, Queue, Topology
from gangplan.spec.workloads import Group, Placement, Workload

__all__ = [
    "ActionSettings",
    "Controller",
    "Extension",
    "Extensions",
    "Group",
    "Kai",
    "KubeRay",
    "Kubernetes",
    "Level",
    "NodeGroups",
    "NodePool",
    "NodeType",
    "Placement",
    "PluginSettings",
    "Policy",
    "Pool",
    "PriorityClass",
    "Queue",
    "Scheduler",
    "Spec",
    "Taint",
    "TimeBasedFairShare",
    "Topology",
    "Volcano",
    "Workload",
]
