"""Go's regular expressions. RE2 has their syntax, and takes linear time whatever the pattern."""

from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any

_PATTERNS_PER_PASS = 1000
_MEMORY_PER_PASS = 256 * 2**20


def pattern_error(pattern: str) -> str | None:
    """Why Go would not compile it."""
    if r"\C" in pattern.replace("\\\\", ""):  # the one escape that RE2 has and Go does not
        return r"invalid escape sequence: \C"
    re2, options = _re2()
    try:
        re2.compile(pattern, options)
    except re2.error as error:
        return str(error.args[0].decode(errors="replace"))
    return None


def search_all(patterns: Iterable[str], names: Collection[str]) -> dict[str, list[str]]:
    """The names in which each pattern is found. A pattern that does not compile is left out."""
    found: dict[str, list[str]] = {}
    valid = (pattern for pattern in sorted(set(patterns)) if not pattern_error(pattern))
    while batch := list(islice(valid, _PATTERNS_PER_PASS)):
        found |= _search_together(batch, names)
    return found


def _search_together(patterns: list[str], names: Collection[str]) -> dict[str, list[str]]:
    re2, options = _re2()
    options.max_mem = _MEMORY_PER_PASS
    together = re2.Set.SearchSet(options)
    for pattern in patterns:
        together.Add(pattern)
    try:
        together.Compile()
    except re2.error:  # too large for one automaton
        return {pattern: list(filter(re2.compile(pattern, options).search, names)) for pattern in patterns}
    found: dict[str, list[str]] = {pattern: [] for pattern in patterns}
    for name in names:
        for index in together.Match(name) or ():
            found[patterns[index]].append(name)
    return found


def _re2() -> tuple[Any, Any]:
    import re2  # type: ignore[import-untyped]  # few inputs have a pattern, so most runs never load it

    options = re2.Options()
    options.log_errors = False
    return re2, options
