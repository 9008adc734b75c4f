"""Full clusters with one newcomer, for which the scheduler may or may not evict."""

import random

from tests.conformance.busy.world import Job, Queue, World, racks

NEWCOMER = "newcomer"
_A_CENTURY = "876000h"
_UNPROTECTIVE = {"name": "gang", "enablePreemptable": False, "enableReclaimable": False}


def contested_world(scheduler, seed):
    chance = random.Random(f"contest {scheduler} {seed}")
    world = World(scheduler, racks(*chance.choice([(1, 2), (2, 1), (3, 1), (2, 2), (2, 2)])))
    _add_queues(world, chance)
    if scheduler == "volcano":
        _configure_volcano(world, chance)
    _add_holders(world, chance)
    priorities = ["high", "high", "high", "train", "polite", *(["build"] if scheduler == "kai" else [])]
    newcomer = Job(
        NEWCOMER, "a", chance.choice([1, 1, 2]), chance.choice([2, 4, 8]), priority=chance.choice(priorities)
    )
    newcomer.in_rack = chance.random() < 0.25
    world.jobs.append(newcomer)
    return world


def _add_queues(world, chance):
    is_tree, quarter = chance.random() < 0.3, world.gpus // 4
    shares = dict(zip("abc", chance.choice([(2, 1, 1), (2, 2, 0), (3, 1, 0), (1, 2, 1), (1, 1, 1)]), strict=True))
    if is_tree:
        world.queues["org"] = Queue("org", deserved=(shares["a"] + shares["b"]) * quarter)
    for name, share in shares.items():
        queue = Queue(name, "org" if is_tree and name != "c" else "", share * quarter, weight=share or 1)
        world.queues[name] = queue
        if chance.random() < 0.15:
            protections = [{"preemptMinRuntime": _A_CENTURY}, {"reclaimMinRuntime": _A_CENTURY}]
            queue.spec = chance.choice(protections) if world.scheduler == "kai" else {"reclaimable": False}
        if name == "b" and world.scheduler == "volcano" and not is_tree and chance.random() < 0.15:
            queue.guarantee = queue.deserved
    if chance.random() < 0.15:
        world.queues["a"].limit = world.queues["a"].deserved


def _configure_volcano(world, chance):
    style = chance.choice(["gangs", "gangs", "gangs", "pods", "pods", "protective", "two-tiers", "none"])
    shares = {"name": "capacity", "enableHierarchy": "org" in world.queues}
    if "org" not in world.queues and chance.random() < 0.3:
        shares = {"name": "proportion"}
    gang = _UNPROTECTIVE if style == "pods" else {"name": "gang"}
    first = [{"name": "priority"}, gang, {"name": "conformance"}]
    second = [{"name": "predicates"}, shares, {"name": "binpack"}, {"name": "network-topology-aware"}]
    world.tiers = [first, second] if style == "two-tiers" else [first + second]
    evicting = {"gangs": ["gangpreempt", "gangreclaim"], "none": []}.get(style, ["preempt", "reclaim"])
    world.actions = ", ".join([*["enqueue"] * (chance.random() < 0.15), "allocate", "backfill", *evicting])


def _add_holders(world, chance):
    """Nearly every GPU is taken, mostly by one queue."""
    main = chance.choice("aabbbc")
    priorities = ["low", "low", "train", "train", "high", *(["build"] if world.scheduler == "kai" else [])]
    spare = chance.choice([0, 0, 2, 4])
    while (free := [world.free(node)["gpus"] for node in world.nodes]) and max(free) > spare:
        queue = main if chance.random() < 0.7 else chance.choice([*world.leaves, None])
        gpus = chance.choice([size for size in (2, 4, 4, 8) if size <= max(free)])
        limit = world.queues[queue].limit if queue else None
        job = Job(
            f"job{len(world.jobs):02}", queue, chance.choice([1, 1, 2, 3]), gpus, priority=chance.choice(priorities)
        )
        if limit is not None and world.held(queue) + job.pods * gpus > limit:
            job.queue = "b"
        job.minimum = 1 if chance.random() < 0.3 else None
        job.opts_out = chance.random() < 0.1
        world.run(job, chance.sample(world.nodes, len(world.nodes)))
