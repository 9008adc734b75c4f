"""One side of a comparison: the objects that it would put in a cluster."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from gangplan.diff.meaning import Body, meaning_of
from gangplan.diff.schedulers import drop_chart_defaults, put_conf, put_discovery, put_flags
from gangplan.diff.secrecy import placeholder
from gangplan.diff.written import as_written
from gangplan.inputs import Input
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.schedulers.volcano.names import CHART_VALUES, CHART_VALUES_TYPE
from gangplan.schedulers.volcano.view.deployments import Scheduler, schedulers
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf, scheduler_confs
from gangplan.source.tree import KeyPath
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server

if TYPE_CHECKING:  # the compiler is loaded only for a spec
    from gangplan.compiler import Compiled, Manifest
    from gangplan.plan import Plan

_SCHEDULER_ENTRIES = (("policies",), ("volcano",))


@dataclass(eq=False)
class Item:
    """One object, with what its side knows of it."""

    resource: Resource
    side: "Side"
    manifest: "Manifest | None" = None

    @property
    def id(self) -> ObjectId:
        return identity(
            self.resource.id._replace(name=self.resource.name or self.resource.metadata["generateName"].text)
        )

    @property
    def kind(self) -> kinds.GroupKind:
        return self.resource.id.group_kind

    @property
    def entry(self) -> KeyPath:
        """The part of the spec that it comes from. Empty for a plain manifest."""
        return self.manifest.entry if self.manifest else ()

    @property
    def is_by_chart(self) -> bool:
        return self.manifest is not None and not self.manifest.owner.is_emitted

    @property
    def is_live(self) -> bool:
        return is_from_server(self.resource)

    @property
    def conf(self) -> SchedulerConf | None:
        return self.side.confs.get(self.resource)

    @property
    def scheduler(self) -> Scheduler | None:
        """The one that this Deployment runs."""
        return self.side.deployed.get(self.resource)

    @property
    def is_of_a_scheduler(self) -> bool:
        return self.entry[:1] in _SCHEDULER_ENTRIES or bool(self.conf or self.scheduler)

    @property
    def written(self) -> Body:
        """What `meaning` leaves out, and an author may have chosen."""
        return {} if self.is_live else as_written(self.resource, by_a_spec=bool(self.side.plan))

    def meaning(self, *, defaults: bool = True) -> Body:
        """Without `defaults`, a scheduler's settings are only those that differ from its release's."""
        body = meaning_of(self.resource)
        if self.conf:
            put_conf(body, self.conf, defaults=defaults)
        if self.scheduler:
            put_flags(body, self.scheduler, defaults=defaults)
        if self.kind == kinds.CONFIG_MAP:
            put_discovery(body)
        if self.kind == CHART_VALUES:
            drop_chart_defaults(body, self.side.cluster.releases["volcano"])
        return body


@dataclass(eq=False)
class Side:
    input: Input
    as_values: bool = False
    """Whether what a spec hands to Volcano's chart is compared as those values, and not as the chart's objects."""

    @property
    def plan(self) -> "Plan | None":
        return self.input.plan

    @property
    def cluster(self) -> Cluster:
        return self.input.cluster

    @cached_property
    def definitions(self) -> Mapping[ObjectId, Sequence[Item]]:
        """An identity has several if an object is defined twice, or leaves its name to the server."""
        found = defaultdict(list)
        for item in self._items():
            found[item.id].append(item)
        return dict(found)

    @cached_property
    def items(self) -> Mapping[ObjectId, Item]:
        """Of two objects with one identity the later counts, as it does for kubectl."""
        return {key: items[-1] for key, items in self.definitions.items()}

    @cached_property
    def is_live(self) -> bool:
        return any(item.is_live for item in self.items.values())

    @cached_property
    def confs(self) -> Mapping[Resource, SchedulerConf]:
        return {conf.config_map: conf for conf in scheduler_confs(self._compared)}

    @cached_property
    def deployed(self) -> Mapping[Resource, Scheduler]:
        return {each.deployment: each for each in schedulers(self._compared) if each.deployment}

    @cached_property
    def _compared(self) -> Cluster:
        resources = [item.resource for items in self.definitions.values() for item in reversed(items)]
        return replace(self.cluster, resources=resources)

    def _items(self) -> Iterator[Item]:
        if self.plan is None:
            yield from (Item(resource, self) for resource in self.cluster.resources)
            return
        from gangplan.compiler import Owner

        compiled = self.plan.compiled if self.input.gaps else _with_written_passwords(self.plan)
        left_out = (Owner.NOBODY, Owner.CHART) if self.as_values else (Owner.NOBODY,)
        yield from (Item(Resource(each.body), self, each) for each in compiled.manifests if each.owner not in left_out)
        if self.as_values:
            yield Item(Resource({**CHART_VALUES_TYPE, **compiled.chart_values}), self)


def identity(object_id: ObjectId) -> ObjectId:
    """The server ignores the namespace of a cluster-scoped object, and a missing one is `default`."""
    is_unsaid = object_id.namespace == "default" or kinds.facts_of(object_id.group_kind).cluster_scoped
    return object_id._replace(namespace="") if is_unsaid else object_id


class _Placeholders(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return placeholder(name)


def _with_written_passwords(plan: "Plan") -> "Compiled":
    """A plan masks even a password that the spec spells out, which would hide that it has changed."""
    from gangplan.compiler import Secrets, compile_spec
    from gangplan.spec.report import Report

    if not plan.has_secrets:
        return plan.compiled
    return compile_spec(plan.spec, plan.cluster.nodes, Report(), Secrets(_Placeholders()))
