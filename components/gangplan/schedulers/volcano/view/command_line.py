"""A container's arguments, split as Go's pflag splits them."""

from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from gangplan.catalogue import Flag
from gangplan.kube.field import Field

_SHELLS = ("sh", "ash", "bash")


class Given(NamedTuple):
    """One flag as it is given."""

    name: str
    """With one leading dash kept, if a long name was given only one."""
    value: str | None
    """None if it needs one and is the last argument."""
    at: Field
    stray: str = ""
    """The word after a boolean flag, which is not taken as its value."""


def given_flags(container: Field, known: Mapping[str, Flag]) -> Iterator[Given]:
    words = _words(container)
    while words:
        word, at = words.pop(0)
        if word == "--":
            return
        if not word.startswith("-") or word == "-":
            continue
        name, value = _split(word)
        following = words[0][0] if words else None
        if value is not None:
            yield Given(name, value, at)
        elif name in known and known[name].type != "bool":
            yield Given(name, following, at)
            del words[:1]
        else:
            yield Given(name, "true", at, following if following and not following.startswith("-") else "")


def _split(word: str) -> tuple[str, str | None]:
    name, has_value, value = word.removeprefix("--").partition("=")
    if name == "-v" or (name.startswith("-v") and name[2:].isdigit()):
        return "v", value or name[2:] or None
    return name.replace("_", "-"), value if has_value else None


def _words(container: Field) -> list[tuple[str, Field]]:
    fields = [*container["command"], *container["args"]]
    if PurePosixPath(container["command"][0].text).name not in _SHELLS:
        return [(field.text, field) for field in fields]
    words = [(word.replace('"', "").replace("'", ""), field) for field in fields for word in field.text.split()]
    start = next((index for index, (word, _) in enumerate(words) if word.endswith("vc-scheduler")), len(words))
    end = next((index for index in range(start, len(words)) if words[index][0] in ("|", "&&", "||", ";")), len(words))
    return [each for each in words[start:end] if each[0] != "\\"]
