"""No input ends in a traceback."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gangplan
from gangplan.source.reader import read_bytes
from tests.robustness.mutation import ODD_BYTES, copy_stacks, try_every_command

WORDS = st.sampled_from(["queues", "nodes", "ray", "manifest", "levels", "topologies", "parent", "a", "[key]", "<<"])
TREES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.binary(max_size=2) | WORDS | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS | st.integers(), inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("seed", range(40))
def test_every_command_ends_in_order_on_a_damaged_file(seed):
    copy_stacks()
    try_every_command(seed)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*ODD_BYTES, b"a", b": ", b"- "]) | st.binary(max_size=3)).map(b"".join))
def test_whatever_is_wrong_with_some_bytes_has_a_line(data):
    for finding in read_bytes(data, "file").findings:
        assert finding.position.file == "file"
        assert 1 <= finding.position.line <= len(data) + 1


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.dictionaries(WORDS, TREES, max_size=3))
def test_whatever_is_wrong_with_a_python_mapping_has_a_fix(sections):
    assert all(finding.fix for finding in gangplan.check({"volcano": {"version": "v1.15.1"}, **sections}))
