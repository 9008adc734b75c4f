"""What each queue gets for a demand, and who lends to whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.text import Text

from gangplan.catalogue import product
from gangplan.explain import Explanation
from gangplan.explain.demand import LoanSummary
from gangplan.explain.queues import QueueSummary
from gangplan.explain.text.queues import queue_branches
from gangplan.findings import listing
from gangplan.reporting.layout import Section, heading, indented, line, table

_MOST = 10
_HEADERS = ("queue", "demand", "gets", "at least", "why")


def demand_section(explanation: Explanation) -> Iterator[Section]:
    for each in explanation.demand:
        title = f"{product(each.scheduler).name} demand" + (f" for {each.resource}" if each.resource else "")
        section: Section = [heading(title) + line(f"  ({each.about})", "dim")]
        queues = [queue for queue in explanation.queues if queue.scheduler == each.scheduler]
        if each.resource:
            section.append(table(_HEADERS, list(_rows(queues, each.resource))))
        yield [*section, *map(indented, (*_loans(each.loans), *each.notes))]


def _rows(queues: Sequence[QueueSummary], resource: str) -> Iterator[Sequence[str | Text]]:
    for branch, queue in queue_branches(queues):
        if not (queue and queue.demand and queue.gets and queue.at_least and queue.reasons and resource in queue.gets):
            yield branch.label, "", "", "", ""
            continue
        figures = (f"{each[resource]:,}" for each in (queue.demand, queue.gets, queue.at_least))
        reasons = queue.reasons[resource]
        if queue.at_least[resource] == queue.gets[resource]:
            yield branch.label, *figures, "; ".join(filter(None, dict.fromkeys((reasons.gets, reasons.at_least))))
        else:
            yield branch.label, *figures, reasons.gets
            yield branch.guide, "", "", "", line(f"at least: {reasons.at_least}", "dim")


def _loans(loans: Sequence[LoanSummary]) -> Iterator[str]:
    by_lender = defaultdict(list)
    for loan in sorted(loans, key=lambda each: -each.gpus):
        by_lender[loan.lender].append(f"{loan.gpus:,} to {loan.borrower}")
    for lender in list(by_lender)[:_MOST]:
        yield f"{lender} lends {listing(by_lender[lender])}."
    if len(by_lender) > _MOST:
        yield f"… {len(by_lender) - _MOST:,} more queues lend. Pick one with --queue, or see all with --format json."
