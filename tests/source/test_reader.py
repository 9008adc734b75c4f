import json

import pytest

from gangplan.source.limits import MAX_NESTING
from gangplan.source.locate import locate
from gangplan.source.reader import read_bytes, read_text
from gangplan.source.scalars import as_text, as_value

CLEAN = "name: größe\nlist: [1, two]\n"
VALUE = {"name": "größe", "list": [1, "two"]}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        json.dumps(VALUE, indent="\t").encode(),
        f"---\n---\n# 注释 تعليق\n{CLEAN}---\n".encode(),
        "<<: {name: größe, list: other}\nlist: [1, two]".encode(),
    ],
    ids=["crlf", "bom", "powershell", "json", "empty documents", "merge key"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    parsed = read_bytes(data, "file")
    assert (parsed.documents, parsed.findings) == ([VALUE], [])


@pytest.mark.parametrize(
    ("typed", "to_go"),
    [("y", True), ("no", False), ("1e3", 1000.0), ("08", 8.0), ("010", 8), ("0x10", 16), ("1.10", 1.1), ("1_0", 10),
     ("10", 10), ("0.5", 0.5), ("true", True), ("1:30", "1:30"), ("2026-01-01", "2026-01-01"), ("'10'", "10")],
)  # fmt: skip
def test_a_scalar_keeps_its_text_and_knows_how_go_reads_it(typed, to_go):
    value = read_text(f"key: {typed}").documents[0]["key"]
    assert as_text(value) == typed.strip("'")
    assert (as_value(value), type(as_value(value))) == (to_go, type(to_go))


@pytest.mark.parametrize(
    ("text", "rule", "line", "cause"),
    [
        ("a: 1\nb: 2\na: 3\n", "duplicate-key", 3, "already set on line 1"),
        ("a:\n\tb: 1\n", "invalid-yaml", 2, "tab"),
        ("a: 1\nb: {{ .Values.b }}\n", "invalid-yaml", 2, "template"),
        ("a: 1\n{{- if .Values.b }}\nb: 1\n", "invalid-yaml", 2, "template"),
        ("```yaml\na: 1\n```\n", "invalid-yaml", 1, "Markdown"),
        ("a: 1\nb:\xa02\nc: 3\n", "invalid-yaml", 2, "no-break space"),
        ("a: 1\nb: *nothing\n", "invalid-yaml", 2, "no finished anchor"),
        ("a: &loop [*loop]\n", "invalid-yaml", 1, "no finished anchor"),
        ("a: 1\nb: \x00\n", "invalid-yaml", 2, "control characters"),
        ("a: 1\n b: 2\n", "invalid-yaml", 2, "not allowed"),
        ("[" * (MAX_NESTING + 1), "input-too-large", 1, "nest"),
    ],
)
def test_a_broken_file_is_reported_with_its_line_and_cause(text, rule, line, cause):
    [finding] = read_text(text, "file").findings
    assert (finding.rule, finding.position.line) == (rule, line)
    assert cause in finding.message


def test_another_encoding_is_named():
    [finding] = read_bytes("a: 1\nb: größe".encode("latin-1"), "file").findings
    assert (finding.position.line, finding.fix) == (2, "save the file as UTF-8")


def test_aliases_that_multiply_are_stopped():
    levels = [f"l{level}: &l{level} [{', '.join([f'*l{level - 1}'] * 10)}]" for level in range(1, 12)]
    [finding] = read_text("\n".join(["l0: &l0 x", *levels])).findings
    assert finding.rule == "input-too-large"


def test_aliases_cannot_nest_past_the_limit():
    levels = [f"l{level}: &l{level} [*l{level - 1}]" for level in range(1, MAX_NESTING + 2)]
    [finding] = read_text("\n".join(["l0: &l0 x", *levels])).findings
    assert "nest" in finding.message


def test_a_path_is_located_inside_embedded_yaml_and_as_deep_as_it_exists():
    [tree] = read_text("kind: x\ndata:\n  conf: |\n    a: 1\n    b:\n    - c\n    - d\n", "file").documents
    assert str(locate(tree, ("data", "conf", "b", 1))) == "file:7"
    assert str(locate(tree, ("data", "missing", "deeper"))) == "file:2"
