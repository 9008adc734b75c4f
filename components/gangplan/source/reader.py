"""Read YAML or JSON into trees that carry positions.

YAML's trees are built straight from libyaml's events. That is faster than PyYAML's loader, needs no recursion, and lets
limits stop a hostile file before it costs anything.
"""

import io
from dataclasses import dataclass, field
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple, NoReturn

import yaml

from gangplan.findings import Finding, Position, Rule, Severity
from gangplan.source.dumps import is_cut_off
from gangplan.source.encoding import as_utf8
from gangplan.source.json_reader import JsonFile, NotJsonError, TooDeepError
from gangplan.source.limits import (
    MAX_ALIASED_CHARACTERS,
    MAX_ALIASED_VALUES,
    MAX_FILE_BYTES,
    MAX_NESTING,
    why_too_large,
)
from gangplan.source.scalars import as_text, read_plain
from gangplan.source.syntax import JSON_COMMENT, TAG, TEMPLATE, character_cause, syntax_cause
from gangplan.source.tree import BlankMark, Block, Map, Mark, Seq, move_entry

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
UNKNOWN_TAG = Rule(
    "unknown-tag",
    Severity.ERROR,
    "A value starts with a ! and is not in quotes.",
    "YAML takes the word after the ! for a tag, and kubectl, Helm and the schedulers drop it without a word.",
)
DUMP_CUT_OFF = Rule(
    "dump-cut-off",
    Severity.ERROR,
    "What kubectl printed stops before its end.",
    "Nothing says which objects are missing, and the last one may be incomplete.",
)
INPUT_TOO_LARGE = Rule(
    "input-too-large",
    Severity.ERROR,
    "The input is past one of gangplan's limits.",
    "The limits are far above any real fleet. They keep a broken or hostile file from hanging a run.",
)
_TYPED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}
_KNOWN_TAGS = _TYPED_TAGS | {f"tag:yaml.org,2002:{name}" for name in ("str", "timestamp", "map", "seq", "merge")}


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
    if len(data) <= MAX_FILE_BYTES:
        data = as_utf8(data)
    if cause := why_too_large(data):
        fix = "split it, or leave out what has nothing to do with scheduling"
        return Parsed(findings=[INPUT_TOO_LARGE.finding(cause, fix, Position(name, 1))])
    if data.startswith((b"//", b"/*")):  # YAML would take it for the start of a key, and go on
        return Parsed(findings=[INVALID_YAML.finding(*JSON_COMMENT, Position(name, 1))])
    json_file = JsonFile.of(data, name)
    parsed = _parse_json(json_file, data) if json_file else _parse(data, name, MAX_NESTING)
    if is_cut_off(data, parsed.documents):
        message = "this dump is cut off: kubectl ends it with kind: List, and that is missing"
        end = Position(name, data.rstrip().count(b"\n") + 1)
        return Parsed(parsed.documents, [DUMP_CUT_OFF.finding(message, "save it again, in full", end)])
    return parsed


def read_text(text: str, name: str = "", max_nesting: int = MAX_NESTING) -> Parsed:
    return _parse(text.encode(errors="surrogatepass"), name, max_nesting)


def _parse_json(file: JsonFile, data: bytes) -> Parsed:
    parsed = Parsed()
    try:
        for document in file.documents(MAX_NESTING):
            parsed.documents.append(document)
    except TooDeepError as error:
        parsed.findings.append(_too_deep(error.mark).finding)
    except NotJsonError as error:
        # It may be YAML that starts like JSON. If it is neither, the reader that got further knows the cause.
        as_yaml, place = _parse(data, file.name, MAX_NESTING), position_of(error.mark)
        stops = (each.position for each in as_yaml.findings if each.rule == INVALID_YAML.id)
        if all(stop and stop.line >= place.line for stop in stops):
            return as_yaml
        fix = "check the quotes, commas and brackets here"
        parsed.findings.append(INVALID_YAML.finding(f"this is not JSON: {error.cause}", fix, place))
    return Parsed(parsed.documents, [*(_repeated(*each) for each in file.repeated_keys), *parsed.findings])


def _repeated(key: str, earlier: Mark, later: Mark) -> Finding:
    return DUPLICATE_KEY.finding(f"{key} is already set on line {earlier.line + 1}", "keep one", position_of(later))


def _parse(data: bytes, name: str, max_nesting: int) -> Parsed:
    stream = io.BytesIO(data)
    stream.name = name
    parsed = Parsed()
    try:
        _build(yaml.CBaseLoader(stream), parsed, max_nesting)
    except _RefusedError as error:
        parsed.findings.append(error.finding)
    except yaml.MarkedYAMLError as error:
        if error.problem_mark and "nesting depth" in str(error.problem):  # libyaml looks ahead, and has a limit too
            parsed.findings.append(_too_deep(error.problem_mark).finding)
        else:
            parsed.findings.append(INVALID_YAML.finding(*syntax_cause(error, data, name)))
    except yaml.reader.ReaderError as error:
        parsed.findings.append(INVALID_YAML.finding(*character_cause(error, data, name)))
    except UnicodeDecodeError:  # libyaml does not check the % escapes of a tag, or say where it was
        parsed.findings.append(INVALID_YAML.finding(*TAG, Position(name, 1)))
    return parsed


def position_of(mark: Mark) -> Position:
    return Position(mark.name, mark.line + 1, mark.column + 1)


class _RefusedError(Exception):
    def __init__(self, rule: Rule, mark: Mark, message: str, fix: str) -> None:
        self.finding = rule.finding(message, fix, position_of(mark))


class _Anchor(NamedTuple):
    """A value, and its size with the aliases in it expanded."""

    value: Any
    values: int
    characters: int
    height: int


def _build(parser: Any, parsed: Parsed, max_nesting: int) -> None:
    """The hot loop of every command, hence one function with local state."""
    anchors: dict[str, _Anchor] = {}
    enclosing: list[tuple[Any, Any, Any, int, int, int]] = []
    merging: set[int] = set()  # the depths of the open maps that have a merge key
    container: Any = None
    key: Any = None
    values = aliased_values = aliased_characters = deepest = 0
    while (event := parser.get_event()) is not None:
        kind = type(event)
        if kind is yaml.ScalarEvent:
            values += 1
            value = _scalar(event, parsed) if event.style or event.tag else read_plain(event.value)
            if event.anchor:
                anchors[event.anchor] = _Anchor(value, 1, len(event.value), 0)
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if event.tag:
                _check_tag(event, parsed)
            enclosing.append((container, key, event, values, aliased_characters, deepest))
            if (deepest := len(enclosing)) > max_nesting:
                raise _too_deep(event.start_mark)
            container, key = Map() if kind is yaml.MappingStartEvent else Seq(), None
            container.marks = {}
            values += 1
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value, end = container, event
            if merging and len(enclosing) in merging:
                merging.remove(len(enclosing))
                _merge_keys(value)
            container, key, event, values_before, characters_before, deepest_before = enclosing.pop()
            if event.anchor:
                characters = end.end_mark.index - event.start_mark.index + aliased_characters - characters_before
                anchors[event.anchor] = _Anchor(value, values - values_before, characters, deepest - len(enclosing))
            deepest = max(deepest, deepest_before)
        elif kind is yaml.AliasEvent:
            value, size, characters, height = anchors.get(event.anchor) or _no_anchor(event)
            if (deepest := max(deepest, len(enclosing) + height)) > max_nesting:
                raise _too_deep(event.start_mark)
            values += size
            aliased_values += size
            aliased_characters += characters
            _check_aliased(aliased_values, aliased_characters, event.start_mark)
        else:
            anchors.clear()  # they end with their document
            continue

        if key is not None:
            container[key] = value
            if value is None and kind is yaml.ScalarEvent and not event.value:
                mark = container.marks[key]
                container.marks[key] = BlankMark(mark.name, mark.line, mark.column)
            key = None
        elif type(container) is Map:
            # Interned, since a fleet repeats a few dozen keys a million times.
            key = intern(event.value) if kind is yaml.ScalarEvent else _key_from(value, event.start_mark)
            if key in container:
                parsed.findings.append(_repeated(key, container.marks[key], event.start_mark))
            if key == "<<" and kind is yaml.ScalarEvent and not event.style:
                merging.add(len(enclosing))
            container.marks[key] = event.start_mark
        elif container is not None:
            container.marks[len(container)] = event.start_mark
            container.append(value)
        elif value is not None:
            parsed.documents.append(value)


def _check_tag(event: Any, parsed: Parsed) -> None:
    if event.tag not in _KNOWN_TAGS:
        parsed.findings.append(UNKNOWN_TAG.finding(*TAG, position_of(event.start_mark)))


def _scalar(event: Any, parsed: Parsed) -> Any:
    if event.tag:
        _check_tag(event, parsed)
    if event.style == "|":
        block = Block(event.value)
        block.mark = event.start_mark
        return block
    return read_plain(event.value) if event.tag in _TYPED_TAGS else event.value


def _key_from(value: Any, mark: Mark) -> str:
    if isinstance(value, Map):  # YAML reads `{{ x }}` as a map whose key is a map
        raise _RefusedError(INVALID_YAML, mark, *TEMPLATE)
    if isinstance(value, Seq):
        raise _RefusedError(INVALID_YAML, mark, "a list cannot be a key", "put the key in quotes")
    return as_text(value)


def _too_deep(mark: Mark) -> _RefusedError:
    return _RefusedError(INPUT_TOO_LARGE, mark, f"values nest more than {MAX_NESTING} deep", "flatten them")


def _no_anchor(alias: Any) -> NoReturn:
    """The alias is not named, since it may be a password that starts with a star."""
    message = "this * alias refers to no finished anchor above it in this document"
    raise _RefusedError(INVALID_YAML, alias.start_mark, message, "define its & anchor first, or put it in quotes")


def _check_aliased(values: int, characters: int, mark: Mark) -> None:
    if values > MAX_ALIASED_VALUES or characters > MAX_ALIASED_CHARACTERS:
        message = f"aliases expand to more than {MAX_ALIASED_VALUES:,} values or {MAX_ALIASED_CHARACTERS:,} characters"
        raise _RefusedError(INPUT_TOO_LARGE, mark, message, "use fewer aliases")


def _merge_keys(target: Map) -> None:
    merged = target.pop("<<")
    for source in merged if isinstance(merged, Seq) else [merged]:
        if not isinstance(source, Map):
            raise _RefusedError(INVALID_YAML, target.marks["<<"], "<< merges only maps", "refer to a map's anchor")
        for key in source:
            if key not in target:
                move_entry(source, key, target, key)
