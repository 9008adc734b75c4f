"""A page as one HTML file. Its policy lets a browser run only this script, and load nothing."""

import base64
import hashlib
from pathlib import Path

import jinja2

from gangplan.page.model import Page

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("elements", "items", "lists", "floor", "details", "controls")
"""Each uses only those before it."""


def as_document(page: Page) -> str:
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(_ASSETS), autoescape=True)
    environment.filters["digest"] = _digest
    environment.policies["json.dumps_kwargs"] = {"default": vars, "separators": (",", ":")}
    script = "\n".join((_ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    style = (_ASSETS / "page.css").read_text("utf-8")
    return environment.get_template("page.html.j2").render(page=page, script=script, style=style)


def _digest(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
