"""Telling a mistyped name from the name of something that is merely not in the input."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from unicodedata import normalize

_SHORTEST = 4
_LONGEST = 253


class Typos:
    """Finds the known name that is one keystroke away. Indexed, because a fleet has thousands of names."""

    def __init__(self, known: Iterable[str]) -> None:
        self._known = known

    def meant_by(self, word: str, other_than: Collection[str] = ()) -> str | None:
        near = {name for variant in _variants(word) for name in self._index.get(variant, ())}
        typos = (name for name in near if name != word and name not in other_than and _is_typo(word, name))
        return min(typos, key=lambda name: (_folded(name) != _folded(word), name), default=None)

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for name in self._known:
            for variant in _variants(name):
                index[variant].append(name)
        return index


def _folded(name: str) -> str:
    return re.sub(r"[-_. ]", "", normalize("NFKC", name).lower())


def _variants(name: str) -> set[str]:
    """Two names share a variant when one letter is added, dropped, changed or moved."""
    folded = _folded(name[:_LONGEST])
    shorter = (folded[:index] + folded[index + 1 :] for index in range(len(folded)))
    return {folded, *shorter} if len(folded) >= _SHORTEST else {folded}


def _is_typo(word: str, name: str) -> bool:
    """`team-a` and `team-b`, or `rack1` and `rack2`, are two of a series. So are `a100` and `h100`."""
    typed, meant = _folded(word), _folded(name)
    if len(typed) == len(meant):
        wrong = [index for index, letter in enumerate(typed) if letter != meant[index]]
        is_swap = len(wrong) == 2 and wrong[1] == wrong[0] + 1 and sorted(typed) == sorted(meant)
        if len(wrong) > 1 and not is_swap:
            return False
        if len(wrong) == 1 and _is_sibling(word.lower(), name.lower()):
            return False
    return typed == meant or _stem(word) != _stem(name)


def _is_sibling(word: str, name: str) -> bool:
    """One letter tells `dev-cpu` from `dev-gpu`, and `teama` from `teamb`."""
    differing = set(_words(word)) ^ set(_words(name))
    return all(len(each) < _SHORTEST for each in differing) or (
        word[:-1] == name[:-1] and {word[-1], name[-1]} <= set("abcd")
    )


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z]+", name)


def _stem(name: str) -> list[str]:
    return re.findall(r"[a-z]{3,}", name.lower())
