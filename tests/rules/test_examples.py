"""Every rule's examples are run, so what `gangplan rules` shows is true."""

import re
from collections import Counter

import pytest
import yaml

from gangplan.catalogue import product
from gangplan.inputs import Settings, load
from gangplan.rules import all_checks
from gangplan.rules.example_files import EXAMPLES, examples

CHECKS = {check.rule.id: check.rule for check in all_checks()}


def findings_on(text, rule_id, folder):
    example = examples()[rule_id]
    for name, content in {"example.yaml": text, **example.files}.items():
        (folder / name).write_text(content)
    flags = dict(flag.removeprefix("--").split("=") for flag in example.flags)
    batch_scheduler = flags.pop("batch-scheduler", None)
    releases = {name: product(name).release(version) for name, version in flags.items()}
    [checked] = load([folder / "example.yaml"], Settings(releases, batch_scheduler)).inputs
    return checked.findings


@pytest.mark.parametrize("rule_id", CHECKS)
def test_the_failing_example_draws_the_rule_with_a_line_and_a_fix(rule_id, tmp_path):
    text = examples()[rule_id].fails
    found = [finding for finding in findings_on(text, rule_id, tmp_path) if finding.rule == rule_id]
    assert found
    for finding in found:
        assert finding.message.strip()
        assert finding.fix.strip()
        assert 1 <= finding.position.line <= len(text.splitlines())


@pytest.mark.parametrize("rule_id", CHECKS)
def test_the_passing_example_does_not_draw_the_rule(rule_id, tmp_path):
    found = findings_on(examples()[rule_id].passes, rule_id, tmp_path)
    assert [finding for finding in found if finding.rule in (rule_id, "invalid-yaml")] == []


@pytest.mark.parametrize("rule_id", CHECKS)
def test_the_rule_is_described_and_names_its_source(rule_id):
    rule = CHECKS[rule_id]
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)+", rule.id)
    assert len(rule.id) <= 63, "it must fit in the annotation that silences it"
    assert rule.summary.endswith(".")
    assert rule.reason.endswith(".")
    assert rule.sources
    assert all(re.fullmatch(r"(volcano|kai|kuberay|kubernetes):[\w./-]+", source) for source in rule.sources)


def test_no_two_rules_share_an_id():
    assert [rule_id for rule_id, count in Counter(each.rule.id for each in all_checks()).items() if count > 1] == []


def test_each_rule_has_one_entry_and_each_entry_has_a_rule():
    written = [rule_id for file in EXAMPLES.glob("*.yaml") for rule_id in yaml.safe_load(file.read_text()) or ()]
    assert sorted(written) == sorted(CHECKS)
