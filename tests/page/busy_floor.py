"""A made-up dump with a bit of everything that the page draws. The picture in the README is of this one."""

import random
from datetime import UTC, datetime, timedelta

GPU, VOLCANO = "nvidia.com/gpu", "scheduling.volcano.sh/v1beta1"
NOW = datetime(2026, 3, 2, 9, tzinfo=UTC)
CONF = """actions: allocate, backfill
tiers:
- plugins: [{name: priority}, {name: gang}]
- plugins: [{name: predicates}, {name: capacity, enableHierarchy: true}, {name: network-topology-aware}]
"""
RACKS, NODES_IN_RACK = 10, 8
QUEUES = {  # parent, guarantee, deserved, limit
    "research": ("root", 128, 448, None),
    "language": ("research", 96, 256, None),
    "vision": ("research", 32, 128, 256),
    "speech": ("research", None, 64, 192),
    "serving": ("root", 64, 128, 192),
    "notebooks": ("root", None, 16, 24),
}


def made(api_version, kind, name, metadata=None, minutes_old=0, **body):
    created = (NOW - timedelta(minutes=minutes_old)).strftime("%Y-%m-%dT%H:%M:%SZ")
    metadata = {"name": name, "creationTimestamp": created, **(metadata or {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **body}


def gang(name, queue, gpus, nodes, minutes_old, **spec):
    """With a pod on each of the nodes. None stands for a pod that waits."""
    phase, amounts = "Running" if nodes[0] else "Pending", {"cpu": "8", "memory": "64Gi", GPU: str(gpus)}
    spec |= {"queue": queue, "minMember": len(nodes)}
    yield made(VOLCANO, "PodGroup", name, {"namespace": queue}, minutes_old, spec=spec, status={"phase": phase})
    metadata = {"namespace": queue, "annotations": {"scheduling.k8s.io/group-name": name}}
    main = {"name": "main", "resources": {"limits": amounts}, "env": [{"name": "API_TOKEN", "value": "hunter2"}]}
    for index, node in enumerate(nodes):
        pod = {"schedulerName": "volcano", "containers": [main], **({"nodeName": node} if node else {})}
        yield made("v1", "Pod", f"{name}-{index}", metadata, minutes_old, spec=pod, status={"phase": phase})


def hypernode(name, tier, level, members):
    spec = {"tier": tier, "tierName": level, "members": members}
    return made("topology.volcano.sh/v1alpha1", "HyperNode", name, spec=spec)


def set_up():
    data = {"volcano-scheduler.conf": CONF}
    yield made("v1", "ConfigMap", "volcano-scheduler-configmap", {"namespace": "volcano-system"}, data=data)
    for name, (parent, guarantee, deserved, limit) in QUEUES.items():
        spec = {"parent": parent, "deserved": {GPU: str(deserved)}}
        spec |= {"guarantee": {"resource": {GPU: str(guarantee)}}} if guarantee else {}
        spec |= {"capability": {GPU: str(limit)}} if limit else {}
        yield made(VOLCANO, "Queue", name, spec=spec, status={"state": "Open"})
    for spine, racks in enumerate((range(5), range(5, RACKS))):
        members = [{"type": "HyperNode", "selector": {"exactMatch": {"name": f"r{rack}"}}} for rack in racks]
        yield hypernode(f"spine-{spine}", 2, "spine", members)
    for rack in range(RACKS):
        selector = {"labelMatch": {"matchLabels": {"rack": f"r{rack}"}}}
        yield hypernode(f"r{rack}", 1, "rack", [{"type": "Node", "selector": selector}])
        for name in nodes_of(rack):
            status = {"allocatable": {"cpu": "96", "memory": "1Ti", "pods": "110", GPU: "8"}}
            spec = {"unschedulable": name == "r8-7"}
            yield made("v1", "Node", name, {"labels": {"rack": f"r{rack}"}}, spec=spec, status=status)


def nodes_of(rack):
    return [f"r{rack}-{index}" for index in range(NODES_IN_RACK)]


def running():
    yield from gang("pretrain-70b", "language", 8, [*nodes_of(0), *nodes_of(1), *nodes_of(2)], 4300)
    yield from gang("diffusion-xl", "vision", 8, nodes_of(5), 1500)
    yield from gang("asr-large", "speech", 8, nodes_of(6)[:6], 700)
    yield from gang("notebook-lab", "notebooks", 1, ["r3-2"], 9000)
    yield from gang("notebook-demo", "notebooks", 2, ["r3-5"], 2900)
    yield from gang("notebook-large", "notebooks", 8, ["r6-6", "r9-7"], 200)
    chance, small = random.Random(4), {"serving": "chat", "vision": "detect", "speech": "tts", "language": "eval"}
    for number, node in enumerate([*nodes_of(4), *nodes_of(7), *nodes_of(8)[:7], *nodes_of(9)[:7]]):
        for slot, gpus in enumerate(chance.choice([(8,), (4, 4), (4, 2), (4, 2, 2), (4,), (2, 4, 1)])):
            queue = chance.choice(["serving", *small])
            yield from gang(f"{small[queue]}-{number}{'abc'[slot]}", queue, gpus, [node], chance.randrange(9, 3000))


def waiting():
    in_a_rack = {"networkTopology": {"mode": "hard", "highestTierAllowed": 1}}
    yield from gang("finetune-13b", "language", 8, [None] * 8, 185, **in_a_rack)
    yield from gang("video-moe", "vision", 8, [None] * 10, 95, **in_a_rack)
    yield from gang("notebook-new", "notebooks", 8, [None], 12)


def dump():
    return {"apiVersion": "v1", "items": [*set_up(), *running(), *waiting()], "kind": "List"}
