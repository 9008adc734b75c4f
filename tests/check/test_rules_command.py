import json

import pytest

from gangplan.rules.example_files import examples
from tests.check.running import run


def test_the_list_has_the_rules_of_every_layer():
    listed = {line.split()[0] for line in run("rules").stdout.splitlines() if line.startswith("  ")}
    assert listed == set(examples())
    assert {"invalid-yaml", "unknown-key", "queue-parent-cycle"} <= listed


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_one_rule_comes_with_its_examples_and_a_link_to_its_source(form):
    page = run("rules", "queue-parent-cycle", "--format", form).stdout
    assert "A queue is its own ancestor." in page
    assert page.index("Fails:") < page.index("{parent: research}") < page.index("Passes:")
    assert "https://github.com/volcano-sh/volcano/blob/v1.15.1/pkg/webhooks/admission/queues/" in page


def test_json_describes_a_rule():
    [rule] = json.loads(run("rules", "unreadable-file", "--format=json").stdout)["rules"]
    assert (rule["id"], rule["severity"]) == ("unreadable-file", "error")
    assert (rule["example"]["passes"], list(rule["example"]["files"])) == ("extends: base.yaml\n", ["base.yaml"])


def test_an_unknown_rule_gets_a_suggestion():
    result = run("rules", "duplicate-keys")
    assert result.exit_code == 2
    assert "did you mean duplicate-key?" in result.stderr
