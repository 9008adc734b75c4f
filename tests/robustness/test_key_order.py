"""The order of keys in the input changes positions, and nothing else."""

import json
import re
from pathlib import Path

import pytest
import yaml

from tests.check.running import run
from tests.robustness.mutation import copy_stacks, documents_of, text_of
from tests.support import REPOSITORY, SPECS, STACK_NAMES, STACKS

CASES = sorted((REPOSITORY / "tests" / "cases").glob("*/bad.yaml"))
FILES = [*sorted(SPECS.glob("*.yaml")), *(STACKS / f"{name}.yaml" for name in STACK_NAMES), *CASES]


def reverse_keys(node):
    if isinstance(node, yaml.MappingNode):
        return yaml.MappingNode(node.tag, [(key, reverse_keys(value)) for key, value in reversed(node.value)])
    if isinstance(node, yaml.SequenceNode):
        return yaml.SequenceNode(node.tag, list(map(reverse_keys, node.value)))
    return node


def results(text):
    Path("input.yaml").write_text(text)
    commands = ["render", "explain", "explain --format=json", "import", "diff dev.yaml"]
    outputs = [run(*command.split(), "input.yaml").stdout for command in commands]
    # Findings come in the order of their lines.
    outputs[-1], _, found = outputs[-1].partition("New findings")
    outputs += sorted(re.sub(r":\d+", "", found).splitlines())
    findings = json.loads(run("check", "input.yaml", "--format=json").stdout)["findings"]
    outputs += sorted(f"{each['rule']} {each['object']} {each['message']} {each['fix']}" for each in findings)
    return [re.sub(r'(\.yaml:|line |"line": )\d+', "", output) for output in outputs]


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_every_command_says_the_same_of_keys_in_reverse(file):
    copy_stacks()
    text = file.read_text()
    assert results(text_of(map(reverse_keys, documents_of(text)))) == results(text)
