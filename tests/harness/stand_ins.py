"""Stands in for the kubelets and for Volcano's programs, as far as a deployment needs them."""

import enum
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http import HTTPStatus

from tests.harness.api import Api, ApiError, Object

VOLCANO_QUEUE = ("scheduling.volcano.sh/v1beta1", "Queue")

# The object or its CRD went away under us, or the server's cache of a new kind is still filling.
_PASSING_ERRORS = {HTTPStatus.NOT_FOUND, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS}


class StandIn(enum.Flag):
    """Leave one out where the real program runs."""

    KUBELET = enum.auto()  # pods turn ready, and their deletion ends
    VOLCANO_CONTROLLER = enum.auto()  # queues turn Open
    VOLCANO_SCHEDULER = enum.auto()  # the queues root and default exist
    ALL = KUBELET | VOLCANO_CONTROLLER | VOLCANO_SCHEDULER


def fake_node(name: str, labels: dict[str, str], allocatable: dict[str, str]) -> Object:
    """A ready Node. Send it with `Api.create`, since an apply drops the status."""
    resources = {"pods": "110", **allocatable}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name, **labels}},
        "status": {"capacity": resources, "allocatable": resources, "conditions": _true("Ready")},
    }


def create_builtin_queues(api: Api) -> None:
    # The scheduler owns these fields, so a deployment that changes them meets the same conflict as on a real cluster.
    api_version, kind = VOLCANO_QUEUE
    for name, reclaimable in (("root", False), ("default", True)):
        spec = {"weight": 1, "reclaimable": reclaimable}
        queue = {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}
        api.apply(queue, manager="vc-scheduler")


@contextmanager
def run_in_background(api: Api, stand_ins: StandIn) -> Iterator[None]:
    chores = {StandIn.KUBELET: _run_pods, StandIn.VOLCANO_CONTROLLER: _open_queues}
    chosen = [chore for stand_in, chore in chores.items() if stand_in in stand_ins]
    stop = threading.Event()
    with ThreadPoolExecutor(max_workers=1) as thread:
        loop = thread.submit(_repeat, api, chosen, stop)
        try:
            yield
        finally:
            stop.set()
        loop.result()  # a stand-in that died fails the test


def _repeat(api: Api, chores: Sequence[Callable[[Api], None]], stop: threading.Event) -> None:
    while not stop.wait(0.25):
        for chore in chores:
            try:
                chore(api)
            except ApiError as error:
                if error.status not in _PASSING_ERRORS:
                    raise


def _run_pods(api: Api) -> None:
    for pod in api.list_objects("v1", "Pod"):
        # kube-scheduler does not run, so its pods start unbound. Those of other schedulers wait to be bound.
        is_placed = "nodeName" in pod["spec"] or pod["spec"]["schedulerName"] == "default-scheduler"
        if "deletionTimestamp" in pod["metadata"]:
            api.delete(pod)
        elif is_placed and pod["status"]["phase"] == "Pending":
            since = {"lastTransitionTime": pod["metadata"]["creationTimestamp"]}
            conditions = _true("PodScheduled", "Initialized", "ContainersReady", "Ready")
            status = {"phase": "Running", "conditions": [each | since for each in conditions]}
            api.patch(pod, {"status": status}, subresource="status")


def _open_queues(api: Api) -> None:
    for queue in api.list_objects(*VOLCANO_QUEUE):
        if not queue.get("status", {}).get("state"):
            api.patch(queue, {"status": {"state": "Open"}}, subresource="status")


def _true(*conditions: str) -> list[Object]:
    return [{"type": condition, "status": "True"} for condition in conditions]
