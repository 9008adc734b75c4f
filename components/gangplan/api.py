"""Checking and rendering from Python, without Pulumi."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gangplan.findings import Finding, InputError, has_errors
from gangplan.plan import Plan, plan_file, plan_value
from gangplan.spec import Spec
from gangplan.targets.stream import as_stream

SpecSource = str | os.PathLike[str] | Spec | Mapping[str, Any]


def check(spec: SpecSource) -> list[Finding]:
    """Everything that `gangplan check` finds in a spec file, a mapping or a model."""
    try:
        return list(_plan(spec).findings)
    except InputError as error:
        return list(error.findings)


def render(spec: SpecSource) -> str:
    """The objects as YAML, with placeholders for secrets, as a snapshot wants them. Raises InputError on an error."""
    plan = _plan(spec)
    if has_errors(plan.findings):
        raise InputError(plan.findings)
    return as_stream(plan.compiled.emitted)


def _plan(spec: SpecSource) -> Plan:
    return plan_file(Path(spec)) if isinstance(spec, str | os.PathLike) else plan_value(spec)
