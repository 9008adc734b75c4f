"""Inputs that differ in meaning are never "No changes"."""

import random
from pathlib import Path

import pytest

from tests.check.running import run
from tests.diff.comparing import (
    conf_map,
    diff,
    edited,
    manifest,
    queue,
    rendered,
    report,
    save,
    spec_named,
    summaries,
    volcano_spec,
)

CONF = "actions: allocate\ntiers:\n- plugins:\n  - name: gang\n"
POD = {"containers": [{"name": "main", "image": "a:1"}]}
TASKS = [{"name": name, "replicas": 1, "template": {"spec": POD}} for name in ("head", "worker")]
JOB = manifest("batch.volcano.sh/v1alpha1", "Job", "train", spec={"queue": "a", "tasks": TASKS})
WEB = manifest("apps/v1", "Deployment", "web", spec={"template": {"spec": POD}})
NODE = manifest("v1", "Node", "n1", status={"allocatable": {"cpu": 8}})
VALUES = {"custom": {"scheduler_replicas": 2}}
OWNED = {"ownerReferences": [{"kind": "Tenant", "name": "ml"}]}


def generated(queue_name):
    return edited(edited(JOB, ("metadata",), {"generateName": "train-"}), ("spec", "queue"), queue_name)


def widget(**spec):
    return manifest("example.com/v1", "Widget", "w", spec=spec)


def with_edit(tree, path, value):
    return tree, edited(tree, tuple(int(key) if key.isdigit() else key for key in path.split()), value)


DIFFERENT = {
    "defined twice": ([queue(weight=2), queue(weight=9)], [queue(weight=3), queue(weight=9)]),
    "defined again": ([queue(weight=9)], [queue(weight=3), queue(weight=9)]),
    "the other comes last": ([queue(weight=2), queue(weight=3)], [queue(weight=3), queue(weight=2)]),
    "one more of a generated name": ([generated("a")], [generated("a")] * 2),
    "nameless": ([queue("", weight=2), queue("")], [queue("", weight=3), queue("")]),
    "first of two values": ([edited(VALUES, ("custom", "scheduler_replicas"), 3), VALUES], [VALUES, VALUES]),
    "first of two configurations": (
        [conf_map(CONF), conf_map(CONF)],
        [conf_map(CONF + "  - name: drf"), conf_map(CONF)],
    ),
    "chart default emptied": with_edit(VALUES, "basic scheduler_image_name", ""),
    "chart default removed": (VALUES, VALUES | {"basic": {"scheduler_image_name": None}}),
    "beside a subchart": with_edit({"volcano": VALUES, "kai": {"enabled": False}}, "kai enabled", True),
    "no object": ({"scheduler": {"placementStrategy": "binpack"}}, {"scheduler": {"placementStrategy": "spread"}}),
    "owned": (queue(metadata=OWNED), queue(metadata=OWNED, weight=2)),
    "owner": (queue(), queue(metadata=OWNED)),
    "finalizer": with_edit(queue(), "metadata finalizers", ["example.com/keep"]),
    "hook": with_edit(JOB, "metadata annotations helm.sh/hook", "post-delete"),
    "restart": with_edit(WEB, "spec template metadata annotations kubectl.kubernetes.io/restartedAt", "now"),
    "namespace": with_edit(manifest("postgresql.cnpg.io/v1", "Cluster", "db"), "metadata namespace", "other"),
    "scheduler's namespace": with_edit(conf_map(CONF), "metadata namespace", None),
    "order of tasks": with_edit(JOB, "spec tasks", TASKS[::-1]),
    "a task's scheduler": with_edit(JOB, "spec tasks 0 template spec schedulerName", "default-scheduler"),
    "address": with_edit(manifest("v1", "Service", "s"), "spec clusterIP", "10.0.0.9"),
    "data that looks like a field": with_edit(manifest("v1", "ConfigMap", "c"), "data value", ""),
    "secret": with_edit(manifest("v1", "Secret", "s"), "stringData key", "x"),
    "true and 1": (widget(on=True), widget(on=1)),
    "text and number": (widget(value="4"), widget(value=4)),
    "no quantity": (widget(limits={"wait": "1000m"}), widget(limits={"wait": "1"})),
    "unknown order": (widget(values=["a", "b"]), widget(values=["b", "a"])),
    "unknown order by name": (widget(steps=TASKS), widget(steps=TASKS[::-1])),
    "empty list": (widget(), widget(allow=[])),
    "null for Helm": (widget(values={}), widget(values={"probe": None})),
    "unknown plugin": tuple(conf_map(CONF + f"  - {{name: ours, arguments: {{n: {n}}}}}") for n in (1, 2)),
    "plugin used twice": tuple(
        conf_map(CONF + f"    enableJobOrder: {on}\n- plugins: [{{name: gang}}]") for on in ("true", "false")
    ),
    "cordon": with_edit(NODE, "spec unschedulable", True),
    "node's name": with_edit(NODE, "metadata name", "n2"),
    "node's annotation": with_edit(NODE, "metadata annotations volcano.sh/oversubscription-cpu", "4"),
    "label of default": ([], queue("default", {"labels": {"team": "ml"}})),
}


def beside_a_queue(content):
    return [queue("other"), *(content if isinstance(content, list) else [content])]


@pytest.mark.parametrize("name", DIFFERENT)
def test_another_meaning_is_a_change(name):
    one, other = map(beside_a_queue, DIFFERENT[name])
    assert summaries(one, other)
    assert summaries(other, one)
    assert summaries(other, other) == []


def test_objects_of_one_generated_name_are_paired_by_what_they_say():
    old = [generated("a"), generated("b")]
    assert summaries(old, [generated("b"), generated("c")]) == ["train-: queue a → c"]
    assert summaries(old, old[::-1]) == []


def test_an_overridden_definition_is_not_a_removal():
    assert summaries([queue(weight=2), queue()], queue()) == [
        "research#1: removed; a later definition overrides this one"
    ]


def test_what_a_spec_calls_external_is_a_setting():
    assert summaries(volcano_spec(), volcano_spec(queues={"a": {"external": True}})) == ["external unset → Queue a"]


def test_what_was_not_compared_is_not_called_no_change():
    assert diff([queue(), NODE], queue()).stdout == (
        "Only the old side has nodes, so they are taken to be those of both.\n\nNothing differs in what was compared\n"
    )
    for side in ("old", "new"):
        save(f"{side}/queue.yaml", queue())
        save(f"{side}/settings.yaml", {"side": side})
    assert run("diff", "old", "new").stdout.endswith("new/settings.yaml.\n\nNothing differs in what was compared\n")


def test_an_edit_to_a_chart_template_is_a_change():
    for side in ("old", "new"):
        save(f"{side}/Chart.yaml", {"name": "queues"})
        Path(save(f"{side}/templates/queue.yaml", {})).write_text(f"weight: {{{{ .Values.{side} }}}}")
    assert "~ File new/templates/queue.yaml: differs" in run("diff", "old", "new").stdout


def test_every_format_names_what_was_not_checked():
    old, new = beside_a_queue(widget(template={"spec": POD})), queue("other")
    assert [(each["kind"], each["count"]) for each in report(old, new)["unchecked"]] == [("Widget", 1)]
    for form in ("text", "markdown"):
        assert "not checked: Widget (1 in old.yaml)" in diff(old, new, f"--format={form}").stdout


def leaves(tree, path=()):
    if not isinstance(tree, dict | list):
        return [(path, tree)]
    children = tree.items() if isinstance(tree, dict) else enumerate(tree)
    return [leaf for key, child in children for leaf in leaves(child, (*path, key))]


def another(value):
    if isinstance(value, bool):
        return not value
    return f"{value}7" if isinstance(value, str) else value + 7


def is_meaningful(path, value):
    """A scheduler's configuration is text of its own, gangplan's annotations are derived, and no Node is applied."""
    is_bookkeeping = any("gangplan/" in str(key) or "managed-by" in str(key) for key in path)
    return "\n" not in str(value) and not is_bookkeeping and (path, value) != (("apiVersion",), "v1")


@pytest.mark.parametrize("name", ["ray-on-volcano", "ray-on-kai", "node-groups"])
def test_an_edit_to_any_one_field_is_reported(name):
    chance = random.Random(name)
    others = [JOB, WEB, NODE, generated("a"), generated("b"), widget(steps=TASKS, limits={"wait": "1"})]
    for one in [*rendered(spec_named(name)), *others]:
        fields = [(path, value) for path, value in leaves(one) if is_meaningful(path, value)]
        for path, value in chance.sample(fields, 3):
            old, new = ([queue("other"), each, generated("b")] for each in (one, edited(one, path, another(value))))
            assert summaries(old, new), (one["kind"], path)
