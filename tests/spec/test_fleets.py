"""Node types, ranges and pools that grow."""

import json

import pytest
import yaml
from click.testing import CliRunner

from gangplan.cli import main
from gangplan.findings import InputError, Severity
from gangplan.plan import plan_file, plan_value
from gangplan.spec import Kai, NodePool, NodeType, Spec
from tests.compiler.helpers import GPU, plugins_of, scenario
from tests.support import SPECS, objects_of, plan_of

KAI = "kai: {version: v0.17.0}\n"
GROWING = """
volcano: {version: v1.15.1, scheduler: {}}
nodeTypes:
  h100: {allocatable: {cpu: 96, nvidia.com/gpu: 8}}
nodes:
  empty: {type: h100, count: 0, max: 6, labels: {rack: a}}
  spot: {type: h100, count: 2, max: 4, labels: {rack: b}}
  fixed: {type: h100, count: 1, labels: {rack: c}}
topologies: {t: {levels: [rack]}}
queues: {q: {}, r: {weight: 2}}
"""


def nodes_of(pool):
    plan = plan_of(f"{KAI}nodes: {{p: {pool}}}")
    assert not plan.findings
    return plan.cluster.nodes


def run(tmp_path, command, *specs, flags=()):
    files = [tmp_path / f"{index}.yaml" for index in range(len(specs))]
    for file, text in zip(files, specs, strict=True):
        file.write_text(text)
    return json.loads(CliRunner().invoke(main, [command, *map(str, [*files, *flags]), "--format", "json"]).stdout)


def with_job(pods, placement=None):
    container = {"name": "main", "image": "train", "resources": {"limits": {GPU: 8}}}
    task = {"name": "worker", "replicas": pods, "template": {"spec": {"containers": [container]}}}
    job = {"apiVersion": "batch.volcano.sh/v1alpha1", "kind": "Job", "spec": {"tasks": [task]}}
    return GROWING + yaml.dump({"workloads": {"j": {"manifest": job, "queue": "q", "placement": placement}}})


def test_the_fleet_on_volcano_is_what_its_header_says():
    nodes, objects = plan_file(SPECS / "fleet-on-volcano.yaml").cluster.nodes, scenario("fleet-on-volcano")
    tiers = [each["spec"]["tier"] for each in objects.values() if each["kind"] == "HyperNode"]
    deserved = {name: objects[f"Queue/{name}"]["spec"]["deserved"][GPU] for name in ("vision", "speech", "research")}

    assert (sum(node.exists for node in nodes), len(nodes)) == (256, 276)
    assert (tiers.count(1), tiers.count(2)) == (32, 2)
    assert deserved == {"vision": "1024", "speech": "512", "research": "1536"}
    assert {"capacity", "nodegroup", "network-topology-aware", "deviceshare"} < plugins_of(objects).keys()


def test_the_fleet_on_kai_is_what_its_header_says():
    queues = [each for each in scenario("fleet-on-kai").values() if each["kind"] == "Queue"]

    assert {each["metadata"]["name"]: each["spec"]["resources"]["gpu"]["quota"] for each in queues} == {
        "research": 384,
        "vision": 192,
        "speech": 96,
        "serving": 288,
    }


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ('"r{08..11}"', "r08 r09 r10 r11"),
        ('"r{9..11}"', "r9 r10 r11"),
        ('"r{10..08}"', "r10 r09 r08"),
        ('"{0..10..5}"', "0 5 10"),
        ('"{a..b}{1..2}x"', "a1x a2x b1x b2x"),
        ('[east, "w{1..2}", 08, no]', "east w1 w2 08 no"),
        ("7", "7"),
    ],
)
def test_each_takes_ranges_and_lists(written, values):
    assert [node.labels["rack"] for node in nodes_of(f"{{each: {{rack: {written}}}}}")] == values.split()


def test_several_keys_multiply_and_name_the_nodes_in_their_order():
    nodes = nodes_of("{count: 2, each: {zone: [EU_1], rack: [a, b]}}")

    assert [node.name for node in nodes] == ["p-eu-1-a-0", "p-eu-1-a-1", "p-eu-1-b-0", "p-eu-1-b-1"]
    assert nodes[0].labels == {"zone": "EU_1", "rack": "a", "kubernetes.io/hostname": "p-eu-1-a-0"}


def test_real_names_are_dealt_out_among_the_values():
    nodes = nodes_of('{names: ["gpu{1..3}", spare], each: {rack: [a, b]}}')

    assert {node.name: node.labels["rack"] for node in nodes} == {"gpu1": "a", "gpu2": "a", "gpu3": "b", "spare": "b"}


def test_a_pool_merges_maps_into_its_type_and_replaces_its_taints():
    kind = NodeType(labels={"a": "1", "b": "1"}, allocatable={"cpu": "8", GPU: "8"}, taints=[{"key": "gpu"}])
    pools = {"own": NodePool(type="t", labels={"b": "2"}, allocatable={GPU: "4"}, taints=[]), "p": NodePool(type="t")}

    own, plain = plan_value(Spec(kai=Kai(version="v0.17.0"), node_types={"t": kind}, nodes=pools)).cluster.nodes

    assert (own.labels["a"], own.labels["b"], own.allocatable, own.taints) == ("1", "2", {"cpu": 8, GPU: 4}, ())
    assert [taint.key for taint in plain.taints] == ["gpu"]


def test_an_overlay_changes_one_range_or_one_amount_of_a_type(tmp_path):
    overlay = tmp_path / "more.yaml"
    overlay.write_text(
        f"extends: {SPECS / 'fleet-on-kai.yaml'}\nnodeTypes: {{gb200: {{allocatable: {{{GPU}: 2}}}}}}\n"
        "nodes:\n  h100:\n    each:\n      example.com/rack: h{1..9}\n"
    )
    objects = objects_of(plan_file(overlay))

    assert objects["Queue/research"]["spec"]["resources"]["gpu"]["quota"] == 432
    assert objects["Queue/serving"]["spec"]["resources"]["gpu"]["quota"] == 144


@pytest.mark.parametrize(
    ("pool", "rule", "words"),
    [
        ("{type: h10}", "unknown-reference", "did you mean h100?"),
        ("{each: {rack: {1..8}}}", "invalid-value", "put a range in quotes"),
        ("{each: {rack: [{1..8}]}}", "invalid-value", "put a range in quotes"),
        ("{each: {rack: r01..r16}}", "invalid-value", "is not a range"),
        ('{each: {rack: "r[01-16]"}}', "invalid-value", "is not a range"),
        ('{each: {rack: "r{a..9}"}}', "invalid-value", "is not a range"),
        ('{each: {rack: "r{1..9..0}"}}', "invalid-value", "is not a range"),
        ('{each: {rack: "{a,b}"}}', "invalid-value", "a list like"),
        ('{each: {rack: "r {1..2}"}}', "invalid-value", "is not a label value"),
        ('{each: "r{1..2}"}', "invalid-value", "the values name no label"),
        ('{labels: {rack: "r{1..2}"}}', "invalid-value", "move it to the pool's each"),
        ("{each: {rack: []}}", "invalid-value", "at least 1"),
        ('{each: {rack: ["r{1..4}", r4]}}', "conflicting-settings", "two nodes named p-r4-0"),
        ("{each: {rack: [b]}}", "conflicting-settings", "pools p and p-b both have a node named p-b-0"),
        ("{each: {rack: [a]}, labels: {rack: a}}", "conflicting-settings", "both labels and each"),
        ("{count: 4, max: 2}", "invalid-value", "has 4 nodes, and a max of 2"),
        ("{names: [a, b, c], each: {rack: [x, y]}}", "invalid-value", "3 names do not divide"),
        (f'{{each: {{rack: "r{{1..{10**40}}}"}}}}', "input-too-large", "pool p holds more than 500,000"),
        ('{count: 0, each: {a: "{1..9999}", b: "{1..9999}"}}', "input-too-large", "pool p holds more"),
        ('{max: 1000, each: {a: "{1..999}"}}', "input-too-large", "pool p holds more"),
        ('{names: "n{1..9999999999}"}', "input-too-large", "pool p holds more"),
    ],
)
def test_a_mistake_in_a_pool_is_one_error_on_its_line(pool, rule, words):
    queues = f"queues: {{q: {{limit: {{{GPU}: 50%}}}}}}"
    [found] = plan_of(f"{KAI}nodeTypes: {{h100: {{}}}}\nnodes:\n  p: {pool}\n  p-b: {{}}\n{queues}").findings

    assert (found.rule, found.severity) == (rule, Severity.ERROR)
    assert found.position.line == (5 if "p-b" in words else 4)
    assert words in f"{found.message} {found.fix}"


@pytest.mark.parametrize("value", ["r{01..16}", "[a, r{1..2}]", "{1..2}a"])
def test_a_range_that_needs_quotes_says_so(value):
    with pytest.raises(InputError, match=r"(?s)spec.yaml:3.*put it in quotes"):
        plan_of(f"{KAI}nodes:\n  p: {{each: {{rack: {value}}}}}")


def test_a_finding_about_a_label_points_at_the_type_that_set_it():
    types = "nodeTypes:\n  t:\n    labels: {kai.scheduler/node-pool: b}\n"
    spec = f"kai: {{version: v0.17.0, pools: {{a: {{}}}}}}\n{types}nodes: {{p: {{type: t, each: {{r: [x, y]}}}}}}"

    assert [each.position.line for each in plan_of(spec).findings if "node p-" in each.message] == [4]


@pytest.mark.parametrize(
    ("pods", "level", "verdict", "ending"),
    [
        (3, None, "possible", "on 3 nodes"),
        (5, None, "possible", "but it needs 2 more nodes in pool empty"),
        (11, None, "possible", "6 more nodes in pool empty and 2 more nodes in pool spot"),
        (2, "rack", "possible", "in t-b"),
        (3, "rack", "possible", "in t-b, but it needs 1 more node in pool spot"),
        (5, "rack", "possible", "in t-a, but it needs 5 more nodes in pool empty"),
        (7, "rack", "never", ""),
    ],
)
def test_a_verdict_is_judged_at_max_and_says_how_many_more_nodes_it_takes(tmp_path, pods, level, verdict, ending):
    [job] = run(tmp_path, "explain", with_job(pods, level and {"topology": "t", "required": level}))["workloads"]

    assert job["verdict"] == verdict
    assert job["reasons"][0].endswith(ending)


def test_shares_count_the_nodes_of_today(tmp_path):
    queue = run(tmp_path, "explain", GROWING + "policies: {default: {tiers: [[gang, proportion]]}}")["queues"][0]

    assert (queue["nodes"], queue["maxNodes"], queue["share"][GPU]) == (3, 11, "8")


def test_real_nodes_count_towards_the_max_of_their_pool(tmp_path):
    status = {"allocatable": {"cpu": 96, GPU: 8}}
    node = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n", "labels": {"rack": "a"}}, "status": status}
    (dump := tmp_path / "nodes.json").write_text(json.dumps(node))

    queue = run(tmp_path, "explain", GROWING, flags=("--nodes", dump))["queues"][0]

    assert (queue["nodes"], queue["maxNodes"]) == (1, 10)


@pytest.mark.parametrize(
    ("old", "new", "said", "unsaid"),
    [
        ("count: 2, max: 4", "count: 3, max: 4", f"total {GPU} 24 → 32", "at max"),
        ("count: 2, max: 4", "count: 2, max: 5", f"at max, total {GPU} 88 → 96", "24"),
    ],
)
def test_diff_tells_growth_from_room_to_grow(tmp_path, old, new, said, unsaid):
    changes = run(tmp_path, "diff", GROWING, GROWING.replace(old, new))["changes"]
    summary = next(each["summary"] for each in changes if each["object"] == "Nodes")

    assert said in summary
    assert unsaid not in summary
