"""The checks of the capacity, proportion and overcommit plugins, at admission and as pods are placed."""

from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Decimal
from functools import cache, partial

from gangplan.kube.quantity import Resources, format_quantity
from gangplan.schedulers.volcano.analysis.shares import volcano_shares
from gangplan.schedulers.volcano.analysis.voting import admission, overcommitted
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS
from gangplan.schedulers.volcano.why.groups import awaits_admission, conf_for, is_nested, min_resources
from gangplan.schedulers.volcano.why.ledgers import ledgers
from gangplan.schedulers.volcano.why.weights import above_share
from gangplan.usage import Job
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes
from gangplan.why.hindrances import edit_of
from gangplan.why.limits import Excess, Ledger, raising
from gangplan.why.model import Cause, Edit
from gangplan.why.words import amount_of, names_of, number


def volcano_excesses(job: Job, need: Resources, gone: Collection[Job]) -> Iterator[Excess]:
    cluster, conf, tree = job.cluster, conf_for(job), volcano_queues(job.cluster)
    nested, books = is_nested(conf), ledgers(cluster)
    voters = [use.name for use in admission(conf).asked] if conf else ["capacity"]
    declared = min_resources(job) if awaits_admission(job) else {}
    if not job.is_submitted:  # it may be tried at a smaller size
        declared = {name: min(amount, need.get(name, amount)) for name, amount in declared.items()}
    chain = [tree.queues[job.queue], *(tree.ancestors(job.queue) if nested else ())] if job.queue in tree.queues else []
    for queue in chain:
        if conf is None or any(conf.provides(plugin, "Allocatable") for plugin in QUEUE_PLUGINS):
            yield from _in_queue(cluster, queue, nested, books.allocated(queue.name, nested), need, gone)
        if declared and not set(voters).isdisjoint(QUEUE_PLUGINS):
            admitted = books.admitted(queue.name, nested)
            yield from _in_queue(cluster, queue, nested, admitted, declared, gone)
            yield from _in_cluster(
                f"queue {queue.name} admits no more than the cluster's",
                _whole(cluster, nested),
                admitted,
                declared,
                gone,
            )
    if chain and (
        conf.provides("proportion", "Allocatable") if conf else not any(each.deserved for each in tree.queues.values())
    ):
        yield from above_share(job, chain[0], need, gone, is_certain=conf is not None)
    if conf and declared and "overcommit" in voters:
        most = overcommitted(all_nodes(cluster).capacity, conf.plugins["overcommit"])
        yield from _in_cluster("the overcommit plugin admits up to", most, books.committed, declared, gone)


def _in_queue(
    cluster: Cluster, queue: VolcanoQueue, nested: bool, ledger: Ledger, need: Resources, gone: Collection[Job]
) -> Iterator[Excess]:
    capacity = all_nodes(cluster).capacity
    for name, amount in need.items():
        used, limit = ledger.without(gone, name), queue.limits.get(name)
        if queue.name == ROOT and not (
            cluster.releases["volcano"].has("root-capability") and limit is not None and limit < capacity.get(name, 0)
        ):
            continue  # some releases write the cluster's size there
        if limit is not None and used + amount > limit:
            lift = raising(queue.written("capability")[name], "capability", name, partial(format_quantity, name))
            yield Excess(
                Cause.QUEUE_LIMIT,
                name,
                amount,
                used,
                limit,
                ledger,
                f"queue {queue.name} is limited to {number(name, limit)}",
                lift,
            )
        if queue.name != ROOT and (whole := _above(cluster, queue, nested, name)) is not None:
            others = [
                each for each in _guaranteed(cluster)(queue.parent if nested else None, name) if each is not queue
            ]
            reserved = sum((each.guarantee[name] for each in others), Decimal(0))
            most = max(whole - reserved, queue.guarantee.get(name, Decimal(0)))
            if reserved and used + amount > most:
                names = names_of((each.name for each in others), 4)
                whose = f"{number(name, reserved)} of {number(name, whole)} are guaranteed to {names}"
                bound = f"{whose}, so queue {queue.name} may have {number(name, most)}"
                yield Excess(
                    Cause.RESERVED,
                    name,
                    amount,
                    used,
                    most,
                    ledger,
                    bound,
                    partial(_lowering, others, name, whole - reserved),
                )


def _in_cluster(
    words: str, most: Resources, ledger: Ledger, need: Resources, gone: Collection[Job]
) -> Iterator[Excess]:
    """Admitted jobs that cannot start use up room that is free."""
    for name in need.keys() & most.keys():
        if (used := ledger.without(gone, name)) + need[name] > most[name]:
            yield Excess(
                Cause.NO_CAPACITY,
                name,
                need[name],
                used,
                most[name],
                ledger,
                f"{words} {number(name, most[name])}",
                is_fallback=True,
            )


def _whole(cluster: Cluster, nested: bool) -> Resources:
    return {} if nested and cluster.releases["volcano"].has("unbounded-root") else all_nodes(cluster).capacity


def _above(cluster: Cluster, queue: VolcanoQueue, nested: bool, resource: str) -> Decimal | None:
    """What the queue and those beside it divide among them."""
    parent = volcano_shares(cluster).get(queue.parent) if nested else None
    return (
        parent.ceilings[resource].amount
        if parent and resource in parent.ceilings
        else _whole(cluster, nested).get(resource)
    )


@per_cluster
def _guaranteed(cluster: Cluster) -> Callable[[str | None, str], Sequence[VolcanoQueue]]:
    """The children of a queue, or else all queues, that are guaranteed some of a resource. The largest come first."""

    @cache
    def find(parent: str | None, resource: str) -> Sequence[VolcanoQueue]:
        tree = volcano_queues(cluster)
        queues = (
            [each for each in tree.queues.values() if each.name != ROOT] if parent is None else tree.children(parent)
        )
        return sorted(
            (each for each in queues if each.guarantee.get(resource)), key=lambda each: -each.guarantee[resource]
        )

    return find


def _lowering(
    others: Sequence[VolcanoQueue], resource: str, left: Decimal, wanted: Decimal
) -> tuple[str, list[Edit]] | None:
    lacking, steps, edits = wanted - left, [], []
    for queue in others:
        if lacking > 0:
            rest = max(queue.guarantee[resource] - lacking, Decimal(0))
            lacking -= queue.guarantee[resource]
            steps.append(f"queue {queue.name} to {amount_of(resource, rest)}")
            edits.append(edit_of(queue.written("guarantee")[resource], format_quantity(resource, rest)))
    return (f"lower the guarantee of {names_of(steps)}", edits) if lacking <= 0 else None
