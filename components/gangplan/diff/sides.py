"""One side of a comparison: the objects that it would put in a cluster."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gangplan.catalogue import Release
from gangplan.diff.meaning import Body, meaning_of
from gangplan.diff.scheduler import SchedulerDiff
from gangplan.diff.secrecy import placeholder
from gangplan.diff.vocabulary import listed
from gangplan.diff.written import as_written
from gangplan.inputs import Input
from gangplan.inputs.model import Certainty
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId, identity
from gangplan.source.tree import KeyPath
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server

if TYPE_CHECKING:  # the compiler is loaded only for a spec
    from gangplan.compiler import Compiled, Manifest
    from gangplan.plan import Plan


@dataclass(eq=False)
class Item:
    """One object, with what its side knows of it."""

    resource: Resource
    side: "Side"
    manifest: "Manifest | None" = None

    @property
    def id(self) -> ObjectId:
        name = self.resource.name or self.resource.metadata["generateName"].text
        return identity(self.resource.id._replace(name=name))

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
    def sets(self) -> str | None:
        """Which part of a scheduler's settings the object holds, if any: CONF or FLAGS."""
        return self.side.settings.get(self.resource)

    @property
    def is_of_a_scheduler(self) -> bool:
        return bool(self.sets or (self.entry and self.entry[0] in listed("scheduler_sections")))

    @property
    def written(self) -> Body:
        """What `meaning` leaves out, and an author may have chosen."""
        return {} if self.is_live else as_written(self.resource, by_a_spec=bool(self.side.plan))

    def meaning(self, *, defaults: bool = True) -> Body:
        """Without `defaults`, a scheduler's settings are only those that differ from its release's."""
        body = meaning_of(self.resource)
        for scheduler in SchedulerDiff.registered().values():
            scheduler.put_settings(body, self, defaults=defaults)
        return body


@dataclass(eq=False)
class Side:
    input: Input
    other: Cluster
    """The cluster of the other side."""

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
    def settings(self) -> Mapping[Resource, str]:
        found = (each.settings(self.compared) for each in SchedulerDiff.registered().values())
        return {resource: part for each in found for resource, part in each.items()}

    def is_like(self, other: "Side") -> bool:
        """Whether both are specs, both written manifests, or both dumps."""
        return bool(self.plan) == bool(other.plan) and (bool(self.plan) or self.is_live == other.is_live)

    def sets(self, part: str) -> bool:
        return part in self.settings.values()

    @cached_property
    def compared(self) -> Cluster:
        """The cluster that its items make up."""
        resources = [item.resource for items in self.definitions.values() for item in reversed(items)]
        return replace(self.cluster, resources=resources)

    def _items(self) -> Iterator[Item]:
        if self.plan is None:
            yield from (Item(resource, self) for resource in self.cluster.resources)
            return
        from gangplan.compiler import Owner

        compiled = self.plan.compiled if self.input.gaps else _with_written_passwords(self.plan)
        clusters, schedulers = (self.cluster, self.other), SchedulerDiff.registered().values()
        values = [found for each in schedulers if (found := each.chart_values(compiled, clusters))]
        left_out = (Owner.NOBODY, Owner.CHART) if values else (Owner.NOBODY,)
        yield from (Item(Resource(each.body), self, each) for each in compiled.manifests if each.owner not in left_out)
        yield from (Item(each, self) for each in values)


def sides_of(old: Input, new: Input) -> tuple[Side, Side]:
    return Side(_completed(old, new), new.cluster), Side(_completed(new, old), old.cluster)


def known_releases(given: Input) -> Mapping[str, Release]:
    known = {used.release.product for used in given.versions if used.certainty is not Certainty.ASSUMED}
    return {name: each for name, each in given.cluster.releases.items() if each.product in known}


def _completed(one: Input, other: Input) -> Input:
    """Both sides describe one cluster, so what one leaves unsaid is taken from the other."""
    if one.plan:
        return one
    cluster = one.cluster
    unsaid: dict[str, Any] = {
        "releases": {**other.cluster.releases, **known_releases(one)},
        "gang_schedulers": {**other.cluster.gang_schedulers, **cluster.gang_schedulers},
        "declared_kinds": other.cluster.declared_kinds,
    }
    if other.plan and not cluster.extensions:
        declared = (each.extensions(other.plan.spec) for each in SchedulerDiff.registered().values())
        unsaid["extensions"] = next(filter(None, declared), {})
    return replace(one, cluster=replace(cluster, nodes=cluster.nodes or other.cluster.nodes, **unsaid))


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
