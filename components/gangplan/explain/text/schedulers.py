"""The schedulers' effective configuration."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rich.text import Text

from gangplan.explain.scheduler import SchedulerSummary
from gangplan.explain.text.parts import settings
from gangplan.findings import listing
from gangplan.reporting.layout import Section, heading, indented, line, table

_MOST = 3
_FLAGS_THAT_PLACE_PODS = ("default-queue", "percentage-nodes-to-find", "priority-class", "schedule-period")
_Row = tuple[str, str, str | Text]


def scheduler_section(schedulers: Sequence[SchedulerSummary]) -> Iterator[Section]:
    for scheduler in schedulers[:_MOST]:
        section: Section = [heading(f"Scheduler {scheduler.name}") + line("  (* is not the default)", "dim")]
        if scheduler.rejected:
            warning = f"It rejects its file, because {scheduler.rejected}. This is its built-in configuration."
            section.append(indented(warning, style="red"))
        if scheduler.configuration is None:
            section.append(indented("Its configuration is not in the input."))
        rows = [(line(label, "dim"), line(name, "cyan"), text) for label, name, text in _rows(scheduler)]
        yield [*section, table(("", "", ""), rows)]
    if others := [each.name for each in schedulers[_MOST:]]:
        yield [line(f"Not shown: {listing(others)}. Pick one of their queues with --queue, or use --format json.")]


def _rows(scheduler: SchedulerSummary) -> Iterator[_Row]:
    if (policy := scheduler.configuration) is not None:
        yield from _named("actions", policy["actions"], policy["configurations"], scheduler.changed["configurations"])
        for number, tier in enumerate(policy["tiers"], start=1):
            yield from _named(f"tier {number}", tier, policy["plugins"], scheduler.changed["plugins"])
        if policy["metrics"]:
            yield "metrics", "", settings(policy["metrics"], scheduler.changed["metrics"])
    if scheduler.admission:
        yield "admission", "", f"decided by {listing(scheduler.admission)}"
    if scheduler.flags:
        yield from _flags(scheduler.flags, scheduler.changed["flags"])


def _flags(flags: Mapping[str, Any], changed: Mapping[str, Any]) -> Iterator[_Row]:
    shown = {name: value for name, value in flags.items() if name in changed or name in _FLAGS_THAT_PLACE_PODS}
    yield "flags", "", settings(shown, changed)
    if len(shown) < len(flags):
        yield "", "", line(f"… {len(flags) - len(shown)} more at their defaults; --format json has them", "dim")


def _named(label: str, names: Sequence[str], values: Mapping[str, Any], changed: Mapping[str, Any]) -> Iterator[_Row]:
    """Nearly every switch is on, so only those that were changed are shown."""
    for place, name in enumerate(names):
        switches = {key: value for key, value in changed.get(name, {}).items() if key != "arguments"}
        arguments, own = (each.get(name, {}).get("arguments", {}) for each in (values, changed))
        yield "" if place else label, name, settings(switches | arguments, switches | own)
