"""The coverage page is written by hand, so its rule ids and its counts are checked."""

import re

from gangplan.rules import all_checks
from tests.support import REPOSITORY

PAGE = (REPOSITORY / "docs" / "reference" / "coverage.md").read_text(encoding="utf-8")
README = (REPOSITORY / "README.md").read_text(encoding="utf-8")
ROWS = [
    [cell.strip() for cell in line.split("|")[1:-1]]
    for line in PAGE.splitlines()
    if line.startswith("|") and not line.startswith(("| Failure", "| ---"))
]


def test_every_rule_that_it_names_exists_and_is_linked():
    named = {link for _, rules, _, _ in ROWS if rules for link in rules.split(", ")}
    assert named - {f"[{check.rule.id}](rules.md#{check.rule.id})" for check in all_checks()} == set()


def test_a_failure_without_a_rule_says_why():
    assert [failure for failure, rules, _, not_found in ROWS if not rules and not not_found] == []


def test_the_counts_are_those_of_the_tables():
    covered = [not_found for _, rules, _, not_found in ROWS if rules]
    stated = re.search(r"know of (\d+) ways.*?a rule for (\d+) of them.*?(\d+) in full, and (\d+) in part", PAGE, re.S)
    in_full = covered.count("")
    assert list(map(int, stated.groups())) == [len(ROWS), len(covered), in_full, len(covered) - in_full]
    repeated = re.search(r"rules for \[(\d+) ways.*?(\d+) in full,\s+and (\d+) in part", README, re.S)
    assert repeated.groups() == stated.groups()[1:]
