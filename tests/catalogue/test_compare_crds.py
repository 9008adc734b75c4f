"""scripts/compare_crds.py on small CRDs, and the catalogue against upstream's."""

import pytest
import yaml

from gangplan.catalogue import Release, Version, product
from gangplan.catalogue import loading as catalogue
from scripts.compare_crds import differences, main, not_compared, read_crds
from tests.diff.comparing import edited
from tests.harness.upstream import KAI, KUBERAY, VOLCANO, crd_files

WIDGET = yaml.safe_load("""
api_version: example.com/v1
defaults: {spec: {size: 1, byWebhook: true}}
unlike_crd: {spec.weight: [minimum]}
fields:
  spec:
    fields:
      size: {type: int, minimum: 0, maximum: 2147483647}
      weight: {type: int}
      mode: {type: string, choices: [soft, hard], required: true}
      amounts: {type: list, fields: {"*": {type: quantity}}}
      later: {type: bool, versions: 2.0.0..}
      anything: {type: any}
      open: {fields: {"*": {type: any}, listed: {type: bool}}}
      pod: {fields: {containers: {type: any}, ofANewerKubernetes: {type: any}}}
""")
SPEC = yaml.safe_load("""
type: object
required: [mode, size]
properties:
  size: {type: integer, format: int32, minimum: 0, default: 1}
  weight: {type: integer, minimum: 1}
  mode: {type: string, enum: [hard, soft]}
  amounts: {type: array, items: {x-kubernetes-int-or-string: true}}
  anything: {type: object, properties: {a: {type: string}}}
  open: {type: object, properties: {listed: {type: boolean}, other: {type: string}}}
  pod: {type: object, properties: {containers: {type: array, items: {properties: {protocol: {default: TCP}}}}}}
""")


def crd(spec=SPEC, kind="Widget", api_version="example.com/v1", scope="Namespaced"):
    group, version = api_version.split("/")
    schema = {"openAPIV3Schema": {"properties": {"metadata": {}, "status": {}, "spec": spec}}}
    versions = [{"name": "v0", "served": False}, {"name": version, "served": True, "schema": schema}]
    return {"group": group, "names": {"kind": kind}, "scope": scope, "versions": versions}


@pytest.fixture
def compare(monkeypatch):
    sections = {"name": "Widgets", "releases": ["v1.0.0", "v2.0.0"], "kinds": {"Widget": WIDGET}}
    monkeypatch.setattr(catalogue, "sections_of", lambda _: sections)
    widgets = product.__wrapped__("widgets")
    return lambda crd, major=1: list(
        differences(Release(widgets, Version(major, 0, 0)), {(crd["group"], crd["names"]["kind"]): crd})
    )


def test_what_the_catalogue_leaves_open_is_no_difference(compare):
    assert compare(crd()) == []


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("new", {"type": "string"}, "new: not in the catalogue"),
        ("later", {"type": "boolean"}, "later: not in the catalogue"),
        ("pod.properties.new", {"type": "string"}, "pod.new: not in the catalogue"),
        ("amounts", None, "amounts: not in the CRD"),
        ("open.properties.listed", None, "open.listed: not in the CRD"),
        ("amounts.items", {"type": "number"}, 'amounts.*: type is "number" in the CRD, and "int-or-string" in'),
        ("mode.enum", ["hard"], 'mode: enum is ["hard"] in the CRD, and ["hard", "soft"] in'),
        ("size.minimum", None, "size: minimum is not set in the CRD, and 0 in"),
        ("weight.maximum", 9, "weight: maximum is 9 in the CRD, and not set in"),
        ("size.default", 2, "size: default is 2 in the CRD, and 1 in"),
        ("size.default", None, "size: required is true in the CRD, and false in"),
        ("anything.properties.a.default", "x", 'anything.a: default is "x" in the CRD, and not set in'),
    ],
)
def test_a_changed_field_is_one_line(compare, path, value, words):
    [line] = compare(crd(edited(SPEC, ("properties", *path.split(".")), value)))
    assert line.startswith(f"Widget spec.{words}")


def test_the_version_decides_which_fields_are_expected(compare):
    assert compare(crd(), major=2) == [
        f"Widget spec.{path}: not in the CRD" for path in ("later", "pod.ofANewerKubernetes")
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"kind": "Gadget"}, "Gadget: this kind of example.com is not in the catalogue"),
        ({"api_version": "example.com/v2"}, 'Widget: apiVersion is ["example.com/v2"] in the CRD'),
        ({"scope": "Cluster"}, 'Widget: scope is "Cluster" in the CRD'),
    ],
)
def test_a_changed_kind_is_one_line(compare, change, words):
    [line] = compare(crd(**change))
    assert line.startswith(words)


@pytest.mark.parametrize(("scope", "status"), [("Cluster", 0), ("Namespaced", 1)])
def test_the_exit_status_says_whether_they_differ(scope, status, tmp_path, capsys):
    config = {"kind": "CustomResourceDefinition", "spec": crd({}, "Config", "kai.scheduler/v1", scope)}
    (tmp_path / "all.yaml").write_text(yaml.safe_dump_all([{"kind": "Namespace"}, None, config]))
    assert main(["kai", "v0.17.0", str(tmp_path)]) == status
    printed = capsys.readouterr()
    assert printed.out.count("- Config: scope") == status
    assert "no CRD for them: Queue" in printed.err


@pytest.mark.parametrize(
    ("version", "text", "words"),
    [("v0.17.0", "a: b", "there is no CRD"), ("v0.17", "", "no patch number"), ("v0.17.0", "[", "it.yaml")],
)
def test_bad_input_cannot_run(version, text, words, tmp_path, capsys):
    (tmp_path / "it.yaml").write_text(text)
    with pytest.raises(SystemExit, match="2"):
        main(["kai", version, str(tmp_path)])
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("upstream", [*VOLCANO, *KAI, *KUBERAY], ids=str)
def test_the_catalogue_agrees_with_the_crds_of_each_release(upstream):
    release, crds = product(upstream.project).release(upstream.version), read_crds(crd_files(upstream))
    assert list(differences(release, crds)) == []
    not_always_fetched = {"Config", "CronJob", "Job", "JobFlow", "JobTemplate", "RayCronJob", "RayService"}
    assert set(not_compared(release, crds)) <= not_always_fetched
