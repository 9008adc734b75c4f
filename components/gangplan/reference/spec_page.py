"""docs/reference/spec.md"""

from collections.abc import Iterator

from gangplan.reference.markdown import code, page, table, with_range
from gangplan.reference.outline import Schema, outline

_INTRODUCTION = """\
Every key of a spec. In Python the same keys are the snake_case fields of the models in `gangplan.spec`. Paths are
relative to the file that names them. A required key may come from a base, through `extends`.
[Plugins](plugins.md) lists the names that a policy can use, and [Getting started](../getting-started.md#editors)
sets up completion for all of this in an editor."""
_WORDS = {"boolean": "true or false", "integer": "whole number", "number": "number", "string": "text"}
_INT32 = 2**31


def spec_page() -> str:
    return page(["# Spec reference", _INTRODUCTION, *_sections("", outline())])


def _sections(path: str, node: Schema) -> Iterator[str]:
    if "properties" in node:
        yield f"## `{path}`" if path else "## Top level"
        yield _prose(node.get("description", ""))
        rows = (_row(key, each, key in node.get("required", ())) for key, each in node["properties"].items())
        yield table(("Key", "Takes", "Default", "Meaning"), rows)
        for key, each in node["properties"].items():
            yield from _sections(f"{path}.{key}".lstrip("."), each)
    for part, step in (("additionalProperties", ".<name>"), ("items", "[]")):
        if node.get(part):
            yield from _sections(path + step, node[part])


def _row(key: str, node: Schema, required: bool) -> tuple[str, ...]:
    default = "required" if required else code(node.get("default"))
    return code(key), _kind(node), default, _prose(node.get("description", ""))


def _prose(text: str) -> str:
    return " ".join(text.split()).replace("<", r"\<").replace("*", r"\*")


def _kind(node: Schema) -> str:
    if "enum" in node:
        return ", ".join(map(code, node["enum"]))
    types = node.get("type", [])
    if "string" in types:  # a number or a boolean is read as the text that was typed
        types = [each for each in types if each not in ("number", "boolean")]
    return ", or ".join(_kind_of_type(each, node) for each in types) or "any value"


def _kind_of_type(name: str, node: Schema) -> str:
    if name == "array":
        return _holder("list", node["items"])
    if name == "object":
        values = None if "properties" in node else node.get("additionalProperties")
        return "map by name" if values and "properties" in values else _holder("map", values)
    low, high = node.get("minimum"), node.get("maximum")
    return with_range(_WORDS[name], None if low == -_INT32 else low, high)


def _holder(word: str, contents: Schema | None) -> str:
    if not contents:
        return word
    kind = _kind(contents)
    return f"{word} of ({kind})" if ", " in kind else f"{word} of {kind}"
