"""The rules about an object's form refuse exactly what the real API server and webhook refuse."""

import pytest

from tests.harness.volcano_webhook import volcano_webhook
from tests.queue_objects import GPU, findings, hypernode, kai_queue, manifest, matching, named, queue, shard, topology
from tests.workloads.kuberay.objects import ray_cluster

REFUSALS = ("field-", "hypernode-refused", "label-", "object-name", "priority-", "quantity-", "queue-", "topology-")


def drf(path, weights):
    return queue("q", {"annotations": {"volcano.sh/hierarchy": path, "volcano.sh/hierarchy-weights": weights}})


def priority_class(name, **fields):
    return manifest("scheduling.k8s.io/v1", "PriorityClass", name, **fields)


OBJECTS = [
    manifest("scheduling.volcano.sh/v1beta1", "Queue", "q"),
    *(queue(name) for name in ("q", "a.b", "A", "a_b")),
    *(queue("q", weight=weight) for weight in (0, -1, 65536, "2", 2.0, 2.5)),
    *(queue("q", priority=priority) for priority in (-1, 2**31)),
    *(queue("q", capability={"cpu": amount}) for amount in (0.5, "0.5", "1e3", "1K", "8 ", "", True, -1)),
    queue("q", capability={GPU: "1500m"}),
    queue("q", dequeueStrategy="fifo"),
    queue("q", state="Open"),
    queue("root", capability={"cpu": 1}),
    *(queue("q", {"labels": labels}) for labels in ({"a": 1}, {"a": "b c"}, {"a/b/c": "d"}, {"a": ""})),
    *(drf(*pair) for pair in (("root/a", "1/2"), ("a/b", "1/0.5"), ("a/b", "1"), ("a", "0"), ("a", "x"), ("a", ""))),
    hypernode("h", 1),
    *(hypernode("h", tier, named("n1")) for tier in (0, -1, "1")),
    *(hypernode("h", 1, named(name)) for name in ("", "Node_1", "n" * 64, "n*")),
    *(hypernode("h", 1, matching(each)) for each in ("", "*", "(?=a)", r"\pL+", "(?P<n>a)", "a{1001}", r"\C", r"\Z")),
    *(
        hypernode("h", 1, member)
        for member in ({"type": "Node"}, {"type": "Node", "selector": {}}, named("n1", "node"))
    ),
    *(topology(*levels) for levels in ([], ["a"], ["a", "a"], ["kubernetes.io/hostname", "a"], ["a b"], [{}])),
    *(kai_queue("q", gpu=(quota, -1)) for quota in (0.5, "8")),
    *(shard("s", args={"v": level}) for level in (4, "4")),
    *(priority_class(name, value=value) for name, value in (("p", 10**9), ("p", 10**9 + 1), ("system-p", 1))),
    *(ray_cluster(gpus=gpus) | {"metadata": {"name": "ray"}} for gpus in (1, 0.5, "1GB")),
]


@pytest.mark.cluster
def test_an_error_is_reported_for_each_refused_object_and_for_no_other(cluster):
    errors = tuple(f"error {start}" for start in REFUSALS)

    def disagreement(obj):
        ours = [each for each in findings(obj) if each.startswith(errors)]
        theirs = cluster.api.rejections([obj])
        return bool(ours) != bool(theirs) and (obj, ours, theirs)

    with volcano_webhook(cluster):
        assert list(filter(None, map(disagreement, OBJECTS))) == []
