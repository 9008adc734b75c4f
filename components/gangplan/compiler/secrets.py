"""Values that must not show in findings, diffs or snapshots."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gangplan.source.scalars import as_text
from gangplan.source.tree import KeyPath


@dataclass
class Secrets:
    """Without an environment, every secret is compiled as a placeholder. That is all that the rules ever see."""

    environ: Mapping[str, str] | None = None
    variables: dict[KeyPath, str] = field(default_factory=dict)
    """Where the spec asks for which environment variable."""
    has_placeholders: bool = False

    def resolve(self, value: Any, path: KeyPath) -> Any:
        """A copy in which each `{fromEnv: NAME}` is replaced."""
        if isinstance(value, list):
            return [self.resolve(item, (*path, index)) for index, item in enumerate(value)]
        if not isinstance(value, Mapping):
            return value
        if set(value) != {"fromEnv"}:
            return {key: self.resolve(item, (*path, key)) for key, item in value.items()}
        name = self.variables[path] = as_text(value["fromEnv"])
        return self._placeholder(f"${{{name}}}") if self.environ is None else self.environ[name]

    def password(self, value: Any, path: KeyPath) -> Any:
        """A password is a secret even when it is written out."""
        if isinstance(value, Mapping) or self.environ is not None:
            return self.resolve(value, path)
        return self._placeholder("(secret)")

    def _placeholder(self, text: str) -> str:
        self.has_placeholders = True
        return text
