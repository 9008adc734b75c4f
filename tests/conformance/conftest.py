import functools
from contextlib import ExitStack

import pytest

from tests.conformance.busy.stage import RELEASES, start_stage
from tests.conformance.releases import NEWEST_VOLCANO, VOLCANO_RELEASES
from tests.harness.skipping import pytest_runtest_call, pytest_runtest_setup  # noqa: F401 (pytest finds hooks by name)
from tests.harness.testbed import fresh_testbed, start_testbed_cluster
from tests.harness.upstream import KAI
from tests.harness.volcano_webhook import upstream_program


@pytest.fixture(scope="package")
def cluster_for(tmp_path_factory):
    """One cluster for each release of Volcano, started when a test first asks for it."""
    with ExitStack() as running:

        @functools.cache
        def started(release):
            return running.enter_context(start_testbed_cluster(tmp_path_factory.mktemp("cluster"), release))

        yield started


@pytest.fixture(params=VOLCANO_RELEASES, ids=str)
def volcano(request, cluster_for):
    """An empty testbed, for each release of Volcano."""
    upstream_program("vc-scheduler", request.param)
    with fresh_testbed(cluster_for(request.param), request.param) as testbed:
        yield testbed
    logs = (scheduler.server.log.read_text().splitlines() for scheduler in testbed.schedulers)
    assert not [line for log in logs for line in log if "is forbidden" in line], "the rendered role lacks a grant"


@pytest.fixture
def kai(cluster_for):
    upstream_program("scheduler", KAI[-1])
    with fresh_testbed(cluster_for(NEWEST_VOLCANO), NEWEST_VOLCANO) as testbed:
        yield testbed


@pytest.fixture(scope="module", params=RELEASES.values(), ids=str)
def release(request):
    """The newest release of each scheduler."""
    return request.param


@pytest.fixture(scope="module")
def stage(release, tmp_path_factory):
    """A busy cluster's scheduler, without the controllers that own its pods."""
    with start_stage(tmp_path_factory.mktemp("stage"), release.project, has_owners=False) as stage:
        yield stage
