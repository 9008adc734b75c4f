"""A test cluster on which the real schedulers place pods on fake nodes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.harness import crds, programs
from tests.harness.api import ApiError, Object
from tests.harness.cluster import Cluster, start_cluster
from tests.harness.stand_ins import VOLCANO_QUEUE, StandIn
from tests.harness.upstream import KAI, KUBERAY, VOLCANO, Release
from tests.harness.waiting import wait_until

VOLCANO_POD_GROUP = ("scheduling.volcano.sh/v1beta1", "PodGroup")
KAI_POD_GROUP = ("scheduling.run.ai/v2alpha2", "PodGroup")
KAI_PRIORITIES = {"train": 50, "build-preemptible": 75, "build": 100, "inference": 125}  # its chart installs these

_QUIET_CYCLES = 4
# The programs do not start without these kinds, whose CRDs we may not have.
_WATCHED = [("ray.io/v1", "RayService"), ("bus.volcano.sh/v1alpha1", "Command"), ("batch.volcano.sh/v1alpha1", "Job")]
# Owners come before what they own.
_WORKLOADS = [
    "/apis/ray.io/v1/namespaces/{}/rayservices",
    "/apis/ray.io/v1/namespaces/{}/rayjobs",
    "/apis/ray.io/v1/namespaces/{}/rayclusters",
    "/apis/batch.volcano.sh/v1alpha1/namespaces/{}/jobs",
    "/apis/apps/v1/namespaces/{}/deployments",
    "/apis/apps/v1/namespaces/{}/replicasets",
    "/api/v1/namespaces/{}/pods",
    "/apis/scheduling.volcano.sh/v1beta1/namespaces/{}/podgroups",
    "/apis/scheduling.run.ai/v2alpha2/namespaces/{}/podgroups",
    "/apis/scheduling.run.ai/v1alpha2/namespaces/{}/bindrequests",
    "/apis/resource.k8s.io/v1/namespaces/{}/resourceclaims",
    "/api/v1/namespaces/{}/services",
]
_SETTINGS = [
    "/api/v1/namespaces/default/events",
    "/apis/admissionregistration.k8s.io/v1beta1/mutatingadmissionpolicybindings",
    "/apis/admissionregistration.k8s.io/v1beta1/mutatingadmissionpolicies",
    "/apis/coordination.k8s.io/v1/namespaces/volcano-system/leases",
    "/apis/scheduling.volcano.sh/v1beta1/queues",
    "/apis/topology.volcano.sh/v1alpha1/hypernodes",
    "/apis/scheduling.run.ai/v2/queues",
    "/apis/kai.scheduler/v1alpha1/topologies",
    "/apis/resource.k8s.io/v1/deviceclasses",
    "/apis/resource.k8s.io/v1/resourceslices",
    "/api/v1/nodes",
]


class Testbed:
    """What `start` runs is stopped, and what was applied is deleted, when `fresh_testbed` ends."""

    __test__ = False

    def __init__(self, cluster: Cluster, volcano: Release, running: ExitStack) -> None:
        self.cluster, self.api, self.volcano = cluster, cluster.api, volcano
        self.start = running.enter_context
        self.schedulers: list[programs.Scheduler] = []
        self._running = running

    def add_crds(self, release: Release) -> None:
        """Serves a further operator's kinds until the test ends."""
        self.cluster.use_crds(release)
        self._running.callback(crds.remove, self.api, release.project)

    def serve(self, api_version: str, kind: str) -> None:
        """A kind whose CRD we do not have."""
        _serve_without_schema(self.cluster, api_version, kind)

    def start_kai(self, args: Sequence[str] = ()) -> None:
        for name, value in KAI_PRIORITIES.items():
            self.api.apply(priority_class(name, value))
        self.start(programs.kai_controller(self.cluster, "podgrouper"))
        self.start(programs.kai_controller(self.cluster, "binder"))
        self.schedulers.append(self.start(programs.kai_scheduler(self.cluster, args)))

    def apply(self, objects: Iterable[Object]) -> None:
        """In order. Nodes keep their status, and a Deployment of Volcano's scheduler really runs."""
        for obj in objects:
            self.api.create(obj) if obj["kind"] == "Node" else self.api.apply(obj)
            if obj["kind"] == "Deployment" and obj["metadata"].get("namespace") == "volcano-system":
                self.schedulers.append(self.start(programs.volcano_scheduler(self.cluster, self.volcano, obj)))

    def wait_until_queues_open(self) -> None:
        def states() -> set[str]:
            return {queue.get("status", {}).get("state") for queue in self.api.list_objects(*VOLCANO_QUEUE)}

        wait_until(lambda: states() == {"Open"}, "the queues are open")

    def pods(self, prefix: str = "") -> list[Object]:
        pods = self.api.list_objects("v1", "Pod", "default")
        return [pod for pod in pods if pod["metadata"]["name"].startswith(prefix)]

    def pod_groups(self) -> list[Object]:
        return [*self.api.list_objects(*VOLCANO_POD_GROUP), *self.api.list_objects(*KAI_POD_GROUP)]

    def nodes_of(self, prefix: str = "") -> list[str]:
        """One name for each pod that is bound."""
        return sorted(pod["spec"]["nodeName"] for pod in self.pods(prefix) if "nodeName" in pod["spec"])

    def wait_until_bound(self, prefix: str, count: int) -> list[str]:
        wait_until(lambda: len(self.nodes_of(prefix)) >= count, f"{count} pods named {prefix}* are bound")
        return self.nodes_of(prefix)

    def settle(self, unless: Callable[[], bool] = lambda: False) -> None:
        """Waits until every scheduler has gone several cycles with no change, so that what is pending stays so."""
        before = None
        while not unless() and (now := self._progress()) != before:
            before = now
            self._wait_for_cycles()

    def remove_workloads(self, namespace: str = "default") -> None:
        paths = [path.format(namespace) for path in _WORKLOADS]

        def remove_what_is_left() -> bool:
            left = [path for path in paths if self.api.request("GET", path)["items"]]
            for path in left:
                self.api.request("DELETE", path, query={"gracePeriodSeconds": "0"})
            return not left

        wait_until(remove_what_is_left, "the workloads are gone")

    def clear(self) -> None:
        for kind in (("ray.io/v1", "RayJob"), ("ray.io/v1", "RayService"), ("resource.k8s.io/v1", "ResourceClaim")):
            for held in self.api.list_objects(*kind):  # no controller is left to let go of it
                self.api.patch(held, {"metadata": {"finalizers": None}})
        for namespace in ("default", "volcano-system"):
            self.remove_workloads(namespace)
        for path in _SETTINGS:
            self.api.request("DELETE", path)
        for each in self.api.list_objects("scheduling.k8s.io/v1", "PriorityClass"):
            if not each["metadata"]["name"].startswith("system-"):
                self.api.delete(each)

    def _wait_for_cycles(self) -> None:
        goals = {scheduler: scheduler.cycles() + _QUIET_CYCLES for scheduler in self.schedulers}
        wait_until(lambda: all(each.cycles() >= goal for each, goal in goals.items()), "the schedulers go on", 300)

    def _progress(self) -> Sequence[object]:
        return [
            *((pod["metadata"]["uid"], pod["spec"].get("nodeName")) for pod in self.pods()),
            *((group["metadata"]["uid"], group.get("status", {}).get("phase")) for group in self.pod_groups()),
            len(self.api.list_objects("scheduling.run.ai/v1alpha2", "BindRequest")),
        ]


def priority_class(name: str, value: int) -> Object:
    return {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": name}, "value": value}


@contextmanager
def start_testbed_cluster(folder: Path, volcano: Release, stand_ins: StandIn = StandIn.KUBELET) -> Iterator[Cluster]:
    """With the CRDs that we have for that release's minor line."""
    line = volcano.version.rpartition(".")[0]
    nearest = next(release for release in VOLCANO if release.version.startswith(f"{line}."))
    with start_cluster(folder, (nearest, KAI[-1], KUBERAY[-1]), stand_ins) as cluster:
        cluster.api.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "volcano-system"}})
        for api_version, kind in _WATCHED:
            _serve_without_schema(cluster, api_version, kind)
        yield cluster


@contextmanager
def fresh_testbed(cluster: Cluster, volcano: Release) -> Iterator[Testbed]:
    running = ExitStack()
    testbed = Testbed(cluster, volcano, running)
    running.callback(testbed.clear)
    with running:
        yield testbed


def _serve_without_schema(cluster: Cluster, api_version: str, kind: str) -> None:
    def is_served() -> bool:
        try:
            cluster.api.list_objects(api_version, kind)
        except ApiError:
            return False
        return True

    if is_served():
        return
    (group, version), plural = api_version.split("/"), f"{kind.lower()}s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    status = {"subresources": {"status": {}}}  # a controller writes there
    spec = {
        "group": group,
        "scope": "Namespaced",
        "names": {"kind": kind, "plural": plural},
        "versions": [{"name": version, "served": True, "storage": True, "schema": schema, **status}],
    }
    header = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
    cluster.api.create({**header, "metadata": {"name": f"{plural}.{group}"}, "spec": spec})
    wait_until(is_served, f"{kind} is served")
