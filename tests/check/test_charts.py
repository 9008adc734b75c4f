"""Values where Flux, Argo CD and Kustomize keep them."""

import json
from textwrap import indent

import pytest

from gangplan.inputs import Settings, load
from tests.check.running import places_of, report_of, unchecked_in, write

CONF = 'actions: "enqueue, alocate"\ntiers: [{plugins: [{name: gang}, {name: predicates}]}]\n'
VALUES = "custom:\n  scheduler_config_override: |\n" + indent(CONF, "    ")
FLUX = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: it}\nspec:\n"
ARGO = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: it}\nspec:\n"
SOURCE = "chart: volcano\ntargetRevision: 1.12.1\nhelm:\n"
OCI = """---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: upstream}
spec: {url: "oci://example.com/charts/volcano", ref: {tag: 1.12.1}}
"""


def under(key, text, depth=1):
    return indent(f"{key}\n{indent(text, '  ')}", "  " * depth)


def flux(chart="volcano", version="1.12.1", rest=""):
    return f"{FLUX}  chart: {{spec: {{chart: {chart}, version: '{version}'}}}}\n{rest}"


def argo(helm):
    return ARGO + under("source:", SOURCE + helm)


def versions_in(*paths):
    return [{name: used["version"] for name, used in each["versions"].items()} for each in report_of(*paths)["inputs"]]


PLACES = {
    "chart": flux(rest=under("values:", VALUES)),
    "chartRef": FLUX + "  chartRef: {kind: OCIRepository, name: upstream}\n" + under("values:", VALUES) + OCI,
    "values": argo(under("values: |", VALUES)),
    "quoted values": argo(f"  values: {json.dumps(VALUES)}\n"),
    "valuesObject": argo(under("valuesObject:", VALUES)),
    "parameters": argo("  parameters:\n  - name: custom.scheduler_config_override\n" + under("value: |", CONF, 2)),
    "sources": ARGO + "  sources:\n  - {ref: values}\n" + under("-", SOURCE + under("values: |", VALUES)),
    "ApplicationSet": ARGO.replace("Application", "ApplicationSet")
    + under("template:", under("spec:", under("source:", SOURCE + under("values: |", VALUES), 0), 0)),
}


@pytest.mark.parametrize("text", PLACES.values(), ids=PLACES)
def test_a_mistake_is_found_on_its_line_for_the_charts_version(text):
    write({"it.yaml": text})
    line = next(number for number, line in enumerate(text.split("\n"), start=1) if "alocate" in line)
    assert places_of("it.yaml") == [("unknown-action", "it.yaml", line)]
    assert (versions_in("it.yaml"), unchecked_in("it.yaml")) == ([{"volcano": "v1.12.1"}], {})


def test_a_chart_of_a_kustomization_is_read():
    chart = "- name: volcano\n  version: 1.12.1\n" + under("valuesInline:", VALUES)
    write({"kustomization.yaml": f"helmCharts:\n{chart}"})
    assert places_of(".") == [("unknown-action", "kustomization.yaml", 7)]


def test_a_parameter_wins_over_the_values_and_is_typed_as_helm_types_it():
    parameters = "  parameters:\n  - {name: custom.scheduler_enable, value: 'false'}\n"
    write({"it.yaml": argo(under("values: |", VALUES) + parameters)})
    assert [rule for rule, _, _ in places_of("it.yaml")] == ["chart-value-ignored"]


def test_a_range_within_one_line_of_releases_is_its_newest():
    write({"it.yaml": flux(version="1.12.x")})
    assert versions_in("it.yaml") == [{"volcano": "v1.12.4"}]


def test_two_installs_in_one_file_each_have_their_version():
    write({"it.yaml": f"{flux()}---\n{flux(version='1.14.0')}"})
    assert versions_in("it.yaml") == [{"volcano": "v1.12.1"}, {"volcano": "v1.14.0"}]


@pytest.mark.parametrize(
    "text",
    [
        flux(rest="  valuesFrom: [{kind: ConfigMap, name: values}]"),
        argo("  valueFiles: [$values/volcano.yaml]"),
        argo(under("values: |", "{{- range .pools }}\n{{ . }}: 1\n{{- end }}\n")),
        flux("ray-cluster", "1.5.1", "  values: {worker: {replicas: 2}}"),
        "releases: [{name: volcano, chart: volcano-sh/volcano}]",
    ],
)
def test_values_that_are_not_judged_are_named(text):
    assert (unchecked_in("-", input=text), places_of("-", input=text)) == ({"values": 1}, [])


def test_a_generators_placeholder_in_the_values_is_no_error():
    text = argo(under("values: |", "custom:\n  scheduler_replicas: {{replicas}}\n  sheduler_enable: true\n"))
    assert places_of("-", input=text) == [("chart-value-ignored", "<stdin>", 12)]
    assert unchecked_in("-", input=text) == {"template": 1}


def test_another_products_chart_is_passed_over():
    assert report_of("-", input=flux("nginx", rest="  valuesFrom: [{name: a}]"))["inputs"] == []


def test_a_release_under_a_specs_extra_objects_is_named():
    spec = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\nextraObjects:\n" + under("it:", flux())
    write({"spec.yaml": spec})
    assert unchecked_in("spec.yaml") == {"HelmRelease": 1}


@pytest.mark.parametrize(
    ("rest", "setting"),
    [
        ("  values: {batchScheduler: {name: kai-scheduler}}", "kai-scheduler"),
        ("  values: {batchScheduler: {enabled: true}}", "volcano"),
        ("  values:\n    batchScheduler:\n      name: ${SCHEDULER}", None),
        ("  valuesFrom: [{name: values}]", None),
        ("", "none"),
    ],
)
def test_the_charts_of_kai_and_kuberay_give_their_versions_and_the_batch_scheduler(rest, setting):
    write({"kai.yaml": flux("kai-scheduler", "v0.15.3"), "ray.yaml": flux("kuberay-operator", "1.5.1", rest)})
    assert versions_in(".") == [{"kai": "v0.15.3", "kuberay": "v1.5.1"}]
    assert load(["."], Settings()).only().cluster.gang_schedulers.get("kuberay") == setting
