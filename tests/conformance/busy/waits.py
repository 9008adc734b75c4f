"""Clusters in which jobs wait. Each seed aims at one cause; what it adds by chance brings others, or none."""

import random

from tests.conformance.busy.world import NODE, Job, Queue, World, racks

NAMESPACES = ("default", "speech", "vision")


def waiting_world(scheduler, seed):
    chance = random.Random(f"{scheduler} {seed}")
    aims = _AIMS | _OWN_AIMS[scheduler]
    chosen = [list(aims)[seed % len(aims)]]
    if chance.random() < 0.4:
        chosen.append(chance.choice([each for each in aims if each not in chosen]))
    world = World(scheduler, racks(*chance.choice([(1, 2), (2, 1), (2, 2), (2, 2), (3, 1), (2, 3)])))
    _add_queues(world, chance, is_tree="queue-share" not in chosen and chance.random() < 0.4)
    if scheduler == "volcano":
        _configure_volcano(world, chance, by_weight="queue-share" in chosen)
    _vary_nodes(world, chance)
    _add_holders(world, chance, chance.randint(1, 3))
    job = _arrival(world, chance, "train", "a")
    for name, aim in aims.items():
        if name in chosen:
            aim(world, chance, job)
    if job.in_rack and job.owner in ("Job", "Deployment") and scheduler == "volcano":
        job.owner = "VolcanoJob"
    world.jobs.append(job)
    if chance.random() < 0.25:
        world.jobs.append(_arrival(world, chance, "tune", chance.choice(world.leaves)))
    return world


def _add_queues(world, chance, is_tree):
    share = world.gpus // 4
    if is_tree:
        world.queues["org"] = Queue("org", deserved=3 * share)
    for name in "abc":
        parent = "org" if is_tree and name != "c" else ""
        world.queues[name] = Queue(name, parent, share, weight=chance.choice([1, 1, 2, 3]))


def _configure_volcano(world, chance, by_weight):
    if "org" in world.queues:
        shares = {"name": "capacity", "enableHierarchy": True}
    else:
        shares = {"name": "proportion" if by_weight or chance.random() < 0.5 else "capacity"}
    scoring = chance.choice(["binpack", "nodeorder"])
    overcommit = ["overcommit"] if chance.random() < 0.3 else []
    first, second = (
        ["priority", "gang", "conformance"],
        [*overcommit, "predicates", scoring, "network-topology-aware"],
    )
    world.tiers = [[{"name": name} for name in first], [*({"name": name} for name in second), shares]]
    world.actions = chance.choice(["enqueue, allocate, backfill", "enqueue, allocate, backfill", "allocate, backfill"])


def _vary_nodes(world, chance):
    for node in world.nodes[1:]:
        node.model = chance.choice(["h100", "h100", "a100"])
        node.tainted, node.cordoned = chance.random() < 0.1, chance.random() < 0.1


def _holder(world, chance, **settings):
    """Some belong to another scheduler. On KAI most cannot be preempted, or nothing would wait for long."""
    priorities = ["build", "build", "inference", "train"] if world.scheduler == "kai" else ["low", "train", "high"]
    settings = {
        "queue": chance.choice([*world.leaves, *world.leaves, None]),
        "priority": chance.choice(priorities),
        "namespace": chance.choice(NAMESPACES[:2]),
    } | settings
    return Job(f"job{len(world.jobs)}", **settings)


def _add_holders(world, chance, count):
    for _ in range(count):
        phase = "Succeeded" if chance.random() < 0.2 else "Running"
        job = _holder(world, chance, pods=chance.randint(1, 2), gpus=chance.choice([1, 1, 2, 4]), phase=phase)
        world.run(job, chance.sample(world.nodes, len(world.nodes)))


def _arrival(world, chance, name, queue):
    owners = ["Job", "Deployment", *(["VolcanoJob"] * 2 if world.scheduler == "volcano" else [])]
    job = Job(name, queue, chance.randint(1, 3), chance.choice([1, 2, 2, 4]), chance.choice([1, 4]))
    job.owner = chance.choice(owners) if chance.random() < 0.4 else None
    job.namespace = chance.choice(NAMESPACES[:2])
    job.priority = chance.choice(["low", "train", "train", "high"])
    job.tolerates = chance.random() < 0.2
    job.model = "h100" if chance.random() < 0.2 else None
    job.minimum = job.pods - 1 if job.pods > 2 and chance.random() < 0.3 else None
    return job


def _need(job):
    return job.gpus * (1 if job.owner == "Deployment" else job.minimum or job.pods)


def _missing_queue(world, chance, job):
    job.queue = "nowhere"


def _closed_queue(world, chance, job):
    world.queues["a"].closed = True


def _blocked(world, chance, job):
    way = chance.choice(["gate", "suspend", "quota"])
    job.gated, job.suspended = way == "gate", way == "suspend"
    if way != "gate":
        job.owner = "Job" if job.suspended else job.owner or "Job"
    if way == "quota":
        job.namespace, world.gpu_quotas["vision"] = "vision", _need(job) - 1


def _incomplete(world, chance, job):
    if not (job.suspended or world.gpu_quotas):
        job.owner, job.minimum = None, job.pods + 1


def _no_eligible_node(world, chance, job):
    way = chance.choice(["selector", "taint", "cordon", "size", "rack"])
    if way == "selector":
        job.model = "b200"
    elif way == "size":
        job.cpus = NODE["cpus"] + 8
    elif way == "rack":
        job.in_rack, job.gpus, job.minimum = True, 8, None
        job.pods = sum(node.rack == "r0" for node in world.nodes) + 1
    else:
        job.tolerates, job.pods, job.gpus, job.minimum = False, 2, 8, None
        for node in world.nodes[chance.randint(0, 1) :]:
            setattr(node, {"taint": "tainted", "cordon": "cordoned"}[way], True)


def _limit(world, chance, job):
    queue = world.queues[chance.choice(["a", world.queues["a"].parent or "a"])]
    world.run(_holder(world, chance, queue=chance.choice("ab") if queue.name == "org" else "a", gpus=2), world.nodes)
    queue.limit = max(world.held(queue.name) + _need(job) - chance.randint(1, 2), 1)
    for each in world.queues.values():
        if queue.name in (each.name, each.parent):
            each.deserved = min(each.deserved, queue.limit if each is queue else queue.limit // 2)


def _quota(world, chance, job):
    job.priority = chance.choice(["build", "inference"])
    world.run(_holder(world, chance, queue="a", priority="build", gpus=2), world.nodes)
    world.queues["a"].deserved = chance.choice([_need(job) + 1, _need(job) - 1])


def _reserved(world, chance, job):
    other = world.queues["c"]
    other.guarantee = other.deserved = world.gpus - world.held("a") - _need(job) + 1
    other.guarantee = other.deserved = max(other.guarantee, 1)


def _share(world, chance, job):
    """Another queue asks for much that it cannot place, which still counts towards its share."""
    world.queues["a"].weight, world.queues["b"].weight = 1, 3
    world.run(_holder(world, chance, queue="a", gpus=world.gpus // 8), world.nodes)
    job.gpus = 4
    world.jobs.append(Job("greedy", "b", len(world.nodes), 8, model="b200"))


def _fill(world, chance, resource, left):
    for node in world.nodes:
        if (amount := world.free(node)[resource] - left(node)) > 0:
            world.run(_holder(world, chance, **{"gpus": 0, resource: amount}), [node])


def _full(world, chance, job):
    resource = chance.choice(["gpus", "gpus", "cpus", "gibs"])
    setattr(job, resource, max(getattr(job, resource), 2))
    _fill(world, chance, resource, lambda node: int(node is world.nodes[0]))


def _fragmented(world, chance, job):
    job.minimum = None
    if world.nodes[1].rack == "r0" != world.nodes[-1].rack and chance.random() < 0.6:
        job.in_rack, job.pods, job.gpus = True, 2, 8
        _fill(world, chance, "gpus", lambda node: 8 if node.name.endswith("-0") else 7)
    else:
        job.pods, job.gpus = 1, chance.choice([4, 8])
        _fill(world, chance, "gpus", lambda node: job.gpus - 1)


# In the order in which they apply: those that size a queue by the job come after those that shape the job.
_AIMS = {
    "no-eligible-node": _no_eligible_node,
    "fragmented": _fragmented,
    "no-capacity": _full,
    "blocked": _blocked,
    "gang-incomplete": _incomplete,
    "queue-limit": _limit,
    "queue-missing": _missing_queue,
}
_OWN_AIMS = {
    "volcano": {"queue-share": _share, "reserved": _reserved, "queue-closed": _closed_queue},
    "kai": {"queue-quota": _quota},
}
