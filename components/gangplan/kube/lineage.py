"""Walking a tree of queues that may be broken."""

from collections.abc import Mapping

MAX_ANCESTORS = 100


def ancestors(name: str, parents: Mapping[str, str | None]) -> list[str]:
    """Nearest first. The walk ends before a parent that is unknown or that closes a cycle."""
    chain = {name: None}
    while (parent := parents.get(name)) in parents and parent not in chain:
        assert parent is not None
        chain[name := parent] = None
    return list(chain)[1:]


def too_deep(parents: Mapping[str, str | None]) -> tuple[str, str, str] | None:
    """The first queue with too many above it, the cause and the fix. Walking up from each would be quadratic."""
    if len(set(parents.values())) <= MAX_ANCESTORS:
        return None
    for name in sorted(parents):
        if len(above := ancestors(name, parents)) > MAX_ANCESTORS:
            if parents[above[-1]] in parents:
                return name, f"the parents above queue {name} go round in a long cycle", "remove one parent"
            return name, f"queue {name} has more than {MAX_ANCESTORS} queues above it", "flatten the tree"
    return None
