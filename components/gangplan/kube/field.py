"""A cursor into an object of unknown quality."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from gangplan.findings import Position
from gangplan.kube.objects import ObjectId
from gangplan.kube.quantity import parse_resources
from gangplan.source.locate import locate
from gangplan.source.scalars import as_text, as_value
from gangplan.source.tree import KeyPath, value_at

_new = object.__new__


class Field:
    """A value, and the path to it in its object. A missing or mistyped value reads as empty, and never raises."""

    __slots__ = ("path", "raw", "resource")

    def __init__(self, resource: "Resource", path: KeyPath, raw: Any) -> None:
        self.resource, self.path, self.raw = resource, path, raw

    def __getitem__(self, key: str | int) -> "Field":
        """Every rule comes through here, so it takes the shortest way."""
        if (raw := self.raw) is not None:
            raw = raw.get(key) if isinstance(raw, dict) else value_at(raw, (key,))
        inner = _new(Field)
        inner.resource, inner.path, inner.raw = self.resource, self.path + (key,), raw  # noqa: RUF005
        return inner

    def __iter__(self) -> Iterator["Field"]:
        """The items of a list."""
        return map(self.__getitem__, range(len(self.raw))) if isinstance(self.raw, list) else iter(())

    def __bool__(self) -> bool:
        """Whether it is set at all: `false`, `0` and `{}` are."""
        return self.raw is not None

    def has_any(self, *keys: str) -> bool:
        if isinstance(raw := self.raw, dict):
            for key in keys:
                if raw.get(key) is not None:
                    return True
        return False

    def entries(self) -> dict[str, "Field"]:
        """The entries of a map."""
        return {key: self[key] for key in self.raw} if isinstance(self.raw, dict) else {}

    @property
    def value(self) -> Any:
        """As Go would read it."""
        return as_value(self.raw)

    @property
    def text(self) -> str:
        """As it was typed."""
        if type(raw := self.raw) is str:
            return raw
        return "" if raw is None or isinstance(raw, (dict, list)) else as_text(raw)

    @property
    def texts(self) -> list[str]:
        return [item.text for item in self]

    @property
    def text_map(self) -> dict[str, str]:
        return {key: as_text(value) for key, value in self.raw.items()} if isinstance(self.raw, dict) else {}

    @property
    def resources(self) -> dict[str, Decimal]:
        return parse_resources(self.raw)

    @property
    def position(self) -> Position | None:
        return self.resource.locate(self.path)

    def integer(self, default: int) -> int:
        value = self.value
        return value if type(value) is int else default

    def boolean(self, default: bool) -> bool:
        value = self.value
        return value if type(value) is bool else default


class Resource(Field):
    """A whole object. `locate` finds a path of it in the user's files, whether in a manifest or in a spec."""

    __slots__ = ("annotations", "id", "labels", "locate", "metadata", "name")

    def __init__(self, body: Mapping[str, Any], locator: Callable[[KeyPath], Position | None] | None = None) -> None:
        self.resource, self.path, self.raw = self, (), body
        self.id = ObjectId.of(body)
        self.name = self.id.name
        self.locate = locator or (lambda path: locate(body, path))
        metadata = self.metadata = self["metadata"]
        self.labels, self.annotations = metadata["labels"], metadata["annotations"]
