"""An unknown key is an error even with no value, and the fix names the mistake that made it."""

import pytest
from pydantic import ValidationError

import gangplan
from gangplan.spec import Queue
from tests.support import findings_of

BASE = """\
volcano: {version: v1.15.1, scheduler: {flags: {v: 3}}}
priorityClasses: {urgent: {value: 1}}
queues: {team: {limit: {cpu: 1}, labels: {a: b}}}
policies:
  default:
    tiers: [[priority, gang, conformance, predicates, proportion, binpack]]
    plugins: {gang: {enablePreemptable: true}, binpack: {arguments: {binpack.weight: 1}}}
"""
HEAD = "volcano: {version: v1.15.1}\n"
POLICY = "policies:\n  default:\n    tiers: [[priority, gang, conformance, predicates, proportion, binpack]]\n    "
COMMA, SPACE, INDENTATION = "a comma ends a value", "put a space after the colon", "check its indentation"


@pytest.fixture(params=["alone", "overlay"])
def check(request, tmp_path):
    def findings(text):
        (tmp_path / "base.yaml").write_text(BASE)
        head = "extends: base.yaml\n" if request.param == "overlay" else "" if "volcano" in text else HEAD
        (tmp_path / "spec.yaml").write_text(head + text)
        return gangplan.check(tmp_path / "spec.yaml")

    return findings


@pytest.mark.parametrize(
    ("text", "key", "fix"),
    [
        ("priorityClasses: {urgent: {value: 1,000}}", "000", COMMA),
        ("priorityClasses: {urgent: {value: 5, description: Training, can wait}}", "can wait", COMMA),
        ("queues: {team: {limit: {cpu: 1,000}}}", "000", COMMA),
        ("queues: {team: {annotations: {note: one, two}}}", "two", COMMA),
        ("queues: {team: {nodeGroups: {required: a, b}}}", "b", COMMA),
        ("volcano: {version: v1.15.1, scheduler: {resources: {limits: {cpu: 1,500}}}}", "500", COMMA),
        (POLICY + "plugins: {binpack: {arguments: {binpack.weight: 1,000}}}", "000", COMMA),
        ("queues: {team: {parent:research}}", "parent:research", SPACE),
        ("queues:\n  team:\n    parent:research", "parent:research", SPACE),
        ("queues: {team: {labels: {a:b}}}", "a:b", SPACE),
        ("queues: {team: {limit: {cpu:8}}}", "cpu:8", SPACE),
        (POLICY + "plugins: {gang: {enablePreemptable:false}}", "enablePreemptable:false", SPACE),
        (POLICY + "plugins: {binpack: {arguments: {binpack.cpu:2}}}", "binpack.cpu:2", SPACE),
        ("queues:\n  team: {}\nvision:", "vision", INDENTATION),
        ("queues:\n  team:\n    vision:", "vision", INDENTATION),
        ("nodes: {a: {taints: [{key: a, efect: null}]}}", "efect", "did you mean effect?"),
        ("queues: {team: {limits: null}}", "limits", "did you mean limit?"),
        ("queues: {team: {node_groups: null}}", "node_groups", "did you mean nodeGroups?"),
        (POLICY + "plugins: {gang: {enablePreemptible: null}}", "enablePreemptible", "enablePreemptable?"),
        (POLICY + "plugins: {gang: {name: null}}", "gang", "remove name"),
        (POLICY + "plugins: {binpack: {arguments: {binpack.wieght: null}}}", "binpack.wieght", "binpack.weight?"),
        (POLICY + "metrics: {adress: null}", "adress", "address?"),
        (POLICY + "configurations: {allocate: {arguments: {nothing: null}}}", "nothing", "remove it"),
    ],
)
def test_it_is_one_error_whose_fix_names_the_cause(check, text, key, fix):
    [error] = [each for each in check(text) if each.severity == "error"]
    assert key in error.message
    assert fix in error.fix
    assert error.position.file.endswith("spec.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "queues:\n  research:\n  vision:",
        "queues: {a: {}, b, c: }",
        "queues: {team: {weight: 2, parent: , priority: null}}",
        POLICY + "plugins: {gang: {enableJobReady: null}, priority: }",
    ],
)
def test_a_known_key_or_a_named_entry_needs_no_value(check, text):
    assert [each for each in check(text) if each.severity == "error"] == []


@pytest.mark.parametrize("written", ["password: a,xyzzy", "password: a,b,xyzzy", "password:xyzzy"])
@pytest.mark.parametrize("place", [POLICY + "metrics: {elasticsearch.%s}", "queues: {team: {labels: {%s}}}"])
def test_no_piece_of_a_password_is_shown(check, place, written):
    findings = check(place % written)
    assert "unknown-key" in {each.rule for each in findings}
    assert "xyzzy" not in repr(findings)


def test_removing_what_is_absent_stays_a_warning(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)
    team = {"parent": None, "limit": {"memory": None}, "labels": {"c": None}}
    policy = {"plugins": {"gang": {"enableJobReady": None}, "binpack": {"arguments": {"binpack.cpu": None}}}}
    overlay = {"extends": tmp_path / "base.yaml", "queues": {"team": team, "b": None}, "policies": {"default": policy}}
    findings = [each for each in gangplan.check(overlay) if each.severity != "info"]
    assert [(each.rule, each.severity) for each in findings] == [("nothing-to-remove", "warning")] * 6


def test_python_refuses_it_too():
    def rules(queue):
        return [each.rule for each in gangplan.check({"kai": {"version": "v0.17.0"}, "queues": {"a": queue}})]

    assert rules({"parnet": None}) == ["unknown-key"]
    assert rules({"display_name": None}) == rules(Queue(display_name=None)) == []
    with pytest.raises(ValidationError, match="parnet"):
        Queue(parnet=None)


@pytest.mark.parametrize(
    ("metadata", "spec", "fix"),
    [
        ("", "{wieght: null}", "did you mean weight?"),
        ("", "{parent:root}", SPACE),
        ("", "{weight: 1,000}", COMMA),
        ("", "{capability: {cpu: 1,000}}", COMMA),
        ("", "{capability: {cpu:8}}", SPACE),
        (", annotations: {note: one, two}", "{}", COMMA),
    ],
)
def test_a_manifest_is_treated_alike(metadata, spec, fix):
    queue = f"apiVersion: scheduling.volcano.sh/v1beta1\nkind: Queue\nmetadata: {{name: a{metadata}}}\nspec: {spec}"
    [finding] = findings_of(queue)
    assert (finding.rule, finding.severity) == ("field-unknown", "error")
    assert fix in finding.fix
