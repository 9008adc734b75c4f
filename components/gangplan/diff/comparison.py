"""The steps of a comparison."""

from gangplan.diff.context import sides_of
from gangplan.diff.model import Changes, Diff
from gangplan.diff.objects import change_of
from gangplan.diff.scope import scope_of
from gangplan.inputs import Input


def compare(before: Input, after: Input) -> Diff:
    old, new = sides_of(before, after)
    scope = scope_of(old, new)
    changes = Changes({change.id: change for change in map(change_of, scope.pairs) if change})
    return Diff(
        changes=sorted(changes.values(), key=lambda each: (not each.disruptive, each.id.kind, each.id)),
        new_findings=[],
        mended_findings=[],
        notes=[],
        queue_parents={},
        is_complete=new.is_complete,
    )
