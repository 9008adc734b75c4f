"""The findings about one spec."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gangplan.findings import Finding, Rule, Severity, did_you_mean
from gangplan.source.locate import locate
from gangplan.source.passwords import Secret, secrets_in, without_secrets
from gangplan.source.tree import KeyPath, dotted, value_at

_FEW_NAMES = 20


@dataclass
class Report:
    """It also tracks which values are beyond use, so that one cause gives one finding."""

    tree: Any = None
    findings: list[Finding] = field(default_factory=list)
    damaged: set[KeyPath] = field(default_factory=set)
    _around_damage: set[KeyPath] = field(default_factory=set)
    _comparisons_left: int = 30_000

    def suggest(self, word: str, known: Collection[str], otherwise: str) -> str:
        """`did_you_mean`, until that gets dear: a fleet can have thousands of typos among thousands of names."""
        if len(known) > _FEW_NAMES:
            if self._comparisons_left <= 0:
                return otherwise
            self._comparisons_left -= len(known)
        return did_you_mean(word, known, otherwise)

    def add(self, rule: Rule, path: KeyPath, message: str, fix: str) -> None:
        """A finding at or around a value that was already refused is only its echo, and is left out."""
        if path in self._around_damage or (self.damaged and self.is_damaged(path)):
            return
        self.note(rule, path, message, fix)
        if rule.severity is Severity.ERROR:
            self.damage(path)

    def note(self, rule: Rule, path: KeyPath, message: str, fix: str) -> None:
        """Report without giving up on the value."""
        if not self._is_silenced(rule, path):
            secrets = self._secrets if self.tree else ()
            message, fix = (without_secrets(words, secrets, path) for words in (message, fix))
            place = dotted(tuple(without_secrets(key, secrets, path) if type(key) is str else key for key in path))
            self.findings.append(rule.finding(message, fix, locate(self.tree, path), place))

    @cached_property
    def _secrets(self) -> list[Secret]:
        return list(secrets_in(self.tree))

    def _is_silenced(self, rule: Rule, path: KeyPath) -> bool:
        """By an `ignore` at or above the value. What cannot be compiled cannot be silenced."""
        holders = (path[:length] for length in range(len(path) + 1))
        return rule.severity is not Severity.ERROR and any(
            value_at(self.tree, (*holder, "ignore", rule.id)) for holder in holders
        )

    def damage(self, path: KeyPath) -> None:
        self.damaged.add(path)
        self._around_damage.update(path[:length] for length in range(len(path) + 1))

    def is_damaged(self, path: KeyPath) -> bool:
        """Whether the value, or one that holds it, was refused."""
        return any(path[:length] in self.damaged for length in range(len(path) + 1))

    def is_sound(self, path: KeyPath) -> bool:
        """Whether nothing in or above the value was refused."""
        return not self.damaged or not (path in self._around_damage or self.is_damaged(path))
