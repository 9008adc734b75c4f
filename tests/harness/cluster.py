"""A throw-away cluster: the control plane, upstream's CRDs, and stand-ins for what does not run."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.harness import crds
from tests.harness.api import Api, Object
from tests.harness.control_plane import ControlPlane, start_control_plane
from tests.harness.stand_ins import StandIn, create_builtin_queues, run_in_background
from tests.harness.upstream import NEWEST, Release


class Cluster:
    def __init__(self, control_plane: ControlPlane, stand_ins: StandIn) -> None:
        self.endpoint = control_plane.endpoint
        self.api = Api(self.endpoint)
        self._controller_manager = control_plane.controller_manager
        self._stand_ins = stand_ins

    def use_crds(self, *releases: Release) -> None:
        """Replaces the CRDs of each release's project, which deletes all objects of those kinds."""
        for release in releases:
            crds.install(self.api, release)
            if release.project == "volcano" and StandIn.VOLCANO_SCHEDULER in self._stand_ins:
                create_builtin_queues(self.api)
        # The garbage collector looks for new kinds only every 30 seconds, and Pulumi's deletes would wait for it.
        self._controller_manager.restart()

    def create_namespaces(self, objects: Iterable[Object]) -> None:
        """Creates the namespaces that the objects are in, as gangplan leaves that to the cluster's owner."""
        for name in {obj["metadata"].get("namespace") for obj in objects} - {None}:
            self.api.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})


@contextmanager
def start_cluster(
    folder: Path, releases: tuple[Release, ...] = NEWEST, stand_ins: StandIn = StandIn.ALL
) -> Iterator[Cluster]:
    """Keeps data and logs in `folder`, and stops every process on the way out."""
    with start_control_plane(folder) as control_plane:
        cluster = Cluster(control_plane, stand_ins)
        cluster.use_crds(*releases)
        with run_in_background(cluster.api, stand_ins):
            yield cluster
