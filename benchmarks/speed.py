"""gangplan beside its peers, as whole processes in one run. docs/speed.md has the method and the results.

[ROUNDS=3] python -m benchmarks.speed [PART...]    # `main` lists the parts
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import NamedTuple

import gangplan
from benchmarks.dumps import Dump, Object, write_list
from benchmarks.fleet import Fleet, kubectl_nodes
from benchmarks.programs import QUEUES, by_hand, with_gangplan
from tests.harness import tools, upstream
from tests.harness.cluster import start_cluster
from tests.harness.pulumi_cli import Stack
from tests.harness.pulumi_projects import write_program

GANGPLAN = Path(sys.executable).with_name("gangplan")
CHART = Path(__file__).with_name("chart")
ROUNDS = int(os.environ.get("ROUNDS", "3"))


class Cost(NamedTuple):
    seconds: float
    megabytes: int = 0

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" + (f", {self.megabytes} MB" if self.megabytes else "")


Rows = Iterator[tuple[str, Cost, Cost]]


def render(folder: Path) -> Rows:
    for scale in (1, 10):
        spec = write(folder / "spec.yaml", Fleet(scale).spec())
        values = write(folder / "values.yaml", Fleet(scale).chart_values())
        helm = [tools.require("helm3"), "template", CHART, "--values", values]
        yield f"`render`, scale {scale}, against `helm template`", *side_by_side([GANGPLAN, "render", spec], helm)


def ranges(folder: Path) -> Rows:
    for scale in (1, 10):
        short = [GANGPLAN, "render", write(folder / "short.yaml", Fleet(scale, has_ranges=True).spec())]
        long = [GANGPLAN, "render", write(folder / "long.yaml", Fleet(scale).spec())]
        yield f"`render` with ranges, scale {scale}, against the racks written out", *side_by_side(short, long)


def growth(folder: Path) -> Rows:
    for workloads in (0, 200):
        large, small = (commands_on(Fleet(scale, workloads * scale), folder) for scale in (10, 1))
        with_ray = f", with {workloads * 10:,} and {workloads} Ray clusters" if workloads else ""
        for name in large:
            yield f"`{name}`, scale 10 against scale 1{with_ray}", *side_by_side(large[name], small[name])


def against(folder: Path) -> Rows:
    fleet = Fleet(1)
    spec = write(folder / "spec.yaml", fleet.spec())
    large, small = (write(folder / f"jobs{count}.yaml", fleet.jobs(count)) for count in (2000, 200))
    for name in ("check", "explain"):
        costs = side_by_side([GANGPLAN, name, large, "--against", spec], [GANGPLAN, name, small, "--against", spec])
        yield f"`{name} --against` the spec of scale 1, 2,000 jobs against 200", *costs


def nodes(folder: Path) -> Rows:
    with (file := folder / "nodes.yaml").open("w") as stream:
        stream.writelines(kubectl_nodes(5000))  # piece by piece: Linux counts this process's peak in its children's
    load = [sys.executable, "-c", "import sys, yaml; yaml.load(open(sys.argv[1], 'rb'), yaml.CSafeLoader)", file]
    yield "`check` of 5,000 Nodes, against PyYAML's C loader", *side_by_side([GANGPLAN, "check", file], load)


def shapes(folder: Path) -> Rows:
    return fit(Dump.shapes, "500 shapes of pod", folder)


def groups(folder: Path) -> Rows:
    return fit(Dump.groups, "200 worker groups", folder)


def selectors(folder: Path) -> Rows:
    return fit(Dump.selectors, "500 selectors and taints", folder)


def dumps(folder: Path) -> Rows:
    for objects, words in ((Dump.busy, "a busy cluster"), (Dump.pods, "5,000 pods")):
        for suffix in ("json", "yaml"):
            large, small = (
                write_list(folder / f"{scale}.{suffix}", objects(Dump(scale, has_topology=True))) for scale in (1, 0.1)
            )
            size = f"{large.stat().st_size / 10**6:.0f} MB of {suffix.upper()}"
            for name in ("check", "explain"):
                costs = side_by_side([GANGPLAN, name, large], [GANGPLAN, name, small])
                yield f"`{name}` of {words}, {size}, against a tenth", *costs


def why(folder: Path) -> Rows:
    large, small = (write_list(folder / f"{scale}.json", Dump(scale, has_topology=True).busy()) for scale in (1, 0.1))
    load = [sys.executable, "-c", "import json, sys; json.load(open(sys.argv[1]))", large]
    words = f"`why` of a busy cluster, {large.stat().st_size / 10**6:.0f} MB of JSON"
    yield f"{words}, against `json.load`", *side_by_side([GANGPLAN, "why", large], load)
    yield f"{words}, against a tenth", *side_by_side([GANGPLAN, "why", large], [GANGPLAN, "why", small])


def pulumi(folder: Path) -> Rows:
    pairs = [
        ("flat", "flat by hand"),
        ("tree", "flat by hand"),
        ("tree", "tree by hand"),
        ("tree", "tree with Patches by hand"),
    ]
    programs = {
        "flat": with_gangplan(tree=False),
        "tree": with_gangplan(tree=True),
        "flat by hand": by_hand(tree=False),
        "tree by hand": by_hand(tree=True),
        "tree with Patches by hand": by_hand(tree=True, patched=True),
    }
    creating, unchanged = {}, {}
    for number, (name, program) in enumerate(programs.items()):
        with new_stack(folder / str(number), program) as stack:
            creating[name] = elapsed(stack.up)
            unchanged[name] = min(elapsed(stack.up) for _ in range(ROUNDS))
    for (ours, peer), (state, costs) in product(pairs, {"creating": creating, "unchanged": unchanged}.items()):
        yield f"`pulumi up` of {QUEUES} queues, {ours}, {state}, against {peer}", costs[ours], costs[peer]


def checkpoints(folder: Path) -> Rows:
    """What is left of creating when Pulumi does not save its whole state after every step."""
    costs = []
    for number, program in enumerate((with_gangplan(tree=True), by_hand(tree=False))):
        with new_stack(folder / str(number), program) as stack:
            stack.env |= {"PULUMI_SKIP_CHECKPOINTS": "true", "PULUMI_EXPERIMENTAL": "true"}
            costs.append(elapsed(stack.up))
    yield f"`pulumi up` of {QUEUES} queues, tree, creating without checkpoints, against flat by hand", *costs


@contextmanager
def new_stack(folder: Path, program: str) -> Iterator[Stack]:
    folder.mkdir()
    with start_cluster(folder, [upstream.VOLCANO[-1]]) as cluster:  # a new one is quicker than `pulumi destroy`
        kubeconfig = cluster.endpoint.write_kubeconfig(folder / "kubeconfig", "local")
        yield Stack(write_program(folder / "program", program), "speed", kubeconfig)


def commands_on(fleet: Fleet, folder: Path) -> dict[str, list[object]]:
    old = write(folder / f"old{fleet.scale}.yaml", fleet.spec())
    new = write(folder / f"new{fleet.scale}.yaml", Fleet(fleet.scale, fleet.workloads, limit_factor=3).spec())
    objects = folder / f"objects{fleet.scale}.yaml"
    objects.write_bytes(subprocess.run([GANGPLAN, "render", old], capture_output=True, check=True).stdout)
    versions = ["--kuberay", "v1.7.0", "--batch-scheduler", "volcano"]
    arguments = {"check": [old], "explain": [old], "diff": [old, new], "import": [objects, *versions]}
    return {name: [GANGPLAN, name, *rest] for name, rest in arguments.items()}


def fit(objects: Callable[[Dump], Iterator[Object]], words: str, folder: Path) -> Rows:
    """For each command, the slowest of both schedulers, with and without a topology."""
    costs = defaultdict(list)
    for scheduler, has_topology in product(("volcano", "kai"), (False, True)):
        large, small = (Dump(scale, scheduler, has_topology) for scale in (1, 0.1))
        ours, peer = (commands_on_dump(objects(dump), dump, folder) for dump in (large, small))
        for name in ours:
            costs[name].append(side_by_side(ours[name], peer[name], statuses=(0, 1)))  # some gangs never fit
    for name, pairs in costs.items():
        yield f"`{name}` of {words}, against a tenth", *max(pairs)


def commands_on_dump(objects: Iterator[Object], dump: Dump, folder: Path) -> dict[str, list[object]]:
    old = write_list(folder / f"old{dump.scale}.json", objects)
    new = write(folder / f"new{dump.scale}.json", old.read_text().replace('"cpu": "96"', '"cpu": "94"'))
    arguments = {"check": [old], "explain": [old], "diff": [old, new]}
    return {name: [GANGPLAN, name, *rest, *dump.flags] for name, rest in arguments.items()}


def side_by_side(ours: list[object], peer: list[object], statuses: Container[int] = (0,)) -> tuple[Cost, Cost]:
    """They take turns, so that a busy moment of the machine falls on both."""
    rounds = [(cpu_cost(ours, statuses), cpu_cost(peer, statuses)) for _ in range(ROUNDS)]
    return min(own for own, _ in rounds), min(other for _, other in rounds)


def cpu_cost(command: list[object], statuses: Container[int]) -> Cost:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in statuses:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss // (1024**2 if sys.platform == "darwin" else 1024))


def elapsed(work: Callable[[], object]) -> Cost:
    start = time.perf_counter()
    work()
    return Cost(time.perf_counter() - start)


def write(file: Path, text: str) -> Path:
    file.write_text(text)
    return file


def main() -> None:
    in_order = (render, ranges, growth, against, nodes, shapes, groups, selectors, dumps, why, pulumi, checkpoints)
    parts = {part.__name__: part for part in in_order}
    compileall.compile_dir(Path(gangplan.__file__).parent, quiet=1)  # as installing a wheel does
    print("| Work | gangplan | Against | Ratio |\n| --- | --- | --- | --- |")
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            for work, ours, peer in parts[name](Path(folder)):
                print(f"| {work} | {ours} | {peer} | {ours.seconds / peer.seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main()
