"""Jinja, set up so that no value can reach the YAML unquoted."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from gangplan.source.writer import dump, inline

_PACKAGE = Path(__file__).parents[1]
_IN_WHEEL, _IN_CHECKOUT = _PACKAGE / "templates", _PACKAGE.parents[1] / "templates"


class _Yaml(str):
    """Text that is YAML already."""

    __slots__ = ()


def fill(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.yaml.j2").render(values)


def _to_yaml(value: Any) -> str:
    """Jinja passes every `{{ ... }}` through this."""
    return value if type(value) is _Yaml else inline(value)


def _block(value: Any, indent: int) -> _Yaml:
    """A map or list on the lines below its key: `key:{{ value | block(2) }}`."""
    if not value or not isinstance(value, dict | list):
        return _Yaml(f" {_to_yaml(value)}")
    lines = dump(value, sort_keys=True).removesuffix("\n")
    return _Yaml("\n" + re.sub(r"(?m)^(?=.)", " " * indent, lines))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([_IN_WHEEL, _IN_CHECKOUT]),
        undefined=jinja2.StrictUndefined,
        finalize=_to_yaml,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.globals.clear()
    environment.filters |= {"block": _block, "by_key": lambda entries: sorted(entries.items())}
    return environment
