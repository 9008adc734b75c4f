"""A release that the catalogue does not have yet."""

import json

import pytest
import yaml

from gangplan.catalogue import product
from gangplan.schedulers.volcano.view.scheduler_conf import scheduler_confs
from tests.check.running import SOUND, report_of, run, write
from tests.support import cluster_from, findings_of, objects_of, plan_of

NEWER = "version-newer-than-known"
TIERS = "tiers: [{plugins: [{name: gang}, {name: predicates}, {name: proportion}, %s]}]"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def next_release(name):
    newest = product(name).releases[-1]
    return str(newest._replace(minor=newest.minor + 1, patch=2))


def manifest(api_version, kind, **fields):
    return json.dumps({"apiVersion": api_version, "kind": kind, "metadata": {"name": "default"}, **fields})


def conf(plugin="{name: priority}", actions="allocate", more=""):
    return manifest("v1", "ConfigMap", data={"volcano-scheduler.conf": f"actions: {actions}\n{TIERS % plugin}\n{more}"})


def deployment(image, *args):
    pod = {"containers": [{"name": "main", "image": image, "args": args}]}
    return manifest("apps/v1", "Deployment", spec={"template": {"spec": pod}})


@pytest.mark.parametrize("name", ["volcano", "kai", "kuberay"])
def test_it_has_what_the_newest_known_release_has(name):
    known = product(name)
    newer = known.release(next_release(name))
    assert (newer.is_newer, known.newest.is_newer, str(newer)) == (True, False, str(known.newest))
    for entries in (known.traits, known.actions, known.plugins, known.switches, known.flags):
        assert newer.only(entries) == known.newest.only(entries)


@pytest.mark.parametrize(
    ("name", "image"),
    [("volcano", "volcanosh/vc-scheduler"), ("kai", "kai-scheduler/scheduler"), ("kuberay", "kuberay/operator")],
)
@pytest.mark.parametrize("source", ["flag", "spec", "image"])
def test_one_warning_names_it_wherever_it_comes_from(name, image, source):
    version = next_release(name)
    spec = {"apiVersion": "gangplan/v1", "kai": {"version": "v0.17.0"}, name: {"version": version}}
    tag = version if source == "image" else "latest"
    write({"it.yaml": yaml.safe_dump(spec) if source == "spec" else deployment(f"{image}:{tag}")})
    arguments = ["it.yaml", *([f"--{name}", version] if source == "flag" else [])]

    [warning] = [each for each in report_of(*arguments)["findings"] if each["rule"] == NEWER]
    assert f"{version} is newer than gangplan knows, so it is checked as {product(name).newest}" in warning["message"]
    assert (warning["line"] is None) == (source == "flag")
    for form in ("text", "sarif", "github"):
        assert run("check", *arguments, "--format", form).exit_code == 0
    assert NEWER not in run("check", *arguments, "--ignore", NEWER).output


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("volcano", conf("{name: novel}")),
        ("volcano", conf(actions="allocate, novel")),
        ("volcano", conf("{name: binpack, arguments: {novel: 1}}")),
        ("volcano", conf("{name: priority, novel: true}")),
        ("volcano", conf(more="novel: {}")),
        ("volcano", conf(more="configurations: [{name: allocate, arguments: {novel: 1}}]")),
        ("volcano", conf(more="configurations: [{name: novel}]")),
        ("volcano", deployment("volcanosh/vc-scheduler", "--novel=1")),
        ("volcano", manifest("scheduling.volcano.sh/v1beta1", "Queue", spec={"novel": 1})),
        ("volcano", manifest("scheduling.volcano.sh/v1beta1", "Queue", spec={"dequeueStrategy": "novel"})),
        ("volcano", manifest("scheduling.volcano.sh/v1novel", "Queue", spec={})),
        ("volcano", "custom: {scheduler_replicas_novel: 1}"),
        ("kai", manifest("kai.scheduler/v1", "SchedulingShard", spec={"plugins": {"novel": {}}})),
        ("kai", manifest("kai.scheduler/v1", "SchedulingShard", spec={"usageDBConfig": {"clientType": "novel"}})),
        ("kai", manifest("scheduling.run.ai/v2", "Queue", spec={"novel": 1})),
    ],
)
def test_what_is_unknown_is_named_and_is_no_error(name, text):
    write({"it.yaml": text})

    def severities(version):
        findings = report_of("it.yaml", f"--{name}", version)["findings"]
        return {each["severity"] for each in findings if "novel" in each["message"] or each["severity"] == "error"}

    assert severities(product(name).newest.version) == {"error"}
    assert severities(next_release(name)) == {"warning"}


@pytest.mark.parametrize(
    "text",
    [
        SOUND.replace("parent: root", "parent: research"),
        SOUND.replace("parent: root", "weight: heavy"),
        SOUND.replace("name: research", "name: research\n  lables: {}"),
        conf("{name: binpack, binpack.weight: 1}"),
        manifest("scheduling.run.ai/v2", "Queue", spec={"novel": 1}),
    ],
)
def test_other_mistakes_and_other_products_keep_their_errors(text):
    assert "error" in {each.severity for each in findings_of(text, volcano=next_release("volcano"))}


def test_an_unknown_action_is_not_taken_to_void_the_configuration():
    [written] = scheduler_confs(cluster_from(conf(actions="allocate, novel"), volcano=next_release("volcano")))
    assert written.in_effect is written


def test_the_real_version_and_the_new_names_are_rendered():
    version = next_release("volcano")
    objects = objects_of(
        plan_of(f"""
        volcano: {{version: {version}, scheduler: {{flags: {{novel: 1}}}}}}
        policies: {{default: {{tiers: [[gang, predicates, novel]], plugins: {{novel: {{arguments: {{a: 1}}}}}}}}}}
        queues: {{a: {{limit: {{cpu: 1}}}}}}
        """)
    )
    [container] = objects["Deployment/volcano-system/volcano-scheduler"]["spec"]["template"]["spec"]["containers"]
    assert container["image"].endswith(f":{version}")
    assert "--novel=1" in container["args"]
    assert "name: novel" in str(objects["ConfigMap/volcano-system/volcano-scheduler-configmap"])


def test_an_older_release_is_still_refused():
    result = run("check", "-", "--volcano", "v1.11.0", input=SOUND)
    assert result.exit_code == 2
    assert "use v1.12.0 or later" in result.stderr
