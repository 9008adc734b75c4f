from tests.check.conftest import _in_an_empty_folder  # noqa: F401 (pytest finds fixtures by name)
from tests.harness.skipping import pytest_runtest_call, pytest_runtest_setup  # noqa: F401
