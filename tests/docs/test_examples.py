"""The examples in the manual.

A YAML block that starts with `# name.yaml` is a file of its page. A `console` block is run among those files, and must
print what it shows, where `...` stands for anything. Every spec that no such block uses must be free of findings.
"""

import doctest
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

import gangplan
from gangplan.cli import main
from tests.components.mocks import run
from tests.support import REPOSITORY, STACKS

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def files_of(page):
    return {named[1]: block for block in blocks(page, "yaml") if (named := re.match(r"# (\S+\.yaml)\n", block))}


def sessions_of(page):
    return [part.split("\n", 1) for block in blocks(page, "console") for part in re.split(r"(?m)^\$ ", block)[1:]]


def pages_with(examples):
    pages = [page for page in PAGES if examples(page) and page.stem != "getting-started"]  # it has a test of its own
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    shutil.copytree(STACKS, tmp_path / "stacks")
    shutil.copytree(REPOSITORY / "examples", tmp_path / "examples")
    for name, text in files_of(page).items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pages_with(sessions_of)
def test_a_command_prints_what_the_page_shows(page, folder):
    for command, shown in sessions_of(page):
        program, *arguments = shlex.split(command)
        assert program == "gangplan"
        printed = CliRunner().invoke(main, arguments, catch_exceptions=False).output
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(shown, printed, flags), f"$ {command}\n{printed}"


@pages_with(files_of)
def test_a_spec_has_no_errors_or_warnings_but_those_that_the_page_shows(page, folder):
    shown = "".join(output for _, output in sessions_of(page))
    for name, text in files_of(page).items():
        if re.search(r"(?m)^(apiVersion: gangplan/|extends:)", text):
            findings = [each for each in gangplan.check(name) if each.severity != "info"]
            assert [str(each) for each in findings if f"[{each.rule}]" not in shown] == [], name


@pages_with(lambda page: blocks(page, "python"))
def test_python_runs(page, folder):
    shutil.copy(STACKS / "base.yaml", folder)
    shutil.copy(STACKS / "prod.yaml", folder)
    shutil.copytree(STACKS / "ray", folder / "ray")
    for block in blocks(page, "python"):
        resources = run(lambda block=block: exec(block, {}))
        assert resources or "assert" in block, "an example either deploys something or checks itself"


@pytest.mark.parametrize(
    "page", [*PAGES, *(REPOSITORY / "docs" / "reference").glob("*.md")], ids=lambda page: page.stem
)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text())
            assert anchor in {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
