"""Walking a tree of queues that may be broken."""

from collections.abc import Mapping


def ancestors(name: str, parents: Mapping[str, str | None]) -> list[str]:
    """Nearest first. The walk ends before a parent that is unknown or that closes a cycle."""
    chain = {name: None}
    while (parent := parents.get(name)) in parents and parent not in chain:
        assert parent is not None
        chain[name := parent] = None
    return list(chain)[1:]
