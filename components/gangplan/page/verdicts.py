"""The workloads of a spec or of manifests, each with whether it can ever start."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from gangplan.analysis.fit.node_index import Mask, union
from gangplan.analysis.fit.shapes import PodShape
from gangplan.analysis.fit.spaces import Spaces
from gangplan.analysis.scheduler import SchedulerAnalysis
from gangplan.analysis.verdicts import Answer, Verdict, empty_spaces, object_verdict
from gangplan.page import model
from gangplan.page.floor import Floor
from gangplan.page.order import natural
from gangplan.page.queues import Queues
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import by_object, workloads
from gangplan.why.words import gpus_in

_TONES: Mapping[Answer, model.Tone] = {Answer.NEVER: "bad", Answer.UNKNOWN: "unsure", Answer.POSSIBLE: "good"}
_OPENINGS = ("a ", "an ", "the ", "there ", "it ", "its ", "no ", "nothing ")
"""Any other first word may be a name, which keeps its case."""


def judged_workloads(cluster: Cluster, floor: Floor, queues: Queues) -> list[model.Workload]:
    """Those that can never start come first."""
    spaces = empty_spaces(cluster)

    @cache
    def area_of(mask: Mask) -> int:
        return floor.area(tuple(node.name for node in spaces.index.nodes(mask)))

    rows = []
    for gangs in by_object(workloads(cluster)).values():
        first, verdict = gangs[0], object_verdict(cluster, gangs)
        row = model.Workload(
            id=f"{first.namespace}/{first.name}",
            name=first.name,
            namespace=first.namespace,
            kind=first.resource.id.kind,
            queue=queues.places.get((first.scheduler, first.queue.text)),
            gpus=sum(gpus_in(role.requests) * role.count * gang.copies for gang in gangs for role in gang.roles),
            state=verdict.answer,
            tone=_TONES[verdict.answer],
            reasons=list(_sentences(verdict)),
            fix="; ".join(dict.fromkeys(each.fix for each in verdict.obstacles if each.fix)),
        )
        if cluster.nodes and (masks := list(_usable(cluster, spaces, gangs))):
            row.area = area_of(union(masks))
        rows.append(row)
    return sorted(rows, key=lambda each: (list(_TONES.values()).index(each.tone), natural(each.id)))


def _sentences(verdict: Verdict) -> Iterator[str]:
    predicates = {each.reason for each in verdict.obstacles}
    for reason in verdict.reasons:
        if reason in predicates:
            yield f"It {reason}."
        else:
            yield f"{reason[0].upper()}{reason[1:]}." if reason.startswith(_OPENINGS) else f"{reason}."


def _usable(cluster: Cluster, spaces: Spaces, gangs: Sequence[Workload]) -> Iterator[Mask]:
    """For each role, the nodes that would take one of its pods."""
    for gang in (each for each in gangs if each.scheduler):
        eligible = SchedulerAnalysis.registered()[str(gang.scheduler)].eligible_nodes_for(cluster, gang)
        for role in gang.roles:
            yield spaces.room(PodShape.of(role), eligible.area if eligible else None, surely=False).nodes
