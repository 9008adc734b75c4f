"""A PodCliqueSet's fields, with their defaults, and the PodGangs that Grove makes of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gangplan.kube.field import Field, Resource
from gangplan.view.assembled import Assembled
from gangplan.view.workload import Role, first_set

POD_CLIQUE_SET = ("grove.io", "PodCliqueSet")
CLIQUE_LABEL = "grove.io/podclique"
QUEUE_ANNOTATION = "scheduling.grove.io/volcano-queue"
MOST_GROUP_REPLICAS = 1000
"""In one gang. More are not worked out."""


@dataclass(eq=False, kw_only=True)
class Clique(Role):
    """One PodClique. A scaling group has one of each of its cliques for each of its replicas."""

    written: Field
    group: Field | None = None
    group_replica: int = 0

    @property
    def min_available(self) -> int:
        return self.written["spec"]["minAvailable"].integer(self.count)

    @property
    def is_scaled(self) -> bool:
        """Whether it is beyond its scaling group's minimum, and so in a further gang."""
        return self.group is not None and self.group_replica >= group_minimum(self.group)


@dataclass(eq=False)
class CliqueSetShape:
    resource: Resource

    @property
    def template(self) -> Field:
        return self.resource["spec"]["template"]

    @property
    def replicas(self) -> int:
        return max(self.resource["spec"]["replicas"].integer(0), 0)

    @cached_property
    def cliques(self) -> dict[str, Field]:
        return {each["name"].text: each for each in self.template["cliques"]}

    @property
    def groups(self) -> list[Field]:
        return list(self.template["podCliqueScalingGroups"])

    @property
    def constraints(self) -> list[Field]:
        holders = (self.template, *self.groups, *self.cliques.values())
        return [each["topologyConstraint"] for each in holders if each["topologyConstraint"]]

    @property
    def topology(self) -> Field:
        """One set has only one."""
        names = (each["topologyName"] for each in self.constraints)
        return first_set(names, self.template["topologyConstraint"]["topologyName"])

    def gangs(self) -> Iterator[tuple[tuple[Role, ...], int]]:
        """The first gang of a replica, and then the first further one of each scaling group, each with its number."""
        grouped = {name for group in self.groups for name in group["cliqueNames"].texts}
        base = [self.clique(name) for name in self.cliques if name not in grouped]
        for group in self.groups:
            for index in range(min(group_minimum(group), MOST_GROUP_REPLICAS)):
                base += self._replica_of(group, index)
        yield tuple(base or map(self.clique, self.cliques)), self.replicas
        for group in self.groups:
            further = group["replicas"].integer(1) - group_minimum(group)
            if further > 0 and (roles := self._replica_of(group, group_minimum(group))):
                yield roles, self.replicas * further

    def clique(self, name: str, group: Field | None = None, index: int = 0) -> Clique:
        written = self.cliques[name]
        name = f"{group['name'].text}-{index}-{name}" if group else name
        template = Assembled(written, {"metadata": written, "spec": written["spec"]["podSpec"]})
        labels = {CLIQUE_LABEL: self.full_name(name)}
        count = max(written["spec"]["replicas"].integer(1), 1)
        return Clique(name, template, count, labels, written=written, group=group, group_replica=index)

    def full_name(self, name: str) -> str:
        """In the set's first replica."""
        return f"{self.resource.name}-0-{name}"

    def _replica_of(self, group: Field, index: int) -> tuple[Clique, ...]:
        return tuple(self.clique(name, group, index) for name in group["cliqueNames"].texts if name in self.cliques)


def group_minimum(group: Field) -> int:
    return max(group["minAvailable"].integer(1), 1)


def domains_of(constraint: Field) -> tuple[Field, Field]:
    """The required one, which also has an older field, and the preferred one."""
    return constraint["pack"]["required"] or constraint["packDomain"], constraint["pack"]["preferred"]
