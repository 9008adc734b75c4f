"""Run `gangplan import` as a user does."""

import json
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import yaml
from click.testing import CliRunner

from gangplan.cli import main
from gangplan.plan import plan_file


def gangplan(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


@dataclass
class Import:
    source: Path
    file: Path
    flags: tuple
    status: int
    said: str

    @property
    def text(self):
        return self.file.read_text()

    @property
    def spec(self):
        return yaml.safe_load(self.text)

    @property
    def changes(self):
        """What `gangplan diff` reports between the input and the spec."""
        return json.loads(gangplan("diff", self.source, self.file, "--format=json", *self.flags).stdout)["changes"]

    @property
    def objects(self):
        """All that the spec compiles to, the chart's objects too, keyed like `Queue/research`."""
        return {str(each.id): yaml.safe_load(each.text) for each in plan_file(self.file).compiled.manifests}


def run_import(folder, source, *flags):
    """`source` is a path, the text of manifests, or a list of objects."""
    if not isinstance(source, Path):
        text = dedent(source) if isinstance(source, str) else yaml.safe_dump_all(source)
        (source := folder / "input.yaml").write_text(text)
    result = gangplan("import", source, *flags)
    (file := folder / "imported.yaml").write_text(result.stdout)
    return Import(source, file, flags, result.exit_code, result.stderr)
