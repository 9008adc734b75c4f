import gc

import pytest

from tests.harness.skipping import pytest_runtest_call, pytest_runtest_setup  # noqa: F401 (pytest finds hooks by name)


@pytest.fixture(autouse=True)
def collect_garbage():
    """The command line turns the collector off, and many tests run it in this process."""
    gc.enable()
