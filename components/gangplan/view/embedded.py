"""A YAML file that is kept as a string in another object."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gangplan.findings import Finding, Position
from gangplan.kube.field import Field
from gangplan.source.locate import inside
from gangplan.source.reader import DUPLICATE_KEY, UNKNOWN_TAG, read_text
from gangplan.source.tree import Block, Map


class Line(Field):
    """A line of the embedded text, for a finding that no path leads to."""

    __slots__ = ("_inner",)

    def __init__(self, text: Field, inner: Position | None) -> None:
        super().__init__(text.resource, text.path, text.raw)
        self._inner = inner

    @property
    def position(self) -> Position | None:
        outer = super().position
        is_the_users = isinstance(self.raw, Block) and outer and outer.file == self.raw.mark.name
        return inside(self.raw, self._inner) if is_the_users and self._inner else outer


@dataclass(eq=False)
class Embedded:
    text: Field
    root: Field
    """The first document, which is all that Go reads. Paths below it lead to lines of the text."""
    syntax_error: Finding | None
    repeated_keys: Sequence[Finding]
    unknown_tags: Sequence[Finding]
    further_documents: Sequence[Line]

    @classmethod
    def of(cls, text: Field) -> "Embedded":
        parsed = read_text(text.text)
        first, *others = parsed.documents or [None]
        repeated = [each for each in parsed.findings if each.rule == DUPLICATE_KEY.id]
        tags = [each for each in parsed.findings if each.rule == UNKNOWN_TAG.id]
        fatal = (each for each in parsed.findings if each.rule not in (DUPLICATE_KEY.id, UNKNOWN_TAG.id))
        errors = [_on_its_own(each) for each in fatal if first is None]
        starts = [next(iter(each.marks.values())) for each in others if isinstance(each, Map) and each.marks]
        further = [Line(text, Position("", mark.line + 1)) for mark in starts]
        return cls(text, Field(text.resource, text.path, first), next(iter(errors), None), repeated, tags, further)

    def line_of(self, finding: Finding) -> Line:
        return Line(self.text, finding.position)


def _on_its_own(error: Finding) -> Finding:
    """Without the other line that it may name, which is counted from the start of the embedded text."""
    return replace(error, message=error.message.partition(" that starts on line")[0])
