import pytest

from tests.harness.helm_cli import HELMS, Helm
from tests.harness.skipping import pytest_runtest_call, pytest_runtest_setup  # noqa: F401 (pytest finds hooks by name)


@pytest.fixture(params=HELMS)
def helm(request, tmp_path):
    """With no cluster."""
    return Helm(request.param, tmp_path / "helm")
