"""Findings for a person. The colours are always there; click removes them when the output is no terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator

from click import style

from gangplan.findings import Finding, Severity, counted, listing
from gangplan.reporting.run import Checked, Run
from gangplan.reporting.source_lines import SourceLines
from gangplan.reporting.unchecked import quiet_lines, unchecked_lines
from gangplan.reporting.words import harmless

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "blue"}
_NOUNS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}


def as_text(run: Run) -> str:
    summaries = "\n".join([*map(summary, run.checked), *unchecked_lines(run.unchecked)])
    return "\n\n".join([*paragraphs(run.findings, SourceLines(run.files)), summaries])


def paragraphs(findings: Iterable[Finding], sources: SourceLines) -> Iterator[str]:
    for finding in findings:
        place = style(harmless(str(finding.position or finding.object or "spec")), bold=True)
        rule = style(f"[{finding.rule}]", dim=True)
        lines = [f"{place}: {styled_severity(finding.severity)}: {harmless(finding.message)} {rule}"]
        if finding.position and (source := sources.at(finding)):
            lines.append(style(f"  {finding.position.line} | ", dim=True) + harmless(source))
        lines.append(f"  {style('fix:', fg='green')} {harmless(finding.fix)}")
        yield "\n".join(lines)


def styled_severity(severity: Severity, width: int = 0) -> str:
    return style(severity.ljust(width), fg=_COLOURS[severity], bold=True)


def summary(checked: Checked) -> str:
    """What was found in one input, on which versions, and how much of it was judged."""
    counts = Counter(finding.severity for finding in checked.findings)
    found = listing(counted(counts[severity], noun) for severity, noun in _NOUNS.items() if counts[severity])
    if checked.skipped and not found:
        found = "nothing found, but not everything was checked" if checked.kinds else "nothing was checked"
    lines = [f"on {used}" for used in checked.versions]
    if checked.kinds:
        lines.append("checked: " + ", ".join(f"{kind} ({count:,})" for kind, count in checked.kinds.items()))
    lines += quiet_lines(checked.quiet)
    return "\n  ".join(map(harmless, [f"{checked.name}: {found or 'no findings'}", *lines]))
