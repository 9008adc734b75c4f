"""Whatever a user writes comes out of the templates as the same text."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import gangplan
from gangplan.compiler.templates import fill
from gangplan.source.reader import read_text
from gangplan.source.tree import plain

TRICKY = ["y", "No", "1e3", "08", "0o10", "1.10", "~", "null", "1:30", "<<", "=", "2026-01-01", "{{ x }}", "{% y %}"]
text = st.sampled_from(TRICKY) | st.text(st.characters(exclude_categories=["Cs"])) | st.text(" \n\t#:-'\"|\x85\u2028a")


@given(text)
@settings(derandomize=True, max_examples=300, deadline=None, database=None)
def test_text_stays_text_inline_and_in_a_block(words):
    priority = {"value": 1, "description": words, "annotations": {"note": words}}
    printed = gangplan.render({"kai": {"version": "v0.17.0"}, "priorityClasses": {"batch": priority}})

    for body in (yaml.load(printed, yaml.CSafeLoader), plain(read_text(printed).documents[0])):
        assert body.get("description", "") == body["metadata"]["annotations"]["note"] == words


@pytest.mark.parametrize("name", ["y", "no", "1e3", "08", "1.10", "010"])
def test_a_name_that_go_would_retype_is_kept_and_quoted(name, tmp_path):
    spec = tmp_path / "spec.yaml"
    spec.write_text(f"volcano: {{version: 1.15.1}}\nqueues: {{{name}: {{labels: {{{name}: {name}}}}}}}")

    printed = gangplan.render(spec)

    assert f"name: '{name}'" in printed
    assert f"'{name}': '{name}'" in printed


values = st.recursive(
    text | st.integers(-(2**63), 2**63) | st.booleans() | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(text.filter(lambda key: len(key) < 50), values, max_size=3))
@settings(derandomize=True, max_examples=300, deadline=None, database=None)
def test_a_manifest_with_any_keys_and_values_reads_back_equal(entries):
    body = entries | {"apiVersion": "example.com/v1", "kind": "Note", "metadata": {"name": "note"}}

    assert plain(read_text(fill("manifest", body=body)).documents[0]) == body
