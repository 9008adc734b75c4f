"""Jinja, set up so that no value can reach the YAML unquoted."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from gangplan.compiler.printout import SEAM, Printout
from gangplan.source.writer import dump, inline

_INCLUDE = re.compile(r'^\{% include "(.+)" %\}\n', re.MULTILINE)


class _Yaml(str):
    """Text that is YAML already."""

    __slots__ = ()


def fill(template: str, **values: Any) -> Printout:
    return Printout(_template(template).render(values))


def _to_yaml(value: Any) -> str:
    """Jinja passes every `{{ ... }}` through this."""
    return value if type(value) is _Yaml else f"{SEAM}{inline(value)}{SEAM}"


def _block(value: Any, indent: int) -> _Yaml:
    """A map or list on the lines below its key: `key:{{ value | block(2) }}`."""
    if not value or not isinstance(value, dict | list):
        return _Yaml(f" {_to_yaml(value)}")
    lines = dump(value, sort_keys=True).removesuffix("\n")
    return _Yaml(f"{SEAM}\n{re.sub(r'(?m)^(?=.)', ' ' * indent, lines)}{SEAM}")


@cache
def _template(name: str) -> jinja2.Template:
    template = _environment().get_template(f"{name}.yaml.j2")
    template.globals = {}  # none is used, and Jinja would copy them for every object
    return template


def _source(file: str) -> str:
    """Includes are pasted in once. Left to Jinja, each costs every object as much as the rest of its template."""
    package = Path(__file__).parents[1]
    in_wheel, in_checkout = package / "templates", package.parents[1] / "templates"
    text = ((in_wheel if in_wheel.is_dir() else in_checkout) / file).read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda include: _source(include[1]), text)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        undefined=jinja2.StrictUndefined,
        finalize=_to_yaml,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,  # the templates have no constants to fold
    )
    environment.filters |= {"block": _block, "by_key": lambda entries: sorted(entries.items())}
    return environment
