"""Pages as the command line writes them, opened in a real Chromium."""

import json

import pytest
from click.testing import CliRunner

from benchmarks.fleet import Fleet
from gangplan.cli import main
from tests.page import busy_floor
from tests.page.chromium import WINDOW, chromium


def written(folder, command, source, *flags):
    """`source` is a path, or what a file is to hold."""
    if isinstance(source, dict):
        (folder / "input.json").write_text(json.dumps(source, indent=1))
        source = folder / "input.json"
    result = CliRunner().invoke(main, [command, str(source), "--format", "html", *flags])
    assert result.exit_code == 0, result.output
    (folder / "page.html").write_text(result.stdout, "utf-8")
    return folder / "page.html"


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def opened(browser):
    """The test fails if the page throws, logs an error or asks for anything but itself."""
    trouble, context = [], browser.new_context(viewport=WINDOW, offline=True)

    def open_page(file, fragment=""):
        tab = context.new_page()
        tab.on("pageerror", trouble.append)
        tab.on("console", lambda message: trouble.append(message.text))
        tab.on("request", lambda request: request.url.startswith(file.as_uri()) or trouble.append(request.url))
        tab.goto(file.as_uri() + fragment)
        return tab

    yield open_page
    context.close()
    assert trouble == []


@pytest.fixture(scope="package")
def busy(tmp_path_factory):
    return written(tmp_path_factory.mktemp("busy"), "why", busy_floor.dump())


@pytest.fixture(scope="package")
def fleet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fleet")
    (folder / "fleet.yaml").write_text(Fleet(1, workloads=120).spec())
    return written(folder, "explain", folder / "fleet.yaml")
