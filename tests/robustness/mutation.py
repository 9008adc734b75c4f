"""Damaged copies of the project's own inputs, and what every command owes them.

A longer run, for any range of seeds: python -m tests.robustness.mutation FIRST LAST
"""

import json
import os
import shutil
import sys
import tempfile
import traceback
from functools import cache
from pathlib import Path
from random import Random

import yaml

from gangplan.rules.example_files import examples
from tests.check.running import run
from tests.support import REPOSITORY, SPECS, STACK_NAMES, STACKS

ODD_VALUES = yaml.compose(
    r"""[null, ~, "", y, no, true, 0, -1, 08, 010, 1_000, 0x, 0b_, 1.10, 1e3, 1e99, 1e999, .inf, .nan, 0.0001, 1n,
    2147483648, 99999999999999999999999999, 512GB, 8Ei, [], {}, [[]], [null], [{}], {a: {}}, {a: [1]}, {fromEnv: X},
    {fromEnv: []}, root, default, unlimited, "[key]", <pools>, "<<", "a\nb", "\0", "\e[2J", "[/red]", "{{ x }}", "(",
    "größe 😀", "²", "a: [", ., /, ../x.yaml, kubernetes.io/hostname, nvidia.com/gpu]"""
).value
ODD_BYTES = [*(bytes([byte]) for byte in b"\0\t\r\n \"'\\&*!|>%#:-[]{},?\xff"), b"\n---\n", b"<<: ", b"\xef\xbb\xbf"]
FORMATS = {
    "render": ["yaml", "yaml", "values"],
    "check": ["text", "json", "sarif", "github"],
    "explain": ["text", "json"],
    "diff": ["text", "markdown", "json"],
}


@cache
def samples():
    """Specs, and everything else. Each is a text and the options that it needs."""
    specs = [*sorted(SPECS.glob("*.yaml")), *(STACKS / f"{name}.yaml" for name in STACK_NAMES)]
    cases = sorted((REPOSITORY / "tests" / "cases").glob("*/*.yaml"))
    others = [(file.read_text(), ()) for file in cases]
    others += [(text, each.flags) for _, each in sorted(examples().items()) for text in (each.fails, each.passes)]
    return [(file.read_text(), ()) for file in specs], others


def places_in(node):
    """Each list of entries or items, with an index into it."""
    if not isinstance(node, yaml.ScalarNode):
        for index, item in enumerate(node.value):
            yield node.value, index
            yield from places_in(item[1] if isinstance(item, tuple) else item)


def documents_of(text):
    return list(yaml.compose_all(text, yaml.CSafeLoader))


def text_of(documents):
    return yaml.serialize_all(documents, Dumper=yaml.CSafeDumper, allow_unicode=True, width=10**6)


def with_damaged_structure(text, random):
    documents = documents_of(text)
    places = [place for document in documents for place in places_in(document)]
    if not places:
        return text
    own = [items[index][1] if isinstance(items[index], tuple) else items[index] for items, index in places]
    for items, index in random.choices(places, k=random.randint(1, 3)):
        if index < len(items):
            _damage(items, index, random.choice(random.choice([ODD_VALUES, ODD_VALUES, own])), random)
    return text_of(documents)


def _damage(items, index, other, random):
    key, value = items[index] if isinstance(items[index], tuple) else (None, items[index])
    chance = random.random()
    if chance < 0.15:
        del items[index]
    elif chance < 0.25 and key and isinstance(other, yaml.ScalarNode):
        items[index] = (other, value)
    else:
        if isinstance(value, yaml.ScalarNode) and "\n" in value.value and chance < 0.9:  # a ConfigMap's own YAML
            other = yaml.ScalarNode(value.tag, damaged(value.value, random).decode(errors="replace"), style="|")
        items[index] = (key, other) if key else other


def with_damaged_bytes(data, random):
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(data))
        data = data[:start] + random.choice([*ODD_BYTES, random.randbytes(2)]) + data[start + random.randint(0, 9) :]
    return data


def damaged(text, random):
    try:
        if random.random() < 0.85:
            return with_damaged_structure(text, random).encode()
    except (yaml.YAMLError, RecursionError):  # the sample is broken on purpose, or was damaged already
        pass
    return with_damaged_bytes(text.encode(), random)


def try_every_command(seed):
    """In the working folder, which must hold a copy of the stacks."""
    random = Random(seed)
    specs, others = samples()
    text, flags = random.choice(specs if random.random() < 0.3 else others)
    Path("old.yaml").write_text(text)
    Path("new.yaml").write_bytes(damaged(text, random))
    sides = random.sample(["old.yaml", "new.yaml"], 2)
    for command in ("render", "check", "explain", "diff", "import"):
        form = random.choice(FORMATS.get(command, [None]))
        arguments = [*(sides if command == "diff" else ["new.yaml"]), *([f"--format={form}"] if form else [])]
        result = run(command, *arguments, *(() if command == "render" else flags))
        assert result.exit_code in (0, 1, 2)
        assert result.exit_code == 0 or result.output, "it failed without a word"
        # Only check's findings, and the spec for manifests that have mistakes, are results in spite of an error.
        if result.exit_code == 2 or (result.exit_code and command not in ("check", "import")):
            assert not result.stdout
        elif form in ("json", "sarif"):
            json.loads(result.stdout)


def copy_stacks():
    shutil.copytree(STACKS, ".", dirs_exist_ok=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        copy_stacks()
        for each_seed in range(*map(int, sys.argv[1:])):
            try:
                try_every_command(each_seed)
            except Exception:
                sys.stdout.write(f"seed {each_seed}\n{traceback.format_exc(limit=-3)}\n")
