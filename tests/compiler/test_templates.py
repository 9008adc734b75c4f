"""Whatever a user writes comes out of the templates as the same text."""

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import gangplan
from gangplan.compiler.templates import fill
from gangplan.plan import plan_file, plan_value
from gangplan.source.reader import read_text
from gangplan.source.tree import plain
from tests import strategies
from tests.support import REPOSITORY, SPECS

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


def assert_read_back_as_printed(plan):
    for manifest in plan.compiled.manifests:
        assert repr(plain(manifest.body)) == repr(plain(read_text(manifest.text, max_nesting=200).documents[0]))


@pytest.mark.parametrize(
    "spec", [*SPECS.glob("*.yaml"), REPOSITORY / "stacks" / "prod.yaml"], ids=lambda spec: spec.stem
)
def test_an_object_is_what_its_whole_text_reads_as(spec):
    assert_read_back_as_printed(plan_file(spec))


@given(strategies.volcano_specs() | strategies.kai_specs())
@settings(derandomize=True, max_examples=30, deadline=None, database=None, suppress_health_check=list(HealthCheck))
def test_so_is_an_object_of_any_spec(spec):
    assert_read_back_as_printed(plan_value(spec))


values = st.recursive(
    text
    | st.sampled_from(["$0", "$1", "\0"])
    | st.integers(-(2**63), 2**63)
    | st.booleans()
    | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(text.filter(lambda key: len(key) < 50), values, max_size=3))
@settings(derandomize=True, max_examples=300, deadline=None, database=None)
def test_so_is_a_manifest_with_any_keys_and_values(entries):
    body = entries | {"apiVersion": "example.com/v1", "kind": "Note", "metadata": {"name": "note"}}
    printout = fill("manifest", body=body)

    assert repr(plain(printout.read_back())) == repr(plain(read_text(printout.text).documents[0]))
