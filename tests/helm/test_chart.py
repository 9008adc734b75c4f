"""What the real Helm makes of a rendered chart."""

import json
import random

import pytest
import yaml

from gangplan.kube.objects import list_items
from tests.helm.running import chart_of, contents, render, write_spec
from tests.support import SPECS

WAVE = "argocd.argoproj.io/sync-wave"
KEEP = {
    "argocd.argoproj.io/sync-options": "Prune=false,Delete=false",
    "helm.sh/resource-policy": "keep",
    "kustomize.toolkit.fluxcd.io/prune": "disabled",
}
TREE = "queues: {org: {}, lab: {parent: org}, ops: {parent: org}, gpu: {parent: lab}}\n"
NOTES = "extraObjects: {notes: {apiVersion: v1, kind: ConfigMap, data: %s}}\n"


def objects_in(text):
    return [item for document in yaml.load_all(text, yaml.CSafeLoader) if document for item in list_items(document)]


def templated(helm, spec, folder):
    return objects_in(helm.run("template", "test", chart_of(spec, folder)))


def annotations_by_name(objects):
    return {each["metadata"]["name"]: each["metadata"].get("annotations", {}) for each in objects}


def noise(size):
    return random.Random(0).randbytes(size // 2).hex()


@pytest.mark.parametrize("spec", sorted(SPECS.glob("*.yaml")), ids=lambda spec: spec.stem)
def test_the_chart_lints_and_holds_the_rendered_objects_in_their_order(helm, spec, tmp_path):
    objects = [each for each in templated(helm, spec, tmp_path) if "-barrier-" not in each["metadata"]["name"]]
    helm.run("lint", "--strict", tmp_path / "chart")
    for metadata in (each["metadata"] for each in objects):
        if metadata.get("annotations", {}).pop(WAVE, None) and not metadata["annotations"]:
            del metadata["annotations"]
    assert objects == objects_in(render(spec).stdout)


def test_a_barrier_stands_between_the_levels_of_a_tree_and_waves_follow_them(helm, tmp_path):
    annotations = annotations_by_name(templated(helm, write_spec(tmp_path, TREE), tmp_path))
    assert [(name, each.get(WAVE)) for name, each in annotations.items()] == [
        ("org", None),
        ("test-barrier-1", None),
        ("lab", "1"),
        ("ops", "1"),
        ("test-barrier-2", None),
        ("gpu", "2"),
    ]


def test_an_extra_object_follows_its_queue_and_a_namespace_comes_first(helm, tmp_path):
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"labels": {"for": "org"}}}
    extras = {"pod": pod, "space": {"apiVersion": "v1", "kind": "Namespace"}}
    spec = write_spec(tmp_path, f"queues: {{org: {{}}}}\nextraObjects: {json.dumps(extras)}")
    assert list(annotations_by_name(templated(helm, spec, tmp_path))) == ["space", "org", "pod"]


def test_users_text_passes_through_untouched(helm, tmp_path):
    texts = ["{{ .Release.Time }} {{{ */}}", "<no value>", "a\n---\n\n b\n\n", "08", "%d \\x20 é😀", "end\u3000"]
    data = {f"key{index}": text for index, text in enumerate(texts)}
    body = NOTES % json.dumps(data, ensure_ascii=False)
    body += f"queues: {{a: {{annotations: {json.dumps(data, ensure_ascii=False)}}}}}\n"
    body += 'priorityClasses: {p: {value: 1, description: "end\\u00a0"}}'
    objects = {each["kind"]: each for each in templated(helm, write_spec(tmp_path, body), tmp_path)}
    helm.run("lint", "--strict", tmp_path / "chart")
    assert objects["ConfigMap"]["data"] == data
    assert objects["Queue"]["metadata"]["annotations"] == data
    assert objects["PriorityClass"]["description"] == "end\u00a0"


def test_protect_keeps_the_platform_and_not_what_passes_through(helm, tmp_path):
    body = "protect: true\nqueues: {a: {}}\npriorityClasses: {p: {value: 1}}\n" + NOTES % "{}"
    annotations = annotations_by_name(templated(helm, write_spec(tmp_path, body), tmp_path))
    helm.run("lint", "--strict", tmp_path / "chart")
    assert annotations == {"p": KEEP, "a": KEEP, "notes": {}}


def test_the_users_own_wave_and_sync_options_stand(helm, tmp_path):
    own = {WAVE: "7", "argocd.argoproj.io/sync-options": "Replace=true"}
    body = f"protect: true\nqueues: {{a: {{}}, b: {{parent: a, annotations: {json.dumps(own)}}}}}"
    annotations = annotations_by_name(templated(helm, write_spec(tmp_path, body), tmp_path))["b"]
    assert annotations[WAVE] == "7"
    assert annotations["argocd.argoproj.io/sync-options"] == "Replace=true,Prune=false,Delete=false"


def test_objects_past_helms_limit_for_one_file_are_split(helm, tmp_path):
    extras = {f"c{i}": {"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": "x" * 900_000}} for i in range(6)}
    spec = write_spec(tmp_path, f"extraObjects: {json.dumps(extras)}")
    assert list(annotations_by_name(templated(helm, spec, tmp_path))) == list(extras)


def test_the_version_changes_with_the_objects_and_only_with_them(tmp_path):
    first, reordered, changed = (
        contents(chart_of(write_spec(tmp_path, f"queues: {queues}"), tmp_path))
        for queues in ("{a: {}, b: {}}", "{b: {}, a: {}}", "{a: {}, b: {weight: 2}}")
    )
    assert first == reordered
    assert yaml.safe_load(first["Chart.yaml"])["version"] != yaml.safe_load(changed["Chart.yaml"])["version"]


@pytest.mark.parametrize(
    ("body", "told"), [("queues: {default: {weight: 2}}", True), ("adopt: true", True), ("queues: {a: {}}", False)]
)
def test_it_says_when_helm_must_take_objects_over(tmp_path, body, told):
    result = render(write_spec(tmp_path, body), "--format", "chart", "--out", tmp_path / "chart")
    assert ("--take-ownership" in result.stderr) == told


def test_a_release_too_large_for_its_secret_is_refused(tmp_path):
    spec = write_spec(tmp_path, NOTES % f"{{a: x{noise(800_000)}}}")
    result = render(spec, "--format", "chart", "--out", tmp_path / "chart")
    assert result.exit_code == 1
    assert "its Secret holds 1024 KiB" in result.stderr
    assert not (tmp_path / "chart").exists()
    assert render(spec).exit_code == 0


@pytest.mark.parametrize(
    ("template", "kibibytes", "message"),
    [
        ("queues: {a: {annotations: {a: %s}}}", 257, "Queue/a has 257 KiB of annotations"),
        (NOTES % "{a: %s}", 1025, "ConfigMap/notes has 1025 KiB of data"),
        ("priorityClasses: {p: {value: 1, description: %s}}", 1537, "PriorityClass/p has 1537 KiB of JSON"),
    ],
)
def test_an_object_too_large_for_kubernetes_is_refused_at_its_line(tmp_path, template, kibibytes, message):
    result = render(write_spec(tmp_path, template % ("x" * 1024 * kibibytes)))
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"spec.yaml:3: error: {message}" in result.stderr
    assert render(write_spec(tmp_path, template % ("x" * 1024 * (kibibytes - 2)))).exit_code == 0
