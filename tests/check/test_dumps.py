"""Lists as the API server and kubectl print them."""

import json

import pytest
import yaml

from tests.check.running import SOUND, places_of, report_of, run, write

NODES = {"apiVersion": "v1", "kind": "NodeList", "items": [{"metadata": {"name": name}} for name in "ab"]}
DUMP = {"apiVersion": "v1", "items": [yaml.safe_load(SOUND)], "kind": "List"}
SPEC = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\nnodes: nodes.json\n"


def test_the_items_of_a_typed_list_take_its_type():
    text = (
        "apiVersion: scheduling.volcano.sh/v1beta1\nkind: QueueList\nitems:\n- metadata: {name: a}\n  spec: {parent: a}"
    )
    assert places_of("-", input=text) == [("queue-parent-cycle", "<stdin>", 5)]


@pytest.mark.parametrize("arguments", [["spec.yaml"], ["queue.yaml", "--nodes=nodes.json"]])
def test_nodes_may_be_a_typed_list(arguments):
    write({"nodes.json": json.dumps(NODES), "spec.yaml": SPEC, "queue.yaml": SOUND})
    assert report_of(*arguments)["inputs"][0]["checked"]["Node"] == 2


@pytest.mark.parametrize("text", [yaml.safe_dump(DUMP), json.dumps(DUMP, indent=4)], ids=["yaml", "json"])
def test_a_dump_that_is_cut_anywhere_among_its_items_says_so(text):
    assert places_of("-", input=text) == []
    for end in range(text.index("items") + 7, text.rindex("List") + 3, 7):
        assert [rule for rule, _, _ in places_of("-", input=text[:end])] == ["dump-cut-off"], text[:end]


@pytest.mark.parametrize(
    "arguments",
    [["check", "."], ["explain", "nodes.json"], ["import", "nodes.json"], ["check", "-", "--nodes=nodes.json"]],
)
@pytest.mark.parametrize("beside", [{}, {"spec.yaml": SPEC}])
def test_no_command_goes_on_with_part_of_a_dump(arguments, beside):
    write({"nodes.json": yaml.safe_dump(DUMP).removesuffix("kind: List\n"), **beside})
    result = run(*arguments, input=SOUND)
    assert result.exit_code == 1
    assert "this dump is cut off" in result.output
