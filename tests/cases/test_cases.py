from pathlib import Path

import pytest
import yaml

from tests.check.running import report_of

CASES = sorted(file.parent for file in Path(__file__).parent.glob("*/case.yaml"))


def is_the_mistake(finding, case):
    words = f"{finding['message']} {finding['fix']} {finding['object']}"
    return finding["severity"] == case["severity"] and all(word in words for word in case["must_mention"])


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_the_mistake_is_found_and_its_mending_is_accepted(folder):
    case = yaml.safe_load((folder / "case.yaml").read_text())
    versions = [f"--{name}={version}" for name, version in case["versions"].items()]
    bad, good = (report_of(folder / name, *versions)["findings"] for name in ("bad.yaml", "good.yaml"))

    rules = {finding["rule"] for finding in bad if is_the_mistake(finding, case)}
    assert rules, bad
    assert [finding for finding in good if finding["severity"] == "error" or finding["rule"] in rules] == []
