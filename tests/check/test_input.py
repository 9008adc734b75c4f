import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from gangplan.inputs import Settings, load
from tests.check.running import LOOP, SOUND, places_of, report_of, run, write

CYCLE = "queue-parent-cycle"
CONF = """\
# A comment comes first.
actions: enqueue, allocate, backfill
tiers:
- plugins:
  - name: priority
  - name: gang
  - name: conformanse
- plugins:
  - name: predicates
  - name: proportion
"""
NODE = "{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {allocatable: {cpu: 8}}}\n"


def deployment(image, *args):
    container = {"name": "main", "image": image, "args": list(args)}
    spec = {"template": {"spec": {"containers": [container]}}}
    return yaml.safe_dump({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "it"}, "spec": spec})


def versions_of(*arguments):
    [checked] = report_of(*arguments)["inputs"]
    return {name: (used["version"], used["origin"]) for name, used in checked["versions"].items()}


def lines_that_mention(word, *arguments, **options):
    findings = report_of(*arguments, **options)["findings"]
    return [(each["file"], each["line"]) for each in findings if word in each["message"]]


def test_standard_input_is_read():
    assert places_of("-", input=LOOP) == [(CYCLE, "<stdin>", 6)]


def test_manifests_in_several_files_are_one_cluster():
    write({"a.yaml": LOOP.replace("parent: research", "parent: ml")})
    write({"deep/b.yml": LOOP.replace("name: research", "name: ml")})
    assert places_of(".") == [(CYCLE, "deep/b.yml", 6)]


def test_a_file_that_is_named_twice_is_read_once():
    write({"queues/a.yaml": SOUND})
    assert places_of("queues", "queues/a.yaml", Path("queues/a.yaml").resolve()) == []


@pytest.mark.parametrize("wrap", [lambda items: {"apiVersion": "v1", "kind": "List", "items": items}, list])
def test_what_kubectl_prints_as_json_is_read_with_its_lines(wrap):
    queue = yaml.safe_load(LOOP)
    queue["metadata"] |= {"uid": "1", "managedFields": [{"manager": "kubectl", "fieldsV1": {"f:spec": {".": {}}}}]}
    text = json.dumps(wrap([queue | {"status": {"state": "Open"}}]), indent=4)
    line = next(number for number, line in enumerate(text.split("\n"), start=1) if '"parent"' in line)
    assert places_of("-", input=text) == [(CYCLE, "<stdin>", line)]


@pytest.mark.parametrize("name", ["volcano-scheduler.conf", "policy.yaml"])
def test_a_bare_scheduler_configuration_keeps_its_lines(name):
    write({name: CONF})
    assert lines_that_mention("conformanse", ".") == [(name, 7)]


def test_a_bare_configuration_that_does_not_parse_gives_one_error():
    write({"volcano-scheduler.conf": "actions: allocate\ntiers:\n\t- plugins: []\n"})
    assert [place[1:] for place in places_of(".")] == [("volcano-scheduler.conf", 3)]


@pytest.mark.parametrize(("head", "depth"), [("", 0), ("volcano:\n", 1)], ids=["chart", "subchart"])
def test_values_for_the_chart_keep_their_lines(head, depth):
    values = ["custom:\n", "  scheduler_config_override: |\n", *(f"    {line}" for line in CONF.splitlines(True))]
    write({"values.yaml": head + "".join("  " * depth + line for line in values)})
    assert lines_that_mention("conformanse", "values.yaml") == [("values.yaml", 9 + depth)]


def test_a_folder_is_searched_for_what_matters_alone():
    write(
        {
            "queue.yaml": SOUND,
            ".github/queue.yaml": LOOP,
            "notes.txt": LOOP,
            "volcano-admission.conf": "# resourceGroups:\n",
            "chart/Chart.yaml": "name: chart\n",
            "chart/templates/queue.yaml": LOOP.replace("research", "{{ .Values.name }}"),
            "broken.yaml": "a: [\n",
            "tsconfig.json": '{"extends": "./base.json"}',
            "yamllint.yaml": "extends: default\n",
            "longhorn.yaml": "{apiVersion: longhorn.io/v1beta2, kind: Node, metadata: {name: a}}\n",
        }
    )
    assert places_of(".") == []
    assert load(["."], Settings()).only().cluster.nodes == []


def test_a_broken_file_is_reported_if_it_is_named_or_is_about_scheduling():
    write({"other.yaml": "a: ]\n", "folder/queue.yaml": SOUND + "  a: ]\n"})
    assert places_of("other.yaml", "folder") == [
        ("invalid-yaml", "folder/queue.yaml", 7),
        ("invalid-yaml", "other.yaml", 1),
    ]


@pytest.mark.parametrize("text", ["", "# volcano\n", "{apiVersion: v1, kind: Service, metadata: {name: web}}", "7"])
def test_an_input_with_nothing_to_check_says_so(text):
    result = run("check", "-", input=text)
    assert (result.exit_code, result.stdout) == (0, "")
    assert result.stderr.startswith("nothing to check")


@pytest.mark.parametrize(
    ("image", "name", "version"),
    [
        ("docker.io/volcanosh/vc-scheduler:v1.13.1", "volcano", "v1.13.1"),
        ("registry.example.com:5000/vc-scheduler:v1.14.2-acme.1@sha256:00", "volcano", "v1.14.2"),
        ("volcanosh/vc-controller-manager:v1.12.2", "volcano", "v1.12.2"),
        ("ghcr.io/kai-scheduler/kai-scheduler/operator:v0.15.3", "kai", "v0.15.3"),
        ("quay.io/kuberay/operator:v1.5.1", "kuberay", "v1.5.1"),
    ],
)
def test_a_version_comes_from_an_image(image, name, version):
    write({"it.yaml": deployment(image)})
    assert versions_of("it.yaml") == {name: (version, "from the image tag at it.yaml:10")}


def test_a_version_comes_from_the_tag_in_chart_values():
    write({"values.yaml": "basic:\n  image_tag_version: v1.13.0\n"})
    assert versions_of("values.yaml") == {"volcano": ("v1.13.0", "from the image tag at values.yaml:2")}


def test_an_option_wins_over_an_image():
    write({"it.yaml": deployment("volcanosh/vc-scheduler:v1.13.1")})
    assert versions_of("it.yaml", "--volcano", "1.14.0") == {"volcano": ("v1.14.0", "from --volcano")}


@pytest.mark.parametrize("tag", ["latest", "0.0.0"])
def test_an_image_that_names_no_version_leaves_the_newest(tag):
    write({"it.yaml": deployment(f"volcanosh/vc-scheduler:{tag}")})
    assert versions_of("it.yaml") == {"volcano": ("v1.15.1", "the newest supported; set yours with --volcano")}


def test_an_image_that_is_too_old_is_checked_as_the_oldest_and_the_report_says_so():
    write({"it.yaml": deployment("volcanosh/vc-scheduler:v1.9.0")})
    origin = "the nearest supported to v1.9.0, from the image tag at it.yaml:10"
    assert versions_of("it.yaml") == {"volcano": ("v1.12.4", origin)}


def test_an_unsupported_version_option_cannot_run():
    result = run("check", "-", "--volcano", "v1.15", input=SOUND)
    assert result.exit_code == 2
    assert "write it as v1.15.1" in result.stderr


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["--batch-scheduler=volcano"], "volcano"),
        (["--batch-scheduler", "kai-scheduler"], "kai-scheduler"),
        (["--enable-leader-election"], "none"),
        (["--config=/etc/kuberay/config.yaml"], None),
    ],
)
def test_the_batch_scheduler_comes_from_the_operator(args, expected):
    write({"it.yaml": deployment("quay.io/kuberay/operator:v1.7.0", *args)})
    assert load(["it.yaml"], Settings()).only().cluster.gang_schedulers.get("kuberay") == expected


def test_the_nodes_option_replaces_the_nodes_in_the_input():
    write({"it.yaml": f"{SOUND}---\n{NODE % 'old'}", "today.yaml": NODE % "new"})
    cluster = load(["it.yaml"], Settings(nodes=Path("today.yaml"))).only().cluster
    assert [node.name for node in cluster.nodes] == ["new"]


def test_a_nodes_file_without_nodes_cannot_run():
    write({"it.yaml": SOUND})
    result = run("check", "it.yaml", "--nodes", "it.yaml")
    assert result.exit_code == 2
    assert "it.yaml holds no Node" in result.stderr


def test_a_fork_declares_its_plugins_for_plain_manifests():
    write({"it.yaml": CONF.replace("conformanse", "acme"), "fork.yaml": "plugins: {acme: {}}\n"})
    assert lines_that_mention("acme", "it.yaml") == [("it.yaml", 7)]
    assert lines_that_mention("acme", "it.yaml", "--extensions", "fork.yaml") == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("plugin: {}", "fork.yaml:1: plugin: there is no such key; did you mean plugins?"),
        ("plugins: [acme]", "fork.yaml:1: plugins: this must be a map"),
        ("flags:\n  acme: strng", "fork.yaml:2: flags.acme: this is not a type; did you mean string?"),
        ("", "fork.yaml must hold one map"),
    ],
)
def test_a_mistake_in_the_extensions_cannot_run(text, message):
    write({"it.yaml": SOUND, "fork.yaml": text})
    result = run("check", "it.yaml", "--extensions", "fork.yaml")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("command", [["check"], ["check", "--format=sarif"], ["explain"]])
def test_plain_manifests_need_neither_jinja_nor_pulumi(command):
    write({"it.yaml": LOOP})
    arguments = [sys.executable, "-X", "importtime", "-m", "gangplan", *command, "it.yaml"]
    imports = subprocess.run(arguments, capture_output=True, text=True).stderr
    assert "gangplan.inputs" in imports
    assert [name for name in ("jinja2", "pulumi") if name in imports] == []


@pytest.mark.parametrize("flags", [(), ("--kai",)])
def test_a_new_project_leaves_nothing_unchecked(flags):
    run("init", "project", *flags)
    assert Path("project/gangplan.schema.json").exists()
    result = run("check", "project", "--fail-on-unchecked")
    assert (result.exit_code, "not checked" in result.output) == (0, False)
