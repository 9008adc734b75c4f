import pytest
import yaml

import gangplan
from gangplan.plan import plan_file
from gangplan.spec import Kai, Queue, Spec
from tests.support import objects_of
from tests.workloads.kuberay.objects import ray_cluster

BASE = """\
volcano: {version: v1.15.1}
queues:
  a:
    limit: {cpu: 1, memory: 1Gi}
    nodeGroups: {required: [x, y]}
  b: {}
"""


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(content if isinstance(content, str) else yaml.safe_dump(content))
        return path

    return write_file


def test_maps_merge_lists_replace_and_null_removes_along_a_chain(write):
    write("shared/base.yaml", BASE)
    write("shared/middle.yaml", "extends: base.yaml\nqueues: {a: {limit: {cpu: 2}}, b: null}")
    spec = plan_file(write("top.yaml", "extends: shared/middle.yaml\nqueues: {a: {nodeGroups: {required: [z]}}}")).spec

    assert list(spec.queues) == ["a"]
    assert spec.queues["a"].limit == {"cpu": "2", "memory": "1Gi"}
    assert spec.queues["a"].node_groups.required == ["z"]


def test_a_mistake_is_placed_in_the_file_that_set_the_value(write):
    base = write("base.yaml", BASE.replace("1Gi", "1GB").replace("cpu: 1", "cpu: bad"))
    top = write("top.yaml", "extends: base.yaml\nqueues:\n  a:\n    limit:\n      cpu: worse\n")

    errors = [finding for finding in gangplan.check(top) if finding.severity == "error"]
    assert [str(finding.position) for finding in errors] == [f"{base}:4", f"{top}:5"]


def test_a_change_through_an_alias_leaves_the_other_entry_alone(write):
    write("base.yaml", "kai: {version: v0.17.0}\nqueues: {a: &same {limit: {cpu: 1}}, b: *same}")
    spec = plan_file(write("top.yaml", "extends: base.yaml\nqueues: {a: {limit: {cpu: 2}}}")).spec

    assert (spec.queues["a"].limit, spec.queues["b"].limit) == ({"cpu": "2"}, {"cpu": "1"})


def test_paths_are_relative_to_the_file_that_names_them_and_a_named_manifest_can_be_overlaid(write):
    write("shared/ray.yaml", ray_cluster())
    write("shared/nodes.json", '{"kind": "NodeList", "items": [{"kind": "Node", "metadata": {"name": "n1"}}]}')
    installed = {"kai": {"version": "v0.17.0"}, "kuberay": {"version": "v1.7.0"}}
    write("shared/base.yaml", installed | {"nodes": "nodes.json", "ray": {"r": {"manifest": "ray.yaml"}}})
    top = {"extends": "shared/base.yaml", "ray": {"r": {"manifest": {"metadata": {"namespace": "ml"}}}}}

    plan = plan_file(write("top.yaml", top))

    assert [node.name for node in plan.cluster.nodes] == ["n1"]
    assert [str(each.id) for each in plan.compiled.emitted] == ["RayCluster/ml/r"]


@pytest.mark.parametrize(
    ("top", "rule", "words"),
    [
        ("extends: top.yaml", "invalid-value", "circle"),
        ("extends: absent.yaml", "unreadable-file", "No such file"),
        ("extends: [base.yaml]", "invalid-value", "name one file"),
        ("extends: base.yaml\nqueues: {bb: null}", "nothing-to-remove", "bb"),
        ("extends: base.yaml\nnodes: base.yaml", "unreadable-file", "holds no Node"),
    ],
)
def test_a_broken_link_between_files_is_named(write, top, rule, words):
    write("base.yaml", "kai: {version: v0.17.0}\nqueues: {b: {}}")
    [finding] = gangplan.check(write("top.yaml", top))

    assert finding.rule == rule
    assert words in str(finding)


def test_models_mappings_and_files_are_the_same_spec(write):
    model = Spec(kai=Kai(version="0.17.0"), queues={"a": Queue(display_name="A", limit={"cpu": 0.5})})
    mapping = {"kai": {"version": "v0.17.0"}, "queues": {"a": {"display_name": "A", "limit": {"cpu": "500m"}}}}
    file = write("spec.yaml", "kai: {version: v0.17.0}\nqueues: {a: {displayName: A, limit: {cpu: 0.50}}}")

    assert gangplan.render(model) == gangplan.render(mapping) == gangplan.render(file)
    assert objects_of(plan_file(file))["Queue/a"]["spec"]["resources"]["cpu"]["limit"] == 500


@pytest.mark.parametrize("base", ["queues: {a: [", "queues: {a: !tag {}}", None], ids=["syntax", "tag", "absent"])
def test_an_overlays_own_mistakes_are_reported_beside_a_base_that_cannot_be_read(write, base):
    if base:
        write("base.yaml", base)
    write("middle.yaml", "extends: base.yaml\nqueues: {a: {weight: heavy, limit: {cpu: null}}}\n")
    top = """\
extends: middle.yaml
volcano: {namespace: other}
ray: {r: {placement: {topology: t}, queue: elsewhere}}
topologies: {t: {scheduler: volcano}}
queues:
  gone: null
  a: {parent: in-the-base, labels: {gone: null}}
  b: {parnet: a}
  c: {limit: {memory: 1GB, cpu: null}}
  d: {priority: 1,000}
nodes: {n: {taints: [{value: a}]}}
"""
    findings = [each for each in gangplan.check(write("top.yaml", top)) if "base.yaml" not in str(each)]
    assert [(each.rule, each.object) for each in findings] == [
        ("invalid-value", "queues.a.weight"),
        ("unknown-key", "queues.b.parnet"),
        ("invalid-value", "queues.c.limit.memory"),
        ("unknown-key", "queues.d.000"),
        ("missing-key", "nodes.n.taints[0].key"),
    ]
    assert len(gangplan.check(write("top.yaml", top))) == len(findings) + 1
