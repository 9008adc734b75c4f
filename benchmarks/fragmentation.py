"""How many whole racks stay free when Volcano fills a cluster to half with small jobs, and as those come and go.

    GANGPLAN_UPSTREAM_BIN=FOLDER python -m benchmarks.fragmentation

It runs the real scheduler on fake nodes. docs/conformance.md has the method and the results.
"""

import random
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from tests.conformance.contests import start_scheduler
from tests.conformance.releases import NEWEST_VOLCANO
from tests.conformance.workloads import GPU, gang, pool, pools_of
from tests.harness.api import Object
from tests.harness.cluster import Cluster
from tests.harness.errors import UnavailableError
from tests.harness.stand_ins import StandIn
from tests.harness.testbed import Testbed, fresh_testbed, start_testbed_cluster
from tests.harness.volcano_webhook import upstream_program
from tests.schedulers.volcano.fixes import CHART_POLICY

RACKS, NODES_PER_RACK, GPUS_PER_NODE = 32, 8, 8
MIXES = (1, 2, 3)
PAIR_SHARE = 0.25
ROUNDS = 9
GOAL = 15

DERIVED = {
    "apiVersion": "gangplan/v1",
    "volcano": {"version": NEWEST_VOLCANO.version, "scheduler": {}},
    "nodes": {
        f"r{rack}": pool(NODES_PER_RACK, {"example.com/rack": f"r{rack}"}, GPUS_PER_NODE) for rack in range(RACKS)
    },
    "topologies": {"fabric": {"levels": [{"name": "rack", "label": "example.com/rack"}]}},
    # The idle queue and the classes are there so that the derived policy has its eviction actions.
    "queues": {name: {"deserved": {GPU: 1024}} for name in ("training", "idle")},
    "priorityClasses": {"low": {"value": 10}, "high": {"value": 20}},
}
CHART_DEFAULT = DERIVED | {"policies": {"default": CHART_POLICY}}


def jobs(chance: random.Random, numbers: Iterator[int], left: int) -> Iterator[list[Object]]:
    """Jobs that together take exactly that many GPUs."""
    while left:
        pods, gpus = 2 if chance.random() < PAIR_SHARE else 1, chance.choice((1, 2, 4, 8))
        if pods * gpus <= left:
            left -= pods * gpus
            resources = {GPU: gpus, "cpu": gpus * chance.randint(1, 8), "memory": gpus * 16 * 2**30}
            in_rack = {"networkTopology": {"mode": "hard", "highestTierAllowed": 1}} if pods == 2 else {}
            yield gang(f"job{next(numbers)}", "training", pods, resources, **in_rack)


class Outcome(NamedTuple):
    free_racks: int
    waiting_pods: int

    def __str__(self) -> str:
        return f"{self.free_racks} ({self.waiting_pods} pods wait)" if self.waiting_pods else str(self.free_racks)


def at_once(request: Callable[[Any], None], subjects: Iterable[Any]) -> None:
    with ThreadPoolExecutor(max_workers=8) as clients:
        list(clients.map(request, subjects))


def submit(testbed: Testbed, arriving: Sequence[list[Object]]) -> Outcome:
    at_once(testbed.apply, arriving)
    testbed.settle()
    nodes = testbed.nodes_of()
    return Outcome(RACKS - len(pools_of(nodes)), len(testbed.pods()) - len(nodes))


def measure(cluster: Cluster, spec: Object, mix: int, rounds: int) -> tuple[Outcome, Outcome]:
    """Once filled, and after the rounds in which a third of the jobs end and are replaced."""
    chance, numbers = random.Random(mix), count()
    with fresh_testbed(cluster, NEWEST_VOLCANO) as testbed:
        start_scheduler(testbed, spec)
        present = list(jobs(chance, numbers, RACKS * NODES_PER_RACK * GPUS_PER_NODE // 2))
        filled = churned = submit(testbed, present)
        for _ in range(rounds):
            chance.shuffle(present)
            ending, present = present[: len(present) // 3], present[len(present) // 3 :]
            at_once(testbed.api.delete, (obj for job in ending for obj in job))
            arriving = list(jobs(chance, numbers, sum(group["spec"]["minResources"][GPU] for group, *_ in ending)))
            churned = submit(testbed, arriving)
            present += arriving
        return filled, churned


def print_row(name: str, outcomes: Iterable[Outcome]) -> None:
    print(f"| {name} | {' | '.join(map(str, outcomes))} |", flush=True)


def main() -> int:
    upstream_program("vc-scheduler")
    # A pod holds its resources once it is bound, so no kubelet is needed.
    with tempfile.TemporaryDirectory() as folder, start_testbed_cluster(Path(folder), NEWEST_VOLCANO, StandIn(0)) as up:
        print(f"| Policy | {' | '.join(f'Mix {mix}' for mix in MIXES)} |\n| --- |{' ---: |' * len(MIXES)}")
        filled, churned = zip(*(measure(up, DERIVED, mix, ROUNDS) for mix in MIXES), strict=True)
        print_row("Derived by gangplan", filled)
        print_row("The same after churn", churned)
        print_row("The chart's default", (measure(up, CHART_DEFAULT, mix, 0)[0] for mix in MIXES))
    return 0 if all(each.free_racks >= GOAL and not each.waiting_pods for each in (*filled, *churned)) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (UnavailableError, pytest.skip.Exception) as missing:
        sys.exit(str(missing))
