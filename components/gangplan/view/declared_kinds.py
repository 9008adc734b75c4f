"""Kinds that a spec declares by the paths of their pod templates and counts. They are scheduled as plain pods are."""

from collections.abc import Iterator, Mapping, Sequence

from gangplan.kube.field import Field, Resource
from gangplan.kube.kinds import GroupKind
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.workload import Role
from gangplan.view.workload_kind import WorkloadKind, workload_kinds


class DeclaredKind(WorkloadKind):
    needs_every_role = True

    def __init__(self, paths: Mapping[str, tuple[str, str | None]]) -> None:
        """By role, the dotted paths of its template and of its count."""
        super().__init__("declared")
        self.paths = paths

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        return tuple(
            Role("-".join([name, *items]), template, max(_count(template, count_path), 0))
            for name, (template_path, count_path) in self.paths.items()
            for items, template in _found(resource, template_path.split("."))
            if template["spec"]
        )


@per_cluster
def kinds_of(cluster: Cluster) -> Mapping[GroupKind, WorkloadKind]:
    """Those that gangplan knows, and those that its spec declares."""
    return {**cluster.declared_kinds, **workload_kinds()}


def _found(at: Field, steps: Sequence[str], items: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Field]]:
    """Each with the names of the items that `*` stood for."""
    if not steps:
        yield items, at
    elif steps[0] == "*":
        for name, item in (*at.entries().items(), *((each["name"].text or str(each.path[-1]), each) for each in at)):
            yield from _found(item, steps[1:], (*items, name))
    else:
        yield from _found(at[steps[0]], steps[1:], items)


def _count(template: Field, path: str | None) -> int:
    at: Field = template.resource
    for depth, step in enumerate(path.split(".") if path else ()):
        at = at[template.path[depth] if step == "*" else step]
    return at.integer(1)
