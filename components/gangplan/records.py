"""The dataclass that the other layers are built from."""

from dataclasses import dataclass, field, fields
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform

Class = TypeVar("Class")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def record(cls: type[Class]) -> type[Class]:
    """A dataclass that is equal only to itself, and that mypy keeps immutable.

    A frozen dataclass compiles six methods at every start and is slow to create. This compiles one.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass would make one from its signature
    cls.__repr__ = _repr  # type: ignore[method-assign]
    return dataclass(eq=False, repr=False)(cls)


@recursive_repr()
def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__name__}({', '.join(shown)})"
