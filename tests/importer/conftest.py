from functools import partial

import pytest

from tests.harness.skipping import pytest_runtest_call, pytest_runtest_setup  # noqa: F401 (pytest finds hooks by name)
from tests.importer.running import run_import


@pytest.fixture
def imported(tmp_path):
    return partial(run_import, tmp_path)
