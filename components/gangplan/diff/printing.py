"""A comparison for a terminal, and for programs."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from decimal import Decimal

from click import style

from gangplan.diff.loss_words import largest_losses, loss_in_words
from gangplan.diff.model import Action, Change, Diff, Loss
from gangplan.diff.scheduler import queue_diffs
from gangplan.findings import Finding, counted
from gangplan.reporting.machine import finding_json
from gangplan.reporting.text import styled_severity
from gangplan.reporting.unchecked import unchecked_json, unchecked_lines
from gangplan.reporting.words import harmless

_WIDTH = 100
_MARKS = {
    Action.ADDED: style("+", fg="green"),
    Action.REMOVED: style("-", fg="red"),
    Action.CHANGED: style("~", fg="yellow"),
    Action.REPLACED: style("±", fg="red"),
    Action.AFFECTED: style("·", fg="blue"),
}


def headline(diff: Diff) -> str:
    none = "Nothing differs in what was compared" if diff.is_partial else "No changes"
    parts = [counted(len(diff.changes), "change") if diff.changes else none]
    if diff.disruptive:
        parts.append(f"{len(diff.disruptive):,} disruptive")
    for word, findings in (("new", diff.new_findings), ("mended", diff.mended_findings)):
        if findings:
            parts.append(counted(len(findings), f"{word} finding"))
    if diff.affected or diff.has_all_jobs:
        jobs = {(each.namespace, each.name) for each in diff.affected}
        parts.append(f"{counted(len(jobs), 'job') if jobs else 'no job'} affected")
    return ", ".join(parts)


def as_text(diff: Diff) -> str:
    sections = {
        "Queues that lose": [_entry(*each) for each in largest_losses(diff.losses)],
        "Jobs": [_entry(each.title, each.message) for each in diff.affected],
        "Disruptive": [line for change in diff.disruptive for line in _lines(change)],
        "Changes": [line for change in diff.changes if not change.disruptive for line in _lines(change)],
        "New findings": [
            f"{_finding(each, each.position)}\n    fix: {harmless(each.fix)}" for each in diff.new_findings
        ],
        "Mended findings": [_finding(each, None) for each in diff.mended_findings],
    }
    paragraphs = ["\n".join([style(title, bold=True), *lines]) for title, lines in sections.items() if lines]
    unchecked = "\n".join(unchecked_lines(diff.unchecked))
    return "\n\n".join(filter(None, [*paragraphs, *map(harmless, diff.notes), unchecked, headline(diff)]))


def as_json(diff: Diff) -> str:
    changes = [
        {
            "object": str(change.id),
            "action": change.action,
            "summary": change.summary,
            "disruptive": change.disruptive,
            "steps": change.steps,
            **({"cluster": change.cluster} if change.cluster else {}),
        }
        for change in diff.changes
    ]
    findings = {
        "new": list(map(finding_json, diff.new_findings)),
        "mended": list(map(finding_json, diff.mended_findings)),
    }
    whole = {
        "losses": list(map(_loss_json, diff.losses)),
        "affected": list(map(asdict, diff.affected)),
        "changes": changes,
        "findings": findings,
        "notes": diff.notes,
        "unchecked": unchecked_json(diff.unchecked),
    }
    return json.dumps(whole, indent=2, ensure_ascii=False, default=_number)


def _loss_json(loss: Loss) -> dict[str, object]:
    return {
        "queue": loss.queue.name,
        "scheduler": queue_diffs()[loss.queue.group_kind].name,
        "summary": loss_in_words(loss),
        "lost": [each._asdict() for each in loss.lost],
        **({"cluster": loss.cluster} if loss.cluster else {}),
    }


def _number(amount: Decimal) -> float:
    return int(amount) if amount == int(amount) else float(amount)


def _entry(title: str, words: str) -> str:
    return f"  {style(harmless(title), bold=True)}: {harmless(words)}"


def _lines(change: Change) -> Iterator[str]:
    head = f"  {_MARKS[change.action]} {style(harmless(change.title), bold=True)}:"
    if len(change.summary) <= _WIDTH or len(change.details) == 1:
        yield f"{head} {harmless('; '.join(change.details))}"
    else:
        yield from (head, *(f"      {harmless(detail)}" for detail in change.details))
    yield from (f"      step {number}: {harmless(step)}" for number, step in enumerate(change.steps, start=1))


def _finding(finding: Finding, place: object) -> str:
    where = harmless(f"{place}: ") if place else ""
    return f"  {where}{styled_severity(finding.severity)}: {harmless(finding.message)} [{finding.rule}]"
