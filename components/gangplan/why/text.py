"""The answers for a person."""

from collections.abc import Iterable, Sequence, Sized

from rich.text import Text

from gangplan.catalogue import product
from gangplan.findings import counted
from gangplan.inputs import Unchecked, UsedVersion
from gangplan.kube.quantity import parse_resources
from gangplan.reporting.layout import Section, heading, indented, line, rendered, table
from gangplan.reporting.unchecked import unchecked_lines
from gangplan.why.model import Answer, Funnel, Holder, State, Summary, Why
from gangplan.why.words import amounts_of, duration, names_of

_MOST_SHOWN = 20
_FEW = 3
"""From this many waiting gangs on, the summary has a table."""


def as_text(
    why: Why, versions: Iterable[UsedVersion], unchecked: Iterable[Unchecked], *, width: int, in_full: bool
) -> str:
    """With colours, which click removes when the output is no terminal."""
    answers = sorted(why.workloads, key=lambda each: (each.state is not State.NEW, -(each.age_seconds or 0)))
    is_detailed = in_full or len(answers) == 1
    sections: list[Section] = [
        [line(f"On {used}", "dim") for used in versions],
        [] if in_full else _summary(why.summary),
        *(_answer(each, is_detailed or each.state is State.NEW) for each in answers[:_MOST_SHOWN]),
        _rest(answers),
        _growing(why.growing),
        [line(each, "yellow") for each in (*(f"note: {note}" for note in why.notes), *unchecked_lines(unchecked))],
    ]
    return rendered(sections, width)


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


def _answer(answer: Answer, is_detailed: bool) -> Section:
    scheduler = answer.scheduler and product(answer.scheduler).name
    facts = [answer.kind, answer.queue and f"queue {answer.queue}", scheduler, _state(answer)]
    title = heading(f"{answer.namespace}/{answer.name}") + line(f"  {', '.join(filter(None, facts))}", "dim")
    is_quoted = answer.scheduler_message and answer.scheduler_message not in answer.message
    rows: list[list[str | Text]] = [[line(answer.cause or "", "red"), answer.message]]
    rows += ([line("fix" if index == 0 else "or", "green"), each.summary] for index, each in enumerate(answer.remedies))
    rows += [[line("scheduler", "dim"), str(answer.scheduler_message)]] if is_quoted else []
    rows += ([line("unsure", "yellow"), each] for each in answer.doubts[:_FEW] if each not in answer.message)
    if outlook := answer.eviction:
        rows.append([line("eviction", "dim"), outlook.message])
        rows += ([line(""), reason] for reason in outlook.prevented_by)
    rows += ([line(each.action or "eviction", "dim"), each.message] for each in answer.threats)
    if answer.ahead and answer.position:
        names = names_of(each.name for each in answer.ahead[:_FEW])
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
    title = f"Nodes for {counted(funnel.count, 'pod')} like {funnel.pod}"
    return [
        line(""),
        indented(title, style="bold"),
        table(["", ""], [[f"{each.nodes:,}", each.condition] for each in funnel.steps], depth=2),
    ]


def _growing(answers: Sequence[Answer]) -> Section:
    rows = [[f"{each.namespace}/{each.name}", each.cause or "", each.message] for each in answers[:_MOST_SHOWN]]
    return [heading("Running, with further pods that wait"), table(["", "", ""], rows), *_rest(answers)] if rows else []


def _age(seconds: int | None) -> str:
    return "" if seconds is None else duration(seconds)
