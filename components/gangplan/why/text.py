"""The answers for a person."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Sized

from rich.text import Text

from gangplan.catalogue import product
from gangplan.findings import counted
from gangplan.inputs import Unchecked, UsedVersion
from gangplan.kube.quantity import parse_resources
from gangplan.reporting.layout import Section, heading, indented, line, rendered, table
from gangplan.reporting.unchecked import unchecked_lines
from gangplan.why.model import Answer, Cause, Funnel, Holder, State, Summary, Why, urgency
from gangplan.why.words import amounts_of, duration, names_of, told_apart

_MOST_SHOWN = 20
_FEW = 3
"""From this many waiting gangs on, the summary has a table."""
_NOT_FOR_ROOM = (Cause.QUEUE_MISSING, Cause.QUEUE_CLOSED, Cause.BLOCKED, Cause.GANG_INCOMPLETE, Cause.NO_ELIGIBLE_NODE)
"""A gang that waits for one of these is not kept waiting by those before it."""


def as_text(
    why: Why, versions: Iterable[UsedVersion], unchecked: Iterable[Unchecked], *, width: int, in_full: bool
) -> str:
    """With colours, which click removes when the output is no terminal."""
    alike = _alike(sorted(why.workloads, key=urgency))
    is_detailed = in_full or len(alike) == 1
    sections: list[Section] = [
        [line(f"On {used}", "dim") for used in versions],
        [] if in_full else _summary(why.summary),
        *(_answer(each[0], len(each), is_detailed or each[0].state is State.NEW) for each in alike[:_MOST_SHOWN]),
        _rest(alike),
        _growing(why.growing),
        [line(each, "yellow") for each in (*(f"note: {note}" for note in why.notes), *unchecked_lines(unchecked))],
    ]
    return rendered(sections, width)


def _alike(answers: Iterable[Answer]) -> list[list[Answer]]:
    """Each replica of a Deployment can be a gang, and would fill the page with the same answer."""
    found = defaultdict(list)
    for each in answers:
        found[each.namespace, each.name, each.kind, each.queue, each.message, each.fix].append(each)
    return list(found.values())


def _summary(summary: Summary) -> Section:
    if not (gangs := sum(each.gangs for each in summary.waiting)):
        return [heading("No gang waits in the input")]
    title = f"{counted(gangs, 'gang')} {'waits' if gangs == 1 else 'wait'}"
    if summary.gpus:
        title += f" while {summary.idle_gpus:,} of {summary.gpus:,} GPUs stand idle"
    if summary.unusable_gpus:
        title += f", and {summary.unusable_gpus:,} more are on nodes that are cordoned or not ready"
    section: Section = [heading(title)]
    if gangs >= _FEW:
        rows = [
            [each.queue or "(none)", each.cause, f"{each.gangs:,}", f"{each.gpus:,}", _age(each.longest_wait_seconds)]
            for each in summary.waiting[:_MOST_SHOWN]
        ]
        section += [table(["queue", "cause", "gangs", "GPUs", "longest wait"], rows), *_rest(summary.waiting)]
    if incomplete := summary.incomplete:
        section += [indented("These hold GPUs with a member missing:"), *_holders(incomplete)]
    return section


def _rest(rows: Sized) -> Section:
    hidden = len(rows) - _MOST_SHOWN
    return [indented(f"and {hidden:,} more, which --format json lists", style="dim")] if hidden > 0 else []


def _answer(answer: Answer, gangs: int, is_detailed: bool) -> Section:
    scheduler = answer.scheduler and product(answer.scheduler).name
    kind = answer.kind if gangs == 1 else f"{gangs:,} gangs of this {answer.kind}"
    facts = [kind, answer.queue and f"queue {answer.queue}", scheduler, _state(answer)]
    title = heading(f"{answer.namespace}/{answer.name}") + line(f"  {', '.join(filter(None, facts))}", "dim")
    is_quoted = answer.scheduler_message and answer.scheduler_message not in answer.message
    rows: list[list[str | Text]] = [[line(answer.cause or "", "red"), answer.message]]
    fixes = [each.summary for each in answer.remedies] or filter(None, [answer.fix])
    rows += ([line("or" if index else "fix", "green"), each] for index, each in enumerate(fixes))
    rows += [[line("scheduler", "dim"), str(answer.scheduler_message)]] if is_quoted else []
    rows += ([line("unsure", "yellow"), each] for each in answer.doubts[:_FEW] if each not in answer.message)
    if outlook := answer.eviction:
        rows.append([line("eviction", "dim"), outlook.message])
        rows += ([line(""), reason] for reason in outlook.prevented_by)
    rows += ([line(each.action or "eviction", "dim"), each.message] for each in answer.threats)
    if answer.ahead and answer.position and (is_detailed or answer.cause not in _NOT_FOR_ROOM):
        names = names_of(told_apart(answer.ahead[:_FEW]))
        ahead = f"{answer.position - 1:,} in its queue may take the room first, starting with {names}"
        rows.append([line("ahead", "dim"), ahead])
    section: Section = [title, table(["", ""], rows)]
    if is_detailed and answer.holders:
        section += [line(""), indented("Holders", style="bold"), *_holders(answer.holders)]
    for funnel in answer.funnels[:_FEW] if is_detailed else ():
        section += _funnel(funnel)
    return section


def _state(answer: Answer) -> str:
    if answer.state is State.NEW:
        return "not submitted"
    if answer.age_seconds is None:
        return answer.state
    age = duration(answer.age_seconds)
    return f"waiting for {age}" if answer.state is State.WAITING else f"{answer.state}, {age} old"


def _holders(holders: Sequence[Holder]) -> Section:
    rows = [
        [each.name, each.namespace, each.queue or "", _age(each.age_seconds), _holds(each)]
        for each in holders[:_MOST_SHOWN]
    ]
    return [table(["name", "namespace", "queue", "age", "holds"], rows, depth=2), *_rest(holders)]


def _holds(holder: Holder) -> str:
    amounts = amounts_of(parse_resources(holder.holds)) or "nothing yet"
    return f"{amounts} (terminating)" if holder.is_terminating else amounts


def _funnel(funnel: Funnel) -> Section:
    title = f"Nodes left after each condition, for {counted(funnel.count, 'pod')} like {funnel.pod}"
    rows = [[f"{each.nodes:,}", each.condition] for each in funnel.steps]
    for row in [row for row in rows if row[0] == "0"][1:]:
        row[0] = "-"  # no node was left for this condition to rule out
    return [line(""), indented(title, style="bold"), table(["", ""], rows, depth=2)]


def _growing(answers: Sequence[Answer]) -> Section:
    rows = [[f"{each.namespace}/{each.name}", each.cause or "", each.message] for each in answers[:_MOST_SHOWN]]
    return [heading("Running, with further pods that wait"), table(["", "", ""], rows), *_rest(answers)] if rows else []


def _age(seconds: int | None) -> str:
    return "" if seconds is None else duration(seconds)
