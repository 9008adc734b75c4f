"""Pytest hooks that skip a test when the machine lacks what it needs. With GANGPLAN_REQUIRE_TOOLS=1 it fails."""

import os
from collections.abc import Generator

import pytest

from tests.harness.errors import UnavailableError


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup() -> Generator[None, object, object]:
    return (yield from _skip_if_unavailable())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call() -> Generator[None, object, object]:
    return (yield from _skip_if_unavailable())


def _skip_if_unavailable() -> Generator[None, object, object]:
    try:
        return (yield)
    except UnavailableError as error:
        if os.environ.get("GANGPLAN_REQUIRE_TOOLS") == "1":
            raise
        pytest.skip(str(error))
