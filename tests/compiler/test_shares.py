"""Percentages and sums."""

import pytest
from click.testing import CliRunner

from gangplan.cli import main
from gangplan.findings import Severity
from gangplan.plan import plan_value
from gangplan.spec import Kai, Queue, Spec
from tests.compiler.helpers import GPU
from tests.support import SPECS, objects_of, plan_of

OWNED = "volcano: {version: v1.15.1, scheduler: {}}"
LEFT_ALONE = "volcano: {version: v1.15.1}"
NODES = """
nodeTypes: {t: {allocatable: {cpu: 10, memory: 1Ti, nvidia.com/gpu: 8}}}
nodes:
  a: {type: t, count: 10, max: 99, labels: {volcano.sh/nodegroup-name: a}}
  b: {type: t, count: 5, labels: {volcano.sh/nodegroup-name: b}}
  c: {type: t, count: 0, max: 9, labels: {volcano.sh/nodegroup-name: c}}
  rest: {type: t}
"""
FIRST_LINE = 9


def plan_with(queues, scheduler=OWNED, nodes=NODES):
    lines = "".join(f"  {each.strip()}\n" for each in queues.replace("GPU", GPU).split(";"))
    return plan_of(f"{scheduler}{nodes}queues:\n{lines}")


def specs_of(queues, scheduler=OWNED):
    objects = objects_of(plan_with(queues, scheduler)).values()
    return {each["metadata"]["name"]: each["spec"] for each in objects if each["kind"] == "Queue"}


@pytest.mark.parametrize("scheduler", [OWNED, LEFT_ALONE])
@pytest.mark.parametrize(
    ("queues", "gpus"),
    [
        ("q: {deserved: {GPU: 25%}}", {"q": 32}),
        ("q: {parent: root, deserved: {GPU: 25 %}}", {"q": 32}),
        ("q: {deserved: {GPU: 12.5%}, nodeGroups: {required: a}}; r: {deserved: {GPU: 50%}}", {"q": 10, "r": 4}),
        ("p: {deserved: {GPU: 50%}}; q: {parent: p, deserved: {GPU: 33%}}", {"p": 64, "q": 21}),
        (
            "p: {deserved: sum, nodeGroups: {required: a}}; q: {parent: p, deserved: {GPU: 10%}};"
            "r: {parent: p, deserved: {GPU: 10%}, nodeGroups: {required: b}}",
            {"p": 12, "q": 8, "r": 4},
        ),
        (
            "p: {deserved: {GPU: 50%}}; q: {parent: p, deserved: {GPU: 1}, nodeGroups: {required: a}};"
            "r: {parent: p, deserved: {GPU: 1}, nodeGroups: {required: [a, b]}}",
            {"p": 60, "q": 1, "r": 1},
        ),
        (
            "o: {deserved: {GPU: sum}}; p: {parent: o, deserved: sum}; q: {parent: p, deserved: {GPU: 3}}",
            {"o": 3, "p": 3, "q": 3},
        ),
    ],
)
def test_a_percentage_is_of_the_parent_or_of_the_nodes_of_today(scheduler, queues, gpus):
    assert {name: int(spec["deserved"][GPU]) for name, spec in specs_of(queues, scheduler).items()} == gpus


def test_cpu_and_memory_keep_their_fractions_and_a_limit_may_exceed_the_share():
    specs = specs_of(
        "p: {deserved: {cpu: 10, memory: 1Ti}, guarantee: sum};"
        "q: {parent: p, deserved: {cpu: 33.333%, memory: 12.5%}, guarantee: {cpu: 5%}, limit: {cpu: 150%}}"
    )

    assert specs["q"]["deserved"] == {"cpu": "3333m", "memory": "128Gi"}
    assert specs["q"]["capability"] == {"cpu": "15"}
    assert specs["p"]["guarantee"] == specs["q"]["guarantee"] == {"resource": {"cpu": "500m"}}


def test_a_sum_on_kai_keeps_fractions_and_is_unlimited_if_a_part_is():
    children = {name: Queue(parent="p", deserved={GPU: "0.25", "cpu": "unlimited"}) for name in "qr"}
    spec = Spec(kai=Kai(version="v0.17.0"), queues={"p": Queue(deserved="sum"), **children})

    resources = objects_of(plan_value(spec))["Queue/p"]["spec"]["resources"]

    assert (resources["gpu"]["quota"], resources["cpu"]["quota"]) == (0.5, -1)


@pytest.mark.parametrize(
    ("queues", "words"),
    [
        ("q: {deserved: {GPU: 25%%}}", "is not a percentage"),
        ("q: {deserved: {GPU: -5%}}", "is not a percentage"),
        ("q: {deserved: 25%}", f"like {{{GPU}: 25%}}"),
        ("q: {deserved: Sum}", "did you mean sum?"),
        ("q: {limit: sum}", "only guarantee and deserved"),
        ("q: {limit: {GPU: sum}}", "only guarantee and deserved"),
        ("q: {deserved: sum}", "no children to add up"),
        ("p: {deserved: {cpu: sum}}; q: {parent: p, deserved: {GPU: 1}}", "no child of queue p has any deserved cpu"),
        ("q: {parent: p, deserved: {GPU: 5%}}; p: {deserved: {cpu: 1}}", f"its parent p deserves no {GPU}"),
        ("q: {parent: p, deserved: {GPU: 5%}}; p: {external: true}", "does not say what its parent p deserves"),
        ("q: {limit: {GPU: 5%}, nodeGroups: {required: c}}", "nodegroup-name=c, and today none has"),
        ("q: {limit: {nvidia.com/gpus: 5%}}", f"did you mean {GPU}?"),
        ("p: {parent: q, deserved: sum}; q: {parent: p, deserved: sum}", "circle: p → q → p"),
        ("p: {parent: q, deserved: {GPU: 5%}}; q: {parent: p, deserved: {GPU: 5%}}", "circle: p → q → p"),
        ("p: {parent: p, deserved: sum}; q: {parent: p, deserved: {GPU: 5%}}", "circle: p → p"),
        # What depends on a mistake is no second one.
        ("q: {parent: p, deserved: {GPU: x}}; p: {deserved: sum}", "not a Kubernetes quantity"),
        ("p: {deserved: {GPU: x}}; q: {parent: p, deserved: {GPU: 5%}}", "not a Kubernetes quantity"),
        ("q: {parent: nobody, deserved: {GPU: 5%}}", "not in queues"),
    ],
)
def test_a_mistake_is_one_error_on_its_line(queues, words):
    [found] = (each for each in plan_with(queues).findings if each.severity is Severity.ERROR)

    assert found.position.line == FIRST_LINE
    assert words in f"{found.message} {found.fix}"


@pytest.mark.parametrize(
    ("policy", "rule", "gpus"),
    [
        ("{actions: [allocate, reclam]}", "unknown-action", 40),
        ("{actions: [allocate, reclam], tiers: [[gang, predicates, capacity]]}", "unknown-action", 64),
        ("{plugins: {gang: {enableJobOrder: maybe}}}", "scheduler-conf-unreadable", 40),
    ],
)
def test_a_rejected_configuration_is_no_error_in_a_percentage(policy, rule, gpus):
    """The amount is still worked out, by the written tiers if they are sound: the error may be silenced."""
    plan = plan_with("q: {limit: {GPU: 50%}, nodeGroups: {required: a}}", f"{OWNED}\npolicies: {{default: {policy}}}")
    [queue] = (each.body for each in plan.compiled.manifests if each.id.name == "q")

    assert rule in {each.rule for each in plan.findings}
    assert "invalid-value" not in {each.rule for each in plan.findings}
    assert int(queue["spec"]["capability"][GPU]) == gpus


def test_a_percentage_without_nodes_is_of_nothing():
    [found] = plan_with("q: {limit: {GPU: 5%}}", nodes="\n").findings

    assert found.message.endswith("a percentage of nothing: the spec has no nodes")


def test_diff_shows_who_gains_from_a_new_rack(tmp_path):
    old, new = SPECS / "fleet-on-kai.yaml", tmp_path / "new.yaml"
    new.write_text(old.read_text().replace("h{1..8}", "h{1..9}"))

    said = CliRunner().invoke(main, ["diff", str(old), str(new)]).stdout

    assert all(amounts in said for amounts in ("384 → 432", "192 → 216", "96 → 108"))
    assert "serving" not in said
