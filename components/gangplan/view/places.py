"""Where each scheduling setting of a workload is read from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gangplan.kube.field import Field
from gangplan.view.workload import Workload


class Place(NamedTuple):
    words: str
    maps: Sequence[Field]


class Setting(NamedTuple):
    key: str
    read_in: Sequence[Place]
    """The first is the one to recommend."""
    other_keys: Sequence[str] = ()
    """What it is called on other kinds of workload."""

    @property
    def is_set(self) -> bool:
        return any(each[self.key] for place in self.read_in for each in place.maps)


class Places(NamedTuple):
    labels: Place
    annotations: Place
    pod_labels: Place
    pod_annotations: Place
    inner: Sequence[Place]
    """Those of the objects between the workload and its pods."""

    @classmethod
    def of(cls, workload: Workload) -> "Places":
        metadata = workload.kind.metadata(workload.resource)
        holder = metadata.path[-2] if metadata.path[0] == "spec" else workload.resource.id.kind
        owner, pods = f"the {holder}'s", "the pod's" if workload.is_a_pod else "a pod template's"
        return cls(
            Place(f"{owner} labels", [metadata["labels"]]),
            Place(f"{owner} annotations", [metadata["annotations"]]),
            Place(f"{pods} labels", [each.labels for each in workload.roles]),
            Place(f"{pods} annotations", [each.annotations for each in workload.roles]),
            [
                Place(f"{whose} {part}", [each[part] for each in holders])
                for whose, holders in workload.inner_metadata().items()
                for part in ("labels", "annotations")
            ],
        )

    def written(self) -> Iterator[tuple[Place, str, Field]]:
        for place in (self.labels, self.annotations, self.pod_labels, self.pod_annotations, *self.inner):
            for each in place.maps:
                yield from ((place, key, field) for key, field in sorted(each.entries().items()))


def among(metadata: Field, names: Iterable[str]) -> list[Field]:
    return [metadata[name] for name in names if metadata[name]]
