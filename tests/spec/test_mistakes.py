"""A spec that cannot be compiled: every mistake in one run, once, with its line and a fix."""

import json

import pytest
from click.testing import CliRunner

from gangplan.cli import main
from gangplan.findings import Severity
from tests.support import plan_of
from tests.workloads.kuberay.objects import ray_cluster

VOLCANO = "volcano: {version: v1.15.1}\n"
KAI = "kai: {version: v0.17.0}\n"
FABRIC = "topologies: {t: {external: true, levels: [zone, rack, kubernetes.io/hostname]}}\n"
RACK = "{topology: t, required: rack}"
PER_GROUP = f"groups: {{workers: {{placement: {RACK}}}}}"


def errors_of(spec):
    return [finding for finding in plan_of(spec).findings if finding.severity is Severity.ERROR]


def ray(settings, *, scheduler=VOLCANO, operator="none", kuberay="v1.7.0", **manifest):
    body = json.dumps(ray_cluster() | manifest)
    operator = f"kuberay: {{version: {kuberay}, batchScheduler: {operator}}}\n"
    return f"{scheduler}{operator}{FABRIC}ray: {{r: {{{settings}, manifest: {body}}}}}"


MISTAKES = [
    ("queues: {a: {}}", "missing-key", "add volcano or kai"),
    ("volcano: {version: v1.15}", "invalid-value", "write it as v1.15.1"),
    ("volcano: {version: 1.10}", "invalid-value", "1.10 is not a Volcano version"),
    ("volcano: {}", "missing-key", "add version"),
    ("volcano: v1.15.1", "invalid-value", "expected a map"),
    (f"{VOLCANO}apiVersion: gangplan/v2", "invalid-value", "gangplan/v1"),
    (f"{VOLCANO}queue: {{}}", "unknown-key", "did you mean queues?"),
    (f"{VOLCANO}queues: [a]", "invalid-value", "found a list"),
    (f"{VOLCANO}queues: {{a: {{capability: {{cpu: 1}}}}}}", "unknown-key", "did you mean limit?"),
    (f"{VOLCANO}queues: {{a: {{node_groups: {{required: [x]}}}}}}", "unknown-key", "did you mean nodeGroups?"),
    (f"{VOLCANO}queues: {{a: {{limit: {{memory: 512GB}}}}}}", "invalid-value", "512Gi"),
    (f"{VOLCANO}queues: {{a: {{limit: {{cpu: -1}}}}}}", "invalid-value", "unlimited"),
    (f"{VOLCANO}queues: {{a: {{limit: {{cpu: }}}}}}", "invalid-value", "found nothing"),
    (f"{VOLCANO}queues: {{a: {{weight: true}}}}", "invalid-value", "not a number"),
    (f"{VOLCANO}queues: {{a: {{weight: 0.5}}}}", "invalid-value", "whole number"),
    (f"{VOLCANO}queues: {{Team_A: {{}}}}", "invalid-value", "team-a"),
    (f"{VOLCANO}queues: {{root: {{}}}}", "unsupported-key", "Volcano's own queue"),
    (f"{VOLCANO}queues: {{team: {{}}, a: {{parent: tema}}}}", "unknown-reference", "did you mean team?"),
    (f"{VOLCANO}queues: {{a: {{policy: fast}}}}", "unknown-reference", "define policies.fast"),
    (f"{VOLCANO}queues: {{a: {{external: true, weight: 2}}}}", "unsupported-key", "would not be applied"),
    (f"{VOLCANO}queues: {{a: {{scheduler: kai}}}}", "unsupported-key", "needs KAI"),
    (f"{VOLCANO}queues: {{a: {{displayName: A}}}}", "unsupported-key", "only on KAI"),
    (f"{VOLCANO}{KAI}queues: {{a: {{}}, b: {{parent: a}}}}", "missing-key", "needs a scheduler"),
    (f"{VOLCANO}{KAI}queues: {{a: {{scheduler: kai, parent: default}}}}", "conflicting-settings", "is on Volcano"),
    (f"{KAI}queues: {{a: {{guarantee: {{cpu: 1}}}}}}", "unsupported-key", "only on Volcano"),
    (f"{KAI}queues: {{a: {{limit: {{nvidia.com/h100: 1}}}}}}", "unsupported-key", "only for CPU, memory and GPUs"),
    (f"{KAI}queues: {{a: {{reclaimMinRuntime: 1d}}}}", "invalid-value", "no unit for days"),
    (f"{KAI}policies: {{default: {{}}}}", "unsupported-key", "needs Volcano"),
    (f"{KAI}topologies: {{t: {{levels: [a], hyperNodes: discovery}}}}", "unsupported-key", "only on Volcano"),
    (f"{KAI}topologies: {{t: {{levels: [kubernetes.io/hostname, a]}}}}", "invalid-value", "coarsest first"),
    (f"{KAI}topologies: {{t: {{levels: [a, a]}}}}", "invalid-value", "two levels"),
    (f"{KAI}priorityClasses: {{p: {{}}}}", "missing-key", "needs a value"),
    (f"{VOLCANO}topologies: {{t: {{levels: [a]}}}}", "missing-key", "has no nodes"),
    (f"{VOLCANO}nodes: {{n: {{labels: {{rack: a}}}}}}\ntopologies: {{t: {{levels: [rak]}}}}", "invalid-value", "rack?"),
    ("volcano: {version: v1.12.4}\ntopologies: {t: {levels: [a], hyperNodes: discovery}}", "unsupported-key", "v1.13"),
    ("volcano: {version: v1.15.1, scheduler: {flags: {scheduler-name: x}}}", "conflicting-settings", "itself"),
    ("volcano: {version: v1.14.4, scheduler: {managedBy: chart, percentageNodesToFind: 9}}", "unsupported-key", "set"),
    (f"{VOLCANO}policies: {{default: {{plugins: {{sla: {{}}}}}}}}", "unknown-reference", "not in the tiers"),
    (ray("queue: nowhere"), "unknown-reference", "external: true"),
    (ray("priorityClass: trian", scheduler=KAI), "unknown-reference", "did you mean train?"),
    (ray("scoring: spred"), "invalid-value", "did you mean spread?"),
    (ray("scoring: pack", scheduler=KAI), "unsupported-key", "KAI cannot"),
    (ray("scoring: pack", scheduler="volcano: {version: v1.12.4}\n"), "unsupported-key", "v1.13.0 or later"),
    (ray("placement: {topology: t}"), "invalid-value", "add required or preferred"),
    (ray("placement: {topology: t, required: racks}"), "unknown-reference", "did you mean rack?"),
    (ray("placement: {topology: t, required: kubernetes.io/hostname}"), "unsupported-key", "not a HyperNode"),
    (ray("placement: {topology: t, required: zone, preferred: rack}"), "unsupported-key", "not both"),
    (ray(f"placement: {RACK}", operator="volcano", kuberay="v1.4.2"), "unsupported-key", "v1.5.0 or later"),
    (ray(f"groups: {{worker: {{placement: {RACK}}}}}"), "unknown-reference", "did you mean workers?"),
    (ray(PER_GROUP, operator="volcano"), "unsupported-key", "batchScheduler: none"),
    (ray(PER_GROUP, scheduler="volcano: {version: v1.13.3}\n"), "unsupported-key", "v1.14"),
    (ray(PER_GROUP, scheduler="kai: {version: v0.13.4}\n"), "unsupported-key", "v0.14"),
    (ray("queue: default-queue", scheduler=KAI, operator="volcano"), "conflicting-settings", "every Ray cluster"),
    (ray("queue: default", metadata={"labels": {"volcano.sh/queue-name": "x"}}), "conflicting-settings", "remove it"),
    (ray("queue: default", kind="Raycluster"), "invalid-value", "did you mean RayCluster?"),
    (ray("queue: default", spec={}), "missing-key", "headGroupSpec.template"),
    (ray("queue: default", metadata={"labels": []}), "invalid-value", "metadata.labels is not a map"),
]  # fmt: skip


@pytest.mark.parametrize(("spec", "rule", "words"), MISTAKES, ids=[words for _, _, words in MISTAKES])
def test_one_mistake_gives_one_finding(spec, rule, words):
    [finding] = errors_of(spec)

    assert finding.rule == rule
    assert words in f"{finding.message} {finding.fix}"
    assert finding.position.file == "spec.yaml"


MANY = """\
volcano: {version: v1.15.1, routing: admission}
policies:
  default:
    tiers:
      - [gang, predicates, capacity, binpak]
queues:
  ml:
    deserved: {cpu: lots}
  vision: {parent: ml, deserved: {cpu: 8}}
  speech:
    parnet: lm
  text:
    guarantee: {cpu: 8}
    deserved: {cpu: 8}
    limit: {cpu: 4}
  text2: {}
  text2: {}
"""


def test_mistakes_of_every_stage_come_in_one_run_without_echoes():
    lines = [finding.position.line for finding in errors_of(MANY)]
    assert lines[:5] == [1, 5, 8, 11, 11]
    assert lines[5] in range(12, 16)
    assert lines[6:] == [17]


def test_nothing_is_printed_or_written_after_an_error(tmp_path):
    (spec := tmp_path / "spec.yaml").write_text(MANY)

    printed = CliRunner().invoke(main, ["render", str(spec)])
    written = CliRunner().invoke(main, ["render", str(spec), "--out", str(tmp_path / "out.yaml")])

    assert (printed.exit_code, printed.stdout, written.exit_code) == (1, "", 1)
    assert f"{spec}:8" in printed.stderr
    assert list(tmp_path.iterdir()) == [spec]


def test_a_warning_can_be_silenced_on_its_entry_but_what_cannot_be_compiled_cannot():
    quiet = "ignore: {preferred-level-ignored: known, unknown-reference: known}"
    soft = "placement: {topology: t, preferred: rack}"

    assert "preferred-level-ignored" in {finding.rule for finding in plan_of(ray(soft)).findings}
    assert "preferred-level-ignored" not in {finding.rule for finding in plan_of(ray(f"{soft}, {quiet}")).findings}
    assert "unknown-reference" in {finding.rule for finding in errors_of(ray(f"queue: nowhere, {quiet}"))}
