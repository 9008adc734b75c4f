"""Values for the scheduler's own chart."""

from collections.abc import Mapping

from gangplan.catalogue import product
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.findings import InputError
from gangplan.plan import Plan
from gangplan.registry import SCHEDULERS
from gangplan.source.writer import dump
from gangplan.spec.rules import MISSING_KEY


def render_values(plan: Plan, environ: Mapping[str, str]) -> str:
    values = plan.release(environ).chart_values
    name = next(name for name in SCHEDULERS if product(name).chart_values)
    chart = f"{product(name).name}'s chart"
    if not (section := plan.spec.products.get(name)):
        message = f"these would be values for {chart}, and the spec has no {name}"
        raise InputError([MISSING_KEY.finding(message, "use --format chart for a chart of the spec's objects", None)])
    release = SchedulerCompiler.registered()[name].helm_release(plan.spec)
    return f"# For {chart} {section.version}, as {release}.\n{dump(values)}"
