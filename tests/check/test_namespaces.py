"""A queue's namespaces, offline."""

import pytest
import yaml

from tests.check.running import report_of, run, write
from tests.check.test_against import SPECS, judged, pod

ENFORCED = "kubernetes: {enforceNamespaces: true}\n"


def restricted(scheduler, namespaces="[vision, 2024, no]"):
    return SPECS[scheduler].replace("research: {", f"research: {{namespaces: {namespaces}, ")


@pytest.mark.parametrize("scheduler", SPECS)
@pytest.mark.parametrize(
    ("namespace", "severities", "if_enforced"),
    [("vision", [], "possible"), ("'no'", [], "possible"), ("vis", ["error"], "never"), ("", ["warning"], "unknown")],
)
def test_only_its_namespaces_may_submit(scheduler, namespace, severities, if_enforced):
    job, rules = pod(scheduler, namespace=namespace), ["workload-namespace-not-admitted"] * len(severities)
    assert judged(restricted(scheduler), job) == (rules, "possible")
    assert judged(restricted(scheduler) + ENFORCED, job) == (rules, if_enforced)
    rendered = report_of("-", input=f"{run('render', 'spec.yaml').stdout}---\n{job}")
    assert [each["severity"] for each in rendered["findings"] if each["rule"] in rules] == severities
    assert rendered["unchecked"] == []


def test_an_empty_list_closes_the_default_queue():
    job = pod("volcano", queue="''", namespace="")
    spec = SPECS["volcano"] + "  default: {namespaces: []}\n" + ENFORCED
    assert judged(spec, job) == (["workload-namespace-not-admitted"], "never")


@pytest.mark.parametrize("scheduler", SPECS)
@pytest.mark.parametrize("namespaces", [[], ["2024", "no"]])
def test_import_gives_the_keys_back(scheduler, namespaces):
    write({"spec.yaml": restricted(scheduler, namespaces) + ENFORCED})
    spec = yaml.safe_load(run("import", "-", input=run("render", "spec.yaml").stdout).stdout)
    assert spec["queues"]["research"]["namespaces"] == namespaces
    assert spec["kubernetes"] == {"enforceNamespaces": True}
    assert "extraObjects" not in spec


@pytest.mark.parametrize("namespaces", ["[speech]", "[]", "null"])
def test_a_comparison_shows_a_change(namespaces):
    write({"old.yaml": restricted("kai", "null" if namespaces == "[]" else "[vision]")})
    write({"new.yaml": restricted("kai", namespaces)})
    assert "namespaces" in run("diff", "old.yaml", "new.yaml").stdout


@pytest.mark.parametrize(
    ("spec", "rule"),
    [
        (restricted("kai", """['a" || true']"""), "invalid-value"),
        (restricted("kai") + "kubernetes: {version: v1.29, enforceNamespaces: true}", "unsupported-key"),
        (SPECS["kai"].replace("external: true", "external: true, namespaces: [a]"), "unsupported-key"),
        (SPECS["kai"] + "  other: {annotations: {queue.gangplan/namespaces: a}}", "conflicting-settings"),
    ],
)
def test_what_cannot_be_honoured_is_refused(spec, rule):
    assert [each["rule"] for each in report_of("-", input=spec)["findings"] if each["severity"] == "error"] == [rule]
