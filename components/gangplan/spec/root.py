"""The whole spec."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from gangplan.catalogue import Release, product
from gangplan.catalogue.loading import OPERATORS, PRODUCTS
from gangplan.registry import SCHEDULERS, WORKLOAD_SECTIONS
from gangplan.source.tree import KeyPath
from gangplan.spec.base import Model
from gangplan.spec.kinds import Kind, KindName
from gangplan.spec.nodes import NodePool, NodeType
from gangplan.spec.operators import Operators
from gangplan.spec.policies import Policy
from gangplan.spec.schedulers import Installed, Kai, KubeRay, Kubernetes, Volcano
from gangplan.spec.scheduling import PriorityClass, Queue, Topology
from gangplan.spec.values import Name, Reason, ShortName, Text
from gangplan.spec.workloads import Workload

API_VERSION = "gangplan/v1"


def _nodes_form(value: Any) -> str:
    return "<file>" if isinstance(value, str) else "<pools>"


Nodes = Annotated[
    Annotated[str, Tag("<file>")] | Annotated[dict[Name, NodePool], Tag("<pools>")], Discriminator(_nodes_form)
]


class Spec(Model):
    """One cluster's scheduling."""

    api_version: Literal["gangplan/v1"] = Field("gangplan/v1", description="The version of this format.")
    extends: Text | None = Field(None, description="A spec to build on: maps merge, lists replace, null removes.")
    protect: bool = Field(False, description="Refuse to delete queues, topologies, priority classes and schedulers.")
    adopt: bool = Field(False, description="Take over objects that already exist, instead of failing.")
    volcano: Volcano | None = Field(None, description="The cluster runs Volcano.")
    kai: Kai | None = Field(None, description="The cluster runs KAI Scheduler.")
    kuberay: KubeRay | None = Field(None, description="The cluster runs the KubeRay operator.")
    operators: Operators = Field(
        default_factory=Operators, description="The other operators. The setting of one that is left out is unknown."
    )
    kubernetes: Kubernetes = Field(default_factory=Kubernetes, description="The cluster's Kubernetes.")
    node_types: dict[Name, NodeType] = Field(default_factory=dict, description="What pools have in common, by name.")
    nodes: Nodes = Field(default_factory=dict, description="A file from kubectl get nodes -o yaml, or pools by name.")
    topologies: dict[Name, Topology] = Field(default_factory=dict, description="How nodes are wired together, by name.")
    policies: dict[Annotated[ShortName, Field(max_length=48)], Policy] = Field(
        default_factory=dict, description="Configurations of Volcano's scheduler, by name."
    )
    priority_classes: dict[Name, PriorityClass] = Field(default_factory=dict, description="Priority classes, by name.")
    queues: dict[Name, Queue] = Field(default_factory=dict, description="Queues, by name.")
    workloads: dict[Name, Workload] = Field(default_factory=dict, description="Jobs and services to place, by name.")
    ray: dict[Name, Workload] = Field(default_factory=dict, description="As workloads, for Ray's kinds alone.")
    kinds: dict[KindName, Kind] = Field(
        default_factory=dict, description="Your own kinds of workload, by kind. They are checked as plain pods are."
    )
    extra_objects: dict[Text, Any] = Field(
        default_factory=dict, description="Other manifests, as paths or inline. They are checked and passed through."
    )
    ignore: dict[ShortName, Reason] = Field(
        default_factory=dict, description="Rules to silence everywhere: the rule's id, and why it does not apply."
    )

    @property
    def products(self) -> dict[str, Installed]:
        """The sections of the schedulers and operators that the cluster runs, by the name of their home."""
        sections = {name: getattr(self.operators if name in OPERATORS else self, name) for name in PRODUCTS}
        return {name: section for name, section in sections.items() if section}

    def release(self, name: str) -> Release:
        """Of a scheduler or operator: the newest, if the spec has no section for it."""
        return section.upstream if (section := self.products.get(name)) else product(name).newest

    @property
    def schedulers(self) -> list[str]:
        return [name for name in SCHEDULERS if getattr(self, name)]

    @property
    def gang_schedulers(self) -> dict[str, str]:
        """By operator, its own setting for the scheduler that it hands its pods to."""
        return {name: chosen for name, each in self.products.items() if (chosen := each.chosen_scheduler)}

    @property
    def placed_workloads(self) -> dict[KeyPath, Workload]:
        """By their path, which is the `entry` of the objects that they become."""
        return {(section, name): each for section in WORKLOAD_SECTIONS for name, each in getattr(self, section).items()}
