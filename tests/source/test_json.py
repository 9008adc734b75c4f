"""JSON has its own parser, and gives the values, positions and findings that YAML's would."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gangplan.source.limits import MAX_NESTING
from gangplan.source.locate import locate
from gangplan.source.reader import read_bytes, read_text
from gangplan.source.scalars import as_text

TEXTS = st.text('ab "\\:,]}é', max_size=4)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=10,
)


def read(text):
    return read_bytes(text.encode(), "file")


def positions(root, tree, path=()):
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    return [locate(root, path), *(each for key in keys for each in positions(root, tree[key], (*path, key)))]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(VALUES, st.sampled_from([None, 2]), st.sampled_from(["\n", "\r\n", "\r"]))
def test_every_entry_is_where_the_yaml_parser_finds_it(value, indent, line_end):
    text = json.dumps({"a": value}, indent=indent, ensure_ascii=False).replace("\n", line_end)
    [ours], [theirs] = read(text).documents, read_text(text, "file").documents
    assert (ours, positions(ours, ours)) == (theirs, positions(theirs, theirs))


@pytest.mark.parametrize("typed", ["1.10", "1e3", "-0", "10", "0.5", "9" * 5000, "NaN"], ids=lambda text: text[:5])
def test_a_number_keeps_its_text(typed):
    assert as_text(read(f'{{"a": {typed}}}').documents[0]["a"]) == typed


@pytest.mark.parametrize("between", ["", " ", "\n", "\n---\n"])
def test_objects_in_a_row_are_documents(between):
    assert read(between.join(['{"a": "\\ud83d\\ude00"}', '{"b": 2}'])).documents == [{"a": "😀"}, {"b": 2}]


@pytest.mark.parametrize("text", ['{"a": b}', '{"a": "b",}', '{"a": "b"} # note', '{"a": "b"}\n---\nc: 1'])
def test_yaml_may_start_like_json(text):
    parsed = read(text)
    assert (parsed.documents[0], parsed.findings) == ({"a": "b"}, [])


@pytest.mark.parametrize(
    ("text", "rule", "line", "cause"),
    [
        ('{"a": [{\n"b": 1,\n"b": {"c": 2}}]}', "duplicate-key", 3, "b is already set on line 2"),
        ('{"a": 1}\n{"a": 2}\n{"a": 3\n"b": 4}', "invalid-yaml", 4, "expecting ',' delimiter"),
        ('{"a": "\\ud83d\\ude00",\n"b": [1}', "invalid-yaml", 2, "not JSON"),
        ('{"a": 1,\n"b": "\\ud83d"}', "invalid-yaml", 2, "escape"),
        ('{"a": 1,\n"b": "C:\\Users"}', "invalid-yaml", 2, "backslash"),
        ('{"a": 1,\n"b": {{ .Values.b }}}', "invalid-yaml", 2, "template"),
        ('{"a": 1,\n"b": ["cut', "invalid-yaml", 2, "end of stream"),
        ('{"a":\n' + "[" * MAX_NESTING + "]" * MAX_NESTING + "}", "input-too-large", 2, "nest"),
        ('{"a":' * 100_000, "input-too-large", 1, "nest"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_has_its_line_and_cause(text, rule, line, cause):
    [finding] = read(text).findings
    assert (finding.rule, finding.position.line) == (rule, line)
    assert cause in finding.message


def test_nesting_up_to_the_limit_is_read():
    assert read('{"a":' * MAX_NESTING + "1" + "}" * MAX_NESTING).findings == []
