"""Why a file does not parse, in its author's terms and not the parser's."""

import re
from itertools import islice

import yaml

from gangplan.findings import Position

_Cause = tuple[str, str, Position]
"""The message, the fix and the place of a finding."""

TEMPLATE = ("this is a template that has not been rendered", "render it first: helm template . | gangplan check -")
JSON_COMMENT = ("neither JSON nor YAML has comments of this form", "remove the comment")
# The tag is never named, since it is often a password.
TAG = ("YAML reads what starts with ! as a tag, and gangplan knows no such tag", "put the value in quotes")
_BACKSLASH = (
    "in double quotes a backslash starts an escape, and this is not a valid one",
    "use single quotes; in JSON, double the backslash",
)
_BARE_RANGE = ("YAML reads the braces of this range as a map", 'put it in quotes, as in "r{01..16}"')
_CAUSES_IN_LINE = {
    rb"^ *\t": ("this line is indented with a tab", "indent with spaces"),
    rb"^```": ("this is a Markdown fence", "remove the lines with ```"),
    rb"^\s*/[/*]": JSON_COMMENT,
    rb"\{\{": TEMPLATE,
    rb"""^(?:[^"'#]|"[^"]*"|'[^']*')*\{\w+\.\.[\w.]+\}""": _BARE_RANGE,
}
# The parser stumbles only some lines after these.
_CAUSES_IN_FILE = {
    rb"(?m)^<<<<<<< ": ("this is a merge conflict", "resolve it"),
    rb"(?m)^[^#\n]*[:-]\xc2\xa0|^ *\xc2\xa0": ("this line has a no-break space", "type an ordinary space instead"),
}
_LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n|\Z)")


def syntax_cause(error: yaml.MarkedYAMLError, data: bytes, name: str) -> _Cause:
    last_line = _position_at(len(data.rstrip()), data, name).line
    marks = (mark for mark in (error.problem_mark, error.context_mark) if mark and mark.line < last_line)
    places = [Position(name, mark.line + 1, mark.column + 1) for mark in marks] or [Position(name, last_line)]
    if str(error.context).endswith(" tag") or "tag handle" in str(error.problem):
        return (*TAG, places[0])
    if re.search("escape|hexdecimal", str(error.problem)):  # libyaml's spelling
        return (*_BACKSLASH, places[0])
    for place in places:
        line = next(islice(_LINE.finditer(data), place.line - 1, None))[1]
        for pattern, cause in _CAUSES_IN_LINE.items():
            if re.search(pattern, line):
                return (*cause, place)
    for pattern, cause in _CAUSES_IN_FILE.items():
        if found := re.search(pattern, data):
            return (*cause, _position_at(found.start(), data, name))
    message = str(error.problem)
    if error.context and error.context_mark:
        message += f" {error.context} that starts on line {error.context_mark.line + 1}"
    return message, "check the indentation, quotes and brackets here", places[0]


def character_cause(error: yaml.reader.ReaderError, data: bytes, name: str) -> _Cause:
    place = _position_at(error.position, data, name)
    if "control" in str(error.reason):
        return str(error.reason), "remove the character", place
    return "this is not UTF-8 text", "save the file as UTF-8", place


def _position_at(offset: int, data: bytes, name: str) -> Position:
    line_feeds, returns, both = (data.count(ending, 0, offset) for ending in (b"\n", b"\r", b"\r\n"))
    return Position(name, line_feeds + returns - both + 1)
