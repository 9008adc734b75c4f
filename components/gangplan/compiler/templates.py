"""Jinja, set up so that no value can reach the YAML unquoted."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from gangplan.source.writer import dump, inline


class _Yaml(str):
    """Text that is YAML already."""

    __slots__ = ()


def fill(template: str, **values: Any) -> str:
    return _template(template).render(values)


def _to_yaml(value: Any) -> str:
    """Jinja passes every `{{ ... }}` through this."""
    return value if type(value) is _Yaml else inline(value)


def _block(value: Any, indent: int) -> _Yaml:
    """A map or list on the lines below its key: `key:{{ value | block(2) }}`."""
    if not value or not isinstance(value, dict | list):
        return _Yaml(f" {inline(value)}")
    lines = dump(value, sort_keys=True).removesuffix("\n")
    return _Yaml("\n" + re.sub(r"(?m)^(?=.)", " " * indent, lines))


@cache
def _template(name: str) -> jinja2.Template:
    return _environment().get_template(f"{name}.yaml.j2")


@cache
def _environment() -> jinja2.Environment:
    package = Path(__file__).parents[1]
    in_wheel, in_checkout = package / "templates", package.parents[1] / "templates"
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(in_wheel if in_wheel.is_dir() else in_checkout),
        undefined=jinja2.StrictUndefined,
        finalize=_to_yaml,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters["block"] = _block
    return environment
