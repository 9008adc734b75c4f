"""Values for a scheduler's own chart."""

from collections.abc import Mapping

from gangplan.catalogue import product
from gangplan.compiler.scheduler import SchedulerCompiler
from gangplan.findings import InputError
from gangplan.plan import Plan
from gangplan.source.writer import dump
from gangplan.spec.rules import MISSING_KEY


def render_values(plan: Plan, environ: Mapping[str, str], scheduler: str | None = None) -> str:
    """For the spec's first scheduler, unless another is named."""
    by_scheduler = plan.release(environ).values_by_scheduler
    name = scheduler or next(iter(by_scheduler))
    chart = f"{product(name).name}'s chart"
    if name not in by_scheduler:
        message = f"these would be values for {chart}, and the spec has no {name}"
        raise InputError([MISSING_KEY.finding(message, "leave out --scheduler", None)])
    release = SchedulerCompiler.registered()[name].helm_release(plan.spec)
    return f"# For {chart} {plan.spec.products[name].version}, as {release}.\n{dump(by_scheduler[name])}"
