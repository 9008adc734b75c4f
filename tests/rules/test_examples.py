"""Every rule's examples are run, so what `gangplan rules` shows is true.

Beside its two examples, a rule's entry states the one finding that the failing example draws:

- `line` is a line of the example, `base.yaml:7` in another file, or a key of the spec that `import` prints.
- `says` has one to three phrases of its message or fix: the names, the numbers, the cause, the suggested word.
"""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from gangplan.catalogue.loading import PRODUCTS
from gangplan.cli import main
from gangplan.findings import InputError
from gangplan.plan import plan_file
from gangplan.reporting.machine import finding_json
from gangplan.reporting.rulebook import all_rules
from gangplan.rules import all_checks
from gangplan.rules.example_files import EXAMPLE_FILES, examples

RULES = {rule.id: rule for rule in all_rules()}
ENTRIES = [item for file in EXAMPLE_FILES for item in (yaml.load(file.read_bytes(), yaml.CSafeLoader) or {}).items()]
ABOUT_UPSTREAM = [check.rule.id for check in all_checks() if check.rule.id != "invalid-ignore"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def findings_on(text, rule_id):
    example = examples()[rule_id]
    for name, content in {"example.yaml": text, **example.files}.items():
        Path(name).write_text(content)
    if example.command == "render":
        return findings_of_rendering()
    if example.command == "import":
        return findings_of_importing(example.flags)
    arguments = ["check", "example.yaml", "--format=json", *example.flags]
    report = json.loads(CliRunner().invoke(main, arguments, catch_exceptions=False).stdout)
    assert report["inputs"], "the example was passed over"
    return list(map(with_position, report["findings"]))


def findings_of_importing(flags):
    printed = CliRunner().invoke(main, ["import", "example.yaml", *flags], catch_exceptions=False).stderr
    paragraph = (
        r"(?m)^(?P<position>\S+): (?P<severity>\w+): (?P<message>.*) \[(?P<rule>\S+)\]\n"
        r"(?:.*\|.*\n)?"
        r"  fix: (?P<fix>.*)"
    )
    return [found.groupdict() for found in re.finditer(paragraph, printed)]


def findings_of_rendering():
    try:
        plan_file(Path("example.yaml")).release({})
    except InputError as error:
        return [with_position(finding_json(finding)) for finding in error.findings]
    return []


def with_position(finding):
    return {**finding, "position": f"{finding['file']}:{finding['line']}"}


def has_phrase(finding, phrase):
    """As whole words, so that "has 8" is not found in "has 80", nor "enable" in "enabled"."""
    return any(re.search(rf"(?<![\w-]){re.escape(phrase)}(?![\w-])", finding[part]) for part in ("message", "fix"))


@pytest.mark.parametrize("rule_id", RULES)
def test_the_failing_example_draws_one_finding_at_its_line_and_with_its_words(rule_id):
    entry = dict(ENTRIES)[rule_id]
    found = [finding for finding in findings_on(entry["fails"], rule_id) if finding["rule"] == rule_id]
    assert [finding["position"].removeprefix("example.yaml:") for finding in found] == [str(entry["line"])]
    [finding] = found
    assert [phrase for phrase in entry["says"] if not has_phrase(finding, phrase)] == [], finding
    assert finding["message"].strip()
    assert finding["fix"].strip()


@pytest.mark.parametrize("rule_id", RULES)
def test_the_entry_has_one_to_three_short_phrases(rule_id):
    says = dict(ENTRIES)[rule_id]["says"]
    assert isinstance(says, list)
    assert 1 <= len(says) <= 3
    assert all(1 <= len(phrase.split()) <= 8 for phrase in says)


@pytest.mark.parametrize("rule_id", RULES)
def test_the_passing_example_draws_neither_the_rule_nor_an_error(rule_id):
    found = findings_on(examples()[rule_id].passes, rule_id)
    assert [finding for finding in found if finding["rule"] == rule_id or finding["severity"] == "error"] == []


@pytest.mark.parametrize("rule_id", RULES)
def test_the_rule_is_described(rule_id):
    rule = RULES[rule_id]
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)+", rule.id)
    assert len(rule.id) <= 63, "it must fit in the annotation that silences it"
    assert rule.summary.endswith(".")
    assert rule.reason.endswith(".")


@pytest.mark.parametrize("rule_id", ABOUT_UPSTREAM)
def test_a_rule_about_upstream_names_its_source(rule_id):
    sources = RULES[rule_id].sources
    assert sources
    assert all(re.fullmatch(rf"({'|'.join(PRODUCTS)}|kubernetes):[\w./-]+", source) for source in sources)


def test_no_two_rules_share_an_id():
    assert [rule_id for rule_id, count in Counter(rule.id for rule in all_rules()).items() if count > 1] == []


def test_each_rule_has_one_entry_and_each_entry_has_a_rule():
    assert sorted(rule_id for rule_id, _ in ENTRIES) == sorted(RULES)
