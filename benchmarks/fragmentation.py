"""How many whole racks stay free when Volcano fills a cluster to half with small jobs.

    GANGPLAN_UPSTREAM_BIN=FOLDER python -m benchmarks.fragmentation

It runs the real scheduler on fake nodes. docs/conformance.md has the method and the results.
"""

import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.conformance.deploying import prepare
from tests.conformance.releases import NEWEST_VOLCANO
from tests.conformance.workloads import GPU, gang, pool, pools_of
from tests.harness.api import Object
from tests.harness.cluster import Cluster
from tests.harness.errors import UnavailableError
from tests.harness.stand_ins import StandIn
from tests.harness.testbed import fresh_testbed, start_testbed_cluster
from tests.harness.volcano_webhook import upstream_program

RACKS, NODES_PER_RACK, GPUS_PER_NODE = 32, 8, 8
MIXES = (1, 2, 3)
PAIR_SHARE = 0.25
GOAL = 15

DERIVED = {
    "apiVersion": "gangplan/v1",
    "volcano": {"scheduler": {}},
    "nodes": {
        f"r{rack}": pool(NODES_PER_RACK, {"example.com/rack": f"r{rack}"}, GPUS_PER_NODE) for rack in range(RACKS)
    },
    "topologies": {"fabric": {"levels": [{"name": "rack", "label": "example.com/rack"}]}},
    "queues": {"training": {}},
}
CHART_POLICY = {
    "actions": ["enqueue", "allocate", "backfill"],
    "tiers": [
        ["priority", "gang", "conformance"],
        ["overcommit", "drf", "predicates", "proportion", "nodeorder", "binpack"],
    ],
    "plugins": {"gang": {"enablePreemptable": False}, "drf": {"enablePreemptable": False}},
}
CHART_DEFAULT = DERIVED | {"policies": {"default": CHART_POLICY}}


def jobs(mix: int) -> Iterator[list[Object]]:
    """Jobs that together take exactly half of the GPUs."""
    chance, left = random.Random(mix), RACKS * NODES_PER_RACK * GPUS_PER_NODE // 2
    while left:
        pods, gpus = 2 if chance.random() < PAIR_SHARE else 1, chance.choice((1, 2, 4, 8))
        if pods * gpus <= left:
            left -= pods * gpus
            resources = {GPU: gpus, "cpu": gpus * chance.randint(1, 8), "memory": gpus * 16 * 2**30}
            in_rack = {"networkTopology": {"mode": "hard", "highestTierAllowed": 1}} if pods == 2 else {}
            yield gang(f"job{left}", "training", pods, resources, **in_rack)


class Outcome(NamedTuple):
    free_racks: int
    waiting_pods: int

    def __str__(self) -> str:
        return f"{self.free_racks} ({self.waiting_pods} pods wait)" if self.waiting_pods else str(self.free_racks)


def measure(cluster: Cluster, spec: Object, mix: int) -> Outcome:
    with fresh_testbed(cluster, NEWEST_VOLCANO) as testbed:
        prepare(testbed, spec)
        testbed.apply(obj for job in jobs(mix) for obj in job)
        testbed.settle()
        nodes = testbed.nodes_of()
        return Outcome(RACKS - len(pools_of(nodes)), len(testbed.pods()) - len(nodes))


def print_row(cluster: Cluster, name: str, spec: Object) -> list[Outcome]:
    outcomes = [measure(cluster, spec, mix) for mix in MIXES]
    print(f"| {name} | {' | '.join(map(str, outcomes))} |", flush=True)
    return outcomes


def main() -> int:
    upstream_program("vc-scheduler")
    # A pod holds its resources once it is bound, so no kubelet is needed.
    with tempfile.TemporaryDirectory() as folder, start_testbed_cluster(Path(folder), NEWEST_VOLCANO, StandIn(0)) as up:
        print(f"| Policy | {' | '.join(f'Mix {mix}' for mix in MIXES)} |\n| --- |{' ---: |' * len(MIXES)}")
        derived = print_row(up, "Derived by gangplan", DERIVED)
        print_row(up, "The chart's default", CHART_DEFAULT)
    return 0 if all(each.free_racks >= GOAL and not each.waiting_pods for each in derived) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (UnavailableError, pytest.skip.Exception) as missing:
        sys.exit(str(missing))
