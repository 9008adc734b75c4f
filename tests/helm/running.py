"""`gangplan render`, on specs that are given as text."""

from textwrap import dedent

from click.testing import CliRunner

from gangplan.cli import main

HEAD = "apiVersion: gangplan/v1\nvolcano: {version: v1.15.1}\n"


def write_spec(folder, body, head=HEAD):
    spec = folder / "spec.yaml"
    spec.write_text(head + dedent(body))
    return spec


def render(spec, *options):
    return CliRunner().invoke(main, ["render", str(spec), *map(str, options)], catch_exceptions=False)


def chart_of(spec, folder):
    result = render(spec, "--format", "chart", "--out", folder / "chart")
    assert result.exit_code == 0, result.stderr
    return folder / "chart"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_text() for path in folder.rglob("*")}
