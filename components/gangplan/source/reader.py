"""Read YAML or JSON into trees that carry positions.

The trees are built straight from libyaml's events. That is faster than PyYAML's loader, needs no recursion, and lets
limits stop a hostile file before it costs anything.
"""

import io
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from gangplan.findings import Finding, Position, Rule, Severity
from gangplan.source.scalars import as_text, read_plain
from gangplan.source.tree import Block, Map, Mark, Seq, move_entry

MAX_FILE_BYTES = 256 * 2**20
MAX_NESTING = 100
MAX_ALIASED_VALUES = 2_000_000

INVALID_YAML = Rule(
    "invalid-yaml",
    Severity.ERROR,
    "The file is not YAML or JSON that can be read.",
    "Nothing in a file that does not parse can be checked or applied.",
)
DUPLICATE_KEY = Rule(
    "duplicate-key",
    Severity.ERROR,
    "A key appears twice in one map.",
    "Most YAML readers keep the last value and drop the first without a word.",
)
INPUT_TOO_LARGE = Rule(
    "input-too-large",
    Severity.ERROR,
    "The input is past one of gangplan's limits.",
    "The limits are far above any real fleet. They keep a broken or hostile file from hanging a run.",
)
_NO_BREAK_SPACE = re.compile("^[^#\n]*[:-]\xa0|^ *\xa0", re.MULTILINE)  # as pasted from a web page
_TEMPLATE = ("this is a template that has not been rendered", "render it first: helm template . | gangplan check -")


@dataclass
class Parsed:
    documents: list[Any] = field(default_factory=list)
    """The documents that are not empty, up to the first syntax error."""
    findings: list[Finding] = field(default_factory=list)


def read_file(path: Path) -> Parsed:
    """Raises OSError if the file cannot be opened; everything else is a finding."""
    with path.open("rb") as stream:
        return read_bytes(stream.read(MAX_FILE_BYTES + 1), str(path))


def read_bytes(data: bytes, name: str) -> Parsed:
    if len(data) > MAX_FILE_BYTES:
        message = f"the file is larger than {MAX_FILE_BYTES // 2**20} MiB"
        return Parsed(findings=[INPUT_TOO_LARGE.finding(message, "split it", Position(name, 1))])
    try:
        return read_text(decode(data), name)
    except UnicodeDecodeError as error:
        position = Position(name, data.count(b"\n", 0, error.start) + 1)
        return Parsed(findings=[INVALID_YAML.finding("this is not UTF-8 text", "save the file as UTF-8", position)])


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data))


def read_text(text: str, name: str = "") -> Parsed:
    data = text.encode(errors="surrogatepass")
    stream = io.BytesIO(data)
    stream.name = name
    parsed = Parsed()
    try:
        _build(yaml.CBaseLoader(stream), parsed)
    except _RefusedError as error:
        parsed.findings.append(error.finding)
    except yaml.MarkedYAMLError as error:
        parsed.findings.append(_syntax_finding(error, text, name))
    except yaml.reader.ReaderError as error:
        position = Position(name, data.count(b"\n", 0, error.position) + 1)
        parsed.findings.append(INVALID_YAML.finding(str(error.reason), "remove the character", position))
    return parsed


def position_of(mark: Mark) -> Position:
    return Position(mark.name, mark.line + 1, mark.column + 1)


class _RefusedError(Exception):
    def __init__(self, rule: Rule, mark: Mark, message: str, fix: str) -> None:
        self.finding = rule.finding(message, fix, position_of(mark))


def _build(parser: Any, parsed: Parsed) -> None:
    """The hot loop of every command, hence one function with local state."""
    anchors: dict[str, tuple[Any, int, int]] = {}  # value, how many values it holds, how deep they nest
    enclosing: list[tuple[Any, Any, Any, int, int]] = []
    container: Any = None
    key: Any = None
    values = aliased = deepest = 0
    while (event := parser.get_event()) is not None:
        kind = type(event)
        if kind is yaml.ScalarEvent:
            values += 1
            value = _scalar(event) if event.style or event.tag else read_plain(event.value)
            if event.anchor:
                anchors[event.anchor] = (value, 1, 0)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            enclosing.append((container, key, event, values, deepest))
            deepest = _within_nesting_limit(len(enclosing), event.start_mark)
            container, key = Map() if kind is yaml.MappingStartEvent else Seq(), None
            container.marks = {}
            values += 1
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value = container
            container, key, event, values_before, deepest_before = enclosing.pop()
            if kind is yaml.MappingEndEvent and "<<" in value:
                _merge_keys(value)
            if event.anchor:
                anchors[event.anchor] = (value, values - values_before, deepest - len(enclosing))
            deepest = max(deepest, deepest_before)
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                message = f"*{event.anchor} refers to no finished anchor above it"
                raise _RefusedError(INVALID_YAML, event.start_mark, message, f"define &{event.anchor} first")
            value, size, height = anchors[event.anchor]
            deepest = max(deepest, _within_nesting_limit(len(enclosing) + height, event.start_mark))
            values += size
            aliased += size
            if aliased > MAX_ALIASED_VALUES:
                message = f"aliases expand to more than {MAX_ALIASED_VALUES:,} values"
                raise _RefusedError(INPUT_TOO_LARGE, event.start_mark, message, "nest fewer aliases")
        else:
            continue

        if key is not None:
            container[key] = value
            key = None
        elif type(container) is Map:
            key = event.value if kind is yaml.ScalarEvent else _key_from(value, event.start_mark)
            if key in container:
                message = f"{key} is already set on line {container.marks[key].line + 1}"
                parsed.findings.append(DUPLICATE_KEY.finding(message, "keep one", position_of(event.start_mark)))
            container.marks[key] = event.start_mark
        elif container is not None:
            container.marks[len(container)] = event.start_mark
            container.append(value)
        elif value is not None:
            parsed.documents.append(value)


def _scalar(event: Any) -> Any:
    if event.style == "|":
        block = Block(event.value)
        block.mark = event.start_mark
        return block
    typed = event.tag and event.tag.endswith((":int", ":float", ":bool", ":null"))
    return read_plain(event.value) if typed else event.value


def _key_from(value: Any, mark: Mark) -> str:
    if isinstance(value, Map):  # YAML reads `{{ x }}` as a map whose key is a map
        raise _RefusedError(INVALID_YAML, mark, *_TEMPLATE)
    if isinstance(value, Seq):
        raise _RefusedError(INVALID_YAML, mark, "a list cannot be a key", "put the key in quotes")
    return as_text(value)


def _within_nesting_limit(depth: int, mark: Mark) -> int:
    if depth > MAX_NESTING:
        raise _RefusedError(INPUT_TOO_LARGE, mark, f"values nest more than {MAX_NESTING} deep", "flatten them")
    return depth


def _merge_keys(target: Map) -> None:
    merged = target.pop("<<")
    for source in merged if isinstance(merged, Seq) else [merged]:
        if not isinstance(source, Map):
            raise _RefusedError(INVALID_YAML, target.marks["<<"], "<< merges only maps", "refer to a map's anchor")
        for key in source:
            if key not in target:
                move_entry(source, key, target, key)


def _syntax_finding(error: yaml.MarkedYAMLError, text: str, name: str) -> Finding:
    lines = text.split("\n")
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark and mark.line < len(lines)]
    for mark in marks:
        line, position = lines[mark.line], Position(name, mark.line + 1, mark.column + 1)
        if "\t" in line[: len(line) - len(line.lstrip())]:
            return INVALID_YAML.finding("this line is indented with a tab", "indent with spaces", position)
        if line.startswith("```"):
            return INVALID_YAML.finding("this is a Markdown fence", "remove the lines with ```", position)
        if "{{" in line:
            return INVALID_YAML.finding(*_TEMPLATE, position)
    if pasted := _NO_BREAK_SPACE.search(text):
        position = Position(name, text.count("\n", 0, pasted.start()) + 1)
        return INVALID_YAML.finding("this line has a no-break space", "type an ordinary space instead", position)
    message = str(error.problem)
    if error.context and error.context_mark:
        message += f" {error.context} that starts on line {error.context_mark.line + 1}"
    position = Position(name, marks[0].line + 1, marks[0].column + 1) if marks else Position(name, len(lines))
    return INVALID_YAML.finding(message, "check the indentation, quotes and brackets here", position)
