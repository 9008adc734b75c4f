"""From a file, a mapping or a model to a validated spec."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_camel

from gangplan.findings import Position
from gangplan.source.reader import DUPLICATE_KEY, Parsed
from gangplan.source.tree import Map, new_map
from gangplan.spec.overlays import gather
from gangplan.spec.python_values import tree_of
from gangplan.spec.report import Report
from gangplan.spec.root import API_VERSION, Spec
from gangplan.spec.rules import INVALID_VALUE
from gangplan.spec.validation import validate


def load_parsed(parsed: Parsed, file: Path) -> tuple[Spec | None, Report]:
    """No spec comes back when a file is too broken for anything else to be said of it."""
    report = Report(findings=list(parsed.findings))
    if any(finding.rule != DUPLICATE_KEY.id for finding in parsed.findings):
        return None, report
    if words := _why_not_a_spec(parsed.documents):
        report.findings.append(INVALID_VALUE.finding(*words, Position(str(file), 1)))
        return None, report
    return _spec_of(parsed.documents[0], file, report), report


def load_value(value: Spec | Mapping[str, Any]) -> tuple[Spec | None, Report]:
    """Keys may be camelCase or snake_case, and paths are relative to the working directory."""
    report = Report()
    if not isinstance(written := tree_of(value), Map):
        report.note(INVALID_VALUE, (), "this is not a spec", "give a mapping or a Spec")
        return None, report
    tree = new_map({to_camel(key): section for key, section in written.items()})
    return _spec_of(tree, None, report), report


def _spec_of(tree: Map, file: Path | None, report: Report) -> Spec | None:
    """Without its base an overlay is no spec, but its own keys and values can still be judged."""
    report.tree, lacks_base = gather(tree, file, report)
    spec = validate(report.tree, report, python_names=file is None, lacks_base=lacks_base)
    return None if lacks_base else spec


def _why_not_a_spec(documents: list[Any]) -> tuple[str, str] | None:
    start = f"a spec is a map that starts with apiVersion: {API_VERSION}"
    if not documents:
        return "the file is empty", start
    if not isinstance(documents[0], Map):
        return "this is not a spec", start
    if "kind" in documents[0] and "metadata" in documents[0]:
        return "this is a Kubernetes manifest, not a spec", "gangplan import turns manifests into a spec"
    if len(documents) > 1:
        return f"a spec is one document, and this file has {len(documents)}", "join specs with extends, not with ---"
    return None
