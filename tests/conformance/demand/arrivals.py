"""Submits a demand to a real scheduler in several orders, as jobs of one pod, and counts what each queue holds."""

import json
from collections import Counter
from contextlib import ExitStack
from itertools import count
from types import SimpleNamespace

from gangplan.plan import plan_value
from tests.conformance.demand.api_stand_in import Store, pod_status, serve
from tests.conformance.demand.trees import spec_of
from tests.conformance.deploying import fake_nodes, rendered
from tests.conformance.releases import NEWEST_VOLCANO
from tests.conformance.workloads import GPU, template
from tests.harness import programs
from tests.harness.testbed import KAI_POD_GROUP, KAI_PRIORITIES, VOLCANO_POD_GROUP, priority_class
from tests.harness.waiting import wait_until

_POD = {"cpu": 1, "memory": "1Gi", GPU: 1}
_REPEATS, _MOST_LOOKS = 2, 10
_PERIOD = "--schedule-period=200ms"
_OPEN = {"status": {"state": "Open"}}


class Arrivals(ExitStack):
    """A pod runs as soon as it is bound, and one that is evicted is made anew, as a controller would."""

    def __init__(self, source, folder):
        super().__init__()
        self._source, self._is_kai, self._store = source, source.startswith("kai"), Store()
        self._cluster = _cluster_at(self.enter_context(serve(self._store, self._on_write, self._is_news)), folder)
        self._running, self._conf, self._numbers = self.enter_context(ExitStack()), None, count()
        self._store.put("priorityclasses", priority_class("train", KAI_PRIORITIES["train"]))
        if self._is_kai:
            self._scheduler = self.enter_context(programs.kai_scheduler(self._cluster, [_PERIOD, "--qps=2000"]))
        else:
            for name, spec in (("root", {}), ("default", {"parent": "root"})):
                head = {"apiVersion": VOLCANO_POD_GROUP[0], "kind": "Queue", "metadata": {"name": name}}
                self._store.put("queues", head | {"spec": {"weight": 1, **spec}} | _OPEN)

    def answer(self, case):
        """All together. Then the last queue leaves and comes back, and then all the others do."""
        plan, demand = plan_value(spec_of(self._source, case)), case["demand"]
        objects, busy = rendered(plan), [name for name, gpus in demand.items() if gpus]
        self._configure(objects)
        queues = [each for each in objects if each["kind"] == "Queue"]
        for queue in queues:
            self._store.put(
                "queues", queue if self._is_kai else queue | {"spec": {"weight": 1} | queue["spec"]} | _OPEN
            )
        self._submit(demand, busy)
        self._wait_for_cycle(2)
        with self._store.lock:  # only now, so that the scheduler sees the whole demand at once
            for node in fake_nodes(plan.cluster.nodes):
                self._store.put("nodes", node)
        outcomes = [self._settle(demand)]
        for late in (busy[-1:], busy[:-1]):
            self._withdraw(late)
            self._wait_for_cycle(2)
            self._submit(demand, late)
            outcomes.append(self._settle(demand))
        self._withdraw(busy)
        for plural, gone in (("nodes", [*self._store.objects["nodes"].values()]), ("queues", queues)):
            for each in gone:
                self._store.delete(plural, each["metadata"]["name"])
        return {"together": outcomes[0], "orders": outcomes[1:]}

    def _configure(self, objects):
        confs = (each["data"]["volcano-scheduler.conf"] for each in objects if each["kind"] == "ConfigMap")
        if (conf := next(confs, None)) != self._conf:
            self._running.close()
            scheduler = programs.volcano_scheduler_with(self._cluster, NEWEST_VOLCANO, conf, [_PERIOD])
            self._conf, self._scheduler = conf, self._running.enter_context(scheduler)

    def _submit(self, demand, queues):
        api_version, kind = KAI_POD_GROUP if self._is_kai else VOLCANO_POD_GROUP
        more = {"priorityClassName": "train"} if self._is_kai else {"minResources": _POD}
        with self._store.lock:
            for queue in Counter({name: demand[name] for name in queues}).elements():
                metadata = {"name": f"{queue}-{next(self._numbers)}", "namespace": "default"}
                group = {"metadata": metadata, "spec": {"queue": queue, "minMember": 1, **more}}
                self._store.put("podgroups", {"apiVersion": api_version, "kind": kind, **group})
                self._add_pod(metadata["name"])

    def _add_pod(self, job):
        key, scheduler = (
            ("pod-group-name", "kai-scheduler") if self._is_kai else ("scheduling.k8s.io/group-name", "volcano")
        )
        pod = template(_POD, schedulerName=scheduler) | {
            "apiVersion": "v1",
            "kind": "Pod",
            "status": {"phase": "Pending"},
        }
        pod["spec"]["containers"][0]["resources"]["requests"] = _POD
        metadata = {"name": f"{job}-{next(self._numbers)}", "namespace": "default", "annotations": {key: job}}
        self._store.put("pods", pod | {"metadata": metadata})

    def _withdraw(self, queues):
        with self._store.lock:
            for plural in ("pods", "podgroups"):
                for name in [name for name in self._store.objects[plural] if name.partition("-")[0] in queues]:
                    self._store.delete(plural, name)

    def _is_news(self, method, plural):
        """Whether the scheduler only reports, from a thread of its own."""
        return plural == "events" or (self._is_kai and method in ("PUT", "PATCH"))

    def _on_write(self, method, plural, name, subresource, body):
        known = self._store.objects[plural].get(name)
        if plural == "bindrequests" and method == "POST":
            request = json.loads(body)
            return self._bind(request["spec"]["podName"], request["spec"]["selectedNode"].encode()) and request
        if subresource == "binding":
            return self._bind(name, body) and {"apiVersion": "v1", "kind": "Status", "status": "Success"}
        if known and plural == "pods" and (method == "DELETE" or subresource == "eviction"):
            self._add_pod(name.rpartition("-")[0])
            return self._store.delete("pods", name)
        if known and plural == "podgroups" and method == "PUT":
            return self._store.put(plural, known | {"status": json.loads(body)["status"]})
        if known and plural == "pods" and method == "PUT":
            return self._store.put(plural, known | {"status": known["status"] | pod_status(body)})
        return known

    def _bind(self, name, text):
        node = next((each for each in self._store.objects["nodes"] if each.encode() in text), None)
        if node and (pod := self._store.objects["pods"].get(name)) and "nodeName" not in pod["spec"]:
            return self._store.put(
                "pods", pod | {"spec": pod["spec"] | {"nodeName": node}, "status": {"phase": "Running"}}
            )
        return None

    def _settle(self, demand):
        """What each queue holds. Where evictions never end, the most that it held in the last looks."""
        self._wait_for_cycle(2)
        before, held = None, []
        while (now := self._look()) != before:
            self._wait_for_cycle()
            before, counts = now, Counter(name.partition("-")[0] for name, node in now.items() if node)
            held.append({queue: counts[queue] for queue in demand})
            if held.count(held[-1]) > _REPEATS or len(held) > _MOST_LOOKS:
                return {queue: max(each[queue] for each in held[-_REPEATS:]) for queue in demand} | {"churns": True}
        return held[-1]

    def _look(self):
        return {pod["metadata"]["name"]: pod["spec"].get("nodeName") for pod in self._store.listed("pods")["items"]}

    def _wait_for_cycle(self, begun=3):
        """Of three that begin, the first may have missed the last change, and the second has ended."""
        goal = self._scheduler.cycles() + begun
        wait_until(lambda: self._scheduler.cycles() >= goal, "the scheduler goes on", 300)


def _cluster_at(address, folder):
    """What `programs` needs of a cluster."""

    def write_kubeconfig(path, name):
        entries = {"cluster": {"server": address}, "context": {"cluster": name}}
        config = {f"{key}s": [{"name": name, key: entry}] for key, entry in entries.items()}
        path.write_text(json.dumps({"apiVersion": "v1", "kind": "Config", "current-context": name, **config}))
        return path

    return SimpleNamespace(endpoint=SimpleNamespace(certificate=folder / "none", write_kubeconfig=write_kubeconfig))
