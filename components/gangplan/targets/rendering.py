"""A plan in each of the forms that `gangplan render` offers. Each raises InputError rather than give a useless one."""

from collections.abc import Mapping

from gangplan.findings import InputError, in_reading_order
from gangplan.plan import Plan
from gangplan.source.writer import dump
from gangplan.spec.problems import MISSING_KEY
from gangplan.targets.chart import chart_files
from gangplan.targets.limits import oversized_release
from gangplan.targets.stream import as_stream


def render_yaml(plan: Plan, environ: Mapping[str, str]) -> str:
    return as_stream(plan.release(environ).emitted)


def render_chart(plan: Plan, environ: Mapping[str, str], spec_name: str) -> dict[str, str]:
    files = chart_files(plan.release(environ).emitted, plan.spec, spec_name)
    if errors := list(oversized_release(files)):
        raise InputError(in_reading_order([*plan.findings, *errors]))
    return files


def render_values(plan: Plan, environ: Mapping[str, str]) -> str:
    values = plan.release(environ).chart_values
    if not (volcano := plan.spec.volcano):
        message = "these would be values for Volcano's chart, and the spec has no volcano"
        error = MISSING_KEY.finding(message, "use --format chart for a chart of the spec's objects", None)
        raise InputError([error])
    release = f"the release {volcano.release} in {volcano.namespace}"
    return f"# For Volcano's chart {volcano.version}, as {release}.\n{dump(values)}"
