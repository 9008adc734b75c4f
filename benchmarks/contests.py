"""What it takes to start a newcomer on a full cluster, by reclaim or by preemption.

    GANGPLAN_UPSTREAM_BIN=FOLDER python -m benchmarks.contests [COLUMN...]

It runs the real schedulers on fake nodes. docs/eviction.md has the method and the results.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import click
import pytest

from tests.conformance.contests import Job, Outcome, contend, racks, running, start_scheduler
from tests.conformance.releases import NEWEST_VOLCANO, VOLCANO_RELEASES
from tests.conformance.workloads import GPU
from tests.conformance.worlds import scheduler_of
from tests.harness.api import Object
from tests.harness.cluster import Cluster
from tests.harness.errors import UnavailableError
from tests.harness.testbed import fresh_testbed, start_testbed_cluster
from tests.harness.upstream import KAI, Release
from tests.schedulers.volcano.fixes import CHART_POLICY

NODES = [[f"r{rack}-{node}" for node in range(4)] for rack in range(4)]
EVERY_NODE = [node for rack in NODES for node in rack]
# Before v1.14, Volcano protects a share only if it has CPU and memory too.
HALF = {"deserved": {GPU: 64, "cpu": 64, "memory": "64Gi"}}
WORLD = racks(4, 4) | {
    "priorityClasses": {"low": {"value": 10}, "high": {"value": 20}},
    "queues": {"a": HALF, "b": HALF},
}

SINGLES = [running(f"single{index}", "a", [node]) for index, node in enumerate(EVERY_NODE)]
GANGS = [running(f"gang{index}", "a", nodes, in_rack=True) for index, nodes in enumerate(NODES)]
SPANNING = [running(f"gang{index}", "a", nodes) for index, nodes in enumerate(zip(*NODES, strict=True))]
WHOLE = [running("whole", "a", EVERY_NODE)]
CLAIMANT, URGENT = Job("new", "b"), Job("new", "a", priority="high")
RACK_SIZED = {"pods": 4, "in_rack": True}


class Contest(NamedTuple):
    title: str
    holders: Sequence[Job]
    newcomer: Job
    least: int
    """The fewest GPUs, in whole jobs, that make room."""

    def is_won(self, outcome: Outcome) -> bool:
        return outcome.is_settled and outcome.starts(self.newcomer) and not outcome.stranded

    def describe(self, outcome: Outcome) -> str:
        ending = "starts" if outcome.starts(self.newcomer) else "waits"
        return f"{ending if outcome.is_settled else 'never rests'}, {outcome.stranded}, {outcome.evicted()}"


CONTESTS = [
    Contest("Reclaim: a rack, from single jobs", SINGLES, CLAIMANT._replace(**RACK_SIZED), 32),
    Contest("Reclaim: a rack, from gangs", GANGS, CLAIMANT._replace(**RACK_SIZED), 32),
    Contest("Reclaim: one pod, from gangs", GANGS, CLAIMANT, 32),
    Contest("Reclaim: two pods, from gangs", GANGS, CLAIMANT._replace(pods=2), 32),
    Contest("Preempt: a rack, from single jobs", SINGLES, URGENT._replace(**RACK_SIZED), 32),
    Contest("Preempt: one pod, from gangs", GANGS, URGENT, 32),
]
HARDER = [
    Contest("Reclaim: a rack, from gangs that span all racks", SPANNING, CLAIMANT._replace(**RACK_SIZED), 128),
    Contest("Preempt: a rack, from gangs that span all racks", SPANNING, URGENT._replace(**RACK_SIZED), 128),
    Contest("Reclaim: one pod, from one gang of the whole cluster", WHOLE, CLAIMANT, 128),
]


class Column(NamedTuple):
    title: str
    release: Release
    world: Object = WORLD

    @property
    def volcano(self) -> Release:
        """Whose CRDs the cluster has."""
        return self.release if self.release.project == "volcano" else NEWEST_VOLCANO


COLUMNS = {
    "derived": Column("Derived", NEWEST_VOLCANO),
    "chart": Column("The chart's default", NEWEST_VOLCANO, WORLD | {"policies": {"default": CHART_POLICY}}),
    "kai": Column("KAI", KAI[-1]),
    "older": Column(f"Derived, on {VOLCANO_RELEASES[-1].version}", VOLCANO_RELEASES[-1]),
}


def measure(cluster: Cluster, column: Column) -> list[Outcome]:
    spec = scheduler_of(str(column.release)) | column.world
    with fresh_testbed(cluster, column.volcano) as testbed:
        start_scheduler(testbed, spec)
        return [contend(testbed, spec, each.holders, [each.newcomer]) for each in (*CONTESTS, *HARDER)]


def measure_all(names: Sequence[str]) -> Iterator[tuple[str, list[Outcome]]]:
    for volcano, sharing in groupby(names, lambda name: COLUMNS[name].volcano):
        with tempfile.TemporaryDirectory() as folder, start_testbed_cluster(Path(folder), volcano) as cluster:
            yield from ((name, measure(cluster, COLUMNS[name])) for name in sharing)


@click.command(help="Each cell says whether the newcomer starts, then the GPUs stranded, then the GPUs evicted.")
@click.argument("names", nargs=-1, type=click.Choice(list(COLUMNS)))
def main(names: Sequence[str]) -> None:
    try:
        outcomes = dict(measure_all(names or list(COLUMNS)))
    except (UnavailableError, pytest.skip.Exception) as missing:
        sys.exit(str(missing))
    print(f"| Contest | Least | {' | '.join(COLUMNS[name].title for name in outcomes)} |")
    print(f"| --- | ---: |{' --- |' * len(outcomes)}")
    for contest, *row in zip((*CONTESTS, *HARDER), *outcomes.values(), strict=True):
        print(f"| {contest.title} | {contest.least} | {' | '.join(map(contest.describe, row))} |")
    sys.exit(not all(map(Contest.is_won, CONTESTS, outcomes.get("derived", ()))))


if __name__ == "__main__":
    main()
