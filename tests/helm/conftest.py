import pytest

from tests.harness.helm_cli import HELMS, Helm


@pytest.fixture(params=HELMS)
def helm(request, tmp_path):
    """With no cluster."""
    return Helm(request.param, tmp_path / "helm")
