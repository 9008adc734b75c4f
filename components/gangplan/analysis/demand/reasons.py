"""Why a queue has each of its figures."""

from collections.abc import Mapping

from gangplan.analysis.demand.claims import Claim
from gangplan.analysis.demand.worst_order import Least


def why_it_gets(claim: Claim, demand: int, held: Mapping[Claim, int], on_its_nodes: int | None) -> str:
    gpus = held[claim]
    if gpus == demand:
        return "all that it asks for" if demand else "it asks for none"
    if gpus == claim.tightest.amount:
        return claim.tightest.why
    if claim.children:
        return "the sum of the queues below it"
    if gpus == on_its_nodes:
        return "all that its nodes have" if gpus else "none of its nodes has any"
    full = next((above for above in claim.lineage() if held[above] == above.tightest.amount), None)
    return _part(claim, gpus) + (f"; {full.queue.name} is at its limit of {held[full]:,}" if full else "")


def why_at_least(claim: Claim, least: Least, gets: int) -> str:
    if not gets:
        return ""
    if least.left_over >= gets:
        return "no other queue can take them"
    if claim.children:
        return "the sum of the queues below it" if least.taken_back >= least.left_over else "what the others leave"
    if least.left_over > least.taken_back:
        return "what the others leave if they come first"
    if least.taken_back < min(claim.due.amount, gets):
        return "queues that come first keep the rest"
    return claim.due.why


def _part(claim: Claim, gpus: int) -> str:
    word, own, surplus = claim.basis
    if not own:
        return f"its part of the surplus, {surplus}" if gpus else f"none of the surplus comes to it {surplus}"
    if gpus < own:
        return f"less than its {word} of {own:,}, as other queues have a claim to the same GPUs"
    return f"its {word} of {own:,}" + (f", and {gpus - own:,} more {surplus}" if gpus > own else "")
