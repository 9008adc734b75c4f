"""Pod templates that an operator puts together from several fields."""

from collections.abc import Mapping, Sequence

from gangplan.kube.field import Field


class Assembled(Field):
    """A map or a list that is written nowhere as a whole. Each of its parts still leads to its own line."""

    __slots__ = ("_parts",)

    def __init__(self, at: Field, parts: Mapping[str, Field] | Sequence[Field]) -> None:
        self._parts: dict[str | int, Field]
        if isinstance(parts, Mapping):
            super().__init__(at.resource, at.path, {key: each.raw for key, each in parts.items() if each})
            self._parts = dict(parts.items())
        else:
            super().__init__(at.resource, at.path, [each.raw for each in parts])
            self._parts = dict(enumerate(parts))

    def __getitem__(self, key: str | int) -> Field:
        return self._parts[key] if key in self._parts else super().__getitem__(key)


def merged(*maps: Field) -> Field:
    """The later ones win."""
    return Assembled(maps[-1], {key: value for each in maps for key, value in each.entries().items()})


def merged_metadata(*sources: Field) -> Field:
    parts = {part: merged(*(each[part] for each in sources)) for part in ("labels", "annotations")}
    return Assembled(sources[-1], parts)
