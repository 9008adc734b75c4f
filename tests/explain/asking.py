"""Short ways to ask `gangplan explain` about text."""

import json
from textwrap import dedent, indent

from tests.check.running import run


def explained(text, *options):
    return json.loads(_output(text, "--format=json", *options))


def lines_of(text, *options):
    """The text form, without the spaces that align it."""
    return [" ".join(line.split()) for line in _output(text, *options).splitlines()]


def by_name(entries):
    return {entry["name"]: entry for entry in entries}


def queue(name, **spec):
    head = "---\napiVersion: scheduling.volcano.sh/v1beta1\nkind: Queue\n"
    return f"{head}metadata: {{name: {name}}}\nspec: {json.dumps(spec)}\n"


def volcano_spec(queues):
    head = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1, scheduler: {}}\n"
    return f"{head}queues:\n{indent(dedent(queues), '  ')}\n"


def _output(text, *options):
    result = run("explain", "-", *options, input=dedent(text))
    assert result.exit_code == 0, result.stderr
    return result.stdout
