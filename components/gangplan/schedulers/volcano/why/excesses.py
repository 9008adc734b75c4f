"""The checks of the capacity, proportion and overcommit plugins, at admission and as pods are placed."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache, partial

from gangplan.kube.field import Resource
from gangplan.kube.quantity import Resources, format_quantity
from gangplan.schedulers.volcano.analysis.admission import admission, overcommitted
from gangplan.schedulers.volcano.analysis.shares import volcano_shares
from gangplan.schedulers.volcano.view.queues import ROOT, VolcanoQueue, volcano_queues
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS
from gangplan.schedulers.volcano.why.groups import awaits_admission, conf_for, is_nested, min_resources
from gangplan.schedulers.volcano.why.ledgers import ledgers
from gangplan.schedulers.volcano.why.weights import above_share
from gangplan.usage import Job
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.node_sets import all_nodes
from gangplan.why.hindrances import edit_of
from gangplan.why.limits import Check, Excess, raising
from gangplan.why.model import Cause, Edit
from gangplan.why.words import amount_of, names_of, number


def volcano_excesses(job: Job, need: Resources, gone: Collection[Job]) -> Iterator[Excess]:
    cluster, conf, tree = job.cluster, conf_for(job), volcano_queues(job.cluster)
    nested, books = is_nested(conf), ledgers(cluster)
    voters = [use.name for use in admission(conf).asked] if conf else ["capacity"]
    declared = min_resources(job) if awaits_admission(job) else {}
    if not job.is_submitted:  # it may be tried at a smaller size
        declared = {name: min(amount, need.get(name, amount)) for name, amount in declared.items()}
    # A queue that has yet to be created would be held to the others' guarantees too.
    own = tree.queues.get(job.queue) or VolcanoQueue.of(Resource({"metadata": {"name": job.queue}}))
    chain = [own, *(tree.ancestors(job.queue) if nested and job.queue in tree.queues else ())]
    is_enforced = conf is None or any(conf.provides(plugin, "Allocatable") for plugin in QUEUE_PLUGINS)
    for queue in chain:
        checks = [Check(books.allocated(queue.name, nested), need, gone)] * is_enforced
        if declared and not set(voters).isdisjoint(QUEUE_PLUGINS):
            checks.append(Check(books.admitted(queue.name, nested), declared, gone))
            yield from _in_cluster(
                f"queue {queue.name} admits up to the cluster's", _whole(cluster, nested), checks[-1]
            )
        for check in checks:
            yield from _above_capability(cluster, queue, check)
            yield from _in_guarantees(cluster, queue, nested, check)
    if job.queue in tree.queues and (
        conf.provides("proportion", "Allocatable") if conf else not any(each.deserved for each in tree.queues.values())
    ):
        yield from above_share(
            job, own, Check(books.allocated(job.queue, False), need, gone), is_certain=conf is not None
        )
    if conf and declared and "overcommit" in voters:
        most = overcommitted(all_nodes(cluster).capacity, conf.plugins["overcommit"])
        yield from _in_cluster("the overcommit plugin admits up to", most, Check(books.committed, declared, gone))


def _above_capability(cluster: Cluster, queue: VolcanoQueue, check: Check) -> Iterator[Excess]:
    limits = queue.limits
    if queue.name == ROOT:  # some releases write the cluster's size there
        capacity = all_nodes(cluster).capacity if cluster.releases["volcano"].has("root-capability") else {}
        limits = {name: amount for name, amount in limits.items() if amount < capacity.get(name, 0)}
    for name in check.above(limits):
        lift = raising(queue.written("capability")[name], "capability", name, partial(format_quantity, name))
        yield check.excess(Cause.QUEUE_LIMIT, name, limits[name], f"queue {queue.name} is limited to", lift)


def _in_guarantees(cluster: Cluster, queue: VolcanoQueue, nested: bool, check: Check) -> Iterator[Excess]:
    for name in check.need if queue.name != ROOT else ():
        others = [each for each in _guaranteed(cluster)(queue.parent if nested else None, name) if each is not queue]
        if others and (whole := _divided(cluster, queue, nested, name)) is not None:
            reserved = sum((each.guarantee[name] for each in others), Decimal(0))
            if check.above({name: (most := max(whole - reserved, queue.guarantee.get(name, Decimal(0))))}):
                whose = f"{number(name, reserved)} of {number(name, whole)} are guaranteed to"
                bound = f"{whose} {names_of((each.name for each in others), 4)}, so queue {queue.name} may have"
                yield check.excess(
                    Cause.RESERVED, name, most, bound, partial(_lowering, others, name, whole - reserved)
                )


def _in_cluster(words: str, most: Resources, check: Check) -> Iterator[Excess]:
    """Admitted jobs that cannot start use up room that is free."""
    for name in check.above(most):
        yield replace(check.excess(Cause.NO_CAPACITY, name, most[name], words), is_fallback=True)


def _whole(cluster: Cluster, nested: bool) -> Resources:
    return {} if nested and cluster.releases["volcano"].has("unbounded-root") else all_nodes(cluster).capacity


def _divided(cluster: Cluster, queue: VolcanoQueue, nested: bool, resource: str) -> Decimal | None:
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
