"""Puts one world after another on a real control plane, with real controllers."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

from tests.conformance.busy.manifests import CONF_KEY
from tests.conformance.busy.waits import NAMESPACES
from tests.harness import programs
from tests.harness.api import ApiError, BusyApi
from tests.harness.stand_ins import VOLCANO_QUEUE, StandIn
from tests.harness.testbed import KAI_POD_GROUP, VOLCANO_POD_GROUP, start_testbed_cluster
from tests.harness.upstream import KAI, VOLCANO
from tests.harness.waiting import wait_until

RELEASES = {str(each): each for each in (VOLCANO[-1], KAI[-1])}

_POD = ("v1", "Pod")
_OWNERS = [("apps/v1", "Deployment"), ("apps/v1", "ReplicaSet"), ("batch/v1", "Job")]
_VOLCANO_JOB = ("batch.volcano.sh/v1alpha1", "Job")
_COMMON = [_POD, ("v1", "ResourceQuota"), ("v1", "Node")]
# Owners come before what they own.
_KINDS = {
    "volcano": [
        *_OWNERS,
        _VOLCANO_JOB,
        *_COMMON,
        VOLCANO_POD_GROUP,
        VOLCANO_QUEUE,
        ("topology.volcano.sh/v1alpha1", "HyperNode"),
    ],
    "kai": [
        *_OWNERS,
        *_COMMON,
        KAI_POD_GROUP,
        ("scheduling.run.ai/v2", "Queue"),
        ("kai.scheduler/v1alpha1", "Topology"),
    ],
}
_BIND_REQUEST = ("scheduling.run.ai/v1alpha2", "BindRequest")
_PERIOD = "--schedule-period=200ms"
_QUIET_CYCLES = 3
_AT_ONCE = 12
_MOST_ROUNDS = 20
_CONTROLLERS_PATIENCE = 4


class Stage:
    def __init__(self, cluster, api, scheduler):
        self.cluster, self.api, self.scheduler = cluster, api, scheduler
        self._pod_group = KAI_POD_GROUP if scheduler == "kai" else VOLCANO_POD_GROUP
        self._kept = {}
        self._running = None

    @contextmanager
    def holding(self, objects):
        """No scheduler runs yet, so none sees half of a world."""
        try:
            settings, pods = ([obj for obj in objects if _stage_of(obj) == each] for each in (0, 1))
            for batch in (settings, pods):
                self._each(self.create, batch)
            for obj in (each for each in objects if _stage_of(each) == 2):
                self.create(obj)
            yield
        finally:
            self._clear()

    @contextmanager
    def scheduling(self):
        if self.scheduler == "kai":
            program = programs.kai_scheduler(self.cluster, [_PERIOD, "--v=1"])
        else:
            conf = self._kept["volcano-scheduler-configmap"]["data"][CONF_KEY]
            program = programs.volcano_scheduler_with(self.cluster, VOLCANO[-1], conf, [_PERIOD])
        with program as self._running:
            yield

    def create(self, obj):
        name = obj["metadata"]["name"]
        if obj["kind"] in ("PriorityClass", "ConfigMap"):  # every world has the same names
            if self._kept.get(name, {}).get("data", name in self._kept) != obj.get("data", True):
                self._kept[name] = self.api.apply(obj)
            return
        made = self.api.create(obj)
        if obj["kind"] == "ResourceQuota":
            key = ("v1", "ResourceQuota", name, obj["metadata"]["namespace"])
            wait_until(lambda: self.api.get(*key)["status"], "the quota is in force")
        elif any(made.get("status", {}).get(key) != value for key, value in obj.get("status", {}).items()):
            self.api.patch(obj, {"status": obj["status"]}, subresource="status")

    def dump(self):
        objects = (obj for listed in self._each(self._list, _KINDS[self.scheduler]) for obj in listed)
        return [*self._kept.values(), *objects]

    def pods(self):
        return self._list(_POD)

    def pod_groups(self):
        return self._list(self._pod_group)

    def remove(self, name):
        """A job, with all that was made for it."""
        kinds = [kind for kind in _KINDS[self.scheduler] if kind in (*_OWNERS, _VOLCANO_JOB, _POD, self._pod_group)]

        def is_gone():
            found = [
                obj
                for listed in self._each(self._list, kinds)
                for obj in listed
                if name in (job_name(obj), obj["metadata"]["name"])
            ]
            for obj in found:
                with suppress(ApiError):  # the garbage collector may have been first
                    self.api.delete(obj)
            return not found

        wait_until(is_gone, f"{name} is gone")

    def settle_with(self, world):
        """Also waits for the controllers, which may be slower than the scheduler."""
        if owned := [job for job in world.jobs if job.owner]:
            self.settle(lambda pods: all(self._is_made(job, pods) for job in owned), patience=_CONTROLLERS_PATIENCE)
        assert self.settle(patience=2 if owned else 1)

    def _is_made(self, job, pods):
        own = [pod for pod in pods if job_name(pod) == job.name]
        groups = [group for group in self.pod_groups() if job_name(group) == job.name]
        if job.owner == "VolcanoJob" and groups and groups[0].get("status", {}).get("phase") == "Pending":
            return True
        is_joined = all(
            {"pod-group-name", "scheduling.k8s.io/group-name"} & set(pod["metadata"].get("annotations", ()))
            for pod in own
        )
        return len(own) >= job.pods and is_joined

    def evicting_actions(self):
        """By the events on this world's PodGroups."""
        groups = {group["metadata"]["uid"] for group in self._list(self._pod_group)}
        events = self.api.request("GET", "/api/v1/events", query={"fieldSelector": "reason=Evict"})["items"]
        ours = (event for event in events if event["involvedObject"]["uid"] in groups)
        return sorted(
            {each["metadata"].get("annotations", {}).get("evictor-action-type", each["message"]) for each in ours}
        )

    def settle(self, until=lambda pods: False, patience=1):
        """Returns once `until` holds, or nothing has changed for several cycles. False if that never happens."""
        before, quiet = None, 0
        for _ in range(_MOST_ROUNDS * patience):
            pods = self._run_bound_pods()
            now = self._progress(pods)
            quiet = quiet + 1 if now == before else 0
            if until(pods) or quiet >= patience:
                return True
            before = now
            self._wait_for_cycles()
        return False

    def _run_bound_pods(self):
        pods = self.pods()
        for pod in pods:
            if "nodeName" in pod["spec"] and pod["status"]["phase"] == "Pending":
                with suppress(ApiError):  # it may be gone
                    self.api.patch(pod, {"status": {"phase": "Running"}}, subresource="status")
        return pods

    def _progress(self, pods):
        groups = self._list(self._pod_group)
        requests = self._list(_BIND_REQUEST) if self.scheduler == "kai" else []
        is_binding = any(each.get("status", {}).get("phase") != "Succeeded" for each in requests)
        return [
            *(
                (pod["metadata"]["uid"], pod["spec"].get("nodeName"), pod["metadata"].get("annotations"))
                for pod in pods
            ),
            *((group["metadata"]["uid"], group.get("status", {}).get("phase")) for group in groups),
            is_binding and time.monotonic(),
        ]

    def _wait_for_cycles(self):
        goal = self._running.cycles() + _QUIET_CYCLES
        wait_until(lambda: self._running.cycles() >= goal, "the scheduler goes on")

    def _clear(self):
        """Pods are looked for last too, as a controller may not have seen at once that their owner is gone."""
        kinds = [*_KINDS[self.scheduler], _BIND_REQUEST]

        def is_empty():
            listed = zip(kinds, self._each(self._list, kinds), strict=True)
            places = {(*kind, obj["metadata"].get("namespace")) for kind, objects in listed for obj in objects}
            self._each(lambda place: self.api.delete_all(*place), places)
            kinds[:] = [_POD, self._pod_group]
            return not places

        wait_until(is_empty, "the world is gone")

    def _each(self, request, subjects):
        with ThreadPoolExecutor(max_workers=_AT_ONCE) as pool:
            return list(pool.map(request, subjects))

    def _list(self, kind):
        return self.api.list_objects(*kind)


def job_name(obj):
    """Whatever is made for a job has its name, or that of its owner, before a dash."""
    named = next(iter(obj["metadata"].get("ownerReferences", ())), obj["metadata"])
    return named["name"].partition("-")[0]


def _stage_of(obj):
    """Pods need their priority classes. What has an age is made one by one, so that the ages are in order."""
    return 1 if obj["kind"] == "Pod" else 2 if obj["kind"] in ("PodGroup", "Job", "Deployment") else 0


@contextmanager
def start_stage(folder, scheduler, has_owners=True):
    with ExitStack() as running:
        cluster = running.enter_context(start_testbed_cluster(folder, VOLCANO[-1], StandIn(0)))
        cluster.create_namespaces({"metadata": {"namespace": name}} for name in NAMESPACES)
        if scheduler == "kai":
            running.enter_context(programs.kai_controller(cluster, "binder"))
        if has_owners:
            running.enter_context(programs.kubernetes_controllers(cluster, "job", "resourcequota"))
            if scheduler == "kai":
                running.enter_context(programs.kai_controller(cluster, "podgrouper"))
            else:  # a world says itself which queues are open
                running.enter_context(programs.volcano_controller(cluster, VOLCANO[-1], kinds=("pg", "job")))
        yield Stage(cluster, running.enter_context(closing(BusyApi(cluster.endpoint, _AT_ONCE))), scheduler)
