"""Values that must differ."""

from collections.abc import Iterable, Iterator

from gangplan.kube.field import Field


def repeats(fields: Iterable[Field]) -> Iterator[Field]:
    """Those whose text an earlier one has."""
    seen = set()
    for field in fields:
        if field.text and field.text in seen:
            yield field
        seen.add(field.text)
