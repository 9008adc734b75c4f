"""Write YAML that every reader, Go's included, reads back as the same values."""

import re
from functools import lru_cache
from typing import Any

import yaml

from gangplan.source.scalars import NOT_TEXT_TO_GO
from gangplan.source.tree import plain

_NEVER_FOLD = 2**30
_SCALARS = {str, int, bool}
_UNSAFE_TO_INDENT = re.compile("[\x85\u2028\u2029]|(?:\\A|\n)\n\\Z")  # odd line breaks, and blank lines at the end
_WORD = re.compile(r"(?![A-Za-z]{1,5}\Z)[A-Za-z][A-Za-z0-9./_-]*")  # not as short as a boolean or null


class _Dumper(yaml.CSafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = '"' if _UNSAFE_TO_INDENT.search(text) else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _Dumper.represent_text)
# A string that a resolver claims gets quotes. PyYAML's own resolvers miss `y`, `1e3` and `08`.
_Dumper.add_implicit_resolver("!go", NOT_TEXT_TO_GO, None)


def dump(tree: Any, *, sort_keys: bool = False) -> str:
    """One document in block style."""
    return _dump(tree, default_flow_style=False, sort_keys=sort_keys)


def inline(tree: Any) -> str:
    """One line, safe as a key or a value in block and in flow style."""
    return _inline_scalar(tree) if type(tree) in _SCALARS else _inline(tree)


@lru_cache(maxsize=1 << 14, typed=True)
def _inline_scalar(scalar: str | int) -> str:
    return scalar if isinstance(scalar, str) and _WORD.fullmatch(scalar) else _inline(scalar)


def _inline(tree: Any) -> str:
    return _dump([tree], default_flow_style=True).strip()[1:-1]


def _dump(tree: Any, **style: Any) -> str:
    return str(yaml.dump(plain(tree), Dumper=_Dumper, allow_unicode=True, width=_NEVER_FOLD, **style))
