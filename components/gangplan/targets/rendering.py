"""A plan in each of the forms that `gangplan render` offers. Each raises InputError rather than give a useless one."""

from collections.abc import Iterable, Mapping

from gangplan.compiler import Manifest
from gangplan.findings import Finding, InputError, in_reading_order
from gangplan.plan import Plan
from gangplan.source.writer import dump
from gangplan.spec.problems import MISSING_KEY
from gangplan.targets.chart import chart_files
from gangplan.targets.limits import oversized_objects, oversized_release
from gangplan.targets.stream import as_stream


def render_yaml(plan: Plan, environ: Mapping[str, str]) -> str:
    return as_stream(_objects(plan, environ))


def render_chart(plan: Plan, environ: Mapping[str, str], spec_name: str) -> dict[str, str]:
    files = chart_files(_objects(plan, environ), plan.spec, spec_name)
    _refuse(plan, oversized_release(files))
    return files


def render_values(plan: Plan, environ: Mapping[str, str]) -> str:
    values = plan.release(environ).chart_values
    if not (volcano := plan.spec.volcano):
        message = "these would be values for Volcano's chart, and the spec has no volcano"
        error = MISSING_KEY.finding(message, "use --format chart for a chart of the spec's objects", None)
        raise InputError([error])
    release = f"the release {volcano.release} in {volcano.namespace}"
    return f"# For Volcano's chart {volcano.version}, as {release}.\n{dump(values)}"


def _objects(plan: Plan, environ: Mapping[str, str]) -> list[Manifest]:
    manifests = plan.release(environ).emitted
    _refuse(plan, oversized_objects(manifests, plan.cluster.resources))
    return manifests


def _refuse(plan: Plan, errors: Iterable[Finding]) -> None:
    if found := list(errors):
        raise InputError(in_reading_order([*plan.findings, *found]))
