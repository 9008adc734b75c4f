"""Run the command line in this process."""

import json
from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner

from gangplan.cli import main

LOOP = """\
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: research
spec:
  parent: research
"""
SOUND = LOOP.replace("parent: research", "parent: root")


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def report_of(*arguments, **options):
    return json.loads(run("check", "--format=json", *arguments, **options).stdout)


def places_of(*arguments, **options):
    """The rule, file and line of each finding that is more than a note."""
    findings = report_of(*arguments, **options)["findings"]
    return [(each["rule"], each["file"], each["line"]) for each in findings if each["severity"] != "info"]


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(dedent(text).lstrip("\n"))


def unchecked_in(*arguments, **options):
    return {each["kind"]: each["count"] for each in report_of(*arguments, **options)["unchecked"]}
