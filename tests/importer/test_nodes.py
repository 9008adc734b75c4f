"""A dump of nodes, folded into types and ranges."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gangplan.importer.ranges import as_ranges
from gangplan.plan import plan_file
from gangplan.spec.ranges import expanded
from tests.importer.objects import GPU, node

H100 = {"cpu": "96", GPU: "8"}


def racks(name_of, **sizes):
    """Two spines of four racks of two nodes."""
    places = [(spine, 4 * spine + rack - 3, slot) for spine in (1, 2) for rack in range(4) for slot in range(2)]
    return [
        node(
            name_of(index, *place), {"os": "linux", "spine": f"s{place[0]}", "rack": f"r{place[1]:02}"}, **H100 | sizes
        )
        for index, place in enumerate(places)
    ]


def labels_by_name(result):
    return {each.name: each.labels for each in plan_file(result.file).cluster.nodes}


def test_racks_fold_into_a_type_and_a_range_for_each_spine(imported):
    result = imported(racks(lambda _, spine, rack, slot: f"s{spine}-r{rack:02}-{slot}"), "--kai=v0.17.0")

    assert result.spec["nodeTypes"] == {"gpu-8": {"labels": {"os": "linux"}, "allocatable": {"cpu": 96, GPU: 8}}}
    assert result.spec["nodes"] == {
        "s1": {"type": "gpu-8", "count": 2, "labels": {"spine": "s1"}, "each": {"rack": "r{01..04}"}},
        "s2": {"type": "gpu-8", "count": 2, "labels": {"spine": "s2"}, "each": {"rack": "r{05..08}"}},
    }


@pytest.mark.parametrize(
    ("name_of", "names"),
    [
        (lambda index, *_: f"gpu{index:03}.lan", "gpu{000..007}.lan"),
        (lambda index, *_: f"ip-10-0-{index * 7 % 16}-9", [f"ip-10-0-{n}-9" for n in (0, 7, 5, 14, 3, 12, 1, 10)]),
    ],
)
def test_every_node_keeps_its_real_name_and_its_labels(name_of, names, imported):
    nodes = racks(name_of)
    result = imported(nodes, "--kai=v0.17.0")

    assert [pool["names"] for pool in result.spec["nodes"].values() if pool["labels"] == {"spine": "s1"}] == [names]
    assert labels_by_name(result) == {each["metadata"]["name"]: each["metadata"]["labels"] for each in nodes}
    assert result.changes == []


def test_labels_that_multiply_fold_into_one_pool(imported):
    nodes = [node(f"n-{zone}-r{rack}-0", {"zone": zone, "rack": f"r{rack}"}) for zone in "ab" for rack in (9, 10, 11)]

    result = imported(nodes, "--kai=v0.17.0")

    assert result.spec["nodes"] == {"n": {"type": "cpu-8", "each": {"zone": ["a", "b"], "rack": "r{9..11}"}}}


def test_nodes_that_differ_by_a_little_memory_are_one_pool_of_the_least(imported):
    sizes = [1_000_000_400, 1_000_000_001, 1_000_900_000, 1_100_000_001]
    result = imported([node(f"n-{index}", memory=f"{size}Ki") for index, size in enumerate(sizes)], "--kai=v0.17.0")

    assert [pool["allocatable"]["memory"] for pool in result.spec["nodes"].values()] == ["1000000001Ki", "1100000001Ki"]
    assert "gives 2 nodes up to 0.1% less" in result.said
    assert result.changes == []


def test_a_node_that_is_not_valid_is_left_out_alone(imported):
    result = imported([node("n-0"), node("n{1..2}"), node("m", {"rack": "no good"})], "--kai=v0.17.0")

    assert list(labels_by_name(result)) == ["n-0"]
    assert "are left out: m and n{1..2}" in result.said


def test_ranges_fold_again():
    assert as_ranges([f"r{rack}-n{slot}" for rack in (1, 2) for slot in (1, 2, 3)]) == "r{1..2}-n{1..3}"


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.lists(st.tuples(st.sampled_from(["", "r", "1-"]), st.integers(0, 101), st.integers(1, 5), st.integers(1, 3))))
def test_ranges_expand_to_what_was_folded(runs):
    values = [f"{stem}{first + step:0{width}}" for stem, first, length, width in runs for step in range(length)]
    patterns = as_ranges(values)

    assert list(expanded([patterns] if isinstance(patterns, str) else patterns)) == values
