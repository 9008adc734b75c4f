from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from tests.harness import upstream
from tests.harness.cluster import Cluster, start_cluster
from tests.harness.pulumi_cli import Stack
from tests.harness.pulumi_projects import copy_project, pinned_context, write_program


@pytest.fixture
def cluster(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    """A new cluster with the newest CRDs. KubeRay's are so large that they slow every Pulumi run."""
    without_ray = request.node.get_closest_marker("without_ray")
    releases = [each for each in upstream.NEWEST if not (without_ray and each in upstream.KUBERAY)]
    with start_cluster(tmp_path_factory.mktemp("cluster"), releases) as started:
        yield started


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    """One cluster for all tests of a module, for those that leave nothing behind, such as dry runs."""
    with start_cluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture
def project_stack(cluster: Cluster, tmp_path: Path) -> Callable[[str], Stack]:
    """Opens one of the stacks in `stacks/`, on a copy of the project, with the context that it pins."""

    def open_stack(name: str) -> Stack:
        kubeconfig = cluster.endpoint.write_kubeconfig(tmp_path / f"{name}.kubeconfig", pinned_context(name))
        return Stack(copy_project(tmp_path / name), name, kubeconfig)

    return open_stack


@pytest.fixture
def program_stack(cluster: Cluster, tmp_path_factory: pytest.TempPathFactory) -> Callable[[str], Stack]:
    """Opens a stack of a Python program that is given as text."""

    def open_stack(source: str) -> Stack:
        project = write_program(tmp_path_factory.mktemp("program"), source)
        return Stack(project, "test", cluster.endpoint.write_kubeconfig(project / "kubeconfig", "local"))

    return open_stack
