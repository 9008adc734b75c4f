"""Values for Volcano's own chart."""

from collections.abc import Mapping

from gangplan.findings import InputError
from gangplan.plan import Plan
from gangplan.source.writer import dump
from gangplan.spec.rules import MISSING_KEY


def render_values(plan: Plan, environ: Mapping[str, str]) -> str:
    values = plan.release(environ).chart_values
    if not (volcano := plan.spec.volcano):
        message = "these would be values for Volcano's chart, and the spec has no volcano"
        error = MISSING_KEY.finding(message, "use --format chart for a chart of the spec's objects", None)
        raise InputError([error])
    release = f"the release {volcano.release} in {volcano.namespace}"
    return f"# For Volcano's chart {volcano.version}, as {release}.\n{dump(values)}"
