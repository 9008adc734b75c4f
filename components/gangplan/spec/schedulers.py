"""What the cluster runs."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, field_validator
from pydantic.alias_generators import to_snake

from gangplan.catalogue import Release, Version, product
from gangplan.catalogue.entries import ValueType
from gangplan.spec.base import Model, Silenceable
from gangplan.spec.pools import LONGEST_NAME, Pool
from gangplan.spec.values import Integer, LabelKey, Labels, Name, ShortName, Text, Texts


class Installed(Model):
    product_name: ClassVar[str]
    version: Text = Field(description="The installed version, with its patch number.")

    @field_validator("version")
    @classmethod
    def _supported(cls, version: str) -> str:
        return str(product(cls.product_name).release(version).version)

    @cached_property
    def upstream(self) -> Release:
        return product(self.product_name).release(self.version)

    @property
    def unrendered(self) -> dict[str, Any]:
        """What it says of the installation, which no object of ours shows."""
        return {}

    @property
    def chosen_scheduler(self) -> str | None:
        """An operator's own setting, whatever it calls it."""
        setting = product(self.product_name).gang_scheduler
        return getattr(self, to_snake(setting.key)) if setting else None


class Scheduler(Model):
    """The Deployment of Volcano's scheduler. The schedulers of further policies are copies of it."""

    managed_by: Literal["gangplan", "chart"] = Field(
        "gangplan", description="Who emits the base scheduler: gangplan, or Volcano's chart from our values."
    )
    replicas: Annotated[Integer, Field(ge=0, le=100)] = Field(1, description="One is elected; the rest stand by.")
    percentage_nodes_to_find: Annotated[Integer, Field(ge=0, le=100)] | None = Field(
        None, description="How much of the cluster is scored. 100 by default where a policy scores by topology."
    )
    image: Text | None = Field(None, description="By default, upstream's image of this version.")
    image_pull_policy: Literal["Always", "IfNotPresent", "Never"] | None = Field(None, description="As on a container.")
    image_pull_secrets: list[Name] = Field(default_factory=list, description="Names of Secrets in the namespace.")
    resources: dict[str, Any] = Field(default_factory=dict, description="As on a container.")
    env: list[dict[str, Any]] = Field(
        default_factory=list, description="More variables, as on a container. A value can be {fromEnv: NAME}."
    )
    tolerations: list[dict[str, Any]] = Field(default_factory=list, description="As on a pod.")
    node_selector: Labels = Field(default_factory=dict, description="Where the scheduler itself runs.")
    affinity: dict[str, Any] = Field(default_factory=dict, description="As on a pod.")
    security_context: dict[str, Any] = Field(
        default_factory=lambda: {"seccompProfile": {"type": "RuntimeDefault"}},
        description="As on a pod. It replaces the default, which is the runtime's seccomp profile.",
    )
    pod_labels: Labels = Field(default_factory=dict, description="More labels for the scheduler's pods.")
    pod_annotations: dict[LabelKey, Text] = Field(default_factory=dict, description="More annotations for its pods.")
    flags: dict[Text, Texts] = Field(
        default_factory=dict, description="Other flags of vc-scheduler, by name. A list repeats the flag."
    )


class Controller(Model):
    """How Volcano's controller manager is set up. gangplan reads this and does not change it."""

    scheduler_names: list[Name] = Field(
        default_factory=list, description="Its --scheduler-name flags: the schedulers whose plain pods get a PodGroup."
    )


class Extension(Model):
    arguments: dict[Text, ValueType] = Field(
        default_factory=dict, description="Each argument's type. A key that ends in * matches by prefix."
    )


class Extensions(Model):
    """What a fork adds to upstream."""

    actions: dict[Text, Extension] = Field(default_factory=dict, description="New actions, or more arguments.")
    plugins: dict[Text, Extension] = Field(default_factory=dict, description="New plugins, or more arguments.")
    flags: dict[Text, ValueType] = Field(default_factory=dict, description="New flags of the scheduler.")


class Volcano(Installed, Silenceable):
    product_name = "volcano"
    namespace: ShortName = Field("volcano-system", description="Where Volcano is installed.")
    release: Annotated[ShortName, Field(max_length=45)] = Field(
        "volcano", description="Volcano's Helm release. Object names derive from it as they do in its chart."
    )
    routing: Literal["none", "admissionPolicy"] = Field(
        "none", description="admissionPolicy sends pods that ask for volcano to the scheduler of their queue's policy."
    )
    scheduler: Scheduler | None = Field(None, description="Left out, with no policies, the scheduler is left alone.")
    controller: Controller = Field(default_factory=Controller)
    extensions: Extensions = Field(default_factory=Extensions)


class Kai(Installed):
    product_name = "kai"
    queue_label_key: LabelKey | None = Field(
        None, description="The label by which a workload names its queue, if it is not kai.scheduler/queue."
    )
    node_pool_label_key: LabelKey | None = Field(
        None, description="The label that puts things in a pool, if it is not kai.scheduler/node-pool."
    )
    gpu_sharing: bool | None = Field(
        None, description="Whether pods may ask for a part of a GPU. Left out, the chart's values follow the workloads."
    )
    pools: dict[Annotated[ShortName, Field(max_length=LONGEST_NAME)], Pool] = Field(
        default_factory=dict, description="Node pools, by name. Each is a SchedulingShard, and so a scheduler."
    )

    @property
    def unrendered(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True, exclude={"version", "pools"}, exclude_none=True)


class KubeRay(Installed):
    product_name = "kuberay"
    batch_scheduler: Literal["none", "volcano", "kai-scheduler"] = Field(
        "none", description="The operator's own batchScheduler.name. It covers every Ray object."
    )


class Kubernetes(Model):
    version: Text = Field("v1.34", description="Decides the API version of the admission policies that route pods.")
    enforce_namespaces: bool = Field(
        False, description="Have the API server refuse what is submitted to a queue from outside its namespaces."
    )

    @field_validator("version")
    @classmethod
    def _is_version(cls, version: str) -> str:
        if not _kubernetes_version(version):
            raise ValueError(f"{version} is not a Kubernetes version", "write it like v1.34")
        return version

    @cached_property
    def upstream(self) -> Release:
        version = _kubernetes_version(self.version)
        assert version
        return Release(product("kubernetes"), version)


def _kubernetes_version(text: str) -> Version | None:
    return Version.parse(text) or Version.parse(f"{text}.0")
