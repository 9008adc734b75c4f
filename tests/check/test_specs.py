from pathlib import Path

import pytest

from gangplan.inputs import Settings, load
from tests.check.running import LOOP, places_of, report_of, run, write

RAY = """
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: trainer, namespace: default}
    spec:
      headGroupSpec:
        template: {spec: {containers: [{name: head, image: ray}]}}
"""


@pytest.fixture
def _stacks():
    write(
        {
            "stacks/base.yaml": """
                apiVersion: gangplan/v1
                kuberay: {version: v1.7.0, batchScheduler: volcano}
                nodes: nodes.yaml
                queues:
                  research: {}
                ray:
                  trainer: {manifest: ray/trainer.yaml, queue: research}
            """,
            "stacks/dev.yaml": "extends: base.yaml\nvolcano: {version: v1.15.1, scheduler: {}}\n",
            "stacks/prod.yaml": "extends: base.yaml\nvolcano: {version: v1.14.4, scheduler: {}}\n",
            "stacks/Pulumi.dev.yaml": "config:\n  gangplan:spec: dev.yaml\n",
            "stacks/nodes.yaml": "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 8}}}",
            "stacks/ray/trainer.yaml": RAY,
        }
    )


@pytest.mark.usefixtures("_stacks")
class TestAFolderOfStacks:
    def test_each_is_checked_by_itself_and_what_they_pull_in_is_not(self):
        inputs = report_of("stacks")["inputs"]
        assert [(each["name"], each["versions"]["volcano"]["version"]) for each in inputs] == [
            ("stacks/dev.yaml", "v1.15.1"),
            ("stacks/prod.yaml", "v1.14.4"),
        ]
        assert places_of("stacks") == []

    def test_a_fault_in_the_base_is_reported_once(self):
        base = Path("stacks/base.yaml")
        base.write_text(base.read_text().replace("research: {}", "research: {limits: {cpu: 1}}"))
        assert places_of("stacks") == [("unknown-key", "stacks/base.yaml", 5)]
        assert "  5 |   research: {limits: {cpu: 1}}" in run("check", "stacks/dev.yaml").stdout

    def test_other_manifests_are_checked_beside_them(self):
        write({"stacks/queue.yaml": LOOP})
        assert places_of("stacks") == [("queue-parent-cycle", "stacks/queue.yaml", 6)]

    def test_a_version_option_replaces_that_of_the_spec_and_adds_no_scheduler(self):
        [checked] = report_of("stacks/dev.yaml", "--kuberay=v1.5.2", "--kai=v0.17.0")["inputs"]
        assert checked["versions"] == {
            "volcano": {"version": "v1.15.1", "origin": "from the spec"},
            "kuberay": {"version": "v1.5.2", "origin": "from --kuberay"},
        }

    def test_the_batch_scheduler_option_replaces_that_of_the_spec(self):
        settings = Settings(gang_schedulers={"kuberay": "none"})
        assert load(["stacks/dev.yaml"], settings).only().cluster.gang_schedulers == {"kuberay": "none"}

    def test_a_command_for_one_cluster_asks_which(self):
        result = run("explain", "stacks")
        assert result.exit_code == 2
        assert "stacks/dev.yaml and stacks/prod.yaml each describe a cluster of their own" in result.stderr


def test_specs_that_extend_each_other_are_reported():
    write({"a.yaml": "extends: b.yaml\n", "b.yaml": "extends: a.yaml\n"})
    assert places_of(".") == [("invalid-value", "a.yaml", 1), ("invalid-value", "b.yaml", 1)]


def test_a_spec_can_come_from_standard_input():
    spec = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\nqueue: {}\n"
    assert places_of("-", input=spec) == [("unknown-key", "<stdin>", 3)]


def test_a_fork_declares_its_plugins_for_a_spec():
    spec = """
        apiVersion: gangplan/v1
        volcano: {version: v1.15.1}
        policies:
          default:
            actions: [enqueue, allocate, backfill]
            tiers: [[priority, gang, conformance], [predicates, proportion, nodeorder, acme]]
    """
    write({"spec.yaml": spec, "fork.yaml": "plugins: {acme: {}}\n"})
    assert [place[1:] for place in places_of("spec.yaml")] == [("spec.yaml", 6)]
    assert places_of("spec.yaml", "--extensions=fork.yaml") == []


def test_an_overlay_that_does_not_parse_is_not_passed_over():
    write({"stacks/dev.yaml": "extends: base.yaml\nqueues: ]\n"})
    assert places_of("stacks") == [("invalid-yaml", "stacks/dev.yaml", 2)]


def test_a_spec_among_manifests_in_one_file_is_not_passed_over():
    assert places_of("-", input=f"{LOOP}---\napiVersion: gangplan/v1\n") == [("invalid-value", "<stdin>", 1)]
