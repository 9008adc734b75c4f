"""Seeded queue trees with a demand, on two nodes of 6 GPUs."""

import random

from gangplan.findings import has_errors
from gangplan.plan import plan_value
from tests.conformance.workloads import GPU, pool

GPUS = 12
NODE_GROUP = "volcano.sh/nodegroup-name"
_AMOUNTS = ("guarantee", "deserved", "limit")


def cases(source, policy):
    """Without end, and only those in which gangplan finds no error."""
    chance = random.Random(f"{source} {policy}")
    while True:
        case = _case(chance, policy, is_kai=source.startswith("kai"))
        if sum(case["demand"].values()) > GPUS and not has_errors(plan_value(spec_of(source, case)).findings):
            yield case


def spec_of(source, case):
    project, version = source.split("-")
    queues = {
        name: {key: {GPU: value} if key in _AMOUNTS else value for key, value in queue.items()}
        for name, queue in case["queues"].items()
    }
    spec = {"apiVersion": "gangplan/v1", project: {"version": version}, "queues": queues}
    is_grouped = any("nodeGroups" in queue for queue in queues.values())
    spec["nodes"] = {f"node{group}": pool(1, {NODE_GROUP: group} if is_grouped else {}, GPUS // 2) for group in "xy"}
    if project == "volcano":
        spec["volcano"]["scheduler"] = {}
    if case["policy"] != "derived":
        spec["policies"] = {"default": _policy(*case["policy"].split("+"))}
    return spec


def _policy(plugin, *reclaim):
    settings = {"nodegroup": {"arguments": {"strict": False}}}
    settings |= {"gang": {"enableReclaimable": False}} if "reclaim" in reclaim else {}
    settings |= {"capacity": {"enableHierarchy": True}} if plugin == "capacity" else {}
    return {
        "actions": ["allocate", *reclaim],
        "tiers": [["gang", "predicates", "nodegroup", plugin]],
        "plugins": settings,
    }


def _case(chance, policy, *, is_kai):
    by_weight = policy.startswith("proportion") or (policy == "derived" and not is_kai and chance.random() < 0.4)
    leaves = "abcd"[: chance.randint(2, 4)]
    queues = {name: {} for name in leaves}
    if not by_weight:
        parents = chance.choice([[], [], ["p"], ["p"], ["p", "q"], ["p", "q"]])
        chosen = [chance.choice([None, *parents, *parents]) for _ in leaves]
        # Volcano's order is only defined if the queues of one family are all older than those of the next.
        for name, parent in zip(leaves, chosen if is_kai else sorted(chosen, key=str), strict=True):
            queues[name] |= {"parent": parent} if parent else {}
        queues |= {name: {} for name in parents if any(queue.get("parent") == name for queue in queues.values())}
        if {"p", "q"} <= queues.keys() and chance.random() < 0.3:
            queues["q"]["parent"] = "p"
        _hand_down(chance, queues, None, chance.choice([8, GPUS, GPUS, GPUS, 16]))
    is_grouped, is_ranked = not is_kai and chance.random() < 0.3, chance.random() < 0.25
    for name, queue in queues.items():
        options = {
            "limit": (0.25, queue.get("deserved", 1) + chance.randint(0, 6)),
            "weight": (0.8 * (by_weight or is_kai), chance.randint(1, 5)),
            "priority": (0.5 * is_ranked, chance.choice([50, 200])),
            "guarantee": (0.2 * (not is_kai and "parent" not in queue), chance.randint(0, queue.get("deserved", 6))),
            "reclaimable": (0.1 * (not is_kai and name in leaves), False),
            "nodeGroups": (
                is_grouped and name in leaves,
                {"required": list(chance.choice(["x", "y", "x", "y", "xy"]))},
            ),
        }
        queue |= {key: value for key, (odds, value) in options.items() if chance.random() < odds}
    demand = {name: chance.choice([GPUS, 9, 9, chance.randint(0, 6)]) for name in leaves}
    return {"policy": policy, "queues": queues, "demand": demand}


def _hand_down(chance, queues, parent, gpus):
    children = [name for name, queue in queues.items() if queue.get("parent") == parent]
    sizes = [chance.randint(1, 6) for _ in children]
    spare = chance.choice([0, 0, 3])
    for name, size in zip(children, sizes, strict=True):
        queues[name]["deserved"] = gpus * size // (sum(sizes) + spare)
        _hand_down(chance, queues, name, queues[name]["deserved"])
