"""Findings for programs: JSON, SARIF 2.1.0 and GitHub's workflow commands."""

import json
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gangplan.catalogue.loading import OPERATORS, product
from gangplan.findings import Finding, Position, Rule, Severity, counted, in_reading_order
from gangplan.inputs import UsedVersion
from gangplan.inputs.files import STDIN
from gangplan.reporting.rulebook import link_to, rule_named
from gangplan.reporting.run import Run
from gangplan.reporting.text import summary
from gangplan.reporting.unchecked import unchecked_json, unchecked_lines
from gangplan.reporting.words import harmless

MAX_SARIF_RESULTS = 25_000
"""GitHub refuses a run with more."""
_SARIF_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
_GITHUB_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
_GITHUB_DATA = str.maketrans({"%": "%25", "\n": "%0A"})
_GITHUB_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def as_json(run: Run) -> str:
    return json.dumps({"findings": list(map(finding_json, run.findings)), **_coverage(run)}, indent=2)


def finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "fix": finding.fix,
        "file": finding.position.file if finding.position else None,
        "line": finding.position.line if finding.position else None,
        "object": finding.object,
    }


def versions_json(versions: Iterable[UsedVersion]) -> dict[str, Any]:
    keys = {product(name): key for name, key in OPERATORS.items()}
    return {
        keys.get(release.product, release.product.name.lower()): {"version": str(release.version), "origin": origin}
        for release, origin, *_ in versions
    }


def as_sarif(run: Run) -> str:
    shown = _most_severe(run.findings, MAX_SARIF_RESULTS)
    ids = sorted({finding.rule for finding in shown})
    driver = {"name": "gangplan", "version": version("gangplan"), "rules": [_sarif_rule(rule_named(id)) for id in ids]}
    results = [_sarif_result(finding, ids.index(finding.rule)) for finding in shown]
    lines = unchecked_lines(run.unchecked)
    if omitted := len(run.findings) - len(shown):
        lines.append(f"left out: {counted(omitted, 'finding')}, since code scanning takes at most {len(shown):,}")
    notifications = [{"level": "warning", "message": {"text": line}} for line in lines]
    sarif_run = {
        "tool": {"driver": driver},
        "results": results,
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "properties": {**_coverage(run), "omittedFindings": omitted},
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [sarif_run]}
    return json.dumps(log, indent=2)


def as_github(run: Run) -> str:
    # The runner takes any line that starts with `::` for a command, and a summary starts with a file's name.
    summaries = (f"checked {summary(each)}" for each in run.checked)
    notices = (f"::notice title=unchecked::{line.translate(_GITHUB_DATA)}" for line in unchecked_lines(run.unchecked))
    return "\n".join([*map(_annotation, run.findings), *notices, *summaries])


def _coverage(run: Run) -> dict[str, Any]:
    inputs = [
        {
            "name": each.name,
            "versions": versions_json(each.versions),
            "checked": each.kinds,
            "quiet": [family._asdict() for family in each.quiet],
        }
        for each in run.checked
    ]
    return {"unchecked": unchecked_json(run.unchecked), "inputs": inputs}


def _most_severe(findings: Sequence[Finding], most: int) -> list[Finding]:
    by_severity = sorted(findings, key=lambda finding: list(Severity).index(finding.severity))
    return in_reading_order(by_severity[:most])


def _sarif_rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.reason},
        "help": {"text": f"{rule.reason} For an example, run: gangplan rules {rule.id}"},
        "defaultConfiguration": {"level": _SARIF_LEVELS[rule.severity]},
        **({"helpUri": link_to(rule.sources[0])} if rule.sources else {}),
    }


def _sarif_result(finding: Finding, rule_index: int) -> dict[str, Any]:
    location: dict[str, Any] = {}
    if finding.position:
        location["physicalLocation"] = {
            "artifactLocation": {"uri": _uri(finding.position)},
            "region": {"startLine": finding.position.line},
        }
    if finding.object:
        location["logicalLocations"] = [{"fullyQualifiedName": finding.object}]
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _SARIF_LEVELS[finding.severity],
        "message": {"text": f"{finding.message}\nfix: {finding.fix}"},
        "locations": [location] if location else [],
    }


def _uri(position: Position) -> str:
    path = _in_checkout(position)
    return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")


def _annotation(finding: Finding) -> str:
    properties = {"title": finding.rule}
    if finding.position and finding.position.file != STDIN:
        properties |= {"file": _in_checkout(finding.position).as_posix(), "line": str(finding.position.line)}
    listed = ",".join(f"{key}={harmless(value).translate(_GITHUB_PROPERTY)}" for key, value in properties.items())
    data = f"{harmless(finding.message)}\nfix: {harmless(finding.fix)}".translate(_GITHUB_DATA)
    return f"::{_GITHUB_COMMANDS[finding.severity]} {listed}::{data}"


def _in_checkout(position: Position) -> Path:
    """Code hosts match a path only if it is relative to the checkout, and has no `..` in it."""
    path, here = Path(position.file).resolve(), Path.cwd().resolve()
    return path.relative_to(here) if path.is_relative_to(here) else path
