"""What the components share."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import pulumi
from pydantic.alias_generators import to_camel

from gangplan.catalogue.loading import PRODUCTS, product, section_path
from gangplan.compiler import Manifest
from gangplan.deploy.desired import CHART_VALUES, Desired
from gangplan.deploy.registrar import Registered, register
from gangplan.deploy.treatment import SchedulerDeployer
from gangplan.findings import Severity
from gangplan.kube.objects import ObjectId
from gangplan.plan import Plan
from gangplan.registry import SCHEDULERS
from gangplan.source.tree import KeyPath
from gangplan.spec import Spec
from gangplan.view.scheduler import SchedulerView

Value = TypeVar("Value")
_SPEC_WIDE = ("adopt", "ignore", "kubernetes", "protect", *(section_path(name)[0] for name in PRODUCTS))


@dataclass(eq=False)
class Deployed:
    """A component's objects, once they are registered."""

    spec: Spec
    manifests: list[Manifest]
    _desired: Desired
    _registered: Mapping[ObjectId, Registered]

    @property
    def chart_values(self) -> pulumi.Output[dict[str, Any]]:
        """It waits for nothing: a scheduler's chart brings the CRDs, so it must be able to go first."""
        return pulumi.Output.from_input(self._desired.inputs(CHART_VALUES)[self.spec.schedulers[0]])

    @property
    def chart_values_by_scheduler(self) -> pulumi.Output[dict[str, Any]]:
        return pulumi.Output.from_input(self._desired.inputs(CHART_VALUES))

    def once_there(self, value: Value, *sections: str) -> pulumi.Output[Value]:
        """An output that makes whatever uses it wait for the objects, and go before them at destroy."""
        manifests = (each for each in self.manifests if not sections or each.entry[0] in sections)
        urns = [self._registered[each.id].exists.urn for each in manifests]
        return pulumi.Output.all(*urns).apply(lambda _: value)

    @property
    def queues(self) -> dict[str, SchedulerDeployer]:
        """The scheduler of each of the spec's queues."""
        schedulers = {each.queue_kind: name for name, each in SchedulerView.registered().items()}
        queues = (each.id for each in self.manifests if each.entry[0] == "queues")
        return {each.name: SchedulerDeployer.registered()[schedulers[each.group_kind]] for each in queues}


def deploy(
    component: pulumi.ComponentResource,
    kind: str,
    name: str,
    opts: pulumi.ResourceOptions | None,
    args: Mapping[str, Any],
    make_plan: Callable[[dict[str, Any]], Plan],
    *,
    only: KeyPath = (),
    parent_queues: Collection[str] = (),
) -> Deployed:
    """Check first, so that after an error not even the component is registered."""
    desired = Desired.of({to_camel(key): value for key, value in args.items() if value is not None}, make_plan)
    pulumi.ComponentResource.__init__(component, f"gangplan:index:{kind}", name, None, opts)
    for finding in desired.plan.findings:
        (pulumi.log.info if finding.severity is Severity.INFO else pulumi.log.warn)(str(finding), component)
    manifests = [manifest for manifest in desired.released.emitted if manifest.entry[: len(only)] == only]
    parents = {*parent_queues, *(queue.parent for queue in desired.plan.spec.queues.values() if queue.parent)}
    return Deployed(desired.plan.spec, manifests, desired, register(component, name, desired, manifests, parents))


def split_arguments(args: Mapping[str, Any], *own: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keys that belong to a whole spec, and those of the one entry that the component stands for."""
    spec = {key: value for key, value in args.items() if key in _SPEC_WIDE}
    return spec, {key: value for key, value in args.items() if key not in (*_SPEC_WIDE, "name", *own)}


def external(names: Iterable[Any], **settings: Any) -> dict[str, Any]:
    """Entries for what a component alone refers to. They are someone else's, and taken on trust."""
    return {name: {"external": True, **settings} for name in names if isinstance(name, str)}


def with_pool(spec: dict[str, Any], pool: Any) -> dict[str, Any]:
    """The pool is someone else's too, unless the scheduler's own argument describes it."""
    sections = {name: spec[name] for name in SCHEDULERS if isinstance(spec.get(name), Mapping)}
    return spec | {
        name: {"pools": external([pool]), **section}
        for name, section in sections.items()
        if pool and "pool" in product(name).own_spec_keys["queues"]
    }


def publish(component: pulumi.ComponentResource) -> None:
    """Register the component's Output attributes as its outputs."""
    public = {key: value for key, value in vars(component).items() if not key.startswith("_") and key != "urn"}
    component.register_outputs({key: value for key, value in public.items() if isinstance(value, pulumi.Output)})


def plain_name(args: Mapping[str, Any], default: str) -> str:
    name = args.get("name") or default
    if not isinstance(name, str):
        raise pulumi.RunError(f"the name of {default} must be a plain string, not an Output")
    return name
